"""Values near the answer's, written in its unit and format."""

import re
from collections.abc import Iterator
from decimal import Decimal

from scorer.suggest.inflection import regular_form
from scorer.text.quantities import parse
from scorer.text.quantities.dates import DAY
from scorer.text.quantities.numbers import CARDINALS, ORDINALS

STEPS = (1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 7, -7, 8, -8, 9, -9, 10, -10)
YEAR_STEPS = (-4, 3, 7, -9, -2, 12, -15, 5, 20, -25, 1, -1, 30, -35, 10, -6, 50, -50, 17, -12)
LONGEST = 15  # digits
LAST_YEAR = 2025  # a year in the past is never moved beyond it
_NUMBER = re.compile(
    r"(?<![\d.])(?P<digits>[1-9]\d{0,2}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+)"
    r"(?P<nth>(?:st|nd|rd|th)\b)?"
    rf"|\b(?P<word>{'|'.join((*CARDINALS, *ORDINALS))})\b",
    re.IGNORECASE,
)
_RANGE = re.compile(r"[^\d\s]{0,3} ?(?:-|–|to|and) ?\D?")  # what stands between its ends
_LATE_DAY = re.compile(r"\b(?:29|[3-9]\d)(?!\d)")  # which not every month has
_TWELVE_HOURS = re.compile(r"(?::\d\d)? ?(?:[ap]\.?m\b|o'clock)", re.IGNORECASE)
_PERCENT = re.compile(r" ?(?:%|per ?cent)")
_COUNTED = re.compile(r" ([a-z]{3,}?)(s?)$")


def nearby_values(text: str) -> list[str]:
    """`text` with one of its numbers changed, or both ends of its range; the nearest first."""
    found = [match for match in _NUMBER.finditer(text) if len(match[0]) <= LONGEST]
    ours = parse(text)
    if not ours or ours.noun.startswith("of "):  # "one of the planets" counts nothing
        found = [match for match in found if match[0].lower() != "one"]
    if len(found) == 2 and ours and ours.is_range and _are_ends(text, *found):
        variants = list(_shifted_ranges(text, *found))
    else:
        columns = [list(_variants(text, match)) for match in reversed(found[:4])]
        variants = [c[row] for row in range(len(STEPS)) for c in columns if row < len(c)]
    if ours and ours.dimension in ("day", "year") and ours.high - ours.low < 2 * DAY:
        late = set(_LATE_DAY.findall(text))
        variants = [variant for variant in variants if late.issuperset(_LATE_DAY.findall(variant))]
    return [v for v in dict.fromkeys(variants) if not ours or _is_like(v, ours.dimension)]


def _is_like(text: str, dimension: str) -> bool:
    """Whether the text is still such a quantity, as "25:00" is not."""
    theirs = parse(text)
    return theirs is not None and theirs.dimension == dimension


def _are_ends(text: str, low: re.Match[str], high: re.Match[str]) -> bool:
    between = text[low.end() : high.start()]
    return bool(low["digits"] and high["digits"] and _RANGE.fullmatch(between))


def _shifted_ranges(text: str, low: re.Match[str], high: re.Match[str]) -> Iterator[str]:
    start, end = _value(low), _value(high)
    century = start - start % 100 if end < start else Decimal(0)  # 1914-18
    width = century + end - start
    for step in STEPS:
        shift = step * (width + min(_step(start or end), _step(end), max(width, Decimal(1))))
        first, last = start + shift, century + end + shift
        if _is_possible(first, text, low) and _is_possible(last, text, high):
            yield _replaced(_replaced(text, high, last % 100 if century else last), low, first)


