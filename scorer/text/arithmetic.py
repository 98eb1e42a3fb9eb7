"""Stems that are a sum to do or an equation to solve, and no more."""

import re
from cmath import isclose
from typing import NamedTuple

from scorer.text.formulas import LONGEST, calculate, formula_of
from scorer.text.levelling import one_line
from scorer.text.spans import code_in, is_formula, undelimited

_ASKING = (
    r"(?:what is|what's|how much is|calculate|compute|evaluate|find|work out|determine|simplify"
    r"|expand|factori?[sz]?e?|add|subtract|multiply|divide|solve"
    r"|which (?:expression |of the following |of these )?is (?:equal|equivalent) to)"
)
_NAMING = r"(?:the (?:exact )?(?:value|result|sum|difference|product|quotient|answer)(?: of|:) )?"
_SUM = re.compile(
    rf"(?:{_ASKING}:? )?{_NAMING}(?:the (?:following )?expression:? )?(?P<formula>[^=]+?)"
    r"(?:,? (?:for|when|if|where) (?P<name>[a-z]) ?= ?(?P<value>[^=]+?))?"
    r"(?: ?=| equals| is equal to| is)?(?: what)?[ _?.:…]*",
    re.IGNORECASE,
)
_EQUATION = re.compile(
    r"(?:solve(?: the equation)?(?: for (?P<first>[a-z]))?:?|if|what is (?:the value of )?"
    r"(?P<second>[a-z]) (?:if|when|in(?: the equation)?)) (?P<formula>[^=]+=[^=]+?)"
    r"(?:(?: for|, (?:then )?(?:what is|find)(?: the value of)?|, then) (?P<third>[a-z])(?: ?=)?)?"
    r"[ _?.:]*",
    re.IGNORECASE,
)
_PERCENT_OF = re.compile(r"([\d.]+) ?(?:\\?%|percent) of ")
_ROOT_OF = re.compile(r"the square root of (\d+)$")
_DECIMALS = re.compile(r"[-−]?[\d,]*\d(?:\.(\d+))?")


class Problem(NamedTuple):
    """A formula to work out or, if it has an `unknown`, an equation."""

    text: str  # as the stem has it, to quote
    formula: str
    given: dict[str, complex]
    unknown: str = ""

    @property
    def result(self) -> str | None:
        """The number that it comes to, to quote."""
        worked = calculate(self.formula, self.given)
        return None if not worked or worked.number is None else f"{worked.number:.10g}"

    def is_answer(self, option: str) -> bool | None:
        """None if the option cannot be read, or may be right but for rounding."""
        option = (undelimited(option) if self.unknown else option).strip().removesuffix(".")
        option = re.sub(rf"^{self.unknown} ?= ?", "", option)
        if not (offered := formula_of(option)) or offered.relation:
            return None
        if self.unknown:
            return self._is_root(offered.number, _rounding(option))
        if not (worked := calculate(self.formula, self.given)):
            return None
        if worked.equals(offered):
            return True
        if worked.number is None or offered.number is None:
            return False
        is_rounded = abs(worked.number - offered.number) < _rounding(option) * (1 - 1e-9)
        return None if is_rounded else False

    def _is_root(self, number: float | None, rounding: float) -> bool | None:
        if number is None:
            return None
        trials = [
            calculate(self.formula, {self.unknown: number + d}) for d in (0, -rounding, rounding)
        ]
        at, below, above = (trial.values[0].real if trial else None for trial in trials)
        if at is None or below is None or above is None:
            return None
        if isclose(at, 0, abs_tol=1e-9):
            return True
        return None if below * above < -1e-18 else False


def _rounding(option: str) -> float:
    """One unit of the last place that a decimal is written to."""
    found = _DECIMALS.fullmatch(option)
    return 10.0 ** -len(found[1] or "") if found else 0


def problem_of(stem: str) -> Problem | None:
    """What the stem asks to have worked out. Any word that could bear on the answer gives None."""
    if len(stem) > LONGEST or not re.search(r"\d", stem) or code_in(stem):
        return None
    stem = one_line(undelimited(stem))
    return _equation(stem) or _sum(stem)


def _equation(stem: str) -> Problem | None:
    found = _EQUATION.fullmatch(stem)
    if not found or not is_formula(text := found["formula"]):
        return None
    letters = set(re.findall(r"[A-Za-z]", re.sub(r"\\[A-Za-z]+", "", text)))
    asked = found["first"] or found["second"] or found["third"]
    if len(letters) != 1 or not (asked in letters if asked else stem[0] in "Ss"):
        return None
    return Problem(text, text, {}, letters.pop())


def _sum(stem: str) -> Problem | None:
    if not (found := _SUM.fullmatch(stem)):
        return None
    formula = _ROOT_OF.sub(r"√\1", _PERCENT_OF.sub(r"\1/100 * ", found["formula"]))
    value = found["value"] and formula_of(found["value"])
    if not re.search(r"[-−–+*×·•÷/^√²³!\\(]", formula[1:] + formula[:1].strip("-−–")):
        return None  # "What is 1984?"
    if re.search(r"(?<![\\A-Za-z])(?!sqrt|sin|cos|tan|log)[A-Za-z]{3}|\d-\d|\d/\d+/", formula):
        return None  # words, a score, a date
    if found["name"] and not (value and value.number is not None):
        return None
    given = {found["name"]: value.values[0]} if value else {}
    worked = calculate(formula, given)
    is_bare_fraction = re.fullmatch(r"\d+/\d+", formula)  # "What is 9/11?"
    if not worked or (worked.number is None and found.start("formula") == 0) or is_bare_fraction:
        return None
    return Problem(found["formula"], formula, given)
