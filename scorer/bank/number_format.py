"""A number, a date or a duration as Excel shows it, given its cell's format code (ECMA-376).

openpyxl reads the codes and does not apply them, and no well-kept Python library does.
"""

import datetime
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import cast

from openpyxl.utils.datetime import from_excel, to_excel

Moment = datetime.date | datetime.time | datetime.timedelta

_SECTION = re.compile(r'((?:"[^"]*"|\\.|\[[^\]]*\]|[^;])*+);?')
_TOKEN = re.compile(
    r'"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^-\]]*)[^\]]*\]'
    r"|(?P<code>general|\[(?:h+|m+|s+)\]|am/pm|a/p|e[-+]|y+|m+|d+|h+|s+|[0#?.,%/@])"
    r"|\[[^\]]*\]|[_*].|(?P<plain>.)",
    re.IGNORECASE,
)
_FRACTION = re.compile(r"([#0]+ +)?[#0?]+/(\d+|[#0?]+)")
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)
_SHORT_DATE = {"mm-dd-yy": "m/d/yyyy", "m/d/yy h:mm": "m/d/yyyy h:mm"}  # built in, as in the US
_LAST_DAY = 2958465
_SECONDS = {"h": 3600, "m": 60, "s": 1}


def shown_number(value: float, layout: str) -> str:
    sections = _SECTION.findall(layout[:255])[:-1] or [""]
    choice = 1 if value < 0 else 2 if value == 0 else 0
    has_own = choice < len(sections) and not re.search(r"\[[<>=]", layout)
    sign = "-" * (value < 0 and not has_own)
    tokens = _tokens(sections[choice if has_own else 0])
    codes = "".join(text[0] if is_code or text.isdigit() else " " for is_code, text in tokens)
    places = [n for n, (is_code, text) in enumerate(tokens) if is_code and text in "0#?"]
    number = Decimal(f"{abs(value):.15g}") * 100 ** codes.count("%")
    if not places or not number.is_finite():
        general = f"{abs(value):.{15 if value % 1 == 0 else 10}G}"
        return sign + "".join(general if c and t in ("general", "@") else t for c, t in tokens)
    first, last = places[0], places[-1] + 1
    first -= tokens[first - 1 : first] == [(True, ".")]
    last += len(found[0]) if (found := re.match(r",+|/\d+|\d+", codes[last:])) else 0
    before, body, after = (
        "".join(text for _, text in part)
        for part in (tokens[:first], tokens[first:last], tokens[last:])
    )
    if fraction := _FRACTION.fullmatch(body):
        return sign + before + _fraction(number, bool(fraction[1]), fraction[2]) + after
    return (
        sign
        + before
        + (_scientific if "e" in codes[first:last] else _decimal)(number, body)
        + after
    )


def shown_moment(value: Moment, layout: str) -> str:
    tokens = _tokens(_SECTION.findall(_SHORT_DATE.get(layout, layout[:255]))[0])
    serial = to_excel(value)  # type: ignore[no-untyped-call]
    decimals = sum(token == (True, "0") for token in tokens)
    seconds, fraction = divmod(round(serial * 86400 * 10**decimals), 10**decimals)
    day = cast(datetime.datetime, from_excel(min(max(seconds // 86400, 1), _LAST_DAY)))
    hour = seconds // 3600 % 24
    units = [text.strip("[")[0] for is_code, text in tokens if is_code and text[0] in "[ymdhs"]
    is_twelve = any(is_code and text in ("am/pm", "a/p") for is_code, text in tokens)
    numbers = {"y": day.year % 100, "m": day.month, "d": day.day, "s": seconds % 60}
    numbers["h"] = (hour % 12 or 12) if is_twelve else hour
    names = {"mmm": f"{day:%b}", "mmmm": f"{day:%B}", "mmmmm": f"{day:%B}"[0], "ddd": f"{day:%a}"}
    names |= {"dddd": f"{day:%A}", "yyy": str(day.year), "yyyy": str(day.year)}
    names |= {"am/pm": "AM" if hour < 12 else "PM", "a/p": "A" if hour < 12 else "P"}
    digits, parts, count = iter(str(fraction).zfill(decimals)), [], 0
    for is_code, text in tokens:
        # An m is minutes after hours or before seconds, and else the month.
        is_minutes = units[count - 1 : count] == ["h"] or units[count + 1 : count + 2] == ["s"]
        count += is_code and text[0] in "[ymdhs"
        if is_code and text[0] == "[":
            text = str(seconds // _SECONDS[text[1]]).zfill(len(text) - 2)
        elif is_code and text[0] in numbers and text not in names:
            number = seconds // 60 % 60 if text[0] == "m" and is_minutes else numbers[text[0]]
            text = str(number).zfill(min(len(text), 2))
        elif is_code:
            text = next(digits) if text == "0" else names.get(text, text)
        parts.append(text)
    return "".join(parts)


def _tokens(section: str) -> list[tuple[bool, str]]:
    """Each code, and each text that stands for itself."""
    found = (token for token in _TOKEN.finditer(section or "General") if token.lastgroup)
    return [
        (True, token[0].lower()) if token["code"] else (False, token[token.lastgroup or 0])
        for token in found
    ]


def _decimal(number: Decimal, layout: str) -> str:
    number /= 1000 ** (len(layout) - len(layout.rstrip(",")))
    front, point, back = layout.rstrip(",").partition(".")
    places = sum(map(back.count, "0#?"))
    whole, _, decimals = f"{number.quantize(Decimal(10) ** -places, context=_EXACT):f}".partition(
        "."
    )
    decimals = decimals.rstrip("0").ljust(back.count("0"), "0")
    whole = whole.lstrip("0").zfill(front.count("0"))
    if "," in front:
        return re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", whole) + point + decimals
    shown = ""
    for symbol in reversed(front):  # the digits go round what stands between, as in 0000-0000
        shown = (whole[-1:] if symbol in "0#?" else symbol) + shown
        whole = whole[:-1] if symbol in "0#?" else whole
    return whole + shown + point + decimals


def _scientific(number: Decimal, layout: str) -> str:
    mantissa, _, power = layout.partition("e")
    step = max(len(mantissa.partition(".")[0]), 1)  # ##0.0E+0 goes by thousands
    rounded = Context(sum(map(mantissa.count, "0#")) or 1, ROUND_HALF_UP).plus(number)
    exponent = rounded.adjusted() // step * step if number else 0
    sign = "-" if exponent < 0 else "+" * power.startswith("+")
    digits = str(abs(exponent)).zfill(power.count("0"))
    return f"{_decimal(number.scaleb(-exponent), mantissa)}E{sign}{digits}"


def _fraction(number: Decimal, is_mixed: bool, below: str) -> str:
    if below.isdigit() and int(below):
        top, bottom = round(number * int(below)), int(below)
    else:
        top, bottom = Fraction(number).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    whole, top = divmod(top, bottom) if is_mixed else (0, top)
    return " ".join([str(whole)] * bool(whole) + [f"{top}/{bottom}"] * bool(top)) or "0"
