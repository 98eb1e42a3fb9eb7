"""Finds how a stem's figures make its answer, and what a learner gets by slipping on the way."""

import operator
import re
from collections.abc import Iterator
from itertools import permutations, product
from math import inf, isclose
from typing import NamedTuple

from scorer.text.asking import stem_end
from scorer.text.quantities.numbers import plain

_OPERATIONS = {"×": operator.mul, "÷": operator.truediv, "+": operator.add, "−": operator.sub}
_DOING = {"×": "multiplying", "÷": "dividing", "+": "adding", "−": "subtracting"}
_MISTAKEN_FOR = {"×": "÷+", "÷": "×−", "+": "−×", "−": "+"}  # the inverse first
_FACTORS = (2, 60, 100, 1000, 9.8)  # that a formula or a change of unit brings in
_FIGURE = re.compile(r"(?<![\w^.])(-?\d{1,9}(?:,\d{3})*(?:\.\d+)?)(?![\d^]|[snrt][tdh]\b)( ?%)?")
_MOST_FIGURES = 4


class Sum(NamedTuple):
    """Worked from left to right."""

    figures: tuple[float, ...]
    signs: tuple[str, ...]

    @property
    def value(self) -> float:
        total = self.figures[0]
        for sign, figure in zip(self.signs, self.figures[1:], strict=True):
            total = _OPERATIONS[sign](total, figure) if figure else inf
        return total

    def __str__(self) -> str:
        text, last = f"{self.figures[0]:.10g}", "×"
        for sign, figure in zip(self.signs, self.figures[1:], strict=True):
            text = f"({text})" if last in "+−" and sign in "×÷" else text
            text, last = f"{text} {sign} {figure:.10g}", sign
        return text


def slips(stem: str, answer: float, error: float) -> Iterator[tuple[float, str]]:
    """Each wrong result with its slip; none unless a sum comes within `error` of the answer."""
    figures = [
        float(digits.replace(",", "")) / (100 if percent else 1)
        for digits, percent in _FIGURE.findall(plain(stem_end(stem)))[-_MOST_FIGURES:]
    ]
    right = next((s for s in _sums(figures) if isclose(s.value, answer, abs_tol=error)), None)
    if not right or not answer:
        return
    for wrong, how in _mistakes(right):
        ratio = abs(wrong.value / answer)
        is_near = 0.97 < wrong.value / answer < 1.03  # it would pass for the answer, rounded
        if 1e-3 < ratio < 1e3 and not is_near and wrong.value not in figures:
            yield wrong.value, f"{how}: {wrong}"
    if min(answer, *figures) < 0:
        yield -answer, "the wrong sign"
    if "×" in right.signs or "÷" in right.signs:
        yield from ((answer * power, "out by a power of ten") for power in (10, 0.1))


def _sums(figures: list[float]) -> Iterator[Sum]:
    """The likelier first: a figure is seldom used twice, and seldom given for nothing."""

    def using(*some: float, size: int | None = None) -> list[Sum]:
        orders = dict.fromkeys(o for o in permutations(some, size) if len(o) > 1)
        return [Sum(o, signs) for o in orders for signs in product(_OPERATIONS, repeat=len(o) - 1)]

    yield from (simple := using(*figures))
    if len(figures) == 2:
        for a, b in permutations(figures):
            yield from (Sum((1, a, b), (sign, "×")) for sign in "+−" if a < 1)  # a% more or less
            yield from (Sum((a, b, b), signs) for signs in (("×", "×"), ("÷", "÷"), ("−", "÷")))
            yield from (Sum((a, b, a), ("−", "÷")), Sum((a, b, b, 2), ("×", "×", "÷")))
    for (some, signs), factor, sign in product(simple, _FACTORS, "×÷"):
        yield Sum((*some, factor), (*signs, sign))
    for size in range(len(figures) - 1, 1, -1):
        yield from using(*figures, size=size)


def _mistakes(right: Sum) -> Iterator[tuple[Sum, str]]:
    figures, signs = right
    for place in reversed(range(len(signs)) if len(signs) > 1 else ()):
        rest = figures[: place + 1] + figures[place + 2 :], signs[:place] + signs[place + 1 :]
        yield Sum(*rest), "a step left out"
    if figures[0] == 1 and len(signs) > 1:  # the change, and not what it leads to
        yield Sum(figures[1:], signs[1:]), "a step left out"
    if signs == ("−", "÷") and figures[2] in figures[:2]:
        yield Sum((*figures[:2], sum(figures[:2]) - figures[2]), signs), "the wrong base"
    if signs[0] in "÷−":
        how = "the ratio upside down" if signs[0] == "÷" else "subtracting the wrong way round"
        yield Sum((figures[1], figures[0], *figures[2:]), signs), how
    for place, sign in enumerate(signs):
        for other in _MISTAKEN_FOR[sign][: 2 if len(signs) == 1 else 1]:
            wrong = Sum(figures, (*signs[:place], other, *signs[place + 1 :]))
            yield wrong, f"{_DOING[other]} instead of {_DOING[sign]}"
