"""The `score` command, run for real. A run that loads the models checks several things at once."""

import csv
import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from builder import build
from scorer import Scorer
from scorer.runtime.resources import fetch

SCORE = Path(sysconfig.get_path("scripts")) / "score"
KIMCHI = {"stem": "What country is Kimchi from?", "answer": "Korea", "distractors": ["Japan"]}
TWO_RIGHT = {"stem": "What is 3 divided by 6?", "answer": "0.5", "distractors": ["1/2", "2"]}


@pytest.fixture(scope="module", autouse=True)
def models():
    return fetch()


@pytest.fixture
def bank(tmp_path):
    (path := tmp_path / "bank.json").write_text(json.dumps([KIMCHI, TWO_RIGHT]))
    return path


def test_the_example_in_the_terminal(run, examples):
    done = run("score", "mcq.json", "--measures", cwd=examples)
    assert "of 5 questions need attention" in done.stdout.splitlines()[0]
    assert done.stdout.index("Minsk") < done.stdout.index("Kimchi")
    assert "mcq.json:2" in done.stdout and "lch=" in done.stdout
    assert max(map(len, done.stdout.splitlines())) <= 80
    assert "\x1b" not in done.stdout
    assert done.stderr == ""


def test_a_malformed_question_gives_2_and_the_others_their_report(run):
    lines = [TWO_RIGHT, {"stem": "No key?", "options": ["x", "y"]}, KIMCHI | {"answer": "Kōrea"}]
    stdin = "\n".join(map(json.dumps, lines))
    arguments = ("-", "--format", "json", "--fail-on", "error")
    done = run("score", *arguments, stdin=stdin, status=2, env={"PYTHONIOENCODING": "ascii"})
    report = json.loads(done.stdout)
    assert [question["answer"] for question in report["questions"]] == ["0.5", "Kōrea"]
    assert [item["where"] for item in report["skipped"]] == ["<stdin>:2"]
    assert done.stderr.startswith("error: <stdin>:2: ")


def test_a_question_of_another_type_is_named_and_leaves_the_status_alone(run, bank, tmp_path):
    (gift := tmp_path / "more.gift").write_text("::Essay:: Write about Korea. {}\n")
    output = tmp_path / "report.csv"
    done = run("score", bank, gift, "-o", output, "--fail-on", "error", "--ignore", "overlaps-key")
    assert done.stdout == ""
    assert "more.gift:1: essay" in done.stderr
    rows = csv.DictReader(output.read_text(encoding="utf-8-sig").splitlines())
    assert [row["distractor"] for row in rows] == ["Japan", "'1/2", "2"]


def test_an_accepted_finding_stays_away_while_a_new_one_fails_the_run(run, bank, tmp_path):
    gate = (bank, "--select", "error", "--fail-on", "error", "--accepted", tmp_path / "ok.txt")
    run("score", *gate, "--accept-all")
    bank.write_text(json.dumps([TWO_RIGHT, KIMCHI | {"distractors": ["Korea"]}]))
    report = json.loads(run("score", *gate, "--format", "json", status=1).stdout)
    assert [len(question["findings"]) for question in report["questions"]] == [0, 1]


def test_suggestions_responses_and_a_document_together(run, examples, tmp_path):
    (document := tmp_path / "notes.txt").write_text("The liver and the kidney are organs.")
    flags = ("--responses", "biology-responses.csv", "--suggest", 2, "--document", document)
    report = json.loads(run("score", "biology.xml", *flags, "--format=json", cwd=examples).stdout)
    assert 0 < report["reliability"]["alpha"] < 1
    assert all(0 < question["responses"]["difficulty"] <= 1 for question in report["questions"])
    assert max(len(question["suggestions"]) for question in report["questions"]) == 2


def test_odd_options_and_a_thousand_of_them(run):
    odd = ["", "😀😀", "שלום עולם", "x" * 200_000, "word " * 50_000, "{a}", "9" * 5000]
    lines = [KIMCHI | {"distractors": odd}, TWO_RIGHT | {"distractors": list(range(1, 1000))}]
    done = run("score", "-", "--format", "json", stdin="\n".join(map(json.dumps, lines)))
    first, second = (question["distractors"] for question in json.loads(done.stdout)["questions"])
    assert [option["text"] for option in first] == [text.strip() for text in odd]
    assert first[0]["score"] is None
    assert all(0 <= option["score"] <= 1 for option in first[1:] + second)
    assert len(second) == 999


