"""Formulas by value. Two are equal if they agree at a few arbitrary values of their variables."""

import re
import unicodedata
from cmath import isclose
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from scorer.text.levelling import level
from scorer.text.quantities import Quantity, value_of
from scorer.text.quantities.numbers import plain
from scorer.text.spans import FUNCTIONS, formulas_in, is_formula, pieces, undelimited

LONGEST = 200  # characters, which also bounds the depth of a parse
_TRIALS = 4
_TOLERANCE = 1e-11
_COMMAND = re.compile(r"\\([A-Za-z]+|[,;:! ])")
_COMMANDS = {
    **dict.fromkeys(("left", "right", "displaystyle", "quad", *",;:! "), ""),
    **dict.fromkeys(("frac", "dfrac", "tfrac"), r"\frac"),
    **dict.fromkeys(("binom", "dbinom"), r"\binom"),
    **{"times": "*", "cdot": "*", "div": "/", "sqrt": "√", "circ": "°", "lvert": "|", "rvert": "|"},
    **{"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "lt": "<", "gt": ">", "lambda": "λ"},
}
_SPELLINGS = [
    (re.compile(written), wanted)
    for written, wanted in (
        (r"\*\*", "^"),
        (r"[×·•⋅∙]|(?<=[\d)])(?: x |x)(?=\d)", "*"),
        ("÷", "/"),
        ("<=", "≤"),
        (">=", "≥"),
        ("sqrt", "√"),
        (r"(?<![a-z])pi\b", "π"),
        (r"\^ ?\{? ?° ?\}?(?<! )", "°"),
        (r"\\frac ?(\d)(\d)", r"\\frac{\1}{\2}"),
        (r"(?<![\^\d.])(\d+)(?: ?\\frac\{(\d+)\}\{(\d+)\}| (\d+)/(\d+))", r"(\1+\2\4/\3\5)"),
        (r"\|([^|]+)\|", r"abs(\1)"),
        (r"(?<!√)(?<!√ )\[([^\[\]]+)\]", r"(\1)"),
    )
]
_MAY_NOT_COMMUTE = re.compile(r"[A-Z][^-+=/(]*[A-Z]")  # matrices, sets, chemicals
_UNSEEN = re.compile(r"\\(?:left|right|text\w*|math\w*|displaystyle)\b|[}^_]")
_FLIPPED = {">": "<", "≥": "≤"}


class Formula(NamedTuple):
    """An expression, or an equation or inequality with all of its terms on the left."""

    values: tuple[complex, ...]  # in each trial
    relation: str = ""  # "=", "<" or "≤"

    @property
    def number(self) -> float | None:
        """Its value, if it is a real constant."""
        first = self.values[0]
        is_constant = all(isclose(value, first.real, rel_tol=_TOLERANCE) for value in self.values)
        return first.real if is_constant and not self.relation else None

    def equals(self, other: "Formula") -> bool:
        """Relations are equal if one is a multiple of the other. One without variables is not."""
        scale: complex = 1
        if self.relation:
            if len(set(self.values)) == 1 or not (self.values[0] and other.values[0]):
                return False
            scale = self.values[0] / other.values[0]
        pairs = zip(self.values, other.values, strict=True)
        return (
            self.relation == other.relation
            and (scale.real > 0 or self.relation == "=")
            and all(isclose(ours, scale * theirs, rel_tol=_TOLERANCE) for ours, theirs in pairs)
        )


def notation(text: str) -> str:
    """A formula with each sign spelt one way."""
    text = _COMMAND.sub(_sign, undelimited(text))
    text = re.sub("[⁰¹²³⁴-⁹⁺⁻ⁿ]+", lambda up: f"^({unicodedata.normalize('NFKC', up[0])})", text)
    # `plain` would write a fraction of digits with a slash, which binds less tightly.
    text = "\\".join(map(plain, text.split("\\"))).removesuffix(".")
    for written, wanted in _SPELLINGS:
        text = written.sub(wanted, text)
    return text


def _sign(command: re.Match[str]) -> str:
    name = command[1]
    if name in _COMMANDS:
        return _COMMANDS[name]
    try:
        return unicodedata.lookup(f"GREEK {'SMALL' if name.islower() else 'CAPITAL'} LETTER {name}")
    except KeyError:
        return f" {name}" if name.removeprefix("arc") in FUNCTIONS else "?"


def shown_length(option: str) -> int:
    """About how many characters a learner sees, who is not shown the markup."""
    is_latex = "\\" in option and is_formula(option) and not formulas_in(option)
    return sum(
        len(_COMMAND.sub("#", _UNSEEN.sub("", body)).replace("{", "").replace(" ", ""))
        if is_latex or kind in ("formula", "display")
        else len(body)
        for kind, body, _ in pieces(option)
    )


def calculate(text: str, given: Mapping[str, complex]) -> Formula | None:
    """A formula with those values for its variables; None if it is not beyond doubt."""
    from scorer.text.calculator import evaluate, parse_formula  # a parser takes 0.1 s to make

    text = notation(text) if len(text) <= LONGEST else ""
    if _MAY_NOT_COMMUTE.search(text) or not (parse := parse_formula(text)):
        return None
    relation = str(parse.children[1]) if parse.data == "relation" else ""
    sign = -1 if relation in _FLIPPED else 1
    try:
        values = tuple(sign * evaluate(parse, trial, given) for trial in range(_TRIALS))
    except (ArithmeticError, ValueError):
        return None
    return Formula(values, _FLIPPED.get(relation, relation))


@lru_cache(maxsize=1 << 12)
def formula_of(option: str) -> Formula | None:
    """An option that is a formula, a lone variable or a plain number."""
    quantity = value_of(level(option))
    if quantity and not (quantity.dimension or quantity.noun or quantity.is_range):
        return Formula((complex(quantity.value),) * _TRIALS)
    is_monomial = re.fullmatch(r"-?(?:[\d.]*[a-z]|\d+[a-z]{2})\.?", option)
    return calculate(option, {}) if is_monomial or is_formula(option) else None


def quantity_of(option: str) -> Quantity | None:
    """As `value_of`, but it also works out a formula without variables."""
    formula = formula_of(option) if is_formula(option) else None
    if formula and formula.number is not None:
        return Quantity(formula.number, formula.number)
    return value_of(option)
