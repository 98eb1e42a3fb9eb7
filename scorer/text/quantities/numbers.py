"""Reads the number at the start of a text, in digits or in words."""

import re
import unicodedata
from typing import NamedTuple

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
CARDINALS = {word: n for n, word in enumerate(_SMALL.split())}
CARDINALS |= {word: 20 + 10 * n for n, word in enumerate(_TENS.split())}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3}
SCALES |= {"million": 10**6, "billion": 10**9, "trillion": 10**12}
_IRREGULAR = {1: "first", 2: "second", 3: "third", 5: "fifth", 8: "eighth", 9: "ninth"}
_IRREGULAR[12] = "twelfth"
ORDINALS = {_IRREGULAR.get(n, re.sub("y$", "ie", word) + "th"): n for word, n in CARDINALS.items()}
ORDINALS |= {"hundredth": 100, "thousandth": 1000}
_PARTS = {word: n for word, n in ORDINALS.items() if n > 2} | {"half": 2, "quarter": 4}
_PARTS |= {f"{word}s": n for word, n in _PARTS.items()} | {"halves": 2}

_DECIMAL = r"(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|[1-9]\d{0,2}(?: \d{3})+(?![\d/])|\d+)(?:\.\d+)?|\.\d+"
_POWER = r"\^[({]?(?P<%s>[-+]?\d{1,2})[)}]?"
_DIGITS = re.compile(
    rf"""(?:(?P<whole>\d+)[ ])?(?P<top>\d+)[ ]?/[ ]?(?P<bottom>0*[1-9]\d*(?:,\d{{3}})*)
    |(?P<base>[1-9]\d?){_POWER % "power"}
    |(?P<decimal>{_DECIMAL.replace(" ", "[ ]")})
     (?:[ ]?[x×*·][ ]?10{_POWER % "tens"}|[eE](?P<exponent>[-+]?\d{{1,2}})|(?P<nth>st|nd|rd|th)\b)?
    """,
    re.VERBOSE,
)
# A number anywhere in a text: its digits and any ordinal's ending, or else its one word.
NUMBER = re.compile(
    r"(?<![\d.])(?P<digits>[1-9]\d{0,2}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+)"
    r"(?P<nth>(?:st|nd|rd|th)\b)?"
    rf"|\b(?P<word>{'|'.join((*CARDINALS, *ORDINALS))})\b",
    re.IGNORECASE,
)
_SIGN = re.compile(r"(-|minus |negative )|\+|plus |positive ", re.IGNORECASE)
_WORD = re.compile(r"[ -]?([a-z]+)\b", re.IGNORECASE)
_SUPERSCRIPTS = re.compile("[⁰¹²³⁴-⁹⁺⁻]+")
_VULGAR = re.compile("(?<=\\d)(?=[¼-¾⅐-⅞])")
_LATEX_FRACTION = re.compile(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}")
_LATEX_MATH = re.compile(r"\\[()\[\],;! ]|^\$+(?=.*\$(?!\d))|(?<=\S)\$+(?= |$)")
_LATEX_TEXT = re.compile(r"\\(?:text|mathrm)\{([^{}]*)\}")
_DECIMAL_COMMA = re.compile(r"(?:0,\d+|\d+,\d\d?)(?![\d,.])")  # 1,234 is read as English has it
_SIGNS = str.maketrans("−–—‐⁄", "----/")


class Number(NamedTuple):
    value: float
    rest: str
    ordinal: bool = False


def plain(text: str) -> str:
    """`text` with superscripts, vulgar fractions, dashes and simple LaTeX spelled one way."""
    if "\\" in text or text.count("$") > 1:
        text = _LATEX_TEXT.sub(r" \1", _LATEX_MATH.sub("", _LATEX_FRACTION.sub(r" \1/\2", text)))
        text = text.replace(r"\times", "×").replace(r"\cdot", "×").replace(r"\%", "%")
    if not text.isascii():
        text = _SUPERSCRIPTS.sub(r"^\g<0>", _VULGAR.sub(" ", text)).replace("º", "°")
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    return " ".join(text.split())


def read_number(text: str) -> Number | None:
    """The number that a plain text starts with, and the text after it."""
    sign = _SIGN.match(text)
    text = text[sign.end() :].lstrip() if sign else text
    number = _in_digits(text) or _in_words(text)
    return number._replace(value=-number.value) if number and sign and sign[1] else number


def _in_digits(text: str) -> Number | None:
    if _DECIMAL_COMMA.match(text):
        text = text.replace(",", ".", 1)
    if not (found := _DIGITS.match(text)):
        return None
    if found["top"]:
        value = int(found["whole"] or 0) + int(found["top"]) / int(found["bottom"].replace(",", ""))
    elif found["base"]:
        value = float(found["base"]) ** int(found["power"])
    else:
        digits = found["decimal"].replace(",", "").replace(" ", "")
        value = float(f"{digits}e{found['tens'] or found['exponent'] or 0}")
    rest = text[found.end() :]
    while (word := _WORD.match(rest)) and word[1].lower() in SCALES:
        value, rest = value * SCALES[word[1].lower()], rest[word.end() :]
    return Number(value, rest, bool(found["nth"]))


def _in_words(text: str) -> Number | None:
    """Reads "two hundred and six", "a dozen", "two thirds", "one and a half", "twenty-first"."""
    total, group, position = 0.0, 0.0, 0
    last = ""
    number = None
    while found := _WORD.match(text, position):
        word, position = found[1].lower(), found.end()
        # Only a scale, or a ten before a unit, leaves room for another number word.
        room = last in ("", "and") or last in SCALES or (CARDINALS.get(last, 0) >= 20)
        if word == "and" and number:
            total, group = (total, group) if last in SCALES else (total + group, 0)
        elif word in ("a", "an") and last in ("", "and", "half"):
            group = group or 1
            number = number and number._replace(rest=text[position:]) if last == "half" else number
        elif word in CARDINALS and room and (last not in CARDINALS or CARDINALS[word] < 10):
            if last == "and" and not group and total % 1000:
                break  # "one and two" is a list
            group += CARDINALS[word]
            number = Number(total + group, text[position:])
        elif word in SCALES:
            if SCALES[word] < 1000:
                group = (group or 1) * SCALES[word]
            elif total % 1000:  # "one and a half million"
                total, group = (total + group) * SCALES[word], 0
            else:
                total, group = total + (group or 1) * SCALES[word], 0
            number = Number(total + group, text[position:])
        elif word in ORDINALS and room and (not last or ORDINALS[word] < 10) and last != "and":
            if last and word == "second" and found[0][0] == " ":
                break  # "thirty second" is as likely a time
            return Number(total + group + ORDINALS[word], text[position:], ordinal=True)
        elif word in _PARTS and (group or (word == "half" and not last)):
            group = (group or 1) / _PARTS[word]
            number = Number(total + group, text[position:])
        else:
            break
        last = word
    return number
