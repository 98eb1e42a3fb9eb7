"""A line as a reader sees it, whether it was made in Word, Excel, Markdown or a plain editor."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from scorer.question import Picture

Role = Literal["text", "heading", "code", "row", "struck"]  # a row's cells are parted by tabs

_SIGNS = {"underline": "_", "bold": "**", "italic": "*"}
_HUES = ("red", "yellow", "green", "cyan", "blue", "purple")


class StyledText(NamedTuple):
    text: str
    looks: frozenset[str] = frozenset()  # "bold", "underline", "highlight", "red"
    start: int = 0  # where it stands in the typed line
    end: int = 0


class ShownLine(NamedTuple):
    number: int
    text: str
    runs: Sequence[StyledText] = ()  # none, if the text is all plain and just as it was typed
    role: Role = "text"
    lead: str = ""  # the indent, bullet or hashes that Markdown puts before the text
    typed: str | None = None  # with its markup, if it has any
    pictures: Sequence[Picture | None] = ()

    @classmethod
    def of_runs(cls, number: int, runs: Sequence[StyledText], role: Role = "text") -> "ShownLine":
        return cls(number, "".join(run.text for run in runs), runs, role)

    def runs_within(self, start: int, end: int) -> Iterator[StyledText]:
        place = 0
        for run in self.runs:
            if text := run.text[max(start - place, 0) : max(end - place, 0)]:
                yield run._replace(text=text)
            place += len(run.text)

    def shares(self, start: int, end: int) -> dict[str, float]:
        """How much of that part's letters and digits has each look."""
        runs = list(self.runs_within(start, end))
        sizes = [sum(map(str.isalnum, run.text)) for run in runs]
        sizes = sizes if any(sizes) else [len(run.text.strip()) for run in runs]
        counts: Counter[str] = Counter()
        for run, size in zip(runs, sizes, strict=True):
            counts.update(dict.fromkeys(run.looks, size))
        total = sum(sizes)
        return {look: count / total for look, count in counts.items() if count}

    def with_signs(self, start: int, end: int) -> str:
        """That part, its _underlining_, **bold** and *italics* spelt out."""
        parts = []
        runs = list(self.runs_within(start, end)) or [StyledText(self.text[start:end])]
        for looks, group in groupby(runs, lambda run: run.looks & _SIGNS.keys()):
            text = "".join(run.text for run in group)
            signs = "".join(sign for look, sign in _SIGNS.items() if look in looks)
            core = text.strip()
            parts.append(text.replace(core, signs + core + signs[::-1]) if core else text)
        return "".join(parts)

    def typed_column(self, column: int, *, is_end: bool = False) -> int:
        """Where a place in the text stands in the typed line, inside any markup around it."""
        for run in self.runs:
            if column < len(run.text) + is_end:
                return run.end if column == len(run.text) else min(run.start + column, run.end)
            column -= len(run.text)
        return self.runs[-1].end if self.runs else column


class Spot(NamedTuple):
    """A part of a line."""

    line: ShownLine
    start: int
    end: int

    @property
    def text(self) -> str:
        line, start, end = self
        return line.text[start:end]

    def within(self, start: int, end: int) -> "Spot":
        """That part of its text, less the spaces around it."""
        text = self.text[start:end]
        start += self.start + len(text) - len(text.lstrip())
        return Spot(self.line, start, start + len(text.strip()))


def whole_looks(shares: Sequence[dict[str, float]]) -> list[frozenset[str]]:
    """The looks that options have as a whole. One that some have in part is mere emphasis."""
    partial = {look for own in shares for look, share in own.items() if share < 0.75}
    return [frozenset(own.keys() - partial) for own in shares]


def are_told_apart(plain: Sequence[str], spelt: Sequence[str]) -> bool:
    """Whether options that would read the same differ in their formatting or layout."""
    return len(set(spelt)) > len(set(plain))


def hue_of(colour: str) -> str | None:
    """The name of RRGGBB, unless it is black, white or a grey, as pasted text so often is."""
    try:
        red, green, blue = bytes.fromhex(colour[-6:])
    except ValueError:
        return None
    high, spread = max(red, green, blue), max(red, green, blue) - min(red, green, blue)
    if spread < (20 if high > 200 else 64):  # pale shading shows, where a dark tint does not
        return None
    sixths = {red: (green - blue) / spread, green: 2 + (blue - red) / spread}
    return _HUES[round(sixths.get(high, 4 + (red - green) / spread)) % 6]
