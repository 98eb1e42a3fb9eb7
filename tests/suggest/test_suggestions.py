"""Suggestions as a user gets them: the default model on the core KB."""

import json
from dataclasses import replace

import numpy as np
import pytest

from kb.wordnet import WordNet
from scorer.question import Bank, Question
from scorer.records.review import STRONG
from scorer.suggest.classroom import Classroom
from scorer.suggest.vocabulary import Vocabulary

NOTES = (
    "Brewing has four stages. Malting makes the grain sprout. Mashing turns its starch into sugar. "
    "Lautering separates the liquid from the spent grain. Fermenting then makes the alcohol."
)
NOBLE_GASES = {"helium", "neon", "argon", "krypton", "xenon", "radon"}


@pytest.fixture(scope="module")
def offered(scorer):
    """The source of each suggestion for one question, by its text."""

    def offered(*fields, n=6, **named):
        (review,) = scorer.review([Question(*fields, **named)], suggest=n).questions
        assert bool(review.suggestions) != bool(review.why_no_suggestions)
        return {each.text: each.source for each in review.suggestions}

    return offered


@pytest.mark.parametrize(
    ("stem", "answer", "expected"),
    [
        ("What country is Kimchi from?", "Korea", "Japan"),
        ("What kind of animal is a whale?", "a mammal", "an amphibian"),
        ("Which vessels carry blood from the heart?", "Arteries", "Veins"),
        ("Which organelles make ATP?", "the mitochondria", "the ribosomes"),
        ("What colour do blue and yellow make?", "GREEN", "RED"),
        ("Which is the largest ocean?", "Pacific Ocean", "Atlantic Ocean"),
        ("What is the chemical symbol for gold?", "Au", "Ag"),
        ("What is the formula of water?", "H2O", "CO2"),
        ("Who developed relativity?", "Einstein", "Newton"),
        ("Who developed relativity?", "Albert Einstein", "Isaac Newton"),
        ("Which Python type maps keys to values?", "`dict`", "`list`"),
        ("How many sides has a hexagon?", "Six", "Five"),
        ("What happens to demand as prices rise?", "It decreases.", "It increases."),
        ("Which way does heat flow?", "from hot to cold", "from cold to hot"),
        ("Which sport uses a shuttlecock?", "badminton", "tennis"),
    ],
)
def test_a_suggestion_is_written_as_the_key_is(offered, stem, answer, expected):
    assert expected in offered(stem, answer)


@pytest.mark.parametrize(
    ("stem", "answer", "refused"),
    [
        ("What colour do blue and yellow make?", "green", {"blue", "yellow"}),
        ("What does a chauffeur drive?", "car", {"automobile", "auto", "taxi", "vehicle"}),
        ("What is the unit of force?", "newton", {"Einstein", "einstein", "galileo"}),
        ("Which hormone saves water?", "ADH", {"Vasopressin", "Antidiuretic hormone"}),
        ("A bee is an ___.", "insect", {"crustacean", "myriapod"}),
        ("Which of these is a noble gas?", "argon", NOBLE_GASES),
        ("An example of a noble gas is", "argon", NOBLE_GASES),
        ("Which of these is prime?", "13", {"2", "3", "5", "7", "11", "17", "19", "23"}),
        ("Which country is in South America?", "Peru", {"Chile", "Bolivia", "Ecuador", "Brazil"}),
    ],
)
def test_what_is_right_too_or_no_fair_rival_is_not_offered(offered, stem, answer, refused):
    texts = offered(stem, answer)
    assert texts
    assert refused.isdisjoint(texts)


def test_a_stem_that_asks_for_one_member_gets_the_others(offered):
    assert NOBLE_GASES.issuperset(offered("Which noble gas is the lightest?", "helium", n=2) or "-")


def test_a_negative_stem_gets_members_of_its_class(offered):
    texts = offered("All of these are noble gases except", "oxygen", ("neon", "argon"))
    assert texts
    assert NOBLE_GASES.issuperset(texts)


def test_a_select_all_question_gets_what_is_outside_the_class_of_its_keys(offered):
    texts = offered("Select all the noble gases.", "neon", ("oxygen",), more_answers=("argon",))
    assert texts
    assert NOBLE_GASES.isdisjoint(texts)


