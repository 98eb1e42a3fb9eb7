"""What an option is taken to be: its phrase, its head, its name type, its entity, its senses."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer import Question
from scorer.annotate.chunks import chunks_of, non_distractors
from scorer.annotate.passage import Passage
from scorer.text.levelling import level


def term_of(scorer, option, stem="Which one?", document=None):
    return scorer._judge.annotator.annotate([Question(stem, option, (), document)])[0][0]


@pytest.mark.parametrize(
    ("option", "phrase", "head", "name_type"),
    [
        ("Korea", "NP", "korea", "location"),
        ("albert einstein", "NP", "einstein", "person"),
        ("the United Nations", "NP", "nations", "organisation"),
        ("a rusty bicycle", "NP", "bicycle", None),
        ("beautiful", "ADJP", "beautiful", None),
        ("under the old bridge", "PP", "bridge", None),
        ("to buy some bread", "VP", "buy", None),
        ("She missed the last train.", "S", "missed", None),
        ("3.5 km", "NUM", "km", None),
    ],
)
def test_phrase_head_and_name_type(scorer, option, phrase, head, name_type):
    term = term_of(scorer, option)
    assert (term.phrase, term.head, term.name_type) == (phrase, head, name_type)


def test_a_phrase_that_wordnet_lacks_has_the_senses_of_its_head(scorer):
    term = term_of(scorer, "a rusty bicycle")
    assert (term.whole, term.synsets) == (False, scorer.kb.wordnet.synsets("bicycle", "n"))


def test_an_unknown_name_does_not_borrow_the_senses_of_its_head(scorer):
    term = term_of(scorer, "Marta Baker", document="Yesterday, Marta Baker said she would go.")
    assert (term.name_type, term.synsets) == ("person", ())


@pytest.mark.parametrize(
    ("stem", "document", "title"),
    [
        ("Which planet orbits closest to the Sun?", None, "Mercury (planet)"),
        ("Which metal is liquid at room temperature?", None, "Mercury (element)"),
        ("Which one is meant?", "Mercury is a liquid metal, unlike iron.", "Mercury (element)"),
    ],
)
def test_the_stem_or_the_document_selects_the_entity(tiny_scorer, stem, document, title):
    entities = term_of(tiny_scorer, "Mercury", stem, document).entities
    titles = list(map(tiny_scorer.kb.title, entities))  # the core KB's twin of it may follow
    assert titles[0] == title
    assert set(titles) & {"Mercury (element)", "Mercury (planet)"} == {title}


def test_without_a_context_a_term_has_all_its_entities(tiny_scorer):
    titles = map(tiny_scorer.kb.title, term_of(tiny_scorer, "Mercury", stem="").entities)
    assert set(titles) >= {"Mercury (element)", "Mercury (planet)"}  # and the core KB's


def test_non_distractors_leave_out_what_names_an_option(scorer):
    document = "She flew from Nippon to Peru, and then went by boat from Chile to Korea."
    chunks = chunks_of(next(scorer._judge.annotator.parser.parse([document])))
    question = Question("Where did she end?", "Korea", ("Japan",), document)
    assert non_distractors(scorer._judge.annotator, question, chunks) == ["Peru", "Chile"]


@pytest.mark.parametrize(
    ("typed", "levelled"),
    [
        ("The  liver.", "liver"),
        ("an apple", "apple"),
        ("A and B", "A and B"),
        ("A minor", "A minor"),
        ("the U.S", "U.S."),
        ("The", "The"),
        ("...", "..."),
    ],
)
def test_levelling(typed, levelled):
    assert level(typed) == levelled


@given(st.lists(st.sampled_from(["The", "a", "an", "U.S", "cat", ".", " ", "B", "3"]), max_size=8))
def test_levelling_twice_is_levelling_once(words):
    once = level(" ".join(words))
    assert level(once) == once


@given(st.text(st.sampled_from('ab .!?"\n'), max_size=1200))
def test_a_passage_loses_no_text(document):
    assert "".join("".join(Passage(document).sentences).split()) == "".join(document.split())


def test_an_option_is_found_as_whole_words_only():
    passage = Passage("The well-known cat sat. A Known fact.")
    assert passage.find("known") == ("A Known fact.", 2, 7)
    assert passage.find("cat s") is None
