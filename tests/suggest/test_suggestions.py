"""Suggestions as a user gets them: the default model on the core KB."""

import json
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from kb.wordnet import WordNet
from scorer.question import Question
from scorer.suggest import Suggester
from scorer.suggest.classroom import Classroom
from scorer.suggest.entities import near_entities
from scorer.suggest.sources import Sources
from scorer.suggest.vocabulary import Vocabulary

STORY = (
    "Maria and her brother Tom walked to the market. Maria bought bread and Tom bought apples. "
    "On the way home they met Ahmed in the park. Later Susan made soup in the kitchen."
)


@pytest.fixture(scope="module")
def suggester(scorer):
    return Suggester(scorer._judge)


@pytest.fixture(scope="module")
def offered(suggester):
    """The source of each suggestion for one question, by its text."""

    def offered(*fields, n=12):
        return {s.text: s.source for s in suggester.suggest([Question(*fields)], n)[0]}

    return offered


@pytest.mark.parametrize(
    ("stem", "answer", "expected"),
    [
        ("What country is Kimchi from?", "Korea", "Japan"),
        ("What kind of animal is a whale?", "a mammal", "an insect"),
        ("Which vessels carry blood from the heart?", "Arteries", "Veins"),
        ("Which organelle makes ATP?", "the mitochondrion", "the ribosome"),
        ("When water is heated it ___.", "evaporates", "condenses"),
        ("What colour do blue and yellow make?", "GREEN", "RED"),
        ("Which blood cells fight infection?", "white blood cells", "muscle cells"),
        ("Which is the largest ocean?", "Pacific Ocean", "Atlantic Ocean"),
        ("What is the chemical symbol for gold?", "Au", "Ag"),
        ("What is the formula of water?", "H2O", "CO2"),
        ("How many sides has a hexagon?", "six", "five"),
        ("What happens to demand as prices rise?", "It decreases.", "It stays the same."),
        ("What do heated particles do?", "They move faster.", "They move slower."),
        ("Which mosquitoes bite?", "Only female mosquitoes do.", "Only male mosquitoes do."),
        ("Which way does heat flow?", "from hot to cold", "from cold to hot"),
    ],
)
def test_a_suggestion_is_written_as_the_key_is(offered, stem, answer, expected):
    assert expected in offered(stem, answer)


@pytest.mark.parametrize(
    ("stem", "answer", "refused"),
    [
        ("What colour do blue and yellow make?", "green", {"blue", "yellow"}),
        ("Which molecule carries genes?", "DNA", {"Mitochondrial DNA", "Nucleic acid"}),
        ("What does a chauffeur drive?", "car", {"automobile", "auto", "taxi", "vehicle"}),
        ("What is the unit of force?", "newton", {"Einstein", "einstein", "galileo"}),
        ("What is the chemical symbol for this metal?", "Au", {"Gold", "Silver"}),
        ("Who developed relativity?", "Einstein", {"Albert Einstein", "Isaac Newton"}),
        ("A frog is an ___.", "amphibian", {"reptile", "mammal"}),
    ],
)
def test_what_is_no_fair_rival_is_not_offered(offered, stem, answer, refused):
    texts = offered(stem, answer)
    assert texts
    assert refused.isdisjoint(texts)


def test_suggestions_have_the_models_scores_and_overlap_nothing(scorer, suggester):
    question = Question("Which pet is kept most often?", "dog", ("cat", "horse"))
    (suggestions,) = suggester.suggest([question], 12)
    texts = tuple(suggestion.text for suggestion in suggestions)
    ((case, judgements),) = scorer._judge.judged(
        [replace(question, distractors=("cat", "horse", *texts))]
    )
    scores = [suggestion.score for suggestion in suggestions]
    assert len(texts) == 12
    assert scores == sorted(scores, reverse=True) == [j.score for j in judgements[2:]]
    pairs = combinations([case.answer, *case.candidates], 2)
    assert not [
        why for a, b in pairs if (why := scorer._judge.overlap.between(b, a, question.stem))
    ]


