"""What each release stored still opens, and gives what it gave then. Never edit those files."""

import json
import shutil
from pathlib import Path

import pytest

from scorer import Scorer, read_bank

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/scores.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, tmp_path):
    """A copy, since opening a KB may migrate it."""
    return shutil.copytree(request.param, tmp_path / "release")


def judgements(release, kb, model):
    scorer = Scorer(kb=kb if kb == "core" else release / kb, model=model)
    return scorer.judge(read_bank(release / "bank.json").questions)


def recorded(release, name):
    return json.loads((release / "scores.json").read_text())[name]


@pytest.mark.parametrize("kb", ["core", "kb"])
@pytest.mark.parametrize("ranker", ["trees.ranker", "linear.ranker"])
def test_a_ranker_gives_the_same_scores(release, kb, ranker):
    rows = judgements(release, kb, release / ranker)
    for row, scores in zip(rows, recorded(release, f"{kb} {ranker}"), strict=True):
        assert [each.score for each in row] == pytest.approx(scores, abs=0.01)


def test_a_kb_gives_the_same_measures(release):
    rows = judgements(release, "kb", "paper")
    for row, tables in zip(rows, recorded(release, "kb measures"), strict=True):
        for each, measures in zip(row, tables, strict=True):
            assert list(each.measures.values()) == pytest.approx(measures, abs=0.001)


def test_a_kb_passes_its_checksums(release, run):
    run("kb-info", "--kb", release / "kb", "--verify")


def test_accepted_findings_stay_accepted(release, run):
    def findings(*flags):
        banks = release / "bank.json", release / "biology.xml"
        model = "--model", release / "trees.ranker"
        report = json.loads(run("score", *banks, *model, "--format", "json", *flags).stdout)
        return {
            (question["stem"], finding["rule"], finding["option"])
            for question in report["questions"]
            for finding in question["findings"]
        }

    shown = findings("--accepted", release / "accepted.txt")
    hidden = findings() - shown
    assert ("Where is the city of Minsk?", "overlaps-key", "Europe") in hidden
    assert ("How long is a marathon?", "duplicate-option", "10,000 m") in hidden
    assert ("Where is the city of Minsk?", "none-of-the-above", "None of the above") in hidden
