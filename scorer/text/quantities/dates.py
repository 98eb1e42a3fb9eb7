"""Reads dates as spans of years, and times of day as hours."""

import re

from scorer.text.quantities.numbers import read_number

_MONTHS = "january february march april may june july august september october november december"
DAY = 1 / (12 * 31)  # every month gets 31 days: only order and containment matter
_MONTH_NUMBERS = {
    name[:length]: n for n, name in enumerate(_MONTHS.split()) for length in (3, 4, 9)
}
_ERA = re.compile(r"^a\.?d\.? ?(?=\d)|(?<=[\d ])(?:(b\.? ?c\.?(?:e\.?)?)|a\.? ?d\.?|c\.?e\.?)$")
_PERIOD = re.compile(r"(early |mid[ -]|late )?(?:(\d{2,3}0)'?s|(.+?)[ -]century)")
_ISO = re.compile(r"(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)")
_CALENDAR = re.compile(
    r"(?:(?P<before>[0-3]?\d)(?:st|nd|rd|th)? (?:of )?)?(?P<month>[a-z]{3,9})\.?,?"
    r"(?: (?:the )?(?P<after>[0-3]?\d)(?:st|nd|rd|th)?,?)?(?: (?:of )?(?P<year>\d{3,4}))?"
)
_NAMED_HOURS = {"noon": "12 pm", "midday": "12 pm", "midnight": "12 am"}
_CLOCK = re.compile(r"([01]?\d|2[0-3])(?:[:.]([0-5]\d))? ?(?:([ap])\.? ?m\.?|(o'clock))?")


def read_date(text: str) -> tuple[float, float, str] | None:
    """The start and end of a date in lower-case text, and its kind.

    The kinds are "year" for a span of years, "day" for a day of no given year, "clock" for an hour.
    """
    text = _NAMED_HOURS.get(text.removeprefix("12 "), text)
    if clock := _CLOCK.fullmatch(text):
        hour, minute, half, oclock = clock.groups()
        if (
            half
            or oclock
            or (":" in text and (len(hour) == 2 or minute in ("00", "15", "30", "45")))
        ):
            hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
            time = hours + int(minute or 0) / 60
            return time, time, "clock"
    if iso := _ISO.fullmatch(text):
        return _day(int(iso[1]), int(iso[2]) - 1, int(iso[3]))
    if (date := _CALENDAR.fullmatch(text)) and date["month"] in _MONTH_NUMBERS:
        year, day = int(date["year"] or 0), int(date["before"] or date["after"] or 0)
        if year or day:
            return _day(year, _MONTH_NUMBERS[date["month"]], day)
    era = _ERA.search(text)
    text = _ERA.sub("", text).strip()
    if era and (digits := text.replace(",", "")).isdecimal():
        start, length = int(digits), 1
    elif not (period := _PERIOD.fullmatch(text)):
        return None
    elif period[2]:
        start, length = int(period[2]), 100 if period[2].endswith("00") else 10
        length = 10 if start == 2000 else length
    elif (nth := read_number(period[3])) and nth.ordinal and not nth.rest:
        start, length = (int(nth.value) - 1) * 100, 100
    else:
        return None
    start = -start - length + 1 if era and era[1] else start
    if length > 1 and period and period[1]:
        third = "eml".index(period[1][0])
        return start + length * third / 3, start + length * (third + 1) / 3, "year"
    return start, start + length, "year"


def _day(year: int, month: int, day: int) -> tuple[float, float, str]:
    start = year + month / 12 + max(day - 1, 0) * DAY
    return start, start + (DAY if day else 1 / 12), "year" if year else "day"
