"""The paper's protocol, on the example corpus and on frozen pools."""

import json
from dataclasses import replace
from statistics import mean

import numpy as np
import pytest

from scorer import Scorer
from scorer.evaluation.corpus import Corpus, files_in, read_corpus
from scorer.evaluation.pools import document_pools
from scorer.evaluation.ranking import COMBINATIONS, Trial, cross_validated, evaluate_ranking
from scorer.question import Question
from scorer.ranking.linear import INPUTS
from scorer.ranking.metrics import metrics_of
from scorer.records.review import MEASURES


@pytest.fixture(scope="module")
def reading(examples):
    return read_corpus(examples / "reading.jsonl")


@pytest.fixture(scope="module")
def evaluation(judge, reading):
    return evaluate_ranking(judge, [reading])


def test_a_table_for_each_kind_of_answer(evaluation):
    assert [(s.name, s.counts["questions"]) for s in evaluation.sections] == [
        ("entities", 10),
        ("chunks", 10),
    ]
    for section in evaluation.sections:
        rows = section.rows
        assert list(rows) == ["chance", *MEASURES, *COMBINATIONS, "minilm", "paper", "full"]
        for ranker in ("svm-all", "minilm", "paper", "full"):
            assert rows[ranker]["r_precision"].low > rows["chance"]["r_precision"].high


def test_a_measure_that_ties_everything_has_full_recall_and_is_no_better_than_chance(evaluation):
    rows = evaluation.sections[1].rows
    assert rows["ne_type"]["recall"].value == 1
    assert rows["ne_type"]["r_precision"] == rows["chance"]["r_precision"]


def test_the_order_of_the_questions_moves_no_models_figure(judge, reading, evaluation):
    backwards = evaluate_ranking(judge, [Corpus("backwards", reading.questions[::-1])])
    assert backwards.sections == evaluation.sections


def test_a_pool_holds_the_real_distractors_and_the_documents_names(judge, reading):
    options = ("Milan", "None of the above", "milan.", "Athens", "Venice")
    (pool,), _ = document_pools(
        judge.annotator, [replace(reading.questions[0], distractors=options)]
    )
    real, drawn = np.split(np.array(pool.question.distractors), [pool.real])
    assert real.tolist() == ["Milan", "Athens"]
    assert {"Prague", "Helen Carter", "Red Cross"} <= set(drawn)
    assert not {"Venice", "Athens", "bicycle"} & set(drawn)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"answer": "None of the above"}, "the answer refers to other options"),
        ({"distractors": ("All of the above",)}, "no distractor to find"),
        ({"document": None}, "no document"),
        ({"document": "She rode from Prague to Venice."}, "fewer than 10 non-distractors"),
        ({"document": "Venice. " * 30_000}, "over 200,000 characters"),
    ],
)
def test_a_question_without_a_pool_is_listed_with_the_cause(judge, reading, change, why):
    pools, (item,) = document_pools(judge.annotator, [replace(reading.questions[0], **change)])
    assert not pools
    assert why in item.why
    assert item.where.endswith("reading.jsonl:1")


def made_up_trial(document, column, kind="chunks"):
    """Only that column tells its one real distractor."""
    real = np.arange(5) == 0
    table = np.zeros((5, len(INPUTS)))
    table[0, column] = 1
    return Trial(Question("stem", "answer", (), document), kind, real, table, {})


def margins(trials):
    return [scores["svm-all"][0] - scores["svm-all"][1] for scores in cross_validated(trials)]


def test_no_fold_learns_from_the_document_that_it_is_tested_on():
    own_clue = [made_up_trial(f"text {n}", n) for n in range(9) for _ in range(3)]
    assert margins(own_clue) == [0] * 27
    assert min(margins([made_up_trial(f"text {n}", 0) for n in range(9)])) > 0


def test_entities_have_a_model_of_their_own():
    chunks = [made_up_trial(f"text {n}", 0) for n in range(9)]
    entities = [made_up_trial(f"text {n}", 1, "entities") for n in range(8)]
    *others, odd = margins([*chunks, *entities, made_up_trial("text 8", 0, "entities")])
    assert min(others) > 0
    assert odd == 0


def test_one_document_cannot_be_cross_validated():
    assert cross_validated([made_up_trial("text", 0)] * 3) == [{}] * 3


def test_frozen_pools_give_the_figures_that_the_scores_give(judge, reading, tmp_path):
    questions = reading.questions
    records = [
        {
            "stem": q.stem,
            "answer": q.answer,
            "distractors": [*questions[n - 2].distractors, *q.distractors, "None of the above"],
            "gold": [3, 4, 5],
        }
        for n, q in enumerate(questions)
    ]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records[:14])))
    (tmp_path / "b.json").write_text(json.dumps({"questions": records[14:]}, indent=1))
    corpora = [read_corpus(path, "gold") for path in files_in([tmp_path])]
    *files, overall = evaluate_ranking(judge, corpora).sections
    for name, model in (("full", judge), ("paper", Scorer(kb="core", model="paper"))):
        expected = [
            mean(
                metrics_of(
                    np.array([j.score or 0 for j in row]), np.arange(7) // 3 == 1
                ).r_precision
                for row in model.judge(corpus.questions)
            )
            for corpus in corpora
        ]
        found = [section.rows[name]["r_precision"].value for section in (*files, overall)]
        assert found == pytest.approx([*expected, mean(expected)], abs=1e-4)
