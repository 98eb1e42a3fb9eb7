"""WordNet 3.0, read from the core KB's tables. Each table is unpacked when it is first needed."""

import zipfile
import zlib
from bisect import bisect_left
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kb.errors import FoilscoreError
from kb.paths import CORE_KB
from kb.wordnet_forms import base_forms, index_key

TABLES = CORE_KB / "wordnet.npz"
PARTS_OF_SPEECH = "nvar"
TAXONOMIES = "nv"  # the parts of speech that have hypernyms
TEXTS = ("definition", "examples", "synonyms")  # the word runs stored for each synset, in order
BOUNDARY = 0  # the word id that ends a definition, an example or a synonym
CACHED = 50_000  # answers kept by each memoised method

# WordNet's pointer symbols (wninput(5WN)). The tables store a pointer's place in this list.
POINTERS = {
    "class_hypernym": "@",
    "instance_hypernym": "@i",
    "class_hyponym": "~",
    "instance_hyponym": "~i",
    "member_holonym": "#m",
    "part_holonym": "#p",
    "substance_holonym": "#s",
    "member_meronym": "%m",
    "part_meronym": "%p",
    "substance_meronym": "%s",
    "antonym": "!",
    "similar": "&",
    "also": "^",
    "attribute": "=",
    "pertainym": "\\",
    "derivation": "+",
    "participle": "<",
    "entailment": "*",
    "cause": ">",
    "verb_group": "$",
    "topic": ";c",
    "topic_member": "-c",
    "region": ";r",
    "region_member": "-r",
    "usage": ";u",
    "usage_member": "-u",
}
# A relation is one kind of pointer, or a family: "holonym" is all three "*_holonym".
RELATIONS = {
    relation: frozenset(
        code
        for code, name in enumerate(POINTERS)
        if name == relation or name.endswith(f"_{relation}")
    )
    for relation in (*POINTERS, "hypernym", "hyponym", "holonym", "meronym")
}


