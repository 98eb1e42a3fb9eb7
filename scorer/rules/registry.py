"""Named rules. A rule is a function whose docstring is its entry in the reference."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from scorer.records.review import Severity

Subject = TypeVar("Subject")
Scope = Literal["question", "pair", "bank"]


class Flaw(NamedTuple):
    """What a rule found. The message names the option and the fix."""

    option: str | None
    message: str
    severity: Severity | None = None  # milder than the rule's own, where the evidence is weak
    place: int = 0  # for a pair: that of the question at fault
    other: int | None = None  # and that of the one that it clashes with


@dataclass(frozen=True)
class Rule(Generic[Subject]):
    """`scope` says what `check` is given: a `Specimen`, a `Survey`, or all the reviews."""

    name: str
    title: str  # in a teacher's words
    severity: Severity
    scope: Scope
    needs_english: bool
    check: Callable[[Subject], Iterable[Flaw]]

    @property
    def summary(self) -> str:
        """What the rule finds, in one line."""
        return (self.check.__doc__ or "").partition("\n")[0]


RULES: dict[str, Rule[Any]] = {}


def rule(
    name: str,
    severity: Severity,
    title: str,
    *,
    scope: Scope = "question",
    needs_english: bool = True,
) -> Callable[[Callable[[Subject], Iterable[Flaw]]], Rule[Subject]]:
    """Register a check. Its docstring has a summary line, then `Why:`, `Bad:` and `Better:`.

    An example is prose, or a stem and its options between bars, with a star before the key.
    """

    def register(check: Callable[[Subject], Iterable[Flaw]]) -> Rule[Subject]:
        RULES[name] = Rule(name, title, severity, scope, needs_english, check)
        return RULES[name]

    return register
