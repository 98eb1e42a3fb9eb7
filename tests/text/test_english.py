import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.text.articles import split_article, with_article
from scorer.text.asking import blank_of, lead_in, negation
from scorer.text.inflection import regular_form, singular
from scorer.text.spans import code_in, is_code, is_formula, masked


@pytest.mark.parametrize(
    ("stem", "word"),
    [
        ("Which of these isn't a mammal?", "isn't"),
        ("All of these are metals EXCEPT:", "EXCEPT"),
        ("Tom did not sleep. How does he feel?", None),
        ("What is the value of `not True`?", None),
        ("What does this print?\n```\nif not x:\n    print(1)\n```", None),
    ],
)
def test_negation(stem, word):
    assert negation(stem) == word


def test_the_lead_in_keeps_its_code():
    assert lead_in("A list is given. What is `a. B`? Take care.") == "What is `a. B`?"


@pytest.mark.parametrize(
    ("stem", "sides"),
    [
        ("The ____ pumps blood.", ("The ", " pumps blood.")),
        ("Complete `x = ____`", ("Complete `x = ", "`")),
        ("What does `for _ in x` do?", None),
        (r"What is \(x _ 1\)?", None),
    ],
)
def test_blanks(stem, sides):
    assert blank_of(stem) == sides


@pytest.mark.parametrize("phrase", ["an hour", "a unit", "an MRI scan", "a U-turn", "an 8"])
def test_articles(phrase):
    assert with_article(split_article(phrase)[1]) == phrase


@pytest.mark.parametrize("noun", ["apple", "inch", "box", "city", "glass", "day"])
def test_plurals(noun):
    assert singular(regular_form(noun, "NNS")) == singular(noun) == noun


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("code", ["`x`", "print(x)", "[1, 2]", "a == b", "```\nx = 1\n```"]),
        ("formula", ["3a - 3", r"\(\sqrt{2}\)", "$x$", "y = 2x + 1", "sin x", "πr²", "5!"]),
        ("neither", ["$5 or $6", "$5-$10", "and/or", "10 m/s", "1914 - 1918", "tan", "C++"]),
        ("neither", ["It calls `f` twice", "The area is $x^2$", "[picture]", "cost", "3"]),
    ],
)
def test_code_and_formulas_are_told_from_prose(kind, options):
    found = {
        o: "code" if is_code(o) else "formula" if is_formula(o) else "neither" for o in options
    }
    assert found == dict.fromkeys(options, kind)


def test_code_is_verbatim():
    assert code_in("Run\n```python\nif x:\n    y\n```\nor `a  b`.") == ["if x:\n    y", "a  b"]


@given(st.text("`$\\()[] a\n", max_size=30))
def test_masking_keeps_every_place(text):
    assert len(masked(text)) == len(text)
