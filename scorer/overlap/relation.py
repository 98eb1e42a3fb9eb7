"""What the detectors are given, and what they find."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from scorer.records.review import quote
from scorer.records.term import Term

if TYPE_CHECKING:
    from kb.store import KnowledgeBase
    from scorer.annotate.senses import Senses

Kind = Literal[
    "text", "value", "crossing", "range", "alias", "list", "synonym", "near", "kind", "instance",
    "part",
]  # fmt: skip
_WORDS: dict[Kind, str] = {
    "text": "{} and {} are the same",
    "value": "{} and {} are the same value",
    "crossing": "{} and {} overlap",
    "range": "{} lies within {}",
    "alias": "{} and {} name the same thing",
    "list": "{} and {} list the same things",
    "synonym": "{} and {} mean the same",
    "near": "{} and {} mean nearly the same",
    "kind": "{} is a kind of {}",
    "instance": "{} is an example of {}",
    "part": "{} is part of {}",
}


class Relation(NamedTuple):
    """How two options, or the words in which they differ, overlap. `str` puts it into words."""

    kind: Kind
    inner: str  # the narrower, if one is
    outer: str

    def __str__(self) -> str:
        return _WORDS[self.kind].format(quote(self.inner), quote(self.outer))


@dataclass(slots=True)
class Pair:
    """Two options of one stem, and what is known of the world."""

    a: Term
    b: Term
    typed: tuple[str, str]  # before levelling, since an article may be what is tested
    stem: str
    kb: "KnowledgeBase"
    senses: "Senses"

    @property
    def texts(self) -> tuple[str, str]:
        return self.a.text, self.b.text

    def swapped(self) -> "Pair":
        return replace(self, a=self.b, b=self.a, typed=self.typed[::-1])

    def related(self, kind: Kind | None) -> Relation | None:
        """That relation of `a` to `b`, if there is a kind."""
        return kind and Relation(kind, *self.typed)
