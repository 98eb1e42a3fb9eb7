"""Parses a formula, and works it out in floating point: each sign costs one bounded step."""

import cmath
import math
import operator
import zlib
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from random import Random

from lark import Lark, LarkError, Token, Tree

Parse = Tree[Token]

_NOISE = 1e-13  # of the size of the numbers that went in
_CONSTANTS = {"π": math.pi, "e": math.e, "i": 1j}
_FUNCTIONS: dict[str, Callable[[complex], complex]] = {
    **{name: getattr(cmath, name) for name in ("sin", "cos", "tan", "exp")},
    **{f"arc{name}": getattr(cmath, f"a{name}") for name in ("sin", "cos", "tan")},
    "sec": lambda angle: 1 / cmath.cos(angle),
    "csc": lambda angle: 1 / cmath.sin(angle),
    "cot": lambda angle: 1 / cmath.tan(angle),
    "ln": cmath.log,
    "log": cmath.log10,
    "abs": abs,
}


@cache
def _parser() -> Lark:
    return Lark(Path(__file__).with_name("formula.lark").read_text(encoding="utf-8"), parser="lalr")


def parse_formula(text: str) -> Parse | None:
    try:
        return _parser().parse(text)
    except LarkError:
        return None


def evaluate(node: Parse, trial: int, given: Mapping[str, complex]) -> complex:
    """A variable that is not `given` has an arbitrary value for each trial.

    Of a relation, it is the left side less the right. Raises ArithmeticError or ValueError.
    """
    names = [child for child in node.children if isinstance(child, Token)]
    values = [evaluate(child, trial, given) for child in node.children if isinstance(child, Tree)]
    if node.data == "variable":
        name = names[0].replace("{", "").replace("}", "")
        return complex(given.get(name, _CONSTANTS.get(name) or _arbitrary(name, trial)))
    value = complex(_OPERATIONS[node.data](*names, *values))
    if not cmath.isfinite(value):
        raise OverflowError
    return value + 0  # -0 would put a root or a logarithm on another branch


def _arbitrary(name: str, trial: int) -> float:
    chance = Random(zlib.crc32(name.encode()) + trial)
    return chance.uniform(1.1, 3) * (1, -1, chance.choice((1, -1)))[min(trial, 2)]


def _add(a: complex, b: complex) -> complex:
    small, large = sorted((abs(a), abs(b)))
    if 0 < small < 1e3 * _NOISE * large:
        raise OverflowError  # 2^64 - 1 would pass for 2^64
    return a + b if abs(a + b) > _NOISE * large else 0


def _function(name: str, argument: complex) -> complex:
    value = _FUNCTIONS[name](argument)
    return value if name == "exp" or abs(value) > _NOISE else 0


def _function_power(name: str, exponent: complex, argument: complex) -> complex:
    return _function(name, argument) ** exponent


def _root(*values: complex) -> complex:
    *index, radicand = values
    degree = index[0] if index else 2
    is_odd_of_negative = degree.real % 2 == 1 and radicand.real < 0 and not radicand.imag
    return -((-radicand) ** (1 / degree)) if is_odd_of_negative else radicand ** (1 / degree)


def _factorial(n: complex) -> float:
    return math.gamma(n.real + 1)


_OPERATIONS: dict[str, Callable[..., complex]] = {
    "numeral": lambda digits: float(digits.replace(",", "")),
    "relation": lambda _, left, right: _add(left, -right),
    "add": _add,
    "subtract": lambda a, b: _add(a, -b),
    "multiply": operator.mul,
    "divide": operator.truediv,
    "negate": operator.neg,
    "power": operator.pow,
    "root": _root,
    "factorial": _factorial,
    "choose": lambda n, k: _factorial(n) / _factorial(k) / _factorial(n - k),
    "degrees": lambda angle: angle * math.pi / 180,
    "function": _function,
    "function_power": _function_power,
    "unknown": lambda name, argument: (
        cmath.sqrt(argument * argument + _arbitrary(name, 0)) + argument / _arbitrary(f"{name}'", 0)
    ),
}
