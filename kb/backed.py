"""A small or narrow KB with the core one behind it, so that building a KB loses no knowledge.

The two are joined as they are read. Entities of one title are the same entity, with the links,
types and words of both; the core's other entities are numbered after the user's.
"""

from collections.abc import Mapping
from functools import cached_property
from math import log

import numpy as np
from numpy.typing import NDArray

from kb.store import Entities, EsaMatrix, KnowledgeBase, Sense, position
from kb.taxonomy import Taxonomy

_SHARE_OF_A_GENERAL_KB = 1 / 3  # of the core's titles


def needs_core(counts: Mapping[str, int], entity_keys: NDArray[np.uint64]) -> bool:
    """Whether a KB has less of anything than the core one, or covers a narrow field."""
    core = KnowledgeBase.open("core")
    least = core.manifest["counts"]
    if any(counts[name] < least[name] for name in ("ESA texts", "links", "typed entities")):
        return True
    return bool(np.mean(_twins(entity_keys, core.keys) >= 0) < _SHARE_OF_A_GENERAL_KB)


def with_core(kb: KnowledgeBase) -> KnowledgeBase:
    """What questions are scored with: `kb` itself, unless its build found that it `needs_core`."""
    return _Backed(kb, KnowledgeBase.open("core")) if kb.manifest.get("with_core") else kb


class _Backed(KnowledgeBase):
    def __init__(self, own: KnowledgeBase, core: KnowledgeBase) -> None:
        super().__init__(own.folder, own.manifest | {"with_core": False})
        self._own, self._core = own, core
        twins = _twins(own.keys, core.keys)
        is_new = twins < 0
        size = own.size + np.count_nonzero(is_new)
        twins[is_new] = np.arange(own.size, size)
        self._ids = twins.astype(np.uint32)  # of each of the core's entities
        self._in_core = np.full(size, -1, np.int32)
        self._in_core[self._ids] = np.arange(core.size)
        self.in_degree, self.out_degree = np.zeros((2, size), np.uint32)
        self.in_degree[: own.size], self.out_degree[: own.size] = own.in_degree, own.out_degree
        self.in_degree[self._ids] += core.in_degree
        self.out_degree[self._ids] += core.out_degree
        self.esa = _PooledEsa(own, core, self._ids)
        self._first_synset = len(own.classes)  # WordNet's classes come after any of DBpedia's

    @property
    def signature(self) -> str:
        return f"{self._own.signature}+{self._core.signature}"

    def entity(self, title: str) -> int | None:
        if (entity := self._own.entity(title)) is not None:
            return entity
        return None if (entity := self._core.entity(title)) is None else self._ids.item(entity)

    def title(self, entity: int) -> str:
        kb, known_as = self._sides(entity)[0]
        return kb.title(known_as)

    def senses(self, text: str, limit: int = 8) -> list[Sense]:
        senses = {sense.entity: sense for sense in self._own.senses(text, limit)}
        for theirs, count, is_title in self._core.senses(text, limit):
            entity = self._ids.item(theirs)
            own = senses.get(entity, Sense(entity, 0, False))
            senses[entity] = Sense(entity, own.count + count, own.is_title or is_title)
        return sorted(senses.values(), key=lambda sense: -sense.count)[:limit]

    def in_links(self, entity: int) -> Entities:
        return _union([self._joined(kb, kb.in_links(e)) for kb, e in self._sides(entity)])

    def out_links(self, entity: int) -> Entities:
        return _union([self._joined(kb, kb.out_links(e)) for kb, e in self._sides(entity)])

    def types(self, entity: int) -> tuple[int, ...]:
        classes = (
            cls + self._first_synset * (kb is self._core)
            for kb, known_as in self._sides(entity)
            for cls in kb.types(known_as)
        )
        return tuple(dict.fromkeys(classes))

    def members(self, cls: int, limit: int) -> list[int]:
        theirs = self._ids[self._core.members(cls - self._first_synset, limit)].tolist()
        members = dict.fromkeys([*self._own.members(cls, limit), *theirs])
        return sorted(members, key=self.in_degree.item, reverse=True)[:limit]

    @cached_property
    def taxonomy(self) -> Taxonomy:
        """Under DBpedia's taxonomy, WordNet's nouns hang from the classes that cover them."""
        own, nouns, first = self._own.taxonomy, self._core.taxonomy, self._first_synset
        if not first:
            return own
        covered = self._own.class_lists("synsets", self.wordnet.size)
        covering = {synset: (cls,) for cls, synsets in enumerate(covered) for synset in synsets}

        def label(cls: int) -> str:
            return own.label(cls) if cls < first else nouns.label(cls - first)

        def parents(cls: int) -> tuple[int, ...]:
            if cls < first:
                return own.parents(cls)
            hypernyms = tuple(first + synset for synset in nouns.parents(cls - first))
            return covering.get(cls - first) or hypernyms or (0,)

        return Taxonomy(own.name, label, parents)

    def _sides(self, entity: int) -> list[tuple[KnowledgeBase, int]]:
        """The KBs that have the entity, each with its own number for it."""
        sides = [(self._own, entity)] if entity < self._own.size else []
        theirs = self._in_core.item(entity)
        return sides if theirs < 0 else [*sides, (self._core, theirs)]

    def _joined(self, kb: KnowledgeBase, entities: Entities) -> Entities:
        return self._ids.take(entities) if kb is self._core else entities


class _PooledEsa(EsaMatrix):
    """A stem's row has the texts of both KBs."""

    def __init__(self, own: KnowledgeBase, core: KnowledgeBase, ids: Entities) -> None:
        self._own, self._core, self._ids = own.esa, core.esa, ids
        is_new = _twins(core.esa.keys, own.esa.keys) < 0
        places = core.esa.keys.searchsorted(own.esa.keys[is_new])
        # A stem that only the user's texts have is that much rarer among the texts of both.
        own_texts, core_texts = (kb.manifest["counts"]["ESA texts"] + 1 for kb in (own, core))
        rarer = log(1 + core_texts / own_texts)
        self.keys = np.insert(core.esa.keys, places, own.esa.keys[is_new])
        self.idf = np.insert(core.esa.idf, places, own.esa.idf[is_new] + rarer)

    def vector(self, row: int) -> tuple[Entities, NDArray[np.float32]]:
        rows = []
        if (found := position(self._own.keys, self.keys.item(row))) is not None:
            rows.append(self._own.vector(found))
        if (found := position(self._core.keys, self.keys.item(row))) is not None:
            entities, weights = self._core.vector(found)
            rows.append((self._ids.take(entities), weights))
        entities, weights = map(np.concatenate, zip(*rows, strict=True))
        entities, places = np.unique(entities, return_inverse=True)
        return entities, np.bincount(places, weights).astype(np.float32)


def _twins(keys: NDArray[np.uint64], wanted: NDArray[np.uint64]) -> NDArray[np.intp]:
    """Where each of `wanted` is among the sorted `keys`, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    rows = keys.searchsorted(wanted)
    return np.where(keys.take(rows, mode="clip") == wanted, rows, -1)


def _union(lists: list[Entities]) -> Entities:
    """Sorted. On a hub's links, far faster than `np.union1d`."""
    merged = np.sort(np.concatenate(lists))
    return np.delete(merged, np.flatnonzero(merged[1:] == merged[:-1]))
