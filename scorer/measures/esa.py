"""`esa`: the cosine of two texts as vectors over the KB's articles (Explicit Semantic Analysis)."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from math import log, nan, sqrt

import numpy as np
from numpy.typing import NDArray

from kb.store import KnowledgeBase
from kb.text import stems

Dense = NDArray[np.float32]
Word = tuple[NDArray[np.intp], NDArray[np.float32]]  # articles, and tf-idf weights in them
Weighted = list[tuple[Word, float]]  # each with its weight in a text

# Everyday siblings. How close a KB finds them is the yardstick for its other cosines.
_SIBLINGS = """
    horse cow, iron copper, violin piano, france spain, river lake, wheat rice, doctor nurse,
    red blue, train bus, king queen, winter summer, oxygen nitrogen, liver kidney, poem novel,
    football tennis, army navy, gold silver, moon planet, milk cheese, church temple
"""
YARDSTICK = [pair.split() for pair in _SIBLINGS.split(",")]


class Esa:
    """Texts are lists of stems. One text is spread out over an array as long as the KB, from which
    others pick their articles' weights: no step grows with the KB, and none sorts or merges.
    """

    def __init__(self, kb: KnowledgeBase) -> None:
        self._esa = kb.esa
        self._spread: Dense = np.zeros(kb.size, np.float32)
        self._is_spread = False
        self._scratch: Dense = np.zeros(kb.size, np.float32)
        self._word = lru_cache(5_000)(self._read_word)
        self._length = lru_cache(50_000)(self._measure)
        self.typical = self._typical_cosine()  # of siblings; it falls as a KB grows

    @contextmanager
    def spread(self, text: Sequence[str]) -> Iterator[Dense]:
        """The text's unit vector, valid until the block ends. Such blocks cannot be nested."""
        assert not self._is_spread, "the array is in use"
        words, self._is_spread = self._words(text), True
        try:
            _add(words, self._spread, 1 / (self._length(tuple(text)) or 1))
            yield self._spread
        finally:
            _clear(words, self._spread)
            self._is_spread = False

    def cosines(self, text: Sequence[str], others: Sequence[Sequence[str]]) -> list[float]:
        """The cosine of `text` and each of the others; NaN where no word of one is known."""
        if not self._length(tuple(text)):
            return [nan] * len(others)
        with self.spread(text) as vector:
            return [
                min(_dot(vector, self._words(other)) / length, 1.0)
                if (length := self._length(tuple(other)))
                else nan
                for other in others
            ]

    def cosines_apart(self, text: Sequence[str], others: Sequence[Sequence[str]]) -> list[float]:
        """As `cosines`, but blind to the words that each of the others shares with `text`."""
        cosines = self.cosines(text, others)
        for place, other in enumerate(others):
            if not set(other).isdisjoint(text):
                rest = [stem for stem in text if stem not in other]
                cosines[place] = self.cosines(rest, [other])[0]
        return cosines

    def _typical_cosine(self) -> float:
        cosines = [c for a, b in YARDSTICK if (c := self.cosines(stems(a), [stems(b)])[0]) >= 0]
        return float(np.median(cosines) if cosines else 0) or 0.05

    def _measure(self, text: tuple[str, ...]) -> float:
        words = self._words(text)
        if len(text) == 1:
            return sqrt(sum(weights.dot(weights) for (_, weights), _ in words))
        try:
            _add(words, self._scratch, 1)
            return sqrt(_dot(self._scratch, words))
        finally:
            _clear(words, self._scratch)

    def _words(self, text: Sequence[str]) -> Weighted:
        return [
            (word, 1 + log(text.count(stem)))
            for stem in dict.fromkeys(text)
            if (word := self._word(stem))
        ]

    def _read_word(self, stem: str) -> Word | None:
        row = self._esa.row(stem)
        if row is None:
            return None
        articles, weights = self._esa.vector(row)
        return articles.astype(np.intp), weights * self._esa.idf[row]


def _add(words: Weighted, into: Dense, scale: float) -> None:
    for (articles, weights), count in words:
        into[articles] = into.take(articles) + weights * (count * scale)


def _clear(words: Weighted, vector: Dense) -> None:
    for (articles, _), _ in words:
        vector[articles] = 0


def _dot(vector: Dense, words: Weighted) -> float:
    total = 0.0
    for (articles, weights), count in words:
        total += count * float(vector.take(articles).dot(weights))
    return total
