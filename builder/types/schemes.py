"""The two taxonomies that a KB can have. A class is a number; the root is class 0."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import Protocol

from builder.types.alignment import Meaning, alignment, label
from builder.types.schema import ROOT, Ontology
from kb.wordnet import WordNet

_TOO_BROAD = (ROOT, "Agent")  # to be a kind: an agent is a person or an organisation


class ClassScheme(Protocol):
    name: str

    def label(self, cls: int) -> str: ...

    def parents(self, cls: int) -> tuple[int, ...]: ...

    def ancestors(self, cls: int) -> Collection[int]:
        """The class and all above it."""

    def classify(self, meaning: Meaning) -> int | None:
        """The most specific class that covers a meaning."""

    def agree(self, one: int, other: int) -> bool:
        """Whether two classes are of one broad kind: persons, places, works and so on."""


class WordNetScheme:
    """A class is a noun synset."""

    name = "wordnet"

    def __init__(self) -> None:
        self._wordnet = WordNet.open()

    def label(self, cls: int) -> str:
        return self._wordnet.lemmas(cls)[0]

    def parents(self, cls: int) -> tuple[int, ...]:
        return self._wordnet.related(cls, "hypernym")

    def ancestors(self, cls: int) -> Collection[int]:
        return self._wordnet.ancestors(cls)

    def classify(self, meaning: Meaning) -> int | None:
        return None if meaning.dbo_class in _TOO_BROAD else meaning.sense or None

    def agree(self, one: int, other: int) -> bool:
        return (
            self._wordnet.lexfile(one) == self._wordnet.lexfile(other)
            or one in self.ancestors(other)
            or other in self.ancestors(one)
        )


class DBpediaScheme:
    """A class is a place in `names`."""

    name = "dbpedia"

    def __init__(self, ontology: Ontology) -> None:
        self.names = [name for name, _ in ontology]
        self._ids = {name: cls for cls, name in enumerate(self.names)}
        self._parents = [tuple(self._ids[name] for name in above) for _, above in ontology]
        self._too_broad = {self._ids.get(name) for name in _TOO_BROAD}
        self.ancestors = cache(self._ancestors)
        self.classify = cache(self._classify)

    def label(self, cls: int) -> str:
        return label(self.names[cls])

    def parents(self, cls: int) -> tuple[int, ...]:
        return self._parents[cls]

    def agree(self, one: int, other: int) -> bool:
        above_one, above_other = self.ancestors(one), self.ancestors(other)
        if self._ids.get("Person") in above_one ^ above_other:  # recent ontologies: an Animal
            return False
        return not above_one & above_other <= self._too_broad

    def _ancestors(self, cls: int) -> set[int]:
        found, queue = {cls}, [cls]
        for child in queue:
            queue += [parent for parent in self._parents[child] if parent not in found]
            found.update(self._parents[child])
        return found

    def _classify(self, meaning: Meaning) -> int | None:
        if meaning.dbo_class in self._ids:
            return self._ids[meaning.dbo_class] or None
        above = alignment().classes_above(meaning.sense)
        return next((self._ids[name] for name in above if name in self._ids), None)


def most_specific(taxonomy: ClassScheme, classes: Iterable[int]) -> tuple[int, ...]:
    """`classes` in their order, less those that another of them implies."""
    unique = tuple(dict.fromkeys(classes))
    if len(unique) < 2:
        return unique
    implied = {above for cls in unique for above in taxonomy.ancestors(cls) if above != cls}
    return tuple(cls for cls in unique if cls not in implied)
