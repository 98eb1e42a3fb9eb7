"""MiniLM's published weights, in the arrangement that a `Stack` takes."""

from pathlib import Path
from typing import Any

import numpy as np
from safetensors import safe_open

from scorer.runtime.stack import DEPTH, HEADS, WIDTH, Floats

_DENSE = {"mix": "attention.output", "up": "intermediate", "down": "output"}


class MiniLM:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "model.safetensors"
        self._words = self._tensor("embeddings.word_embeddings.weight")
        self._places = self._tensor("embeddings.position_embeddings.weight")
        self._places = self._places + self._tensor("embeddings.token_type_embeddings.weight")[0]
        self._gain, self._shift = self._pair("embeddings.LayerNorm")

    def embed(self, ids: list[list[int]]) -> Floats:
        """The first layer's input, for texts of one length."""
        states = self._words[np.array(ids)] + self._places[: len(ids[0])]
        states -= states.mean(axis=-1, keepdims=True)
        states /= np.sqrt((states * states).mean(axis=-1, keepdims=True) + 1e-12)
        return np.asarray(states * self._gain + self._shift)

    def half(self, upper: bool) -> dict[str, Floats]:
        weights = {}
        for number in range(DEPTH):
            layer = f"encoder.layer.{number + DEPTH * upper}"
            query, key, value = (
                self._pair(f"{layer}.attention.self.{part}") for part in ("query", "key", "value")
            )
            scale = np.float32(WIDTH / HEADS) ** -0.5  # attention's, folded into the query
            for part, q, k, v in zip(("weight", "bias"), query, key, value, strict=True):
                weights[f"{number}.qkv.{part}"] = np.concatenate([q * scale, k, v]).T
            for kind, name in _DENSE.items():
                weight, bias = self._pair(f"{layer}.{name}.dense")
                weights |= {f"{number}.{kind}.weight": weight.T, f"{number}.{kind}.bias": bias}
                if kind != "up":
                    gain, shift = self._pair(f"{layer}.{name}.LayerNorm")
                    weights |= {f"{number}.{kind}.gain": gain, f"{number}.{kind}.shift": shift}
        return weights

    def _pair(self, name: str) -> tuple[Floats, Floats]:
        return self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias")

    def _tensor(self, name: str) -> Floats:
        """The file is closed again, so that its pages do not stay in memory."""
        file: Any = safe_open(self._path, "numpy")
        return np.asarray(file.get_tensor(name))
