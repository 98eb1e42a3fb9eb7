"""Changes to an XML file that leave every other byte of it as it was."""

import codecs
import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from lxml import etree

from kb.errors import FoilscoreError
from scorer.bank.xml_file import Element, local_name, whole
from scorer.question import Question
from scorer.saving.edit import Change
from scorer.saving.marked_saver import MarkedSaver, Revision, place_of
from scorer.saving.splices import Splices

# lxml does not tell offsets. It has found the file well-formed, so this finds the same tags.
_TAG = (
    r"<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>"
    r"""|<(?P<closes>/?)(?P<name>%s)(?=[\s/>])(?:[^>"']++|"[^"]*+"|'[^']*+')*+>"""
)
_ANY_TAG = re.compile(_TAG % r"[^\s/>!]++", re.DOTALL)
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
_WIDE = {
    b"\xff\xfe": "utf-16-le",
    b"\xfe\xff": "utf-16-be",
    b"<\0": "utf-16-le",
    b"\0<": "utf-16-be",
}


class Span(NamedTuple):
    start: int
    inner_start: int
    inner_end: int
    end: int


class XmlFile:
    def __init__(self, data: bytes, name: str) -> None:
        self.root = whole(data, name)
        declared = found[1].decode() if (found := _DECLARED.match(data)) else "utf-8"
        try:
            self.encoding = codecs.lookup(_WIDE.get(data[:2], declared)).name
            self.text = data.decode(self.encoding)
        except (LookupError, UnicodeError) as error:
            raise FoilscoreError(
                f"{name}: cannot be edited in {declared}. Make it UTF-8."
            ) from error
        self.line_end = "\r\n" if "\r\n" in self.text[:4096] else "\n"

    def find_all(self, name: str) -> list[tuple[Element, Span]]:
        """The elements of a name, in the order in which they end, as the readers count them."""
        tags = re.compile(_TAG % rf"(?:[\w.-]+:)?{re.escape(name)}", re.DOTALL)
        ended = etree.iterwalk(self.root, events=("end",), tag=f"{{*}}{name}")
        return list(zip((one for _, one in ended), _spans(tags, self.text), strict=True))

    def patch(self, element: Element, span: Span) -> "Patch":
        return Patch(self, element, self.text[span.start : span.end])

    def encoded(self, splices: Splices) -> bytes:
        return splices.text().encode(self.encoding, "xmlcharrefreplace")


class Patch:
    """Changes to an element and to those within it. The parsed elements themselves stay as read."""

    def __init__(self, file: XmlFile, element: Element, source: str) -> None:
        self._file, self._source, self._splices = file, source, Splices(source)
        self._spans = dict(
            zip(element.iter(etree.Element), sorted(_spans(_ANY_TAG, source)), strict=True)
        )

    def fork(self) -> "Patch":
        """One with no changes yet, in which to make a copy of some element."""
        fork = copy(self)
        fork._splices = Splices(self._source)
        return fork

    def outer(self, element: Element) -> str:
        return self._splices.text(self._spans[element].start, self._spans[element].end)

    def inner(self, element: Element) -> str:
        return self._splices.text(self._spans[element].inner_start, self._spans[element].inner_end)

    def replace(self, element: Element, markup: str) -> None:
        self._splices.replace(self._spans[element].start, self._spans[element].end, markup)

    def remove(self, element: Element) -> None:
        span = self._spans[element]
        self._splices.replace(span.start - len(self._indent(element)), span.end, "")

    def insert(self, markup: str, *, after: Element) -> None:
        end = self._spans[after].end
        self._splices.replace(end, end, self._indent(after) + markup)

    def precede(self, element: Element, markup: str) -> None:
        indent = self._indent(element)
        start = self._spans[element].start - len(indent)
        self._splices.replace(start, start, indent + markup)

    def arrange(self, slots: Sequence[Element], markups: Sequence[str]) -> None:
        """Put these, however many, where those elements stand."""
        for slot, markup in zip(slots, markups, strict=False):
            self.replace(slot, markup)
        for slot in slots[len(markups) :]:
            self.remove(slot)
        for markup in markups[len(slots) :]:
            self.insert(markup, after=slots[-1])

    def set_inner(self, element: Element, markup: str) -> None:
        span = self._spans[element]
        if span.inner_start < span.end:
            self._splices.replace(span.inner_start, span.inner_end, markup)
        elif markup:
            name = ":".join(filter(None, (element.prefix, local_name(element))))
            self._splices.replace(span.end - len("/>"), span.end, f">{markup}</{name}>")

    def set_text(self, element: Element, text: str) -> None:
        text = text.replace("\n", self._file.line_end)
        fits = text.encode(self._file.encoding, "ignore").decode(self._file.encoding) == text
        as_data = "<![CDATA[" in self.inner(element) and fits and "]]>" not in text
        self.set_inner(element, f"<![CDATA[{text}]]>" if as_data else escape(text))

    def set(self, element: Element, name: str, value: str) -> None:
        span = self._spans[element]
        tag = self._source[span.start : span.inner_start]
        for given in re.finditer(r"""\s([^\s=]+)\s*=\s*("[^"]*"|'[^']*')""", tag):
            if given[1] == name:
                start, end = (span.start + offset for offset in given.span(2))
                return self._splices.replace(start, end, quoteattr(value))
        end = span.start + len(tag.rstrip("/> \t\r\n"))
        return self._splices.replace(end, end, f" {name}={quoteattr(value)}")

    def _indent(self, element: Element) -> str:
        return indent_before(self._source, self._spans[element].start)


class XmlSaver(MarkedSaver):
    """For a format whose questions are the elements called `ITEM`, or else the whole file."""

    ITEM: str | None = None

    @abstractmethod
    def change(self, patch: Patch, item: Element, revision: Revision) -> None: ...

    @cached_property
    def file(self) -> XmlFile:
        return XmlFile(self.data, self.name)

    @cached_property
    def items(self) -> list[tuple[Element, Span]]:
        return self.file.find_all(self.ITEM or local_name(self.file.root))

    def item(self, question: Question) -> Element:
        number: int = place_of(question)
        return self.items[number][0]

    def rewrite(self, changes: Sequence[Change]) -> bytes:
        splices = Splices(self.file.text)
        for question, edit in changes:
            item, span = self.items[place_of(question)]
            if not edit.dropped:
                patch = self.file.patch(item, span)
                self.change(patch, item, self.revision(question, edit))
                splices.replace(span.start, span.end, patch.outer(item))
            elif item is self.file.root:
                return b""
            else:
                cut(splices, span)
        return self.file.encoded(splices)


def cut(splices: Splices, span: Span) -> None:
    splices.replace(span.start - len(indent_before(splices.original, span.start)), span.end, "")


def indent_before(text: str, start: int) -> str:
    """The line break and the indentation before a tag, if it begins its line."""
    found = re.search(r"\r?\n[ \t]*\Z", text[max(0, start - 200) : start])
    return found[0] if found else ""


def _spans(tags: re.Pattern[str], text: str) -> Iterator[Span]:
    """In the order in which the elements end."""
    opened: list[tuple[int, int]] = []
    for tag in tags.finditer(text):
        if tag["closes"]:
            yield Span(*opened.pop(), *tag.span())
        elif tag["name"] and tag[0].endswith("/>"):
            yield Span(tag.start(), tag.end(), tag.end(), tag.end())
        elif tag["name"]:
            opened.append(tag.span())
