"""The vocabulary's best words for a key: a rough search, then a small learned network."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from math import log, log1p
from os.path import commonprefix
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kb.text import stems
from kb.wordnet import PARTS_OF_SPEECH, WordNet
from kb.wordnet_forms import index_key
from scorer.measures.wordnet import WordNetMeasures
from scorer.suggest.inflection import Inflector
from scorer.suggest.key import Key
from scorer.suggest.relatives import KINSHIPS, relatives
from scorer.suggest.vocabulary import UNLISTED_PIECE, Traits, Vectors, Vocabulary, unit
from scorer.text.levelling import level_stem
from scorer.text.wording import wording_of

NETWORK = Path(__file__).with_name("network.npz")
POOL = 170  # words that the network ranks
TOPIC_DIMENSIONS = 24  # of a word's own vector, from which the network learns what exams ask about
_SHARES = slice(len(PARTS_OF_SPEECH))  # of `Traits`
_MODIFIES = re.compile(r"_ (?!(?:is|are|of|was|were|in|to|and|has|have|can)\b)[a-z]")


@dataclass(frozen=True)
class Pool:
    rows: list[int]
    texts: list[str]  # in the key's inflection
    is_relative: list[bool]
    is_of_kind: list[bool]
    features: Vectors


class _Entry(NamedTuple):
    """A word in one part of speech."""

    senses: tuple[int, ...]
    ancestors: frozenset[int]
    gloss: frozenset[str]
    place: tuple[float, float]  # its depth in the taxonomy, and the size of its class


class Words:
    def __init__(self, wordnet: WordNet, vocabulary: Vocabulary, inflector: Inflector) -> None:
        self._wordnet, self._vocabulary, self._inflector = wordnet, vocabulary, inflector
        self._measures = WordNetMeasures(wordnet)
        self._entry = lru_cache(20_000)(self._read_entry)
        self._rows_of = lru_cache(50_000)(self._find_rows)
        is_piece = vocabulary.trait("piece_rank") < log(UNLISTED_PIECE) - 0.1
        self._familiarity = 0.02 * vocabulary.trait("uses").clip(0, 4) + np.float32(0.06) * is_piece

    def pool(self, key: Key, size: int = POOL) -> Pool:
        """The words that are near both the key and the stem, and relatives of the key above all."""
        vocabulary = self._vocabulary
        row = vocabulary.rows.get(key.lemma)
        vector = key.vector if row is None else unit(key.vector + vocabulary.vectors[row])
        ours = self._traits(key, row)
        kin = self._kin(key)
        agreement = vocabulary.traits[:, _SHARES] @ ours[_SHARES]
        rough = vocabulary.vectors @ (vector + np.float32(0.7) * key.stem_vector)
        rough += self._familiarity + 0.15 * np.sqrt(agreement)
        rough[list(kin)] += [0.12 + 0.3 * max(nearness) for nearness in kin.values()]
        wanted = min(2 * size, len(rough) - 1)
        best = np.argpartition(-rough, wanted)[:wanted]

        texts: dict[int, str] = {}
        for other in best[np.argsort(-rough[best], kind="stable")].tolist():
            if other != row and (
                text := self._inflector.inflect(vocabulary.words[other], key.form)
            ):
                texts[other] = text
            if len(texts) == size:
                break
        rows = list(texts)
        if not rows:  # no near word has the key's inflection
            return Pool([], [], [], [], np.empty((0, 0), np.float32))
        nearness = np.array([kin.get(other, [0] * len(KINSHIPS)) for other in rows])
        columns = (
            *(np.log1p(np.arange(len(rows))), rough[rows] - rough[rows[:10]].mean()),
            *(agreement[rows], nearness),
            *self._by_vectors(key, vector, rows, nearness),
            *self._by_traits(key, ours, rows),
            *self._by_wordnet(key, rows),
            self._by_spelling(key, texts.values()),
        )
        features = np.column_stack(columns).astype(np.float32)
        is_relative = [other in kin for other in rows]
        is_of_kind = [key.kind in self._entry(other, key.pos).ancestors for other in rows]
        return Pool(rows, list(texts.values()), is_relative, is_of_kind, features)

    def _traits(self, key: Key, row: int | None) -> Vectors:
        unknown = Traits(0, 0, 0, 0, 0, 0, log(UNLISTED_PIECE), 0, key.term.text.islower(), -1)
        traits = np.array(unknown if row is None else self._vocabulary.traits[row], np.float32)
        if row is None or key.form:
            traits[_SHARES] = [pos == key.pos for pos in PARTS_OF_SPEECH]
        return traits

    def _kin(self, key: Key) -> dict[int, list[float]]:
        kin: dict[int, list[float]] = {}
        for synset, nearness in relatives(self._wordnet, key.senses).items():
            for row in self._rows_of(synset):
                kin[row] = list(map(max, kin[row], nearness)) if row in kin else nearness
        return kin

    def _by_vectors(
        self, key: Key, vector: Vectors, rows: list[int], nearness: NDArray[np.float64]
    ) -> tuple[Vectors, ...]:
        vectors = self._vocabulary.vectors[rows]
        siblings = vectors[nearness[:, : KINSHIPS.index("cousin")].any(axis=1)][:8]
        family = unit(siblings.sum(axis=0) + vector)
        cosines = vectors @ np.array([vector, key.stem_vector, unit(vectors[:20].sum(0)), family]).T
        return (
            cosines,
            cosines[:, 0] - np.sort(cosines[:, 0])[-10:].mean(),
            cosines[:, 1] - vector @ key.stem_vector,
            vectors[:, :TOPIC_DIMENSIONS],
        )

    def _by_traits(self, key: Key, ours: Vectors, rows: list[int]) -> tuple[Vectors, ...]:
        theirs = self._vocabulary.traits[rows]
        amounts = slice(_SHARES.stop, Traits._fields.index("is_common"))
        setting = (bool(key.senses), bool(_MODIFIES.search(level_stem(key.question.stem))))
        return (
            theirs[:, : Traits._fields.index("lexfile")],
            (theirs - ours)[:, amounts],
            (theirs == ours)[:, amounts.stop :],
            np.tile(setting, (len(rows), 1)),
        )

    def _by_wordnet(self, key: Key, rows: list[int]) -> tuple[NDArray[np.float64], ...]:
        wordnet = self._wordnet
        entries = [self._entry(row, key.pos) for row in rows]
        senses = tuple(s for s in key.senses if wordnet.pos(s) == key.pos) or key.senses
        measures = np.nan_to_num(
            [
                self._measures.compare(senses[:6], [entry.senses for entry in entries]),
                self._measures.compare(senses[:1], [entry.senses[:1] for entry in entries]),
            ]
        )
        measures[..., 0], measures[..., 2] = (
            np.log1p(measures[..., 0]),
            np.log(measures[..., 2] + 0.03),
        )

        def reached(*relations: str) -> set[int]:
            return {to for s in key.senses for name in relations for to in wordnet.related(s, name)}

        own, stem = set(key.senses), set(stems(level_stem(key.question.stem)))
        above = {ancestor for sense in key.senses for ancestor in wordnet.ancestors(sense)}
        groups = (
            own,
            above,
            reached("derivation", "pertainym", "similar"),
            reached("holonym", "meronym"),
        )
        links = [
            (
                *(not group.isdisjoint(entry.senses) for group in groups),
                not own.isdisjoint(entry.ancestors),
                min(len(stem & entry.gloss), 4),
                *entry.place,
            )
            for entry in entries
        ]
        return *measures, np.array(links, float)

    def _by_spelling(self, key: Key, texts: Collection[str]) -> list[tuple[float, ...]]:
        ours, stem = wording_of(key.term.text), set(stems(level_stem(key.question.stem)))
        answer = ours.text
        return [
            (
                len(commonprefix([answer, text])) / (min(len(answer), len(text)) or 1),  # noqa: RUF071
                min(len(commonprefix([answer[::-1], text[::-1]])), 8),  # noqa: RUF071
                len(ours.trigrams & theirs.trigrams) / len(ours.trigrams | theirs.trigrams),
                len(text),
                min(abs(len(text) - len(answer)), 10),
                " " in text,
                " " in text and " " in answer,
                not stem.isdisjoint(theirs.stems),
                ours.stems == theirs.stems,
                answer in text or text in answer,
                log1p(self._inflector.uses.get(text, 0)),
            )
            for text, theirs in zip(texts, map(wording_of, texts), strict=True)
        ]

    def _find_rows(self, synset: int) -> list[int]:
        keys = map(index_key, self._wordnet.lemmas(synset))
        return [self._vocabulary.rows[key] for key in keys if key in self._vocabulary.rows]

    def _read_entry(self, row: int, pos: str) -> _Entry:
        wordnet = self._wordnet
        every = list(wordnet.senses(self._vocabulary.words[row]))
        senses = tuple([sense for sense in every if wordnet.pos(sense) == pos][:4] or every[:2])
        first = senses[0]
        return _Entry(
            senses,
            frozenset(ancestor for sense in senses for ancestor in wordnet.ancestors(sense)),
            frozenset(stems(" ".join(wordnet.gloss_words(first)))),
            (wordnet.depth(first), log(wordnet.table("synsets_below").item(first))),
        )


@dataclass(frozen=True)
class Network:
    """One hidden layer over a `Pool`'s features."""

    hidden: Vectors
    bias: Vectors
    output: Vectors

    @classmethod
    def load(cls, path: Path = NETWORK) -> "Network":
        with np.load(path) as stored:
            return cls(**stored)

    def log_odds(self, features: Vectors) -> Vectors:
        """That an examiner used each word, up to a constant."""
        return np.asarray(np.maximum(features @ self.hidden + self.bias, 0) @ self.output)
