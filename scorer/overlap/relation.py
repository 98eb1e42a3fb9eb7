"""What the detectors are given, and what they find."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from scorer.records.review import quote
from scorer.records.term import Term
from scorer.text.levelling import level

if TYPE_CHECKING:
    from kb.store import KnowledgeBase
    from scorer.annotate.senses import Senses

Kind = Literal[
    "text", "spelling", "value", "formula", "crossing", "range", "alias", "list", "synonym", "near",
    "paraphrase", "kind", "instance", "part",
]  # fmt: skip
_WORDS: dict[Kind, str] = {
    "text": "{} and {} are the same",
    "spelling": "{} and {} are the same",
    "value": "{} and {} are the same value",
    "formula": "{} and {} are equivalent",
    "crossing": "{} and {} overlap",
    "range": "{} lies within {}",
    "alias": "{} and {} name the same thing",
    "list": "{} and {} list the same things",
    "synonym": "{} and {} mean the same",
    "near": "{} and {} mean nearly the same",
    "paraphrase": "{} says what {} says, in other words",
    "kind": "{} is a kind of {}",
    "instance": "{} is an example of {}",
    "part": "{} is part of {}",
}


class Relation(NamedTuple):
    """How two options, or the words in which they differ, overlap. `str` puts it into words."""

    kind: Kind
    inner: str  # the narrower, if one is
    outer: str
    is_sure: bool = True  # false where a course may well tell the two apart

    def __str__(self) -> str:
        return _WORDS[self.kind].format(quote(self.inner), quote(self.outer))


@dataclass(slots=True)
class Pair:
    """Two options of one stem, and what is known of the world."""

    a: Term
    b: Term
    typed: tuple[str, str]  # before levelling, since an article may be what is tested
    stem: str
    english: bool
    kb: "KnowledgeBase"
    senses: "Senses"

    @property
    def texts(self) -> tuple[str, str]:
        """In their natural case, so that a score does not depend on how they were typed."""
        return self.a.text, self.b.text

    @property
    def levelled(self) -> tuple[str, str]:
        """In the case that they were typed in: AABB is not aabb."""
        return level(self.typed[0]), level(self.typed[1])

    def swapped(self) -> "Pair":
        return replace(self, a=self.b, b=self.a, typed=self.typed[::-1])

    def related(self, kind: Kind | None, is_sure: bool = True) -> Relation | None:
        """That relation of `a` to `b`, if there is a kind."""
        return kind and Relation(kind, *self.typed, is_sure)
