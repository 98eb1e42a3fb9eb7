import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.bank.entry import Malformed
from scorer.bank.markup import Marked, from_html


@pytest.mark.parametrize("declared", [True, False])
@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("x<sup>2</sup> + H<sub>2</sub>O", "x² + H₂O"),
        (
            "10<sup>-3</sup>, e<sup>i x</sup>, V<sub>max</sub>, 2<sup>nd</sup>",
            "10⁻³, e^(i x), V_(max), 2nd",
        ),
        ("<p>a < b and c > d</p>", "a < b and c > d"),
        ("<p>a<b and c>d</p>", "a<b and c>d"),
        ("x<y", "x<y"),
        ("List<String>", "List<String>"),
        ("<div>", "<div>"),
        ("What does the <br> tag do?", "What does the <br> tag do?"),
        ("&lt;div&gt; &amp; R&D &copy=1", "<div> & R&D &copy=1"),
        ("<p>One</p><p>Two<br>three&nbsp;</p>", "One\nTwo\nthree"),
        ("<b>un</b>true<!-- hidden --><script>x()</script>", "untrue"),
        ('<p><img src="a.png" alt="a"></p>', "[picture]"),
        ('<img class="equation_image" data-equation-content="x^2" src="e">', r"\(x^2\)"),
        (r"<p>\(a<b\)</p>", r"\(a<b\)"),
        (
            "<math><mn>1</mn><mfrac><mn>1</mn><mrow><mi>x</mi><mo>!</mo></mrow></mfrac></math>",
            "1 1/(x!)",
        ),
        ("<math><msqrt><msup><mi>x</mi><mn>2</mn></msup></msqrt></math>", "√(x²)"),
        (
            "<table><tr><td>1</td><td>2</td></tr><tr><td>3</td><td>4</td></tr></table>",
            "1 | 2\n3 | 4",
        ),
        ("<ol><li>ice</li><li>lead</li></ol>", "1. ice\n2. lead"),
        ('<ol type="I"><li>ice</li><li>lead</li></ol>', "I. ice\nII. lead"),
        ('10<span style="vertical-align: super">2</span>', "10²"),
        ('0.<span style="text-decoration: overline">3</span>', "0.3\u0305"),
        ("Run<pre>if a:\n    b()</pre>", "Run\n```\nif a:\n    b()\n```"),
        ("Ice <u>&nbsp;&nbsp;&nbsp;</u> on water", "Ice _____ on water"),
        ("<p><br></p>", ""),
        ("Is <code>a  &lt; b</code> so?", "Is `a  < b` so?"),
        ("<code>`a`</code>", "`` `a` ``"),
        (
            '<pre class="language-c"><code>\ta;\n\n  <b>b</b>;\n</code></pre>',
            "```c\n\ta;\n\n  b;\n```",
        ),
        ("<code>if a:<br>&nbsp; b</code>", "```\nif a:\n  b\n```"),
        ("if a:<br>&nbsp;&nbsp;b", "if a:\n  b"),
        (
            "<math><semantics><mi>x</mi>"
            '<annotation encoding="application/x-tex">x_1</annotation></semantics></math>',
            r"\(x_1\)",
        ),
        ('<script type="math/tex">x^2</script>', r"\(x^2\)"),
        (
            '<span lang="de" class="multilang">Eis</span> <span class="multilang" lang="en_us">'
            'ice</span> or <lang lang="fr">eau</lang><lang lang="de">Wasser</lang>',
            "ice or eau",
        ),
        ("{mlang de}Eis{mlang}{mlang en}ice{mlang}?", "ice?"),
    ],
)
def test_html_keeps_its_meaning(source, text, declared):
    assert from_html(source, declared=declared) == text


def test_a_lone_tag_is_markup_only_where_html_is_declared():
    assert from_html("Is <b>this it?") == "Is this it?"
    assert from_html("Is <b>this it?", declared=False) == "Is <b>this it?"


def test_markdown_leaves_formulas_and_code_alone():
    source = r"Is **this** \(a_1 * b_2 * \{c\}\) or `\(x\)`?"
    assert Marked(source, "markdown").read().text == source.replace("**", "")


@pytest.mark.parametrize("depth", [200, 5000])
def test_deep_nesting_is_refused(depth):
    with pytest.raises(Malformed, match="nested"):
        from_html("<div>" * depth + "x" + "</div>" * depth)


@given(st.text("ab<>/&;#!-=\"' ", min_size=1).map(lambda text: " ".join(text.split())))
def test_escaped_text_is_read_back_as_it_was(text):
    assert from_html(f"<p>{html.escape(text)}</p>") == text
