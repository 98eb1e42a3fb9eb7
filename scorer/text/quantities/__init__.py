"""Reads an option that is a number, a measure, a date or a range of these."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from math import inf, isfinite, pi, sqrt

from scorer.text.inflection import singular
from scorer.text.quantities.dates import read_date
from scorer.text.quantities.numbers import plain, read_number
from scorer.text.quantities.units import NO_UNIT, Unit, read_unit

LONGEST = 60  # characters; anything longer is a sentence
DATES = ("year", "day", "clock")
_LEAD = re.compile(
    r"(?:(?:about|approximately|approx\.?|around|roughly|exactly|circa|ca?\."
    r"|in|on|at(?! least| most)|during|for|the) |[~≈] ?)*",
    re.IGNORECASE,
)
_BOUND = re.compile(
    r"(?:(?P<at_most>at most |up to |no more than |≤|<=)"
    r"|(?P<at_least>at least |no (?:less|fewer) than |≥|>=)"
    r"|(?P<under>(?:less|fewer|lower|smaller) than |under |below |before |<)"
    r"|(?P<over>(?:more|greater|higher|larger) than |over |above |after |>)) ?",
    re.IGNORECASE,
)
_OPEN_END = re.compile(
    r"(?P<at_least>(?<=\d)\+| (?:or|and) (?:more|over|above|older|higher|greater|later)\b)"
    r"|(?P<at_most> (?:or|and) (?:less|fewer|under|below|younger|lower|earlier)\b)",
    re.IGNORECASE,
)
_RANGE = re.compile(
    r"between (.+?) and (.+)"
    r"|(?:from )?(.+?)(?: to | through |(?<=[^\^eE({ ]) ?- ?(?=[-$€£.\d]))(.+)",
    re.IGNORECASE,
)
_CURRENCY = re.compile(r"(-?)([$€£¥₹]) ?")
_NOUN = re.compile(r"(?:[^\W\d]+(?:[ '/-][^\W\d]+){0,2})?")
_NOT_COUNTED = re.compile("and|or|but|to|is|are|was|were|who|that|which|another")
_SURD = re.compile(r"(-?\d{0,6}) ?(?:(π|pi\b)|√\(?(\d{1,6})\)?)(?: ?/ ?([1-9]\d{0,5}))?(?!\d)")
_SHARE = re.compile(r"^(\d+) (?:in|out of) (\d+)$")
_RECURRING = re.compile(r"^(\d+\.\d*?)(\d)\u0305$")


@dataclass(frozen=True, slots=True)
class Quantity:
    """The values from `low` to `high`, in the base unit of their dimension."""

    low: float
    high: float
    dimension: str = ""  # "m", "m s^-1", "$", ...; "" for a number; "ordinal"; or one of DATES
    noun: str = ""  # the words after the number and its unit: "apples", "ago", "north"
    unit: Unit = NO_UNIT  # as written
    strict: bool = False  # whether the ends are left out, as in "less than 5"

    @property
    def value(self) -> float:
        """One finite value that stands for the quantity."""
        ends = [end for end in (self.low, self.high) if isfinite(end)]
        return sum(ends) / len(ends)

    @property
    def is_range(self) -> bool:
        """Whether it holds more than one value, as a date holds all of its moments."""
        return self.low < self.high

    @property
    def kind(self) -> tuple[str, str]:
        """Quantities of one kind can be put in order. A year is of a plain number's kind."""
        return "" if self.dimension == "year" else self.dimension, singular(self.noun)


@lru_cache(maxsize=1 << 14)
def parse(text: str) -> Quantity | None:
    """The quantity that all of `text` states, else None."""
    if len(text) > LONGEST:
        return None
    text = _unled(plain(text).removesuffix("."))
    if bound := _BOUND.match(text):
        return _bounded(_single(_unled(text[bound.end() :])), bound.lastgroup)
    if bound := _OPEN_END.search(text):
        return _bounded(_single(text[: bound.start()] + text[bound.end() :]), bound.lastgroup)
    return _single(text) or _range(text)