@pytest.mark.parametrize(
    ("question", "why"),
    [
        (Question("The Sun is a star.", "True", ("False",)), "true/false"),
        (Question("Which of these is a metal?", "None of the above"), "refers to other options"),
        (Question("Which of these is a metal?", "[picture]"), "picture"),
        (Question("Which of these animals lays eggs?", "platypus"), "many right answers"),
        (Question("Which is NOT a cause of fever?", "sleep", ("infection",)), "the exception"),
        (Question("Why did the mill close?", "Nobody wanted its cloth any longer"), "statement"),
    ],
)
def test_none_comes_with_a_reason(scorer, question, why):
    (review,) = scorer.review([question], suggest=3).questions
    assert review.suggestions == []
    assert why in review.why_no_suggestions


def test_a_distractor_is_not_offered_under_another_name(offered):
    texts = offered("Which pituitary hormone starts labour?", "oxytocin", ("vasopressin",))
    assert texts
    assert {"ADH", "antidiuretic hormone"}.isdisjoint(texts)


def test_a_yes_or_no_question_has_one_rival(offered):
    assert list(offered("Is the Sun a star?", "Yes")) == ["No"]


def test_put_in_place_they_keep_their_strong_scores_and_raise_no_finding(scorer):
    question = Question("Which organ stores bile?", "gallbladder", ("liver",))
    suggestions = scorer.review([question], suggest=3).questions[0].suggestions
    whole = replace(question, distractors=("liver", *(each.text for each in suggestions)))
    (review,) = scorer.review([whole]).questions
    assert len(suggestions) == 3
    assert [each.score for each in suggestions] == [j.score for j in review.distractors[1:]]
    assert min(each.score for each in suggestions) >= STRONG
    assert not review.findings


def test_the_courses_terms_come_first(offered):
    found = offered("Which stage of brewing turns starch into sugar?", "mashing", (), NOTES)
    first = next(iter(found))
    assert first in ("malting", "lautering", "fermenting")
    assert found[first] == "the course's text"


def test_another_question_lends_its_options_but_not_its_key_to_the_same_stem(scorer):
    stem = "Which tool shapes a spinning workpiece?"
    bank = Bank(
        [
            Question(stem, "lathe"),
            Question(stem, "chisel", ("hammer",)),
            Question(
                "Which tool makes holes in a workpiece?", "drill", ("lathe", "chisel", "planer")
            ),
        ]
    )
    review = scorer.reviewer().suggest(bank, 0, 8)
    found = {each.text: each.source for each in review.suggestions}
    assert "chisel" not in found
    assert found["drill"] == "another question"
    assert review.suggestions == scorer.review(bank, suggest=8).questions[0].suggestions


@pytest.mark.parametrize("answer", ["?", "...", "x", "the", "π", "😀", "a " * 900, "9" * 500, "B+"])
def test_an_odd_key_is_never_its_own_suggestion(offered, answer):
    assert answer not in offered("What is it?", answer, (), NOTES)


def test_the_vocabulary_is_wordnets_and_fit_for_a_classroom(judge):
    wordnet, vocabulary = WordNet.open(), Vocabulary(judge.encoder)
    words, classroom = vocabulary.words[::50], Classroom(wordnet)
    assert all(wordnet.senses(word) and classroom.admits(word, "sperm") for word in words)
    fresh = vocabulary.encode([f"{word} " for word in words[::20]])  # so that none is looked up
    assert np.einsum("ij,ij->i", fresh, vocabulary.vectors[::1000]).min() > 0.98


def test_the_command_takes_a_stem_and_an_answer_alone(run):
    bank = json.dumps({"stem": "Which planet is the largest?", "answer": "Jupiter"})
    report = json.loads(run("score", "-", "--suggest", 3, "--format=json", stdin=bank).stdout)
    suggestions = report["questions"][0]["suggestions"]
    assert [set(suggestion) for suggestion in suggestions] == [{"text", "score", "source"}] * 3
    planets = {"Mercury", "Venus", "Earth", "Mars", "Saturn", "Uranus", "Neptune", "Pluto"}
    assert {suggestion["text"] for suggestion in suggestions} <= planets


def test_a_capital_that_is_the_keys_own_is_not_passed_on(scorer):
    asked = Question("Which of these is NOT a primitive type in Java?", "String", ("int",))
    (review,) = scorer.review([asked], suggest=3).questions
    assert review.suggestions
    assert all(suggestion.text.islower() for suggestion in review.suggestions)
