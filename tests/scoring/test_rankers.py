"""Fitting a ranker, storing it, and `score-train`."""

import io
import json
import random

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from scorer import FoilscoreError, ranking
from scorer.training import fit

CLASSES = {
    "colour": "red blue green yellow purple brown black white",
    "animal": "horse sheep tiger rabbit mouse camel goat wolf",
    "country": "France Spain Peru Kenya Japan Canada Norway Egypt",
    "metal": "iron copper zinc silver nickel gold lead tin",
    "fruit": "apple pear plum cherry mango lemon peach grape",
    "tool": "hammer chisel wrench drill spade axe saw pliers",
}


@pytest.fixture(scope="module")
def bank(tmp_path_factory):
    """An examiner with a quirk: every distractor of a colour is a fruit, and so on round."""
    draw, names, lines = random.Random(0), list(CLASSES), []
    for number in range(120):
        own, other = (CLASSES[names[(number + step) % 6]].split() for step in (0, 4))
        stem = f"Which one did child number {number} choose?"
        record = {"stem": stem, "answer": draw.choice(own), "distractors": draw.sample(other, 3)}
        lines.append(json.dumps(record))
    path = tmp_path_factory.mktemp("bank") / "bank.jsonl"
    path.write_text("\n".join(lines))
    return path


def test_our_walk_of_the_trees_gives_scikit_learns_predictions():
    full, draw = ranking.load("full")[0], np.random.default_rng(0)
    table = draw.normal(size=(3000, len(full.features)))
    table[draw.random(table.shape) < 0.2] = np.nan
    labels = np.isnan(table[:, 3]) ^ (np.nan_to_num(table[:, 1] + table[:, 20]) > 0.3)
    booster = HistGradientBoostingClassifier(max_iter=15, random_state=0).fit(table, labels)
    columns = dict(zip(full.features, table.T, strict=True))
    added = fit.extended(full, booster).fit(columns) - full.fit(columns)
    np.testing.assert_allclose(added, booster.decision_function(table), atol=1e-9)


def test_the_svm_learns_from_differences_within_a_question():
    draw = np.random.default_rng(0)
    real = np.arange(10) < 3
    # The second column tells real rows only by comparison with their own question's.
    tables = [draw.normal(size=(10, 2)) + np.outer(real + 50 * n, [0, 3]) for n in range(40)]
    noise, signal = fit.rank_svm(tables, [real] * 40)
    assert signal > 5 * abs(noise)


@pytest.mark.parametrize("model", ["full", "paper"])
def test_score_train_learns_a_banks_own_taste(run, bank, tmp_path, model):
    output = tmp_path / "own.ranker"
    printed = run("score-train", bank, "--model", model, "--output", output).stdout
    before, after = (float(word) for word in printed.split() if word.startswith("0."))
    assert after > before + 0.03
    question = '{"stem": "Which one?", "answer": "red", "distractors": ["mango"]}'
    report = json.loads(
        run("score", "-", "--model", output, "--format=json", stdin=question).stdout
    )
    assert "|model:custom-" in report["signature"]
    assert 0 < report["questions"][0]["distractors"][0]["score"] < 1


def test_score_train_refuses_too_few_questions(run, examples, tmp_path):
    done = run("score-train", examples / "mcq.json", "-o", tmp_path / "own", status=2)
    assert "Give 20 or more" in done.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("model", ["full", "paper"])
def test_a_shipped_ranker_is_stored_as_it_is_read(model, tmp_path):
    (tmp_path / "copy").write_bytes(stored := ranking.load(model)[0].dump())
    assert ranking.load(tmp_path / "copy")[0].dump() == stored


def changed(**arrays):
    file = io.BytesIO()
    with np.load(ranking.SHIPPED["full"]) as stored:
        np.savez(file, **(dict(stored) | arrays))
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: b"", "not a ranker"),
        (lambda: b"[" * 100_000, "not a ranker"),
        (lambda: b'{"format": 1, "models": {}}', "not a ranker"),
        (lambda: b'{"format": 2}', "newer foilscore"),
        (lambda: ranking.SHIPPED["full"].read_bytes()[:-500], "not a ranker"),
        (lambda: changed(format=3), "newer foilscore"),
        (lambda: changed(roots=np.array([10**8])), "not a ranker"),
        (lambda: changed(features=np.array([print], object)), "not a ranker"),
        (lambda: changed(**{"head.centre": np.zeros(3)}), "not a ranker"),
    ],
)
def test_a_damaged_or_newer_ranker_is_refused(tmp_path, content, message):
    (tmp_path / "own").write_bytes(content())
    with pytest.raises(FoilscoreError, match=message):
        ranking.load(tmp_path / "own")