@lru_cache(maxsize=1 << 14)
def value_of(text: str) -> Quantity | None:
    """As `parse`, which stored rankers rely on, but it also works out 2√2, 1 in 4 and "year"."""
    if len(text) > LONGEST:
        return None
    if surd := _SURD.match(text):
        factor = int(surd[1] + "1" * (surd[1] in ("", "-")))
        value = factor * (pi if surd[2] else sqrt(int(surd[3]))) / int(surd[4] or 1)
        text = f"{value:.12f}{text[surd.end() :]}"
    text = _RECURRING.sub(lambda found: found[1] + found[2] * 12, text)
    if len(text) > 3 and text.isalpha() and (read_unit(text) or text.lower() == "quarter"):
        return parse(text) or parse(f"one {text}")  # "a year", less its article
    return parse(_SHARE.sub(r"\1/\2", text))


def _unled(text: str) -> str:
    """Without words, such as "about" or "in the", that leave the value as it is."""
    return _LEAD.sub("", text, count=1)


def _bounded(end: Quantity | None, side: str | None) -> Quantity | None:
    if end is None:
        return None
    low, high = {
        "under": (-inf, end.low),
        "at_most": (-inf, end.high),
        "over": (end.high, inf),
        "at_least": (end.low, inf),
    }[side or ""]
    return replace(end, low=low, high=high, strict=side in ("under", "over"))


def _range(text: str) -> Quantity | None:
    if not (found := _RANGE.fullmatch(text)):
        return None
    start, end = (_unled(part) for part in found.groups() if part)
    if re.fullmatch(r"[12]\d{3}", start) and re.fullmatch(r"\d\d", end):
        end = start[:2] + end  # 1914-18
    first, last = _single(start), _single(end)
    if not (first and last):
        return None
    if first.dimension != last.dimension or first.noun != last.noun or first.unit != last.unit:
        # "5-10 km" and "$5-10" write the unit once.
        if (number := read_number(end)) and first.unit == NO_UNIT and not first.noun:
            first = _single(start + number.rest)
        elif currency := _CURRENCY.match(start):
            last = _single(currency[2] + end)
    if not (first and last) or (first.dimension, first.noun) != (last.dimension, last.noun):
        return None
    if (scale := re.search(r" \w+illion", end)) and first.high * 1000 < last.low:
        first = _single(re.sub(r"[\d.]+", rf"\g<0>{scale[0]}", start, count=1)) or first
        first = replace(first, low=first.low * last.unit.size / first.unit.size)
    return replace(last, low=first.low) if first.low < last.low else None


def _single(text: str) -> Quantity | None:
    if date := read_date(text.lower()):
        return Quantity(*date, strict=date[0] < date[1])
    if currency := _CURRENCY.match(text):
        text = currency[1] + text[currency.end() :]
    if not (number := read_number(text)):
        return None
    if currency:
        unit, rest = read_unit(currency[2]) or NO_UNIT, number.rest.strip()
    elif number.ordinal:
        unit, rest = Unit("ordinal"), number.rest.strip()
    else:
        unit, rest = _leading_unit(number.rest.strip().removeprefix("-"))
    value = number.value * unit.size + unit.zero
    if not (isfinite(value) and unit.size):
        return None
    # "1 hour 30 minutes"
    if unit.dimension and (more := rest and _single(rest.removeprefix("and "))):
        if more.dimension != unit.dimension or more.unit.size >= unit.size or unit.zero:
            return None
        value, rest = value + more.low, more.noun
    words = rest.lower().split()
    if not _NOUN.fullmatch(rest) or (
        words and (_NOT_COUNTED.fullmatch(words[0]) or read_number(words[-1]))
    ):
        return None
    noun = " ".join(word.lower() if len(word) > 3 else word for word in rest.split())
    return Quantity(value, value, unit.dimension, noun, unit)


def _leading_unit(text: str) -> tuple[Unit, str]:
    """The longest unit that `text` starts with, and what follows it."""
    words = text.split()
    for count in range(min(len(words), 5), 0, -1):
        if unit := read_unit(" ".join(words[:count]).rstrip(",.")):
            return unit, " ".join(words[count:])
    return NO_UNIT, text