def _variants(text: str, match: re.Match[str]) -> Iterator[str]:
    value, after = _value(match), text[match.end() :]
    is_year = len(match[0]) == 4 and match[0].isdigit() and 1000 < value < 2100
    if is_year and re.match(r"'?s\b", after):
        shifts = [step * Decimal(10 if value % 100 else 100) for step in STEPS]
    elif is_year and not re.match(r" ?(?!AD|BC|CE)[a-zA-Z%]", after):
        shifts = [Decimal(step) for step in YEAR_STEPS if not value <= LAST_YEAR < value + step]
    else:
        is_minute = text[: match.start()].endswith(":") and len(match[0]) == 2
        unit = Decimal(15) if is_minute else Decimal(1) if match["nth"] else _step(value)
        shifts = [step * unit for step in STEPS]
    for other in (value + shift for shift in shifts):
        if _is_possible(other, text, match) and (not match["word"] or _word(other, match)):
            yield _replaced(text, match, other)


def _value(match: re.Match[str]) -> Decimal:
    if match["word"]:
        return Decimal((CARDINALS | ORDINALS)[match["word"].lower()])
    return Decimal(match["digits"].replace(",", ""))


def _step(value: Decimal) -> Decimal:
    """About a tenth of the value, and no finer than it is written, so that round stays round."""
    last_place = Decimal(1).scaleb(int(value.as_tuple().exponent))
    if not value:
        return last_place
    size = Decimal(1).scaleb(value.adjusted())
    if not value % size:
        return size if value > size or size == last_place else size / 2
    if not value % (5 * last_place):
        return max(5 * last_place, size / 2 if not value % (size / 2) else size / 10)
    return max(last_place, size / 10) * (3 if value > 3 * size and size > last_place else 1)


def _is_possible(value: Decimal, text: str, match: re.Match[str]) -> bool:
    before, after, old = text[: match.start()], text[match.end() :], _value(match)
    if _PERCENT.match(after) and old <= 100 < value:
        return False
    if before.endswith(":"):
        return 0 <= value < 60 if len(match[0]) == 2 else value > 0
    if _TWELVE_HOURS.match(after):
        return 0 < value <= 12
    if re.fullmatch(rf"{value}/\d+|\d+/{value}", text):  # 3/4 gives no 4/4
        return False
    is_subscript_or_divisor = before[-1:].isalpha() or before.endswith("/")
    return value > (1 if is_subscript_or_divisor else 0)


def _word(value: Decimal, match: re.Match[str]) -> str | None:
    words = CARDINALS if match["word"].lower() in CARDINALS else ORDINALS
    return next((word for word, number in words.items() if number == value), None)


def _replaced(text: str, match: re.Match[str], value: Decimal) -> str:
    before, after = text[: match.start()], text[match.end() :]
    if match["word"]:
        written = _word(value, match) or ""
        written = written.capitalize() if match[0][0].isupper() else written
    else:
        written = _digits(value, match["digits"]) + (_suffix(int(value)) if match["nth"] else "")
    counted = _COUNTED.fullmatch(after)
    if counted and not match["nth"] and match[0].lower() not in ORDINALS:
        after = _agreeing(
            counted, match[0].lower() in ("1", "one"), written.lower() in ("1", "one")
        )
    return before + written + after


def _agreeing(counted: re.Match[str], was_one: bool, is_one: bool) -> str:
    """The noun after the number: 1 hour, 2 hours. A symbol or a scale has no plural."""
    noun = counted[1]
    if is_one:
        return (
            " foot" if noun == "feet" else f" {re.sub('(?<=ch)e$', '', re.sub('ie$', 'y', noun))}"
        )
    if was_one and not re.search(
        r"illion|thousand|hundred|dozen|percent|^(?:mol|atm|mph|kcal)$", noun
    ):
        return f" {'feet' if noun == 'foot' else regular_form(noun, 'NNS')}"
    return counted[0]


def _digits(value: Decimal, model: str) -> str:
    whole, _, decimals = model.partition(".")
    grouping = "," if "," in whole else ""
    written = f"{value:{grouping}.{len(decimals)}f}"
    if not whole:
        return written.removeprefix("0")
    return written.zfill(len(model)) if whole[0] == "0" and len(whole) > 1 else written


def _suffix(number: int) -> str:
    return (
        "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    )