class WordNet:
    """Synsets are the numbers below `size`: nouns, then verbs, adjectives and adverbs.

    They follow the order of WordNet's data files, so that stored numbers stay valid.
    The dicts that methods return are shared: do not change them.
    """

    def __init__(self, path: Path = TABLES) -> None:
        self.path = path
        self.table = cache(self._table)
        self.starts = cache(self._starts)
        self.synsets = lru_cache(CACHED)(self._synsets)
        self.related = lru_cache(CACHED)(self._related)
        self.ancestors = lru_cache(CACHED)(self._ancestors)
        self._senses = lru_cache(CACHED)(self._read_senses)
        self._inflected_senses = lru_cache(1_000)(self._find_inflected_senses)
        self._lines = cache(self._read_lines)
        # A memoryview gives single values and short rows several times as fast as an array does.
        self._view = cache(lambda name: self.table(name).data)
        self._bounds = cache(lambda name: self.starts(name).data)

    @classmethod
    @cache
    def open(cls) -> "WordNet":
        """The tables that ship with the package, shared by the whole process."""
        return cls()

    @property
    def size(self) -> int:
        return len(self.table("pos"))

    def senses(self, lemma: str) -> dict[int, int]:
        """The tag count of each synset of exactly this lemma, in WordNet's order of senses."""
        return self._senses(index_key(lemma))

    def count(self, phrase: str, synset: int) -> int:
        """How often the phrase has that sense in WordNet's tagged corpus."""
        return self._inflected_senses(phrase, self.pos(synset)).get(synset, 0)

    def lemmas(self, synset: int) -> tuple[str, ...]:
        """The synset's synonyms in their natural case, the usual one first."""
        return tuple(self._lines("lemmas")[synset].split("\t"))

    def pos(self, synset: int) -> str:
        return PARTS_OF_SPEECH[self._view("pos")[synset]]

    def lexfile(self, synset: int) -> int:
        """The broad category, numbered as in lexnames(5WN): 15 is location, 18 person."""
        return self._view("lexfile")[synset]

    def is_instance(self, synset: int) -> bool:
        return bool(self.related(synset, "instance_hypernym"))

    def is_offensive(self, synset: int) -> bool:
        """Whether WordNet marks the synset, or one of its lemmas, as a slur or an obscenity."""
        return bool(self.table("offensive").item(synset))

    def depth(self, synset: int) -> int:
        """Synsets on the longest path up to a root, which has depth 1."""
        return self._view("depth")[synset]

    def frequency(self, synset: int) -> int:
        """The tag counts of all the synset's lemmas."""
        return self._view("frequency")[synset]

    def gloss_words(self, synset: int) -> tuple[str, ...]:
        """The words of the definition, in lower case; stop words are kept."""
        vocabulary = self._lines("vocabulary")
        words = self._row("text", synset * len(TEXTS))
        return tuple(vocabulary[word] for word in words if word != BOUNDARY)

    def gloss_counts(self) -> dict[str, int]:
        """How often each word, as it is inflected there, is used in definitions and examples."""
        is_gloss = np.arange(self.size * len(TEXTS)) % len(TEXTS) != TEXTS.index("synonyms")
        counts = np.bincount(self.table("text")[is_gloss.repeat(self.table("text_lengths"))])
        return dict(zip(self._lines("vocabulary")[1:], counts[1:].tolist(), strict=True))

    def gather(
        self, name: str, rows: NDArray[np.intp]
    ) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The places in a table of all these rows' items, and where each row starts among them."""
        starts = self.starts(name)
        first = starts[rows]
        lengths = starts[1:][rows] - first
        bounds = np.zeros(len(rows) + 1, np.intp)
        lengths.cumsum(out=bounds[1:])
        places = (first - bounds[:-1]).repeat(lengths)
        places += np.arange(len(places))
        return places, bounds

    def _synsets(self, phrase: str, pos: str | None = None) -> tuple[int, ...]:
        """The senses of a phrase in any case and inflection, the commonest first.

        `pos` holds one or more of the letters "nvar".
        """
        counts = self._inflected_senses(phrase, pos or PARTS_OF_SPEECH)
        return tuple(sorted(counts, key=counts.__getitem__, reverse=True))

    def _related(self, synset: int, relation: str) -> tuple[int, ...]:
        """The synsets that one of `RELATIONS` leads to."""
        wanted = RELATIONS[relation]
        pointers = zip(
            self._row("pointer", synset, "kind"), self._row("pointer", synset), strict=True
        )
        return tuple({target: None for kind, target in pointers if kind in wanted})

    def _ancestors(self, synset: int) -> dict[int, int]:
        """The fewest steps up to each ancestor, nearest first; the synset itself is at 0."""
        steps = zip(
            self._row("ancestor", synset), self._row("ancestor", synset, "steps"), strict=True
        )
        return dict(list(steps)[:-1]) or {synset: 0}  # the row ends in a virtual root

    def _find_inflected_senses(self, phrase: str, parts: str) -> dict[int, int]:
        key = index_key(phrase)
        if not self._senses(key):
            key = self._respell(key)
        counts = {s: count for s, count in self._senses(key).items() if self.pos(s) in parts}
        is_lemma = bool(counts)
        for pos in parts:
            for base in base_forms(key, pos, self.irregular[pos]):
                for synset, count in self._senses(base).items():
                    # A word in its own right is not also a name's plural: Mars is not March's.
                    if self.pos(synset) == pos and not (is_lemma and self._is_name(base, synset)):
                        counts.setdefault(synset, count)
        return counts

    def _respell(self, key: str) -> str:
        """WordNet's spelling of a compound that is written apart, or of dotted initials."""
        variants = (key.replace(".", ""), f"{key}.", key.replace(" ", ""))
        if not key[:1].isalpha():  # 1.5 is not 15
            return key
        return next((variant for variant in variants if self._senses(variant)), key)

    def _is_name(self, key: str, synset: int) -> bool:
        return not any(lemma.islower() and index_key(lemma) == key for lemma in self.lemmas(synset))

    def _read_senses(self, key: str) -> dict[int, int]:
        keys = self._lines("keys")
        place = bisect_left(keys, key)
        if place == len(keys) or keys[place] != key:
            return {}
        return dict(zip(self._row("sense", place), self._row("sense", place, "count"), strict=True))

    @cached_property
    def irregular(self) -> dict[str, dict[str, list[str]]]:
        """For each part of speech, the irregular forms and their bases."""
        forms: dict[str, dict[str, list[str]]] = {pos: {} for pos in PARTS_OF_SPEECH}
        for line in self._lines("irregular"):
            pos, form, *bases = line.split("\t")
            forms[pos].setdefault(form, []).extend(bases)
        return forms

    def _row(self, name: str, row: int, column: str = "") -> memoryview:
        bounds = self._bounds(name)
        return self._view(f"{name}_{column}" if column else name)[bounds[row] : bounds[row + 1]]

    def _starts(self, name: str) -> NDArray[np.int32]:
        """Where each row of a table with uneven rows begins, and where the last one ends."""
        return np.cumsum(np.insert(self.table(f"{name}_lengths"), 0, 0), dtype=np.int32)

    def _read_lines(self, name: str) -> list[str]:
        return self._table(name).tobytes().decode().split("\n")

    def _table(self, name: str) -> NDArray[Any]:
        try:
            with np.load(self.path) as tables:
                return np.asarray(tables[name])
        except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile, zlib.error) as error:
            message = f"{self.path}: WordNet's tables are missing or damaged; reinstall foilscore"
            raise FoilscoreError(message) from error
