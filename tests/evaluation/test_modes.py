"""Systems, learners' choices and suggestions."""

from dataclasses import replace
from statistics import mean

import pytest

from scorer.evaluation.choices import evaluate_choices
from scorer.evaluation.corpus import Corpus, read_corpus
from scorer.evaluation.suggestions import evaluate_suggestions
from scorer.evaluation.systems import evaluate_systems, matched
from scorer.question import Question

PLANET = Question("Which planet is the largest?", "Jupiter", ("Saturn", "a spoon", "Neptune"))


@pytest.fixture(scope="module")
def author(examples):
    return replace(read_corpus(examples / "reading.jsonl"), name="author")


def system(name, base, write):
    return Corpus(name, [replace(q, distractors=write(q), document=None) for q in base.questions])


def test_systems_are_told_apart_by_score_overlap_and_diversity(judge, author):
    systems = [
        author,
        Corpus("shuffled", system("", author, lambda q: q.distractors).questions[::-1]),
        system("random", author, lambda _: ("Tuesday", "quickly", "42")),
        system("parrot", author, lambda q: (q.answer, q.answer.upper())),
        system("thrice", author, lambda q: q.distractors[:1] * 3),
        system("once", author, lambda q: q.distractors[:1]),
        system("silent", author, lambda _: ()),
        system("evasive", author, lambda _: ("None of the above",)),
    ]
    (section,) = evaluate_systems(judge, systems).sections
    rows, tests = section.rows, section.differences
    scores = [mean(j.score for j in row) for row in judge.judge(author.questions)]
    assert rows["author"]["score"].value == pytest.approx(mean(scores), abs=1e-4)
    assert rows["shuffled"] == rows["author"]
    assert tests["shuffled - author"]["score"].p == 1
    assert tests["random - author"]["score"].high < 0
    assert tests["random - author"]["score"].p < 0.01
    assert tests["random - author"]["diversity"].low > 0
    assert (rows["parrot"]["overlap"].value, rows["parrot"]["diversity"].value) == (1, 0)
    assert rows["author"]["overlap"].value < 0.05
    assert [figure.value for figure in rows["silent"].values()] == [0, 0, None, None, 0]
    assert rows["parrot"]["quality"].value == 0
    assert rows["author"]["quality"].value > 0.9 * rows["author"]["score"].value
    assert rows["thrice"]["quality"].value == pytest.approx(
        rows["thrice"]["score"].value / 3, abs=0.02
    )
    assert rows["once"]["quality"] == rows["thrice"]["quality"]
    assert rows["evasive"]["score"].value == 0


def test_only_the_questions_that_every_file_holds_are_compared(author):
    retyped = [replace(q, stem=q.stem.upper(), answer=f"{q.answer}.") for q in author.questions]
    (ours, theirs), skipped = matched([author, Corpus("other", [*retyped[2:], PLANET])])
    assert len(ours) == 18
    assert ours == theirs
    assert sorted(item.why for item in skipped) == ["not in author", "not in other", "not in other"]


def test_questions_that_read_the_same_are_matched_by_id():
    twins = [Question("Who?", "Ann", (name,), id=name) for name in ("Bob", "Eve")]
    (ours, theirs), _ = matched([Corpus("a", twins), Corpus("b", twins[::-1])])
    assert ours == theirs == twins


@pytest.mark.parametrize(
    ("shares", "pairs", "agreement"),
    [
        ([0.35, 0.1, 0.2, 0.35], 2, 1),
        ([0.1, 0.6, 0.2, 0.1], 2, 0),
        ([0.15, 0.1, 0.63, 0.12], 1, 1),  # 0.15 - 0.1 is a little under 0.05 in floating point
    ],
)
def test_agreement_is_over_the_pairs_that_learners_told_apart(judge, shares, pairs, agreement):
    corpus = Corpus("exam", [replace(PLANET, key=2)], labels=[shares])
    (section,) = evaluate_choices(judge, [corpus]).sections
    assert section.counts == {"questions": 1, "pairs": pairs}
    assert section.rows["full"]["agreement"].value == agreement
    assert section.rows["minilm-answer"]["agreement"].value == agreement


def test_a_tie_counts_half_and_an_option_without_a_score_not_at_all(judge):
    tied = replace(PLANET, distractors=("Saturn", "saturn", "None of the above"))
    corpus = Corpus("exam", [tied, PLANET], labels=[[0.4, 0.1, 0.2, 0.3], [0.7, 0.1, 0.1, 0.1]])
    evaluation = evaluate_choices(judge, [corpus])
    assert evaluation.sections[0].counts["pairs"] == 1
    assert evaluation.sections[0].rows["minilm-stem"]["agreement"].value == 0.5
    assert "shares differ" in evaluation.skipped[0].why


def test_suggestions_are_measured_against_the_authors_distractors(scorer, judge):
    bare = replace(PLANET, distractors=())
    offered = [each.text for each in scorer.review([bare], suggest=10).questions[0].suggestions]
    questions = [replace(PLANET, distractors=texts) for texts in (tuple(offered[:3]), ("spoon",))]
    evaluation = evaluate_suggestions(judge, [Corpus("bank", [*questions, bare])])
    row = evaluation.sections[0].rows["full"]
    assert [row[metric].value for metric in ("P@1", "F1@3", "MRR", "NDCG@10")] == [50] * 4
    assert len(evaluation.skipped) == 1
