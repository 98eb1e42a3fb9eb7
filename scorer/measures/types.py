"""`ne_type` and `type`: whether two terms are the same kind of thing."""

from collections.abc import Iterable
from functools import lru_cache
from math import nan
from typing import NamedTuple

from kb.store import KnowledgeBase
from scorer.records.term import NameType, Term

_NAME_TYPES: dict[str, NameType] = {
    "person": "person",
    "place": "location",
    "location": "location",
    "celestial body": "location",
    "organisation": "organisation",
    "organization": "organisation",
}


class Kinship(NamedTuple):
    """Wu and Palmer's similarity of two classes, and the deepest class that holds both."""

    similarity: float = nan
    shared: int | None = None
    depth: float = nan


def ne_type(answer: Term, candidate: Term) -> float:
    return float(answer.name_type is not None and answer.name_type == candidate.name_type)


class Types:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._taxonomy = kb.taxonomy
        self.of = lru_cache(50_000)(kb.types)
        self._kinship = lru_cache(100_000)(self._wu_palmer)

    def compare(self, answer: Iterable[int], candidate: Iterable[int]) -> Kinship:
        """The closest pair of classes, over two terms' entities."""
        theirs = [cls for entity in candidate for cls in self.of(entity)]
        pairs = (self._kinship(a, b) for e in answer for a in self.of(e) for b in theirs)
        return max(pairs, key=lambda kinship: kinship.similarity, default=Kinship())

    def name_type(self, entity: int) -> NameType | None:
        labels = (
            self._taxonomy.label(ancestor).lower()
            for cls in self.of(entity)
            for ancestor in self._taxonomy.ancestors(cls)
        )
        return next((_NAME_TYPES[label] for label in labels if label in _NAME_TYPES), None)

    def _wu_palmer(self, one: int, other: int) -> Kinship:
        ours, theirs = self._taxonomy.ancestors(one), self._taxonomy.ancestors(other)
        shared = max((cls for cls in ours if cls in theirs), key=ours.__getitem__, default=None)
        if shared is None:
            return Kinship(0.0, None, 0)
        return Kinship(2 * ours[shared] / (ours[one] + theirs[other]), shared, ours[shared])
