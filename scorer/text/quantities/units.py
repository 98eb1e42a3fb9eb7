"""The units of school science and daily life."""

import re
from collections import Counter
from functools import cache
from typing import NamedTuple


class Unit(NamedTuple):
    """A value in this unit is `value * size + zero` in the base unit of its dimension."""

    dimension: str
    size: float = 1
    zero: float = 0


NO_UNIT = Unit("")
_YEAR = 365 * 86400
_PREFIXES = (
    ("p", "pico", 1e-12), ("n", "nano", 1e-9), ("μ", "micro", 1e-6), ("u", "micro", 1e-6),
    ("m", "milli", 1e-3), ("c", "centi", 1e-2), ("d", "deci", 0.1), ("h", "hecto", 100),
    ("k", "kilo", 1e3), ("M", "mega", 1e6), ("G", "giga", 1e9), ("T", "tera", 1e12), ("", "", 1),
)  # fmt: skip
# Symbols, names, dimension and size. A symbol's case matters; a name may be in the plural.
_METRIC = (
    ("m", "metre,meter", "m", 1), ("g", "gram,gramme", "g", 1), ("s", "second,sec", "s", 1),
    ("L,l", "litre,liter", "m^3", 1e-3), ("N", "newton", "N", 1), ("J", "joule", "J", 1),
    ("W", "watt", "W", 1), ("Wh", "watt-hour", "J", 3600), ("cal", "calorie", "J", 4.184),
    ("eV", "electronvolt", "J", 1.602177e-19), ("V", "volt", "V", 1), ("A", "ampere,amp", "A", 1),
    ("Ω", "ohm", "Ω", 1), ("Hz", "hertz", "Hz", 1), ("Pa", "pascal", "Pa", 1),
    ("bar", "bar", "Pa", 1e5), ("mol", "mole", "mol", 1), ("M", "molar", "m^-3 mol", 1e3),
)  # fmt: skip
_OTHER = (
    ("%", "percent,per cent", "", 0.01), ("in", "inch,inches", "m", 0.0254),
    ("ft", "foot,feet", "m", 0.3048), ("yd", "yard", "m", 0.9144), ("mi", "mile", "m", 1609.344),
    ("Å", "angstrom", "m", 1e-10), ("μm", "micron", "m", 1e-6), ("ha", "hectare", "m^2", 1e4),
    ("ly", "light year,light-year", "m", 9.4607e15), ("ac", "acre", "m^2", 4046.8564224),
    ("cc", "cc", "m^3", 1e-6), ("gal", "gallon", "gal", 1), ("qt", "quart", "gal", 1 / 4),
    ("pt", "pint", "gal", 1 / 8), ("", "cup", "gal", 1 / 16), ("Kg,KG", "kilo", "g", 1e3),
    ("Km,KM", "", "m", 1e3), ("", "tonne,metric ton", "g", 1e6),
    ("", "pound,lb", "g", 453.59237), ("oz", "ounce", "g", 453.59237 / 16),
    ("", "minute,min", "s", 60), ("h", "hour,hr", "s", 3600), ("", "day", "s", 86400),
    ("", "week", "s", 7 * 86400), ("", "fortnight", "s", 14 * 86400),
    ("", "month", "s", _YEAR / 12), ("", "year,yr", "s", _YEAR), ("", "decade", "s", 10 * _YEAR),
    ("", "century,centuries", "s", 100 * _YEAR), ("", "millennium,millennia", "s", 1000 * _YEAR),
    ("mph", "", "m s^-1", 0.44704), ("kph", "", "m s^-1", 1 / 3.6),
    ("atm", "atmosphere", "Pa", 101325), ("mmHg", "torr,mm hg", "Pa", 101325 / 760),
    ("°", "degree,deg", "°", 1), ("rad", "radian", "°", 57.29577951308232),
    ("$", "dollar,usd", "$", 1), ("¢", "cent", "$", 0.01), ("€", "euro,eur", "€", 1),
    ("£", "gbp", "£", 1), ("", "pence", "£", 0.01), ("¥", "yen", "¥", 1), ("₹", "rupee", "₹", 1),
    ("", "byte", "byte", 1), ("", "bit", "byte", 1 / 8), ("KB,kB", "kilobyte", "byte", 2**10),
    ("MB", "megabyte", "byte", 2**20), ("GB", "gigabyte", "byte", 2**30),
    ("TB", "terabyte", "byte", 2**40),
)  # fmt: skip
_TEMPERATURE = re.compile(
    r"(?:° ?|degrees? )(?P<letter>[CFK])"
    r"|(?:° ?|degrees? )?(?P<name>celsius|centigrade|fahrenheit|kelvins?)",
    re.IGNORECASE,
)
_SCALES = {"c": Unit("K", 1, 273.15), "f": Unit("K", 5 / 9, 459.67 * 5 / 9), "k": Unit("K")}
_FACTOR = re.compile(
    r"(?P<before>square |sq\.? |cubic )?(?P<name>.+?)(?P<after> squared| cubed|\^?[({]?-?\d[)}]?)?"
)
_POWERS = {"sq": 2, "cu": 3}


@cache
def _tables() -> tuple[dict[str, Unit], dict[str, Unit]]:
    symbols = {"K": _SCALES["k"]}
    names: dict[str, Unit] = {}
    for rows, prefixes in ((_METRIC, _PREFIXES), (_OTHER, _PREFIXES[-1:])):
        for short, long, dimension, size in rows:
            for letter, prefix, factor in prefixes:
                unit = Unit(dimension, size * factor)
                symbols |= {letter + s: unit for s in short.split(",") if s}
                names |= {prefix + n + s: unit for n in long.split(",") if n for s in ("", "s")}
    del symbols["pm"]  # far more often an afternoon than a picometre
    return symbols, names


def read_unit(text: str) -> Unit | None:
    """The unit that all of `text` names, such as "km", "square feet", "m/s^2" or "°F"."""
    symbols, names = _tables()
    if unit := symbols.get(text) or names.get(text.lower()):
        return unit
    if found := _TEMPERATURE.fullmatch(text):
        return _SCALES[(found["letter"] or found["name"])[0].lower()]
    size, powers = 1.0, Counter[str]()
    for place, part in enumerate(re.split(r" ?/ ?| per | an? ", text)):
        factor = _FACTOR.fullmatch(part)
        unit = factor and (symbols.get(factor["name"]) or names.get(factor["name"].lower()))
        if not (factor and unit and unit.dimension):
            return None
        written = (factor["before"] or factor["after"] or "1").strip(" ^(){}")
        power = (_POWERS.get(written[:2]) or int(written)) * (-1 if place else 1)
        size *= unit.size**power
        for base in unit.dimension.split():
            name, _, exponent = base.partition("^")
            powers[name] += int(exponent or 1) * power
    bases = (name if n == 1 else f"{name}^{n}" for name, n in sorted(powers.items()) if n)
    return Unit(" ".join(bases), size)
