"""Sentence vectors from MiniLM, on onnxruntime."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import; else onnxruntime reports to its maker

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

Vector = NDArray[np.float32]

WIDTH = 384  # of a vector
MAX_TOKENS = 64  # of a longer text the end is kept: that is where a stem asks its question
BATCH_TOKENS = 512
CACHED = 20_000  # texts


class Encoder:
    """Gives a text the same unit vector, to the last bit, whatever it is batched with.

    That rules out padding, and int8 weights, whose scales are taken from the whole batch.
    """

    def __init__(self, folder: Path) -> None:
        tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
        tokenizer.padding = None
        tokenizer.truncation = Truncation(MAX_TOKENS, direction="left")
        self._tokenizer = tokenizer.compile()
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # batches are small: better one on each core
        self._threads = ThreadPoolExecutor(os.cpu_count())
        self._started: dict[str, tuple[Future[Vector], int]] = {}  # a batch, and a row of it
        self._session = self._threads.submit(
            onnxruntime.InferenceSession,
            folder / "model.onnx",
            options,
            providers=["CPUExecutionProvider"],
        )

    def pieces(self, text: str) -> list[int]:
        """The text's word pieces. Their ids rise with their rarity."""
        return self._tokenizer.encode(text, add_special_tokens=False).ids

    def start(self, texts: Iterable[str]) -> Callable[[], dict[str, Vector]]:
        """Encode in the background. The function returned waits for the vectors."""
        if len(self._started) > CACHED:
            self._started = {}
        started, wanted = self._started, dict.fromkeys(texts)
        by_length: dict[int, dict[str, list[int]]] = defaultdict(dict)
        for text in wanted:
            if text not in started:
                ids = self._tokenizer.encode(text).ids
                by_length[len(ids)][text] = ids
        for length, group in sorted(by_length.items(), reverse=True):
            members, size = list(group), BATCH_TOKENS // length
            for batch in (members[i : i + size] for i in range(0, len(members), size)):
                job = self._threads.submit(self._run, [group[text] for text in batch])
                started |= {text: (job, row) for row, text in enumerate(batch)}
        places = {text: started[text] for text in wanted}
        return lambda: {text: job.result()[row] for text, (job, row) in places.items()}

    def encode(self, texts: Iterable[str]) -> dict[str, Vector]:
        """Each text's vector."""
        return self.start(texts)()

    def _run(self, batch: list[list[int]]) -> Vector:
        ids = np.array(batch, dtype=np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        pooled: Vector = self._session.result().run(None, inputs)[0].mean(axis=1)
        pooled /= np.linalg.norm(pooled, axis=1, keepdims=True)
        return pooled
