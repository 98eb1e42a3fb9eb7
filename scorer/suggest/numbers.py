"""Wrong numbers: learners' slips with the stem's own figures, and then values near the key's."""

import re
from collections.abc import Iterator
from decimal import Decimal
from math import gcd, inf

from scorer.suggest.slips import slips
from scorer.text.inflection import regular_form, singular
from scorer.text.quantities import DATES, parse
from scorer.text.quantities.numbers import CARDINALS, NUMBER, ORDINALS

_LONGEST = 12  # digits
_STEPS = (1, -1, 2, -2, 3, -3, 4, -4, 5, -5)
_YEAR_STEPS = (-4, 3, -9, 7, -15, 12, -2, 20, -25, 5)
_YEAR = re.compile(r"1(?!000)\d{3}|20\d\d")
_LAST_YEAR = 2025  # a year in the past is never moved beyond it
_TO = re.compile(r"\S{0,3} ?(?:-|–|to|and) ?\D?")  # what stands between the ends of a range
_PERCENT = re.compile(r" ?(?:%|per ?cent)")
_LIMITS = ((100, _PERCENT), (12, re.compile(r"(?::\d\d)? ?[ap]\.?m\b")))
_COUNTED = re.compile(r" [a-z]{4,}(?<!illion)(?<!percent)")
_ENDINGS = {1: "st", 2: "nd", 3: "rd"}


def wrong_numbers(stem: str, key: str) -> Iterator[tuple[str, str]]:
    """The key with another number in it, each with where that came from; the best first."""
    ours = parse(key)
    is_chance = ours and ours.value <= 1 and "probability" in stem.lower()
    for text, source in _variants(stem, key):
        if not (is_chance and (theirs := parse(text)) and theirs.value > 1):
            yield text, source


def _variants(stem: str, key: str) -> Iterator[tuple[str, str]]:
    found = [m for m in NUMBER.finditer(key) if len(m[0]) <= _LONGEST and _is_free(key, m)]
    ours = parse(key)
    if len(found) == 2 and ours and _TO.fullmatch(key, found[0].end(), found[1].start()):
        yield from _ranges(key, *found)
        return
    if len(found) == 1 and found[0][0][-1].isdigit() and not (ours and ours.dimension in DATES):
        yield from _slipped(stem, key, found[0])
    years = [match for match in found if _YEAR.fullmatch(match[0])]
    for place in range(len(_STEPS)):
        for match in years or found[:-4:-1]:
            value = _value(match) + _shift(key, match, place)
            if _is_possible(value, key, match) and (text := _replaced(key, match, value)):
                theirs = parse(text)  # "25:00" is no time of day
                if not ours or (theirs and theirs.dimension == ours.dimension):
                    yield text, "a nearby value"


def _slipped(stem: str, key: str, match: re.Match[str]) -> Iterator[tuple[str, str]]:
    answer, scale = _value(match), 100 if _PERCENT.match(key, match.end()) else 1
    is_rounded = len(answer.normalize().as_tuple().digits) > 2 - bool(answer % 1)
    error = float(_last_place(answer)) / 2 * is_rounded
    is_count = not answer % 1 and (ours := parse(key)) is not None and bool(ours.noun)
    for result, slip in slips(stem, float(answer) / scale, error / scale):
        value = _rounded(result * scale, answer)
        if _is_possible(value, key, match) and not (is_count and value % 1):
            yield _replaced(key, match, value), f"a slip, {slip}"


def _ranges(key: str, first: re.Match[str], last: re.Match[str]) -> Iterator[tuple[str, str]]:
    low, high = _value(first), _value(last)
    for shift in [(high - low) * step for step in _STEPS] if low < high else _YEAR_STEPS:  # 1914-18
        if _is_possible(low + shift, key, first) and _is_possible(high + shift, key, last):
            yield _replaced(_replaced(key, last, high + shift), first, low + shift), "another range"


def _shift(key: str, match: re.Match[str], place: int) -> Decimal:
    """Years move a little. Other values move by about a fifth, so that round stays round."""
    value, after, step = _value(match), key[match.end() :], _STEPS[place]
    if _YEAR.fullmatch(match[0]):
        if re.match(r"'?s\b", after):
            return Decimal(step * (10 if value % 100 else 100))
        if not re.match(r" ?(?!AD|BC|CE)[a-zA-Z%]", after):
            shift = _YEAR_STEPS[place]
            return Decimal(-abs(shift) if value <= _LAST_YEAR < value + shift else shift)
    if match["nth"] or not value:
        return step * _last_place(value)
    sizes = (Decimal(size).scaleb(value.adjusted() - 1) for size in (10, 5, 2, 1))
    size = next((size for size in sizes if size <= abs(value) / 4), Decimal(0))
    return step * max(_last_place(value), size).quantize(_last_place(value))


def _is_free(key: str, match: re.Match[str]) -> bool:
    """Whether it is an amount: not the 2 of CO2, nor the word in "one of the planets"."""
    if match["word"]:
        return parse(key) is not None and not key[match.end() :].startswith(" of ")
    return not key[: match.start()][-1:].isalpha()


def _is_possible(value: Decimal, key: str, match: re.Match[str]) -> bool:
    old = _value(match)
    limits = (limit for limit, unit in _LIMITS if old <= limit and unit.match(key, match.end()))
    most = next(limits, 28 if old <= 31 and getattr(parse(key), "dimension", "") == "day" else inf)
    least = -inf if old < 0 else 1 if key[: match.start()].endswith(("/", "^")) else 0
    parts = re.fullmatch(r"(\d+)[/:](\d)", f"{key[: match.start()]}{value}{key[match.end() :]}")
    cancels = parts and gcd(*map(int, parts.groups())) > 1
    return least < value <= most and value != old and not cancels


def _value(match: re.Match[str]) -> Decimal:
    if match["word"]:
        return Decimal((CARDINALS | ORDINALS)[match["word"].lower()])
    is_negative = match.string[: match.start()] in ("-", "−")
    return Decimal(match["digits"].replace(",", "")) * (-1 if is_negative else 1)


def _last_place(value: Decimal) -> Decimal:
    return Decimal(1).scaleb(int(value.as_tuple().exponent))


def _rounded(value: float, model: Decimal) -> Decimal:
    """To the model's decimal places, or to two figures if that is finer."""
    rough = Decimal(f"{value:.2g}").normalize()
    return Decimal(value).quantize(min(_last_place(model), _last_place(rough)))


def _replaced(key: str, match: re.Match[str], value: Decimal) -> str:
    """Empty if the key has a word, and no one word says the value."""
    before, after, old = key[: match.start()], key[match.end() :], _value(match)
    if match["word"]:
        words = CARDINALS if match["word"].lower() in CARDINALS else ORDINALS
        written = next((word for word, number in words.items() if number == value), "")
    else:
        written = format(abs(value), ",f" if "," in match[0] else "f")
        written = written.zfill(len(match[0])) if before.endswith(":") else written  # 10:05
        before = before[:-1] if old < 0 < value else before
    if match["nth"]:
        written += "th" if 10 < value % 100 < 14 else _ENDINGS.get(int(value % 10), "th")
    elif _COUNTED.fullmatch(after) and match[0].lower() not in ORDINALS:
        after = singular(after) if value == 1 else regular_form(after, "NNS") if old == 1 else after
    return written and before + written + after
