"""Some 50,000 of WordNet's words with their encoder vectors, to search for a key's neighbours."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from kb.stoplist import STOP_WORDS
from kb.wordnet import PARTS_OF_SPEECH
from scorer.runtime.encoder import Encoder
from scorer.text.inflection import singular
from scorer.text.wording import words_of

VOCABULARY = Path(__file__).with_name("vocabulary.npz")

Vectors = NDArray[np.float32]


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


class Vocabulary:
    """A word is known by its row. Words are spelt as in WordNet's index."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        with np.load(VOCABULARY) as stored:
            self.words: list[str] = stored["words"].tobytes().decode().split("\n")
            self.vectors = unit(stored["vectors"].astype(np.float32))
            self._basis: Vectors = stored["basis"].astype(np.float32)
            traits = stored["traits"].astype(np.float32).T
        # The share of a word's uses in each part of speech, and the logarithm of its uses.
        self.shares: dict[str, Vectors] = dict(zip(PARTS_OF_SPEECH, traits, strict=False))
        self.uses: Vectors = traits[len(PARTS_OF_SPEECH)].clip(max=4)
        self.rows = {word: row for row, word in enumerate(self.words)}
        self.sketch = lru_cache(50_000)(self._sketch)

    def encode(self, texts: Sequence[str]) -> Vectors:
        """The encoder's vectors, in the fewer dimensions that the vocabulary keeps."""
        lower = [text.lower() for text in texts]
        new = self._encoder.encode(text for text in lower if text not in self.rows)
        rows = [new[t] @ self._basis if t in new else self.vectors[self.rows[t]] for t in lower]
        return unit(np.array(rows, np.float32).reshape(-1, self.vectors.shape[1]))

    def row_of(self, word: str) -> int | None:
        return self.rows.get(word.lower(), self.rows.get(singular(word.lower())))

    def _sketch(self, text: str) -> Vectors:
        """The mean of a text's known words: a rough vector that costs microseconds."""
        rows = (self.row_of(word) for word in words_of(text.lower()) if word not in STOP_WORDS)
        return unit(self.vectors[[row for row in rows if row is not None]].sum(axis=0))
