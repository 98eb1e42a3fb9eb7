"""That the nightly run can fail, and says why. CI runs the script itself."""

import json
import runpy
import socket
from pathlib import Path

import pytest
import typer

from kb.errors import FoilscoreError

SCRIPT = Path(__file__).parents[2] / "scripts" / "nightly.py"
nightly = runpy.run_path(str(SCRIPT))


@pytest.mark.parametrize(
    ("change", "moved"),
    [
        ({"score": 0.505, "esa": 0.2005}, []),
        ({"score": 0.57}, ["Japan / score: was 0.5, is 0.57"]),
        ({"esa": 0.205}, ["Japan / esa: was 0.2, is 0.205"]),
        ({"esa": None}, ["Japan / esa: was 0.2, is None"]),
        ({"links": 8}, ["Japan / links: was 7, is 8"]),
        ({"lin": 0.0}, ["Japan / lin: was absent, is 0.0"]),
    ],
)
def test_what_moves_beyond_the_tolerance_is_named(change, moved):
    old = {"score": 0.5, "esa": 0.2, "links": 7}
    sides = {"Japan": old}, {"Japan": old | change}
    assert list(nightly["differences"](*sides, tolerant=True)) == moved
    assert len(list(nightly["differences"](*sides))) == len(change)


def test_output_that_depends_on_the_hash_seed_is_caught(tmp_path):
    night = nightly["Night"](tmp_path)
    program = "import json; print(json.dumps({'signature': '', 'rows': [{'x': hash('x')}]}))"
    night.twice("step", "python", "-c", program)
    assert [fault.partition(": was")[0] for fault in night.faults] == [
        "step, second run: rows / 1 / x"
    ]


def test_a_reach_for_the_network_fails_even_if_the_program_hides_it(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        program = f"import socket; socket.socket().connect_ex({server.getsockname()}); print(1)"
        with pytest.raises(FoilscoreError, match="reached for the network"):
            nightly["Night"](tmp_path).output_of(0, "python", "-c", program)


def test_drift_fails_until_it_is_recorded(examples, tmp_path, monkeypatch, capsys):
    results = {"build": {"counts": {"articles": 3}}}
    monkeypatch.setitem(nightly["main"].__globals__, "results_of", lambda *_: results)
    own = {"dump": [examples / "tiny-wiki.xml"], "expected": tmp_path / "expected.json"}
    nightly["main"](**own, update=True)
    nightly["main"](**own)
    results["build"]["counts"]["articles"] = 4
    with pytest.raises(typer.Exit) as stopped:
        nightly["main"](**own)
    assert stopped.value.exit_code == 1
    assert "build / counts / articles: was 3, is 4" in capsys.readouterr().err
    nightly["main"](**own, update=True)
    assert json.loads(own["expected"].read_text()) == results


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--update", "--short"], "--update needs"),
        (["--update", "--bank", "notes.json"], "--update needs"),
        (["--update", "--expected", "notes.json"], "not a file of expected results"),
    ],
)
def test_update_overwrites_nothing_else(run, tmp_path, flags, message):
    (tmp_path / "notes.json").write_text("{}")
    assert message in run("python", SCRIPT, *flags, cwd=tmp_path, status=2).stderr
    assert (tmp_path / "notes.json").read_text() == "{}"
