"""Sentence vectors from MiniLM, and its states at half way, from which the reader goes on."""

import os
from collections import defaultdict, deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from scorer.runtime.minilm import MiniLM
from scorer.runtime.stack import Floats, Stack

Vector = Floats

RANGES = Path(__file__).with_name("encoder-ranges.npz")
MAX_PIECES = 62  # of a longer text the end is kept: that is where a stem asks its question
START, END = 101, 102  # the tokens around a text's word pieces
BATCH_TOKENS = 256
CACHED_TOKENS = 40_000  # 1.5 kB each; enough for the batches that the judge has under way


class Encoding(NamedTuple):
    ids: list[int]
    states: Floats  # a row a token
    vector: Vector  # of unit length


Places = dict[str, tuple[Future[list[Encoding]], int]]  # a text's batch, and its row


@dataclass(frozen=True)
class Encodings:
    """Looking a text up waits for its batch."""

    places: Places

    def __getitem__(self, text: str) -> Encoding:
        batch, row = self.places[text]
        return batch.result()[row]


class Encoder:
    """Gives a text the same encoding, to the last bit, whatever it is batched with."""

    def __init__(self, folder: Path, int8: bool = True) -> None:
        tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self.threads = ThreadPoolExecutor(os.cpu_count())
        self._model = MiniLM(folder)
        self._halves = [self.threads.submit(self._load, upper, int8) for upper in (False, True)]
        self._places: Places = {}
        self._batches: deque[tuple[int, list[str]]] = deque()  # each one's length and texts
        self._cached_tokens = 0

    def pieces(self, text: str) -> list[int]:
        """The text's word pieces. Their ids rise with their rarity."""
        return self._tokenizer.encode(text, add_special_tokens=False).ids

    def tokens(self, text: str) -> list[int]:
        return [START, *self.pieces(text)[-MAX_PIECES:], END]

    def start(self, texts: Iterable[str]) -> Encodings:
        """Encode in the background."""
        while self._cached_tokens > CACHED_TOKENS:
            length, oldest = self._batches.popleft()
            self._cached_tokens -= length * len(oldest)
            for text in oldest:
                del self._places[text]
        places, wanted = self._places, dict.fromkeys(texts)
        by_length: dict[int, dict[str, list[int]]] = defaultdict(dict)
        for text in wanted:
            if text not in places:
                ids = self.tokens(text)
                by_length[len(ids)][text] = ids
                self._cached_tokens += len(ids)
        for length, group in sorted(by_length.items(), reverse=True):
            members, size = list(group), BATCH_TOKENS // length
            for batch in (members[i : i + size] for i in range(0, len(members), size)):
                job = self.threads.submit(self._run, [group[text] for text in batch])
                self._batches.append((length, batch))
                places |= {text: (job, row) for row, text in enumerate(batch)}
        return Encodings({text: places[text] for text in wanted})

    def encode(self, texts: Iterable[str]) -> dict[str, Vector]:
        """Each text's vector."""
        listed, vectors = list(texts), dict[str, Vector]()
        for first in range(0, len(listed), 1000):  # states are large, so few are held at once
            encodings = self.start(listed[first : first + 1000])
            vectors |= {text: encodings[text].vector for text in encodings.places}
        return vectors

    def half_way(self, batch: list[list[int]]) -> Floats:
        """The states after the lower half, for `tokens` of one length."""
        return self._halves[0].result()(self._model.embed(batch))

    def _load(self, upper: bool, int8: bool) -> Stack:
        weights = self._model.half(upper)
        if int8:
            with np.load(RANGES) as ranges:
                weights |= {name: ranges[name][int(upper)] for name in ranges}
        return Stack(weights)

    def _run(self, batch: list[list[int]]) -> list[Encoding]:
        states = self.half_way(batch)
        vectors = self._halves[1].result()(states).mean(axis=1)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return list(map(Encoding, batch, states, vectors))
