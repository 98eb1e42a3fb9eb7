"""The parts of a text that are no English: code and formulas."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from scorer.text.quantities import parse

MASK = "\ufffc"  # Unicode's stand-in for an object in a text

_CODE = r"(?<![`\w])(?P<ticks>`{1,3})(?!`)(?P<code>.+?)(?<!`)(?P=ticks)(?!`)"
# "$5 or $6" is money: a formula hugs its dollars, or else has a sign that only LaTeX uses.
_FORMULA = (
    r"\\[(\[](?P<bracketed>(?:(?!\\[()\[\]]).)+)\\[)\]]"
    r"|(?<![\\\w])\$\$?(?P<dollared>(?! )[^$]+(?<! )|(?=[^$]*[\\^_=])[^$]+)\$\$?(?!\d)"
)
_SPAN = re.compile(f"{_CODE}|{_FORMULA}", re.DOTALL)
_FENCE_LABEL = re.compile(r"\A[\w+#-]*\n")
FUNCTIONS = ("sqrt", "sin", "cos", "tan", "sec", "csc", "cot", "log", "ln", "exp", "abs")
_NAME = re.compile(
    rf"\\[A-Za-z]+|(?<![A-Za-z])(?:(?:arc)?(?:{'|'.join(FUNCTIONS)})(?=[ (\d^²_θx])|pi\b(?<!^pi))"
)
_WORD = re.compile(r"[^\W\d_²³]{4}|(?<![^\s(])[^\W\d_²³]{2,}(?=\s+[^\W_]|[.,]?$)")
_OPERATION = re.compile(
    r"[\w)} ][=<>≤≥≠+*×·÷^/] ?[-−\w(\\{√]|[√π²³]|\d!|\|\w\||[\w)] [-−–] [\w(]|\d[a-z(]-"
)
# An order, a score, a date or a pair of words: 3 - 1 - 2, 2 - 0, 1/2/2001, I/O.
_NO_SUM = re.compile(r"\d+(?: ?[-–] ?\d+)+|\d+/\d+/\d+|[A-Za-z](?: ?[-–] ?[A-Za-z]){2,}|[A-Za-z/]+")
# Signs that prose and school mathematics do without: a call, an index, a comparison, a tag.
_BARE_CODE = re.compile(
    r"[A-Za-z_]\w+\(\)|[a-z]\w+\.[a-z]\w+\(|\b(?:print|len|range|str|int)\(|[a-z]\w*\[[\w:-]*\]"
    r"|[=!]==?|\b[a-z]\+\+|\+=|&&|\|\||</?[a-z]\w*>|[a-z]_[a-z]{2}|__\w+__"
    r"|[)=].*; *$|^[\[{](?!picture).*[\]}]$"
)


class Stretch(NamedTuple):
    kind: Literal["text", "code", "block", "formula", "display"]  # blocks and displays stand apart
    body: str  # without delimiters, or the language that a fence names
    typed: str


def masked(text: str) -> str:
    """The text, of the same length, with `MASK` for each character of its code and formulas."""
    return _SPAN.sub(lambda span: MASK * len(span[0]), text)


def pieces(text: str) -> Iterator[Stretch]:
    """All of the text, in order."""
    end = 0
    for span in _SPAN.finditer(text):
        if between := text[end : span.start()]:
            yield Stretch("text", between, between)
        if span["ticks"] == "```":
            yield Stretch("block", _FENCE_LABEL.sub("", span["code"]).rstrip("\n"), span[0])
        elif span["code"]:
            yield Stretch("code", span["code"], span[0])
        else:
            body, is_display = span["bracketed"] or span["dollared"], span[0][1] in "[$"
            yield Stretch("display" if is_display else "formula", body, span[0])
        end = span.end()
    if rest := text[end:]:
        yield Stretch("text", rest, rest)


def code_in(text: str) -> list[str]:
    """Each piece of code, verbatim."""
    return [piece.body for piece in pieces(text) if piece.kind in ("code", "block")]


def formulas_in(text: str) -> list[str]:
    """The LaTeX of each formula."""
    return [piece.body for piece in pieces(text) if piece.kind in ("formula", "display")]


def undelimited(text: str) -> str:
    """The text without the marks round its code and formulas."""
    return "".join(piece.body for piece in pieces(text))


@lru_cache(maxsize=1 << 14)
def is_code(option: str) -> bool:
    """Whether an option is code and no more, between backticks or plainly so."""
    if code_in(option):
        return not re.search(r"\w{4}", masked(option))
    return option.count(" ") < 8 and "\\" not in option and bool(_BARE_CODE.search(option[:200]))


@lru_cache(maxsize=1 << 14)
def is_formula(option: str) -> bool:
    """Whether an option is mathematics, typed or in LaTeX, and no sentence. A number is not."""
    if formulas_in(option):
        return not re.search(r"\w{4}", masked(option))
    if ("\\" not in option and parse(option)) or _NO_SUM.fullmatch(option):
        return False
    unnamed, names = _NAME.subn("#", option[:200])
    return bool(names or _OPERATION.search(unnamed)) and not _WORD.search(unnamed)


def is_symbolic(option: str) -> bool:
    """Whether an option is code or a formula, of which English grammar and meaning say nothing."""
    return is_code(option) or is_formula(option)
