"""Finds where wikitext's markup lies, in many pages at once and without parsing any.

Every step is a pass or a sort over arrays of positions, so no nesting and no unclosed bracket can
make it slow.
"""

import re
from collections.abc import Sequence

import numpy as np

from builder.arrays import Array, following, gather
from builder.lines import Lines
from builder.sources.mediawiki.templates import with_inline_text

Spans = tuple[Array, Array]  # starts, and ends

# Comments, and tags whose content is not wikitext. A search for the closing tag gives up at the
# next opening one, which keeps unclosed tags linear.
_OPAQUE = re.compile(
    rb"<(?=[!nmpstgchNMPST])(?:!--(?:[^-]*+-)+?->|!--.*"
    rb"|((?i:nowiki|math|pre|source|syntaxhighlight|score|timeline|templatedata|graph|chem|ce"
    rb"|hiero|mapframe))\b[^<>]*+(?<!/)>[^<]*+(?:<(?!/?\1)[^<]*+)*+</\1\s*>)",
    re.DOTALL,
)
_ASIDES = (b"ref", b"references", b"gallery", b"imagemap", b"table")
_LONGEST_WRAPPED_TAG = 200
_PADDING = b"\n\0" * 24  # reads may run past the end of the last page


def among(characters: bytes) -> Array:
    """A table that tells of any byte whether it is one of `characters`."""
    table = np.zeros(256, bool)
    table[list(characters)] = True
    return table


LOWER_CASE = among(bytes(range(ord("a"), ord("z") + 1)))


class Markup:
    """Pages end to end, each on lines of its own and after a NUL, which XML cannot hold."""

    def __init__(self, pages: Sequence[bytes]) -> None:
        shown = (with_inline_text(_OPAQUE.sub(b"", page)) for page in pages)
        self.bytes = np.frombuffer(b"\n\0\n".join([b"", *shown, _PADDING]), np.uint8)
        self.line_ends = self.find("\n")
        self.page_starts = self.line_ends[self.at(self.line_ends + 1, "\0")] + 1

    def find(self, character: str) -> Array:
        return np.flatnonzero(self.bytes == ord(character))

    def at(self, positions: Array, character: str) -> Array:
        found: Array = self.bytes.take(positions) == ord(character)
        return found

    def page_of(self, positions: Array) -> Array:
        return np.searchsorted(self.page_starts, positions) - 1

    def paired(self, opening: Array, closing: Array) -> Array:
        """For each opening bracket the one of its page that closes it, or -1."""
        positions = np.concatenate([opening, closing])
        order = np.argsort(positions, kind="stable")
        positions, opens = positions[order], order < len(opening)
        depth = np.cumsum(np.where(opens, 1, -1)) + ~opens
        # A bracket is closed by the next one at its depth. Only equality matters, so the depth may
        # wrap around, and 16 bits sort in linear time.
        by_depth = np.argsort(depth.astype(np.uint16), kind="stable")
        first, second = by_depth[:-1], by_depth[1:]
        pairs = opens[first] & ~opens[second] & (depth[first] == depth[second])
        closers = np.full(len(opening), -1)
        closers[order[first[pairs]]] = positions[second[pairs]]
        closers[closers > following(self.page_starts, opening)] = -1
        return closers

    def templates_and_tables(self) -> Spans:
        opening, closing = self.find("{"), self.find("}")
        doubled = self.at(opening + 1, "{") | self.at(opening - 1, "{")
        opening = opening[doubled | self.at(opening + 1, "|")]
        doubled = self.at(closing + 1, "}") | self.at(closing - 1, "}")
        ends = self.paired(opening, closing[doubled | self.at(closing - 1, "|")]) + 1
        return opening, np.where(ends > 0, ends, following(self.line_ends, opening))

    def table_rows(self) -> Spans:
        """What is left of a table or template that is not closed, or that a template opens."""
        rows = np.flatnonzero(among(b"|!")[self.bytes[self.line_ends[:-1] + 1]])
        return self.line_ends[rows] + 1, self.line_ends[rows + 1]

    def tags(self) -> tuple[Spans, Spans]:
        """Tags that part the text (line breaks, and asides with their content), and the rest."""
        starts = self.find("<")
        ends = following(self.find(">"), starts) + 1
        closes = self.at(starts + 1, "/")
        names = starts + 1 + closes
        limits = np.maximum(following(self.line_ends, names), starts + _LONGEST_WRAPPED_TAG)
        for marks in (starts, self.page_starts):
            limits = np.minimum(limits, following(marks, names))
        real = (ends <= limits) & LOWER_CASE[self.bytes[names] | 32]
        starts, ends, closes, names = starts[real], ends[real], closes[real], names[real]
        opens = ~closes & ~self.at(ends - 2, "/")
        breaks = self._named(names, b"br")
        parting = [(starts[breaks], ends[breaks])]
        inline = np.ones(len(starts), bool)
        inline[breaks] = False
        for name in _ASIDES:
            named = self._named(names, name)
            opening, closing = named[opens[named]], named[closes[named]]
            closers = self.paired(starts[opening], ends[closing] - 1) + 1
            parting.append((starts[opening], np.maximum(closers, ends[opening])))
            inline[opening] = False
        return joined(parting), (starts[inline], ends[inline])

    def _named(self, names: Array, name: bytes) -> Array:
        rows = np.arange(len(names))
        for offset, letter in enumerate(name):
            rows = rows[self.bytes[names[rows] + offset] | 32 == letter]
        return np.compress(~LOWER_CASE[self.bytes[names[rows] + len(name)] | 32], rows)

    def doubled(self, character: str) -> Spans:
        """The quotes of emphasis, or the equals signs of headings."""
        marks = self.bytes == ord(character)
        starts = np.flatnonzero(marks[1:] & marks[:-1])
        return starts, starts + 2

    def texts(self, *parts: Spans) -> Lines:
        """A string for each row of `parts`, which are joined; line breaks become spaces."""
        return Lines.cut(self.bytes, *parts)

    def without(self, parting: Spans, joining: Spans) -> bytes:
        """The text less some spans: `parting` ones leave a space, and `joining` ones nothing."""
        data = self.bytes.copy()
        data[parting[0]] = ord(" ")
        starts, ends = joined([(parting[0] + 1, parting[1]), joining])
        # Sorted apart, starts and ends still show the gaps between spans.
        starts, ends = np.append(np.sort(starts), len(data)), np.append(0, np.sort(ends))
        gaps = starts > ends
        return gather(data, ends[gaps], starts[gaps]).tobytes()


def joined(spans: Sequence[Spans]) -> Spans:
    starts, ends = zip(*spans, strict=True)
    return np.concatenate(starts), np.concatenate(ends)
