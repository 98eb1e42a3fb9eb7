from math import inf, isfinite

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorer.text.quantities import parse

YEAR = 365 * 86400


@pytest.mark.parametrize(
    ("text", "value", "dimension", "noun"),
    [
        ("0.5", 0.5, "", ""),
        (".5", 0.5, "", ""),
        ("1/2", 0.5, "", ""),
        ("1½", 1.5, "", ""),
        ("2 1/2", 2.5, "", ""),
        (r"\( \frac{1}{2} \)", 0.5, "", ""),
        (r"$2^{12}$", 4096, "", ""),
        ("50%", 0.5, "", ""),
        ("−1", -1, "", ""),
        ("negative five", -5, "", ""),
        ("1,234,567", 1234567, "", ""),
        ("12 000", 12000, "", ""),
        ("1e-3", 0.001, "", ""),
        ("two hundred and six", 206, "", ""),
        ("Twenty-five.", 25, "", ""),
        ("one and a half million", 1.5e6, "", ""),
        ("two thousand and one", 2001, "", ""),
        ("two thirds", 2 / 3, "", ""),
        ("a dozen eggs", 12, "", "eggs"),
        ("twenty-first", 21, "ordinal", ""),
        ("2nd", 2, "ordinal", ""),
        ("one second", 1, "s", ""),
        ("half an hour", 1800, "s", ""),
        ("1 hour 30 minutes", 5400, "s", ""),
        ("about 2 million years ago", 2e6 * YEAR, "s", "ago"),
        ("1 km", 1000, "m", ""),
        ("5 mW", 0.005, "W", ""),
        ("5 MW", 5e6, "W", ""),
        ("5 m north", 5, "m", "north"),
        ("3 × 10⁸ m/s", 3e8, "m s^-1", ""),
        ("9.8 m/s²", 9.8, "m s^-2", ""),
        ("36 kilometres per hour", 10, "m s^-1", ""),
        ("2 square feet", 2 * 0.3048**2, "m^2", ""),
        ("5 cm3", 5e-6, "m^3", ""),
        ("5 mL", 5e-6, "m^3", ""),
        ("32°F", 273.15, "K", ""),
        ("0 degrees Celsius", 273.15, "K", ""),
        ("-$1.50", -1.5, "$", ""),
        ("3:30 p.m.", 15.5, "clock", ""),
        ("midnight", 0, "clock", ""),
    ],
)
def test_a_single_value(text, value, dimension, noun):
    quantity = parse(text)
    assert quantity.low == quantity.high == pytest.approx(value)
    assert (quantity.dimension, quantity.noun) == (dimension, noun)


@pytest.mark.parametrize(
    ("text", "low", "high", "dimension"),
    [
        ("10-20", 10, 20, ""),
        ("-5 to -1", -5, -1, ""),
        ("between 5 and 10 km", 5000, 10000, "m"),
        ("500 m – 2 km", 500, 2000, "m"),
        ("$5-10", 5, 10, "$"),
        ("50–70%", 0.5, 0.7, ""),
        ("2-3 million years", 2e6 * YEAR, 3e6 * YEAR, "s"),
        ("2-3 million", 2e6, 3e6, ""),
        ("less than 5", -inf, 5, ""),
        ("65 or older", 65, inf, ""),
        ("70+ days", 70 * 86400, inf, "s"),
        ("1914-18", 1914, 1918, ""),
        ("the 1770s", 1770, 1780, "year"),
        ("18th century", 1700, 1800, "year"),
        ("the fifth century BC", -499, -399, "year"),
        ("500-400 B.C.", -500, -399, "year"),
        ("AD 70", 70, 71, "year"),
        ("July 1776", 1776.5, 1776 + 7 / 12, "year"),
    ],
)
def test_a_range(text, low, high, dimension):
    quantity = parse(text)
    assert (quantity.low, quantity.high) == pytest.approx((low, high))
    assert quantity.dimension == dimension


def test_a_date_is_the_same_however_written():
    assert parse("July 4, 1776") == parse("4th of July 1776") == parse("1776-07-04")
    assert parse("July 4, 1776") != parse("July 5, 1776")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "a cat",
        "May",
        "C++",
        "1 and 2",
        "one and two",
        "1, 2, 3",
        "3-2",
        "1/0",
        "99^99 ly^9",
        "x > 3",
    ],
)
def test_what_is_no_quantity(text):
    assert parse(text) is None


@given(st.integers(-(10**12), 10**12))
def test_integers_with_and_without_commas(number):
    assert parse(str(number)).value == parse(f"{number:,}").value == number


PIECES = (
    "0 1 9 99 1000 ½ ² . , / - ^ e x10^ $ % ° m km s per to and a half million BC th century < +"
)


@given(st.lists(st.sampled_from([*PIECES.split(), " ", " ", " "]), max_size=14) | st.text())
def test_any_text_is_read_or_refused(pieces):
    if quantity := parse("".join(pieces)):
        assert quantity.low <= quantity.high
        assert isfinite(quantity.value)
