import json
import subprocess
import sys

import pytest

from kb.errors import FoilscoreError
from scorer.question import Question
from scorer.records.review import Finding, Report, Review
from scorer.rules import RULES, chosen_rules, fails, read_accepted, with_accepted

MINSK = {"stem": "Where is Minsk?", "options": ["Belarus", "Europe", "Latvia"], "key": 0}
HALF = {"stem": "What is half of one?", "options": ["0.5", "1/2", "2"], "key": 0}


def test_selecting_and_ignoring():
    def names(*choice):
        return {name for name, _ in chosen_rules(*choice)}

    assert names() == set(RULES)
    assert names("Stem_Echo, convergence") == {"stem-echo", "convergence"}
    assert names(["stem-echo", "convergence"], ["convergence"]) == {"stem-echo"}


def test_a_severity_is_the_findings_own(scorer):
    asked = Question("What is it?", "a cat", ("a dog", "a large animal with a long grey trunk"))

    def found(**choice):
        return {
            (f.rule, f.severity) for f in scorer.review([asked], **choice).questions[0].findings
        }

    assert RULES["uneven-length"].severity == "warning"
    assert ("uneven-length", "note") in found(select="note")
    assert found(ignore="note") == found() - found(select="note")


def test_a_mistyped_rule_gets_a_hint():
    with pytest.raises(FoilscoreError, match="Did you mean overlaps-key"):
        chosen_rules(ignore="overlap-key")


@pytest.mark.parametrize(
    ("level", "failed"), [("never", False), ("error", False), ("warning", True), ("note", True)]
)
def test_failing_on_a_severity(level, failed):
    found = [Finding("stem-echo", "warning", None, "")]
    assert fails(Report("", [Review(Question("?", "a"), [], found)]), level) == failed
    assert fails(Report("", [], findings=found), level) == failed


def test_listing_the_rules_needs_no_heavy_library():
    code = "import sys, scorer.rules; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_accepted_findings_stay_away_when_the_bank_is_reordered(run, tmp_path):
    bank, accepted = tmp_path / "bank.json", tmp_path / "accepted.txt"
    bank.write_text(json.dumps([MINSK]))
    run("score", bank, "--accepted", accepted, "--accept-all")
    moved = MINSK | {"id": "new", "options": ["Latvia", "Europe", "Belarus"], "key": 2}
    bank.write_text(json.dumps([HALF, moved]))
    done = run("score", bank, "--accepted", accepted, "--format=json", "--fail-on=error", status=1)
    half, minsk = json.loads(done.stdout)["questions"]
    assert half["findings"][0]["rule"] == "overlaps-key"
    assert minsk["findings"] == []


def test_an_edited_question_is_reported_again(scorer, tmp_path):
    def review(stem, accepted=()):
        asked = Question(stem, "Belarus", ("Europe",))
        return scorer.review([asked], select=["overlaps-key"], accepted=accepted)

    path = tmp_path / "accepted.txt"
    path.write_text(with_accepted(path, review("Where is\nMinsk?")), encoding="utf-8")
    assert not review("Where is Minsk?", read_accepted(path)).questions[0].findings
    assert review("Where is Brest?", read_accepted(path)).questions[0].findings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_edited_by_hand_is_read_and_kept(tmp_path, encoding):
    path = tmp_path / "accepted.txt"
    path.write_bytes("# café\r\n\r\n  Stem-Echo\t3F2A9C1B04DE # fine\r\n".encode(encoding))
    assert read_accepted(path) == {"stem-echo 3f2a9c1b04de"}
    assert with_accepted(path, Report("", [])) == "# café\n\n  Stem-Echo\t3F2A9C1B04DE # fine\n"


def test_another_file_is_refused_and_never_rewritten(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("# Monday\nMark the essays\n")
    with pytest.raises(FoilscoreError, match=r"notes\.txt:2: not an accepted finding"):
        with_accepted(path, Report("", []))
