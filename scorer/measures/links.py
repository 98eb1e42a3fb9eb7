"""`links`: Wikipedia Miner's relatedness, learned from what two terms' links have in common."""

import json
from collections.abc import Sequence
from functools import lru_cache
from math import exp, log, nan, sqrt
from operator import mul
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kb.store import KnowledgeBase

WEIGHTS = Path(__file__).with_name("links.json")
CUES = tuple(
    f"{direction}_{cue}" for direction in ("in", "out") for cue in ("distance", "union", "cosine")
)
HUB = 5_000  # in-links; only a few dozen terms with more are kept in memory

Senses = tuple[int, ...]  # a term's entities, the likeliest first


class Neighbours(NamedTuple):
    """A term's neighbours in one direction. It is among them, so that a direct link is shared."""

    ends: NDArray[np.intp]
    weights: NDArray[np.float32]  # of unit length


class Links:
    def __init__(self, kb: KnowledgeBase) -> None:
        self._kb = kb
        self._spread = np.zeros(kb.size, np.float32)
        self._log_size = log(kb.size + 2)
        self._hubs = lru_cache(50)(self._read)
        self._others = lru_cache(5_000)(self._read)
        model = json.loads(WEIGHTS.read_text(encoding="utf-8"))
        self._intercept: float = model["intercept"]
        self._weights: list[float] = [model["weights"][cue] for cue in CUES]

    def compare(self, answer: Senses, candidates: Sequence[Senses]) -> list[float]:
        """Each candidate's relatedness in 0..1; NaN where either term has no entity."""
        cues = iter(self.cues(answer, list(filter(None, candidates))) if answer else ())
        return [self._learned(next(cues)) if answer and senses else nan for senses in candidates]

    def cues(self, term: Senses, others: Sequence[Senses]) -> list[list[float]]:
        """The `CUES` for `term` and each of the others."""
        rows: list[list[float]] = [[] for _ in others]
        theirs = list(map(self.of, others))
        for direction, ours in enumerate(self.of(term)):
            self._spread[ours.ends] = ours.weights
            try:
                for row, links in zip(rows, theirs, strict=True):
                    row += self._overlap(len(ours.ends), links[direction])
            finally:
                self._spread[ours.ends] = 0
        return rows

    def _learned(self, cues: list[float]) -> float:
        return 1 / (1 + exp(-self._intercept - sum(map(mul, cues, self._weights))))

    def _overlap(self, count: int, theirs: Neighbours) -> tuple[float, float, float]:
        found = self._spread.take(theirs.ends)
        shared = np.count_nonzero(found)
        if not shared:
            return 0.0, 0.0, 0.0
        fewer, more = sorted((count, len(theirs.ends)))
        closeness = 1 - log(more / shared) / (self._log_size - log(fewer))
        # Both ratios crowd near zero; their roots spread them out for a linear model.
        union, cosine = shared / (fewer + more - shared), float(found.dot(theirs.weights))
        return max(closeness, 0.0), sqrt(union), sqrt(cosine)

    def of(self, term: Senses) -> tuple[Neighbours, Neighbours]:
        """Its in-links and its out-links."""
        is_hub = max(map(self._kb.in_degree.item, term)) > HUB
        return (self._hubs if is_hub else self._others)(term)

    def _read(self, term: Senses) -> tuple[Neighbours, Neighbours]:
        kb = self._kb
        inward = [_weighted(entity, kb.in_links(entity), kb.out_degree) for entity in term]
        outward = [_weighted(entity, kb.out_links(entity), kb.in_degree) for entity in term]
        return _mixed(inward), _mixed(outward)


def _weighted(entity: int, links: NDArray[np.uint32], degrees: NDArray[np.uint32]) -> Neighbours:
    """A link counts less the more links its far end has."""
    if not len(links):  # as for the out-links of most entities, which have no article
        return Neighbours(np.array([entity], np.intp), np.ones(1, np.float32))
    ends = np.empty(len(links) + 1, np.intp)
    ends[:-1], ends[-1] = links, entity  # a KB has no link from an entity to itself
    return _unit(ends, (degrees.take(ends) + 10.0) ** -0.25)


def _mixed(senses: Sequence[Neighbours]) -> Neighbours:
    """A term that stays ambiguous has the links of all its senses, the nth weighing 1/n."""
    if len(senses) == 1:
        return senses[0]
    ends = np.concatenate([sense.ends for sense in senses])
    weights = np.concatenate([sense.weights / n for n, sense in enumerate(senses, 1)])
    order = ends.argsort(kind="stable")  # which merges sorted runs, unlike `np.unique`
    ends = ends.take(order)
    is_first = np.concatenate([[True], ends[1:] != ends[:-1]])
    return _unit(ends[is_first], np.bincount(is_first.cumsum() - 1, weights.take(order)))


def _unit(ends: NDArray[np.intp], weights: NDArray[np.floating | np.integer]) -> Neighbours:
    return Neighbours(ends, (weights / sqrt(weights.dot(weights))).astype(np.float32))
