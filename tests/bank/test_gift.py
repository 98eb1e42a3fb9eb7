import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.bank import gift


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "$CATEGORY: a=b: c\n::T: 1::If x = 2: what is 2x? {=4 ~2}",
            "If x = 2: what is 2x? | *4 | 2",
        ),
        ("Ice {~sinks =floats} in water.", "Ice _____ in water. | sinks | *floats"),
        ("{=Ice ~Lead} floats.", "_____ floats. | *Ice | Lead"),
        ("Ice {\n~sinks\n=floats\n}\nin water.", "Ice _____ in water. | sinks | *floats"),
        ("Q?{=a~b~c}", "Q? | *a | b | c"),
        ("Q? {~%50%a ~%100%b ~%-33.3%c}", "Q? | a | *b | c"),
        ("Q? {~%50%half =full ~none}", "Q? | half | *full | none"),
        ("Q? {~%50%half =full}", "Q? | half | *full"),
        ("Q? {=50% ~25%}", "Q? | *50% | 25%"),
        ("Q? {=a # yes ~b # no #### all}", "Q? | *a | b"),
        ("Q? {\n=E = mc^2\n~E = mc\n}", "Q? | *E = mc^2 | E = mc"),
        ("Q? {\n=a # 1+1=2\n~b # about ~5\n}", "Q? | *a | b"),
        ("Q? {=x = 2 ~x=3}", "Q? | *x = 2 | x=3"),
        (r"A\: \{b\}? {=\= 1 ~C\# ~\\}", "A: {b}? | *= 1 | C# | \\"),
        (
            r"Is \(a \neq \frac{1}{2}\)? {=\(x=1\) ~$$y^{2}$$}",
            r"Is \(a \neq \frac{1}{2}\)? | *\(x=1\) | $$y^{2}$$",
        ),
        (r"Q \\( \\frac\{1\}\{2\} \\)? {=a ~b}", r"Q \( \frac{1}{2} \)? | *a | b"),
        ("Size of {1, 2}? {=2 ~3}", "Size of {1, 2}? | *2 | 3"),
        ("[html]<p>x<sup>2</sup>?</p>{=<b>a</b> ~[plain]<b>b</b>}", "x²? | *a | <b>b</b>"),
        ("[markdown]Is it **so**? {=*yes* ~no}", "Is it so? | *yes | no"),
        ("Is a < b in <div>? {=<p> ~<br> ~<img>}", "Is a < b in <div>? | *<p> | <br> | <img>"),
        ("Q?\n\n{\n=a\n\n// note\n~b\n\n}", "Q? | *a | b"),
        ("Q? {=a < b ~a > b ~a == b}", "Q? | *a < b | a > b | a == b"),
        ("Q? {~a ~=b ~c}", "Q? | a | *b | c"),
        ("Q? {\n~a\n~=b\n}", "Q? | a | *b"),
        ("Q? {\n~=A1+B1\n=SUM\n}", "Q? | =A1+B1 | *SUM"),
        ("Ice sinks. {F#no#yes}", "Ice sinks. | True | *False"),
        ("Run\n<pre>if a\\:\n  b</pre>{=a ~b}", "Run\n```\nif a:\n  b\n``` | *a | b"),
        ("A) or B)? {=A) x ~B) y}", "A) or B)? | *x | y"),
    ],
)
def test_a_question(items, text, expected):
    assert items(text) == [expected]


def test_items_need_no_blank_line_between_them(items):
    assert items("One? {=a ~b}\n::2::Two? {~a =b}\nThree? {=a ~b}") == [
        "One? | *a | b",
        "Two? | a | *b",
        "Three? | *a | b",
    ]


def test_a_title_may_follow_the_last_brace(items):
    text = "::1::One? {\n=a\n~b\n}::2::Two? {~a =b} ::3::Three? {T}"
    assert items(text) == ["One? | *a | b", "Two? | a | *b", "Three? | *True | False"]


@pytest.mark.parametrize("text", ["Q {~%70%a ~b ~%30%c}", "Select all that apply {=a ~b =c}"])
def test_several_keys(read, text):
    assert read(text).questions[0].answers == ("a", "c")


@pytest.mark.parametrize(
    ("item", "verdict"),
    [
        ("Q {}", "bank:3 essay question"),
        ("Q {#3:2}", "bank:3 numerical question"),
        ("Q {=a =b}", "bank:3 short-answer question"),
        ("Q {=a -> b =c -> d}", "bank:3 matching question"),
        ("Q {=a =b ~c}", '!bank:3 "a" and "b" are both marked as right'),
        ("Q {=a ~b} and {=c ~d}", "bank:3 cloze question"),
        ("Just text.", "bank:3 text that asks nothing"),
        ("Q {~a ~b}", "!bank:3 no key"),
        ("Q {a ~b}", "!bank:3 an answer lacks its sign"),
        ("Q {=a ~b", "!bank:3 a brace lacks its partner"),
    ],
)
def test_an_item_that_is_not_scored_takes_no_other_with_it(items, item, verdict):
    *questions, skipped = items(f"One? {{=a ~b}}\n\n{item}\n\nTwo? {{=a ~b}}")
    assert len(questions) == 2
    assert skipped.startswith(verdict)


texts = st.text("ab\\~=#{}:n$()", min_size=1, max_size=8).map("x{}".format)


@given(texts, texts, texts)
def test_escaped_text_is_read_back_as_it_was(stem, answer, distractor):
    escaped = [re.sub(r"([\\~=#{}:])", r"\\\1", text) for text in (stem, answer, distractor)]
    (question,) = gift.read("{} {{\n={}\n~{}\n}}".format(*escaped), "")
    assert (question.stem, *question.options) == (stem, answer, distractor)
