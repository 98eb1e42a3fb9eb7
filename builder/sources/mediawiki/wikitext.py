"""The plain text and links of pages of wikitext."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import unquote

import mwparserfromhell
import numpy as np

from builder.arrays import Array, following
from builder.lines import Lines
from builder.sources.mediawiki.markup import LOWER_CASE, Markup, among, joined
from builder.sources.mediawiki.namespaces import Destination, Namespaces

LONGEST_TITLE = 255  # bytes, as in MediaWiki
_LONGEST_TARGET = 12 * LONGEST_TITLE  # with every character escaped
_LONGEST_TRAIL = 12
_MOST_LABEL_MARKUP = 12  # opening brackets; mwparserfromhell's time can double with each
_ITEM_MARKUP = 8  # bytes between the start of a list item and its link

_ENTITY = re.compile(rb"&#?\w{1,10};")
_ADDRESS = re.compile(rb"https?://[^\s\0\]]*")
_SWITCH = re.compile(rb"__[A-Z]{3,20}__")
_EMPHASIS = re.compile("''+")
_NOT_IN_TITLES = re.compile(r"[<>\[\]{}|\n]")


@dataclass
class Extract:
    texts: list[bytes]
    link_pages: Array
    targets: Lines
    labels: Lines
    heads_item: Array  # whether each link opens an item of a list


def extract(pages: Sequence[bytes], namespaces: Namespaces) -> Extract:
    """Links count wherever they stand; the text leaves out templates, tables, notes and images."""
    markup = Markup(pages)
    links = _PageLinks(markup, namespaces)
    asides, tags = markup.tags()
    text = markup.without(
        parting=joined([markup.templates_and_tables(), asides, markup.table_rows(), links.hidden]),
        joining=joined([tags, links.brackets, markup.doubled("'"), markup.doubled("=")]),
    )
    text = _SWITCH.sub(b"", _ADDRESS.sub(b"", text)).translate(None, b"[]{}")
    text = _ENTITY.sub(lambda entity: _character(entity[0]), text)
    return Extract(
        texts=text.split(b"\0")[1 : len(pages) + 1],
        link_pages=markup.page_of(links.starts),
        targets=links.targets,
        labels=links.labels,
        heads_item=_heads_item(markup, links.starts),
    )


def article_title(target: str, namespaces: Namespaces) -> str:
    """The article that a link's target names; empty if it names none."""
    if len(target) > _LONGEST_TARGET:
        return ""
    title = html.unescape(unquote(target)).partition("#")[0]
    if len(title) > LONGEST_TITLE or _NOT_IN_TITLES.search(title):
        return ""
    return title.lstrip(": _") if namespaces.destination(title) is Destination.ARTICLE else ""


class _PageLinks:
    """`starts`, `targets` and `labels` of links to articles, and the spans that are not text."""

    def __init__(self, markup: Markup, namespaces: Namespaces) -> None:
        opening = markup.find("[")
        closers = markup.paired(opening, markup.find("]"))
        inner = markup.at(opening - 1, "[") & ~markup.at(opening + 1, "[")
        starts, ends = opening[inner] + 1, closers[inner]
        # A stray "[" within the link has taken the first of its closing brackets.
        ends -= (ends >= 0) & markup.at(ends - 1, "]") & ~markup.at(ends + 1, "]")
        closed = (ends >= 0) & markup.at(ends + 1, "]")
        ends = np.where(closed, ends, following(markup.line_ends, starts))
        pipes = np.minimum(following(markup.find("|"), starts), ends)
        # No two targets overlap, and no two labels, or nested links would multiply the text.
        target_ends = np.minimum(pipes, following(opening, starts))
        targets = markup.texts((starts, np.minimum(target_ends, starts + LONGEST_TITLE)))

        hidden = np.zeros(len(starts), bool)
        to_article = closed & (pipes > starts) & (pipes <= target_ends)
        to_article &= pipes - starts <= LONGEST_TITLE
        odd = targets.rows_with(b":#&%<>]{}")
        spellings = targets[odd].strings()
        hides = [namespaces.destination(target) is Destination.HIDDEN for target in spellings]
        titles = [
            "" if is_hidden else article_title(target, namespaces)
            for target, is_hidden in zip(spellings, hides, strict=True)
        ]
        hidden[odd] = hides
        to_article[odd] &= np.array(list(map(bool, titles)), bool)

        shown = np.where(pipes + 1 < ends, pipes + 1, starts)
        self.hidden = starts[hidden] - 2, ends[hidden] + 2 * closed[hidden]
        self.brackets = joined([(starts - 2, shown), (ends[closed], ends[closed] + 2)])
        self.starts = starts[to_article]
        self.targets = targets.replaced(odd, titles)[to_article]
        holds_link = np.append(starts[1:] < ends[:-1], False)[: len(starts)]
        shown = np.where(holds_link | (ends - shown > LONGEST_TITLE), ends, shown)
        self.labels = _labels(markup, shown[to_article], ends[to_article])


def _labels(markup: Markup, starts: Array, ends: Array) -> Lines:
    trail_ends = ends + 2  # "[[Korea]]n" shows as one word
    rows = np.arange(len(ends))
    for _ in range(_LONGEST_TRAIL):
        rows = rows[LOWER_CASE[markup.bytes[trail_ends[rows]]]]
        trail_ends[rows] += 1
    labels = markup.texts((starts, ends), (ends + 2, trail_ends))
    odd = labels.rows_with(b"'&<{[")
    return labels.replaced(odd, [_plain(label) for label in labels[odd].strings()])


@lru_cache(1 << 14)
def _plain(label: str) -> str:
    """A label as it is shown. Tags and templates within it take a real parser."""
    openers = sum(map(label.count, "<{["))
    if openers > _MOST_LABEL_MARKUP:
        return ""
    label = _EMPHASIS.sub("", label)
    plain = mwparserfromhell.parse(label).strip_code() if openers else html.unescape(label)
    return str(plain).replace("\n", " ")


@lru_cache(1 << 12)
def _character(entity: bytes) -> bytes:
    return html.unescape(entity.decode()).encode()


def _heads_item(markup: Markup, starts: Array) -> Array:
    lines = markup.line_ends[np.searchsorted(markup.line_ends, starts) - 1] + 1
    heads: Array = among(b"*#")[markup.bytes[lines]] & (starts - lines <= _ITEM_MARKUP)
    return heads
