import mwparserfromhell
import pytest
from hypothesis import given
from hypothesis import strategies as st

from builder.sources.mediawiki.namespaces import Namespaces
from builder.sources.mediawiki.wikitext import extract

NAMESPACES = Namespaces({"Datei": 6, "Diskussion": 1})


def read(*pages):
    """Each page's words, and its links as target and label."""
    found = extract([page.encode() for page in pages], NAMESPACES)
    links = list(
        zip(found.link_pages, found.targets.strings(), found.labels.strings(), strict=True)
    )
    return [
        (" ".join(text.decode().split()), [link[1:] for link in links if link[0] == number])
        for number, text in enumerate(found.texts)
    ]


@pytest.mark.parametrize(
    ("wikitext", "text", "links"),
    [
        ("a [[Korea]]n [[B (c)|dish]]", "a Korean dish", [("Korea", "Korean"), ("B (c)", "dish")]),
        ("'''Bold''' ''word''\n== Heading ==", "Bold word Heading", []),
        ("a{{Infobox|x={{b|[[Seoul]]}}}}b", "a b", [("Seoul", "Seoul")]),
        ('a\n{| class="x"\n| [[B]] || {{c|}}\n|}\nd', "a d", [("B", "B")]),
        ("{{table start}}\n|-\n| colspan=2 | cell\n|}\nd", "d", []),
        ("[[File:a.jpg|thumb|200px|A [[B]] [http://c d] [0,1) ]]e", "e", [("B", "B")]),
        ("[[Datei:a.jpg|mini|b]][[category:C]][[de:D]]e", "e", []),
        ("[[File:a.jpg|thumb|never closed\nb", "b", []),
        ("[[:Category:C|see]] [[wikt:d|d]] [[Diskussion:E|e]]", "see d e", []),
        ("[[CSI: NY]] [[:Rome|x]]", "CSI: NY x", [("CSI: NY", "CSI: NY"), ("Rome", "x")]),
        ("[[Rome#History|x]] [[#Top|y]]", "x y", [("Rome", "x")]),
        ("[[AT&amp;T|a&amp;b]] [[A%26E|c]]", "a&b c", [("AT&T", "a&b"), ("A&E", "c")]),
        ("[[Water|''H<sub>2</sub>O'']]", "H2O", [("Water", "H2O")]),
        ('a<ref name="b" />c<REF\nname=d>[[E]] f</REF>g<br>h', "ac g h", [("E", "E")]),
        ("a <!-- [[B]] {{ --> <nowiki>[[C]]</nowiki> <math>{{d}</math> e", "a e", []),
        ("a <!-- never closed [[B]]", "a", []),
        ("a <ref> never closed", "a never closed", []),
        ("<gallery>\nA.jpg|[[B]]\n</gallery>c", "c", [("B", "B")]),
        ("[https://example.org/a?b=c label] __TOC__ 1 < 2", "label 1 < 2", []),
        ("a {{convert|110|km|0|abbr=on}} b", "a 110 km b", []),
        ("{{Convert |abbr=on|3|to|4.5|m|ft|0}} {{cvt|6|ft|2|in|m}}", "3 to 4.5 m 6 ft 2 in", []),
        (
            "{{formatnum:1234}} {{nowrap|1=a = b}} {{nowrap|1 + 1 = 2|c}}",
            "1234 a = b 1 + 1 = 2",
            [],
        ),
        ("{{lang|fr|italic=no|''[[B|c]]''}} {{lang-de|Haus|links=no}}", "c Haus", [("B", "c")]),
        ("{{nowrap|a {{convert|2|kg}}{{note|b}}}} {{language|c}}", "a 2 kg", []),
        ("[[A|{{lang|fr|b}}]] {{Infobox|c={{convert|2|kg}}}}", "b", [("A", "b")]),
        ("[[a [[B]] c]] [[D|[[E]]]]", "a B c E", [("B", "B"), ("D", ""), ("E", "E")]),
        ("a {{never closed\n|b=c\nd", "a d", []),
    ],
)
def test_text_and_links(wikitext, text, links):
    assert read(wikitext) == [(text, links)]


@pytest.mark.parametrize(
    "unit",
    [
        "{{",
        "{{a|",
        "{{nowrap|",
        "{{lang|[[",
        "[[",
        "[[a|",
        "{|\n",
        "<ref>",
        "<math>",
        "<!--",
        "<div ",
        "'''",
        "[[a|{{<b>",
        "&",
    ],
)
@pytest.mark.parametrize("closing", ["", "]]}}"])
def test_markup_that_hangs_a_parser_leaves_the_next_page_whole(unit, closing):
    assert read(unit * 70_000 + closing * 70_000, "a [[B]]")[1] == ("a B", [("B", "B")])


JUNK = ["{{", "}}", "{|", "|}", "[[", "]]", "[", "]", "|", "\n", "<ref>", "</ref>", "<b", ">", "é"]
JUNK += ["<!--", "-->", "<nowiki>", "</nowiki>", "File:", "a", " ", "''", "&#0;", "&#10;", "%0A"]
JUNK += ["{{nowrap|", "{{convert|", "1", "="]


@given(st.lists(st.lists(st.sampled_from(JUNK)).map("".join), min_size=1, max_size=4))
def test_a_page_reads_the_same_whatever_pages_are_around_it(pages):
    assert read(*pages) == [read(page)[0] for page in pages]


def wrapped(inner):
    shapes = ["{{t|x=%s}}", "<ref>%s</ref>", "[[File:a.png|thumb|%s]]", "<!-- %s -->", "<i>%s</i>"]
    content = st.lists(inner, min_size=1, max_size=3).map(" ".join)
    return st.builds(str.__mod__, st.sampled_from(shapes), content).filter(
        lambda text: text.count("<!--") < 2
    )


@given(st.recursive(st.sampled_from(["word", "[[A]]", "[[B c|d]]"]), wrapped, max_leaves=8))
def test_links_agree_with_a_full_parse(wikitext):
    targets = [str(link.title) for link in mwparserfromhell.parse(wikitext).filter_wikilinks()]
    ((text, links),) = read(wikitext)
    assert [target for target, _ in links] == [t for t in targets if not t.startswith("File:")]
    assert set(text.split()) <= {"word", "A", "d"}
