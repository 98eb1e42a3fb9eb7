"""Equal values and overlapping ranges."""

import re
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from math import isclose, log10, pi, sqrt

from scorer.text.quantities import LONGEST, Quantity, parse
from scorer.text.quantities.units import read_unit

SAME = "{a} and {b} are the same value"
INSIDE = "{a} lies within {b}"
AROUND = "{b} lies within {a}"
CROSSING = "{a} and {b} overlap"

_EXACT = 1e-9
_ROUNDED = 0.007  # between systems of units: a mile is 1.6 km
_ROUNDED_HEAT = 0.001  # and 0 °C is 273 K
# Stems on which equal values are rival answers, and on which "1-3" is no range.
_ON_NOTATION = re.compile(
    r"\b(?:simplest|lowest terms|simplified|reduced?|significant|sig figs?|notation|standard form"
    r"|improper|mixed number|decimal places?|precis\w+|version|time signature|binary|written"
    r"|format\w*|as an? (?:decimal|fraction|percent\w*)"
    r"|(?:appropriate|best|SI) unit|the output|prints?)\b",
    re.IGNORECASE,
)
_ON_PAIRS = re.compile(r"\b(?:scores?|ratio|odds|record|formation|vote|result)\b", re.IGNORECASE)
# A stem that asks for a span of years wants both of its ends.
_ON_SPAN = re.compile(
    r"\b(?:years|dates|reign\w*|rule[ds]?|served?|last(?:ed)?|lived?|fought|run|air(?:ed)?|span\w*)\b",
    re.IGNORECASE,
)
_RATIO = re.compile(r"([1-9]\d{0,5}) ?: ?([1-9]\d{0,5})")
_SURD = re.compile(r"(-?\d{0,6}) ?(?:(π|pi\b)|√\(?(\d{1,6})\)?)(?: ?/ ?([1-9]\d{0,5}))?(?!\d)")
_SHARE = re.compile(r"^(\d+) (?:in|out of) (\d+)$")
_RECURRING = re.compile(r"^(\d+\.\d*?)(\d)\u0305$")


@lru_cache(maxsize=1 << 14)
def value_of(text: str) -> Quantity | None:
    """As `parse`, but it also works out 2√2, π/2 radians, 1 in 4 and a recurring digit."""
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


def ratio(text: str) -> Fraction | None:
    found = _RATIO.fullmatch(text)
    return found and Fraction(int(found[1]), int(found[2]))


def values_overlap(a: str, b: str, stem: str) -> str | None:
    """How two quantities overlap, as a template with `{a}` and `{b}`."""
    if (share := ratio(a)) and share == ratio(b) and re.search(r"\b(?:ratio|odds)\b", stem):
        return None if _ON_NOTATION.search(stem) else SAME
    if not ((first := value_of(a)) and (second := value_of(b))):
        return None
    first, second = _as_date(first, second), _as_date(second, first)
    if (first.dimension, _singular(first.noun)) != (second.dimension, _singular(second.noun)):
        return None
    tolerance = _tolerance(first, second)
    same_low = isclose(first.low, second.low, rel_tol=tolerance)
    if same_low and isclose(first.high, second.high, rel_tol=tolerance):
        distinct = first.strict != second.strict and first.dimension != "year"
        return CROSSING if distinct else None if _ON_NOTATION.search(stem) else SAME
    if not _meet(first, second):
        return None
    if first.is_range and second.is_range:
        if a.endswith("0s") and b.endswith("0s"):
            return None  # beside "the 1810s", "the 1800s" is a decade
        if _ON_PAIRS.search(stem) and re.fullmatch(r"\d\d?\W\d\d?", a):
            return None
        if _ON_SPAN.search(stem) and all(len(re.findall(r"\b\d{4}\b", t)) for t in (a, b)):
            return None
    if second.low <= first.low and first.high <= second.high:
        return INSIDE
    return AROUND if first.low <= second.low and second.high <= first.high else CROSSING


def _singular(noun: str) -> str:
    return noun.rstrip("s") if len(noun) > 2 else noun  # 2as is not 2a


def _as_date(quantity: Quantity, other: Quantity) -> Quantity:
    """Beside a date, a plain whole number is a year."""
    if other.dimension == "year" and not quantity.dimension and quantity.value % 1 == 0:
        end = quantity.high + (not quantity.is_range)
        return replace(quantity, high=end, dimension="year", strict=True)
    return quantity


def _tolerance(a: Quantity, b: Quantity) -> float:
    if a.unit.zero != b.unit.zero:
        return _ROUNDED_HEAT
    decimal = round(log10(a.unit.size / b.unit.size), 9) % 1 == 0
    return _EXACT if decimal or a.dimension == "s" else _ROUNDED


def _meet(a: Quantity, b: Quantity) -> bool:
    """Whether they share a value. Ranges that only touch, as 10-20 and 20-30 do, are apart."""
    start, end = max(a.low, b.low), min(a.high, b.high)
    if not isclose(start, end, rel_tol=_EXACT):
        return start < end
    if a.is_range == b.is_range:
        return False
    span = a if a.is_range else b
    at_end = any(isclose(start, edge, rel_tol=_EXACT) for edge in (span.low, span.high))
    return not (span.strict and at_end)
