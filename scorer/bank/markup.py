"""Text as an LMS stores it: HTML, Markdown or plain. LaTeX is left as it was typed."""

import html
import re
from collections.abc import Mapping
from functools import cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Literal, NamedTuple, Self

from lxml import etree

from scorer.bank.entry import visible
from scorer.bank.html_text import CODE, Rendering, preferred_language, tidy
from scorer.bank.xml_file import Element
from scorer.question import PICTURE

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# "auto" may be either HTML or plain text, and "xml" is XHTML that stood within XML.
Format = Literal["html", "auto", "xml", "markdown", "plain"]
LATEX = re.compile(r"\\\((?:(?!\\\()[^\n])*?\\\)|\\\[(?:(?!\\\[)[^\n])*?\\\]|\$\$[^$\n]+\$\$")
VOID = {"br", "hr", "img", "wbr", "col", "source", "track", "embed"}

_MOODLE_FORMATS: dict[str | None, Format] = {
    "html": "html",
    "markdown": "markdown",
    "plain": "plain",
    "plain_text": "plain",
}
_OFTEN_UNCLOSED = {"p", "div", "span", "font", "li", "ul", "ol", "table", "tr", "td", "th", "a"}
_OFTEN_UNCLOSED |= {"b", "i", "u", "em", "strong", "sup", "sub", "pre", "code", "center"}
_ANGLE = re.compile(r"<(?:(/?)([a-zA-Z][\w:-]*+)((?:[\s/][^<>]*+)?)>( tags?\b| elements?\b)?|!)?")
_BARE_AMPERSAND = re.compile(r"&(?!#?\w+;)")
_NAMED_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)\w+;")
_EMPTY_FIELD = re.compile(r"&nbsp;|\xa0|</(p|div|span)>|<svg")
_VERSION = re.compile(r"\{mlang ([\w, -]+)\}((?:(?!\{mlang).)*+)\{mlang\}", re.DOTALL)
_VERSIONS = re.compile(rf"{_VERSION.pattern}(?:\s*{_VERSION.pattern})*+", re.DOTALL)
_CODE_OR_LATEX = re.compile(f"{CODE.pattern}|(?P<latex>{LATEX.pattern})", re.DOTALL)
_SIGNS, _STAND_INS = "\\_*`[]|", "\ufdd8\ufdd9\ufdda\ufddb\ufddc\ufddd\ufdde"  # noncharacters
_SHIELD, _UNSHIELD = str.maketrans(_SIGNS, _STAND_INS), str.maketrans(_STAND_INS, _SIGNS)
_HTML_PARSER = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True)
# A fragment lacks the declarations of its namespaces, from which only recovery is possible.
_XML_PARSER = etree.XMLParser(
    recover=True, huge_tree=True, remove_comments=True, remove_pis=True, resolve_entities=False
)


class Read(NamedTuple):
    text: str
    media: tuple[Element, ...] = ()  # those that stand in it as pictures
    tree: Element | None = None  # if it has any markup


class Marked(NamedTuple):
    """A stem, an option or a piece of feedback, as its file has it."""

    source: str
    format: Format = "html"
    files: Mapping[str, str] = MappingProxyType({})  # those that it brings, in Base64 by path

    @classmethod
    def within(cls, element: Element) -> Self:
        """The XHTML that an element of an XML file holds."""
        whole = etree.tostring(element, encoding="unicode", with_tail=False)
        return cls(whole[whole.index(">") + 1 : whole.rindex("<")], "xml")

    def read(self, *, emphasis: bool = False) -> Read:
        source, format = self.source, self.format
        if "{mlang" in source:
            source = _VERSIONS.sub(_one_version, source)
        if format == "plain":
            return Read(visible(source).strip())
        if format == "markdown":
            rendered = _markdown().render(_CODE_OR_LATEX.sub(_shield_latex, source))
            source, format = rendered.translate(_UNSHIELD), "html"
        if "<" not in source and "&" not in source:
            return Read(tidy(source if format == "auto" else source.replace("\n", " ")))
        if format == "xml":
            source = _NAMED_ENTITY.sub(lambda name: html.escape(html.unescape(name[0])), source)
            tree = etree.fromstring(f"<body>{source}</body>".encode(), _XML_PARSER)
        else:
            escaped = _BARE_AMPERSAND.sub("&amp;", escape_false_tags(source, format == "html"))
            if "<" not in escaped:
                return Read(tidy(html.unescape(escaped)))
            tree = etree.fromstring(f"<html><body>{escaped}".encode(), _HTML_PARSER)
        shown = Rendering(tree, emphasis=emphasis)
        shows_nothing = not shown.text or (shown.text == PICTURE and "=" not in source)
        if shows_nothing and format != "xml" and not _EMPTY_FIELD.search(source):
            return Read(source.strip())  # bare tags that no editor left are the very option
        return Read(shown.text, tuple(shown.media), tree)


def from_html(source: str, *, declared: bool = True) -> str:
    """The text of HTML or, unless `declared`, of what may be either HTML or plain text."""
    return Marked(source, "html" if declared else "auto").read().text


def moodle_format(name: str | None) -> Format:
    """One of Moodle's four formats, as Moodle XML or GIFT names it."""
    return _MOODLE_FORMATS.get(name, "auto")


@cache
def _markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt().enable("table")


def _shield_latex(found: re.Match[str]) -> str:
    """Markdown would eat a formula's backslashes and underscores."""
    return found[0].translate(_SHIELD) if found["latex"] else found[0]


def _one_version(run: re.Match[str]) -> str:
    """Of the versions for Moodle's {mlang} filter, those in one language."""
    versions = _VERSION.findall(run[0])
    wanted = preferred_language(language for language, _ in versions)
    return " ".join(text for language, text in versions if language == wanted)


def escape_false_tags(source: str, declared: bool) -> str:
    """Teachers type "a < b" and "<div>" into fields of HTML, so a tag must earn its standing."""
    tags = [(angle[1], angle[2].lower()) for angle in _ANGLE.finditer(source) if angle[2]]
    opened = {name for slash, name in tags if not slash}
    paired = opened & {name for slash, name in tags if slash}
    has_comments = "-->" in source or "]>" in source

    def is_markup(angle: re.Match[str]) -> bool:
        if not angle[2]:
            return angle[0] == "<!" and has_comments
        name, attributes, is_named = angle[2].lower(), angle[3].strip(), angle[4]
        if name in paired or attributes.endswith("/") or '="' in attributes or "='" in attributes:
            return name in paired or name in VOID or declared
        is_tag = (not attributes or "=" in attributes) and not is_named
        return is_tag and (name in VOID or (declared and name in _OFTEN_UNCLOSED))

    return _ANGLE.sub(lambda angle: angle[0] if is_markup(angle) else f"&lt;{angle[0][1:]}", source)
