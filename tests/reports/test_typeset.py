import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html

from scorer.reports.typeset import typeset


def parsed(text):
    return html.fragment_fromstring(str(typeset(text)), create_parent=True)


@pytest.mark.parametrize(
    "text", [r"\(x^2\)", r"\[ x^2 \]", "$$x^2$$", "If $x^2$, then", "\\(x^2\n+ 1\\)"]
)
def test_a_formula_is_drawn_however_it_is_marked(text):
    assert parsed(text).find("math//msup").text_content() == "x2"


@pytest.mark.parametrize(
    "text",
    [
        *("$5 or $10", "from $5-$10", "US$5 or NZ$ 6", "5$ or 6$", "a `tick", "a < b & c"),
        *(r"\(\frac{1}{3})", r"\(x^\)", r"\(\def\a{\a\a}\a\)", rf"\({'{' * 900}x{'}' * 900}\)"),
    ],
)
def test_prices_and_broken_formulas_stay_as_typed(text):
    shown = parsed(text)
    assert (len(shown), shown.text) == (0, text)


def test_code_is_verbatim():
    shown = parsed("Run:\n```python\nif a:\n    b = '$x$'\n```\nor `\\(y\\)`")
    assert [code.text for code in shown.iter("code")] == ["if a:\n    b = '$x$'", r"\(y\)"]


PIECES = [r"\text{", r"\href{x}{", r"\style{a:b}{", r"\color{", "}", "<b>", "&lt;i&gt;", '"', "x"]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_a_formula_brings_no_markup_of_its_own(latex):
    for element in parsed(rf"\({latex}\)").iterdescendants():
        assert element.tag.startswith("m")
        assert not {"href", "style", "class", "mathcolor"} & set(element.attrib)
