"""The file behind typed questions: where what is shown stands in it, and how to change that."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from scorer.bank.entry import visible
from scorer.bank.markdown import shown_lines
from scorer.bank.shown import Spot, StyledText
from scorer.bank.typed_question import TypedPart
from scorer.saving.text_file import TextFile

_WORD = re.compile(r"\w+|\W")
_OPENING = re.compile(r"(?:\*+|_+|<\w+>)+$")
_CLOSING = re.compile(r"(?:\*+|_+|</\w+>)*")
_MARKUP = {"bold": "bold type", "italic": "italics", "underline": "underlining"}


class Retyped(NamedTuple):
    start: int
    end: int
    text: str
    lost: tuple[str, ...] = ()  # the markup that goes


class _Stretch(NamedTuple):
    """A part of a passage, which begins at `place` in its text and `start` in the file."""

    place: int
    text: str
    start: int
    end: int
    spot: Spot | None = None  # if it is shown letter for letter as it was typed
    markup: tuple[str, ...] = ()


class TypedText(TextFile):
    def at(self, spot: Spot, column: int, *, is_end: bool = False) -> int:
        """Where in `text` a column of the spot's line stands."""
        column = spot.line.typed_column(column, is_end=is_end)
        raw = self.lines[spot.line.number - 1]
        if len(visible(raw)) != len(raw):
            columns = range(len(raw) + 1)
            column = bisect_left(columns, column + 1, key=lambda n: len(visible(raw[:n]))) - 1
        return self.starts[spot.line.number - 1] + column

    def span(self, spot: Spot) -> tuple[int, int]:
        start = self.at(spot, spot.start, is_end=0 < spot.start == spot.end)
        return start, max(start, self.at(spot, spot.end, is_end=True))

    def opened(self, start: int) -> int:
        """Before the markup that opens there."""
        found = _OPENING.search(self.text, max(start - 20, 0), start)
        return found.start() if found else start

    def closed(self, end: int) -> int:
        found = _CLOSING.match(self.text, end)
        return found.end() if found else end

    def line_end(self, number: int) -> int:
        return self.starts[number] - 1

    def outer_span(self, passage: TypedPart) -> tuple[int, int]:
        """With the markup of its first and last words, but not that which is around it all."""
        stretches = list(self._stretches(passage))
        return stretches[0].start, stretches[-1].end

    def retyped(self, passage: TypedPart, new: str) -> Retyped:
        """The smallest change, in whole words, that makes the passage say this."""
        old, stretches = passage.text, list(self._stretches(passage))
        same = _shared(_WORD.findall(old), _WORD.findall(new))
        kept = _shared(_WORD.findall(old[same:])[::-1], _WORD.findall(new[same:])[::-1])
        low, high, text = same, len(old) - kept, new[same : len(new) - kept]
        touched = [one for one in stretches if one.place < high and low < one.place + len(one.text)]
        if not touched:  # it adds to the text between two stretches
            ends = (one.end for one in stretches if one.place + len(one.text) == low)
            start = next(ends, stretches[0].start)
            return Retyped(start, start, self._typed(text, passage, not low))
        first, last = touched[0], touched[-1]
        stays_inside = first is last and text == text.strip() != ""
        start, end = first.start, last.end
        if first.spot and (stays_inside or not first.markup):
            start = self.at(first.spot, first.spot.start + low - first.place)
        else:
            text, low = old[first.place : low] + text, first.place
        if last.spot and (stays_inside or not last.markup):
            end = self.at(last.spot, last.spot.start + high - last.place, is_end=True)
        else:
            text += old[high : last.place + len(last.text)]
        lost = (
            () if stays_inside and first.spot else tuple(m for one in touched for m in one.markup)
        )
        return Retyped(start, max(start, end), self._typed(text, passage, not low), lost)

    def _typed(self, text: str, passage: TypedPart, is_first: bool) -> str:
        """Its further lines are set in as the passage's own are."""
        before, spot = passage.pieces[-1]
        margin = _indent(self.lines[spot.line.number - 1]) - _indent(before[1:] + spot.text)
        text = (
            escaped(text) if is_first else escaped(text).removeprefix("\n" * text.startswith("`"))
        )
        return text.replace("\n", "\n" + " " * margin * before.startswith("\n"))

    def _stretches(self, passage: TypedPart) -> Iterator[_Stretch]:
        pieces = [
            (before, spot, list(spot.line.runs_within(spot.start, spot.end)))
            for before, spot in passage.pieces
        ]
        looks = [run.looks for _, _, runs in pieces for run in runs or [StyledText("")]]
        shared, place, end = frozenset.intersection(*looks), 0, 0
        for before, spot, runs in pieces:
            column = spot.start
            for count, run in enumerate(runs or [StyledText(spot.text)]):
                own = Spot(spot.line, column, column + len(run.text))
                start, stop = self.span(own)
                is_plain = visible(self.text[start:stop]) == run.text
                markup = tuple(_MARKUP.get(look, look) for look in sorted(run.looks - shared))
                start, stop = (self.opened(start), self.closed(stop)) if markup else (start, stop)
                if before and not count:
                    yield _Stretch(place, before, end if place else start, start)
                    place += len(before)
                markup = markup if is_plain else (*markup, "a picture or a raised or lowered sign")
                yield _Stretch(place, run.text, start, stop, own if is_plain else None, markup)
                place, column, end = place + len(run.text), own.end, stop


def escaped(text: str) -> str:
    """Text that Markdown will show as it is. A fence needs a line of its own."""
    if "```" in text:
        return "\n" * text.startswith("```") + text
    if not any(run.looks for line in shown_lines(text) for run in line.runs):
        return text
    return re.sub(r"`[^`]*`|([*_])", lambda found: "\\" * bool(found[1]) + found[0], text)


def _shared(words: list[str], others: list[str]) -> int:
    """The length of what both begin with."""
    same = takewhile(lambda pair: pair[0] == pair[1], zip(words, others, strict=False))
    return sum(len(word) for word, _ in same)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
