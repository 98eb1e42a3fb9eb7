import random

import pytest
from random_edits import STEMS, TEXTS

from scorer.bank.markup import Marked
from scorer.saving.html_writing import to_html
from scorer.saving.retext import retext


@pytest.mark.parametrize(
    ("source", "text", "expected"),
    [
        ("<p>Is <B>ice</B>&nbsp;wet?</p>", "Is ice dry?", "<p>Is <B>ice</B>&nbsp;dry?</p>"),
        ("<p>Is <b>ice</b> wet?</p>", "Is snow wet?", "<p>Is <b>snow</b> wet?</p>"),
        ("<p>Is it <b>not</b> wet?</p>", "Is it wet?", "<p>Is it wet?</p>"),
        ("<b>Not</b> a fruit", "Which one", "Which one"),
        ("x<sup>2</sup>", "x² + 1", "x<sup>2</sup> + 1"),
        ("x<sup>2</sup> + y", "x³ + y", "x<sup>3</sup> + y"),
        ("<i>a</i> &amp; b", "a & b < c", "<i>a</i> &amp; b &lt; c"),
        ('A <img src="1"> B <img src="2"> C', "A B [picture] C", 'A B <img src="2"> C'),
        ("<ol><li>a</li><li>b</li></ol>", "1. a\n2. c", "<ol><li>a</li><li>c</li></ol>"),
        ("<ol><li>a</li><li>b</li></ol>", "1. a", "<ol><li>a</li></ol>"),
        ("<pre>if a:\n  b</pre>", "```\nif a:\n    c\n```", "<pre>if a:\n    c</pre>"),
        (
            "<table><tr><td>1</td><td>2</td></tr></table>",
            "1 | 5",
            "<table><tr><td>1</td><td>5</td></tr></table>",
        ),
        (
            '<table><tr><td>a</td><td><img src="1"></td></tr></table>',
            "[picture] b | a | c",
            '<img src="1"/> b | a | c',
        ),
    ],
)
def test_only_the_words_that_differ_change(source, text, expected):
    marked = retext(Marked(source), text).marked
    assert marked.read().text == text
    assert marked.source == expected


def test_markdown_stays_markdown():
    assert retext(Marked("Is **ice** wet?", "markdown"), "Is ice dry?").marked.source == (
        "Is **ice** dry?"
    )


@pytest.mark.parametrize("format", ["html", "auto", "xml", "markdown", "plain"])
def test_any_text_can_replace_any_other(format):
    chance = random.Random(1)
    for _ in range(100):
        old, new = (" ".join(chance.sample(TEXTS, 3)) for _ in range(2))
        new = chance.choice([new, new, *STEMS])
        marked = Marked(f"<p><b>Now</b> {to_html(old)}</p>", format)
        assert retext(marked, new).marked.read().text == new


def test_backticks_that_are_quotation_marks_are_not_code():
    assert to_html("`this' or `that' or `x`") == "`this' or `that' or <code>x</code>"