def test_a_kb_is_only_read_and_may_be_rebuilt_under_a_scorer(examples, tmp_path):
    def files():
        return {path: path.stat().st_mtime_ns for path in (tmp_path / "kb").rglob("*")}

    def scores(scorer):
        return scorer.score("Which planet is closest to the Sun?", "Mercury", ["Venus", "iron"])

    build(examples / "tiny-wiki.xml", out=tmp_path / "kb", workers=1)
    before = files()
    expected, waiting = scores(Scorer(kb=tmp_path / "kb")), Scorer(kb=tmp_path / "kb")
    assert files() == before
    (corpus := tmp_path / "texts.jsonl").write_text('{"title": "Venus", "text": "A goddess."}')
    build(corpus=corpus, out=tmp_path / "kb", workers=1)
    assert scores(waiting) == expected
    assert Scorer(kb=tmp_path / "kb").signature != waiting.signature


def test_a_closed_pipe_is_silent_and_keeps_the_status(bank):
    command = [SCORE, bank, "--fail-on", "error"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


def test_bad_input_gives_2_though_no_one_reads_the_message():
    with subprocess.Popen([SCORE, "absent.json"], stderr=subprocess.PIPE) as process:
        process.stderr.close()
        assert process.wait() == 2


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace, which sees native code too")
def test_scoring_opens_no_socket(bank, tmp_path):
    def sockets(*command):
        log = tmp_path / "calls.log"
        trace = ["strace", "-fqq", "--seccomp-bpf", "-e", "trace=socket", "-e", "signal=none"]
        subprocess.run([*trace, "-o", log, *command], check=True, capture_output=True)
        return log.read_text()

    assert "AF_INET" in sockets(sys.executable, "-c", "import socket; socket.socket()")
    assert sockets(SCORE, bank, "--suggest", "1", "--output", tmp_path / "report.html") == ""


def test_scoring_leaves_no_telemetry_to_send_later(run, bank, models, tmp_path, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    monkeypatch.delenv("CI", raising=False)
    (home := tmp_path / "user").mkdir()
    elsewhere = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"], home)
    run("score", bank, "--models", models.parser.parent, env=elsewhere)
    assert not [path for path in home.rglob("*") if "onnxruntime" in path.name]


def test_setup_checks_the_models_and_stops(run, models):
    done = run("score", "--setup", "--offline", "--models", models.parser.parent)
    assert (done.stdout, "ready" in done.stderr) == ("", True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "name a file"),
        ("absent.json", "absent.json"),
        ("broken.json", "broken.json:1"),
        ("bank.json --document absent.txt", "absent.txt"),
        ("bank.json --responses absent.csv", "absent.csv"),
        ("bank.json --accepted absent.txt", "absent.txt"),
        ("bank.json --accept-all", "--accepted FILE"),
        ("bank.json --accept-all --accepted bank.json", "is an input"),
        ("bank.json --select implausable", "Did you mean implausible?"),
        ("bank.json --fail-on often", "--fail-on"),
        ("bank.json --suggest -1", "--suggest"),
        ("bank.json --output ./bank.json", "is an input"),
        ("bank.json --document broken.json --output broken.json", "is an input"),
        ("bank.json --output report.pdf", "--format"),
        ("bank.json --output absent/report.html", "no folder"),
        ("bank.json --kb absent", "absent"),
        ("bank.json --model absent", "absent"),
        ("bank.json --models absent --offline", "score --setup"),
    ],
)
def test_bad_input_is_refused_before_the_models_load(run, bank, tmp_path, arguments, message):
    (tmp_path / "broken.json").write_text('[{"stem": ')
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    timed = {"PYTHONPROFILEIMPORTTIME": 1}
    done = run("score", *arguments.split(), status=2, cwd=tmp_path, env=timed)
    lines = done.stderr.splitlines()
    assert message in lines[-1]
    assert "spacy" not in {line.rpartition("|")[2].strip() for line in lines}
    assert done.stdout == ""
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_standard_input_is_not_overwritten(bank):
    with bank.open() as stdin:
        done = subprocess.run([SCORE, "-", "-o", bank], stdin=stdin, capture_output=True, text=True)
    assert (done.returncode, "is an input" in done.stderr) == (2, True)


@pytest.mark.skipif(os.name != "posix", reason="needs such a file name")
def test_an_error_cannot_steer_the_terminal(run):
    assert "\\u001b[2J" in run("score", "\x1b[2J.json", status=2).stderr