def test_a_negative_stem_gets_what_is_like_its_distractors(offered):
    wordnet = WordNet.open()
    mammal = wordnet.synsets("mammal")[0]
    texts = offered("Which is NOT a mammal?", "shark", ("None of these", "horse"), n=5)
    assert len(texts) == 5
    assert all(mammal in wordnet.ancestors(wordnet.synsets(text)[0]) for text in texts)


def test_the_class_that_a_stem_names_may_be_plural(offered):
    texts = offered("All of these are noble gases except", "Oxygen", ("Neon", "Argon"))
    assert {"Helium"} <= set(texts) <= {"Helium", "Krypton", "Xenon", "Radon"}


def test_a_yes_or_no_question_has_one_rival(offered):
    assert list(offered("Is the Sun a star?", "Yes")) == ["No"]
    assert not offered("The Sun is a star.", "True", ("False",))


def test_a_story_lends_its_people_and_places(offered):
    assert offered("Who bought the bread?", "Maria", (), STORY)["Tom"] == "document"
    assert offered("Where did they meet?", "In the park", (), STORY)["In the kitchen"] == "document"


def test_the_kb_lends_entities_by_type_links_and_esa(scorer):
    sources = Sources(scorer._judge, scorer.kb)
    (key,) = sources.keys.read([Question("Which river flows through Cairo?", "Nile")])
    found = dict(near_entities(scorer.kb, sources.vocabulary, key))
    assert set(found.values()) == {"type", "links", "esa"}
    assert "Danube" in found
    assert "Nile" not in found


def test_other_questions_lend_their_options_unless_each_is_alone(suggester):
    questions = [
        Question("What is the job of a plant's roots?", "They take in water from the soil."),
        Question("What is the job of a plant's leaves?", "They make food from sunlight."),
    ]
    together, alone = (suggester.suggest(questions, 8, alone=alone)[0] for alone in (False, True))
    assert (questions[1].answer, "bank") in [(s.text, s.source) for s in together]
    assert "bank" not in [s.source for s in alone]


@pytest.mark.parametrize("answer", ["None of the above", "[picture]"])
def test_a_key_without_a_meaning_of_its_own_gets_none(offered, answer):
    assert offered("Which of these is a metal?", answer) == {}


@pytest.mark.parametrize("answer", ["?", "...", "x", "the", "π", "😀", "a " * 900, "9" * 500, "B+"])
def test_an_odd_key_is_never_its_own_suggestion(offered, answer):
    assert answer not in offered("Which of these is it?", answer, (), STORY)


def test_the_vocabulary_is_wordnets_and_fit_for_a_classroom(scorer):
    wordnet = WordNet.open()
    vocabulary, classroom = Vocabulary(wordnet), Classroom(wordnet)
    words = vocabulary.words[::50]
    assert all(wordnet.senses(word) and classroom.admits(word, "sperm") for word in words)
    encoded = scorer._judge.encoder.encode(words[::20])
    fresh = vocabulary.project(np.array([encoded[word] for word in words[::20]]))
    assert (fresh * vocabulary.vectors[::1000]).sum(axis=1).min() > 0.99


def test_the_command_takes_a_stem_and_an_answer_alone(run):
    bank = json.dumps({"stem": "Which planet is the largest?", "answer": "Jupiter"})
    report = json.loads(run("score", "-", "--suggest", 3, "--format=json", stdin=bank).stdout)
    suggestions = report["questions"][0]["suggestions"]
    assert [set(suggestion) for suggestion in suggestions] == [{"text", "score", "source"}] * 3
    planets = {"Mercury", "Venus", "Earth", "Mars", "Saturn", "Uranus", "Neptune", "Pluto"}
    assert {suggestion["text"] for suggestion in suggestions} <= planets
