"""Equal values and overlapping ranges."""

import re
from dataclasses import replace
from fractions import Fraction
from math import isclose, log10

from scorer.overlap.phrasing import difference
from scorer.overlap.relation import Pair, Relation
from scorer.text.formulas import formula_of, notation
from scorer.text.quantities import Quantity, value_of
from scorer.text.spans import is_formula

_EXACT = 1e-9
_ROUNDED = 0.007  # between systems of units: a mile is 1.6 km
_ROUNDED_HEAT = 0.001  # and 0 °C is 273 K
# Stems on which "1-3" is no range.
_ON_PAIRS = re.compile(r"\b(?:scores?|ratio|odds|record|formation|vote|result)\b", re.IGNORECASE)
# A stem that asks for a span of years wants both of its ends.
_ON_SPAN = re.compile(
    r"\b(?:years|dates|reign\w*|rule[ds]?|served?|last(?:ed)?|lived?|fought|run|air(?:ed)?|span\w*)\b",
    re.IGNORECASE,
)
_RATIO = re.compile(r"([1-9]\d{0,5}) ?: ?([1-9]\d{0,5})")


def same_formula(pair: Pair) -> Relation | None:
    if not any(map(is_formula, pair.typed)):
        return None
    a, b = map(str.strip, pair.typed)
    if notation(a).replace(" ", "") == notation(b).replace(" ", ""):
        return pair.related("text")
    ours, theirs = formula_of(a), formula_of(b)
    return pair.related("formula") if ours and theirs and ours.equals(theirs) else None


def same_value(pair: Pair) -> Relation | None:
    if not (found := values_overlap(*pair.levelled, pair.stem)):
        return None
    return (pair if found.inner == pair.levelled[0] else pair.swapped()).related(found.kind)


def same_but_for_a_value(pair: Pair) -> Relation | None:
    """As "x = 1.5" and "x = 3/2" are."""
    first, second, common = difference(*pair.levelled)
    found = common and values_overlap(first, second, pair.stem)
    return pair.related("value") if found and found.kind == "value" else None


def ratio(text: str) -> Fraction | None:
    found = _RATIO.fullmatch(text)
    return found and Fraction(int(found[1]), int(found[2]))


def values_overlap(a: str, b: str, stem: str) -> Relation | None:
    """How two levelled texts overlap as quantities."""
    if (share := ratio(a)) and share == ratio(b) and re.search(r"\b(?:ratio|odds)\b", stem):
        return Relation("value", a, b)
    if not ((first := value_of(a)) and (second := value_of(b))):
        return None
    first, second = _as_date(first, second), _as_date(second, first)
    if first.dimension != second.dimension or first.kind != second.kind:
        return None
    tolerance = _tolerance(first, second)
    same_low = isclose(first.low, second.low, rel_tol=tolerance)
    if same_low and isclose(first.high, second.high, rel_tol=tolerance):
        distinct = first.strict != second.strict and first.dimension != "year"
        return Relation("crossing" if distinct else "value", a, b)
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
        return Relation("range", a, b)
    is_around = first.low <= second.low and second.high <= first.high
    return Relation("range", b, a) if is_around else Relation("crossing", a, b)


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
