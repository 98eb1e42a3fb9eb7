"""Whether one sentence follows from another, by DeBERTa-v3 as tuned for inference."""

import os
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from scorer.runtime.resources import Models
from scorer.text.levelling import one_line

GRAPH = Path(__file__).with_suffix(".onnx")  # from scripts/train/write_entailment_graph.py
MAX_TOKENS = 128  # of a pair; of a longer text the end is kept
BATCH_TOKENS = 384
CACHED = 10_000  # pairs
_WORDS = "deberta.embeddings.word_embeddings.weight"


class Verdict(NamedTuple):
    """The probability of each, summing to 1."""

    contradiction: float
    entailment: float
    neutral: float


class Inference(NamedTuple):
    verdict: Verdict
    state: NDArray[np.float32]  # the mean of the last layer's, for a classifier of one's own


class Entailment:
    """Looks for its model only when first asked. A pair's verdict is the same in any batch."""

    def __init__(self, models: Models) -> None:
        self._models = models
        self._network: _Network | None = None
        self._known: dict[tuple[str, str], Inference] = {}
        self._lock = Lock()

    def verdicts(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict]:
        """For each premise and hypothesis, whether the first bears out the second."""
        return [reading.verdict for reading in self.readings(pairs)]

    def readings(self, pairs: Sequence[tuple[str, str]]) -> list[Inference]:
        with self._lock:
            if len(self._known) > CACHED:
                self._known.clear()
            if new := [pair for pair in dict.fromkeys(pairs) if pair not in self._known]:
                self._network = self._network or _Network(self._models.entailment)
                self._known |= self._network.read(new)
            return [self._known[pair] for pair in pairs]


def _layers(folder: Path) -> dict[str, NDArray[np.float32]]:
    """The file is opened for these alone, so that its pages do not stay in memory."""
    stored: Any = safe_open(folder / "model.safetensors", "numpy")
    names = set(stored.keys()) - {_WORDS, "deberta.embeddings.position_ids"}
    return {name: stored.get_tensor(name) for name in sorted(names)}


class _Network:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer, Truncation

        from scorer.runtime.onnx import give_back_memory, open_session

        self._threads = ThreadPoolExecutor(os.cpu_count())
        self._session = open_session(GRAPH, _layers(folder))
        give_back_memory()
        stored: Any = safe_open(folder / "model.safetensors", "numpy")
        self._words = stored.get_slice(_WORDS)  # two thirds of the file, left on disk
        tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
        tokenizer.truncation = Truncation(MAX_TOKENS, direction="left")
        self._tokenizer = tokenizer.compile()

    def read(self, pairs: list[tuple[str, str]]) -> dict[tuple[str, str], Inference]:
        """Only pairs of one length share a batch: padding would move the last bits."""
        ids = {
            pair: self._tokenizer.encode((one_line(pair[0]), one_line(pair[1]))).ids
            for pair in pairs
        }
        by_length = defaultdict(list)
        for pair in pairs:
            by_length[len(ids[pair])].append(pair)
        batches = [
            group[start : start + BATCH_TOKENS // length]
            for length, group in sorted(by_length.items(), reverse=True)
            for start in range(0, len(group), BATCH_TOKENS // length)
        ]
        results = self._threads.map(self._run, ([ids[pair] for pair in b] for b in batches))
        return {
            pair: row
            for batch, rows in zip(batches, results, strict=True)
            for pair, row in zip(batch, rows, strict=True)
        }

    def _run(self, batch: list[list[int]]) -> list[Inference]:
        words = np.array([[self._words[token] for token in ids] for ids in batch])
        verdicts, states = self._session.run(None, {"words": words})
        return list(map(Inference, map(Verdict._make, verdicts.tolist()), states))
