"""Three transformer layers of MiniLM's shape: half of the encoder, or the whole of the reader.

A token's result is the same to the last bit whatever else is in its batch, or masked from it.
In int8 that rests on scales that were fixed beforehand, not taken from the batch.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scorer.runtime.onnx import open_session

Floats = NDArray[np.float32]
Arrays = Mapping[str, NDArray[Any]]

WIDTH, HEADS, DEPTH = 384, 12, 3
# A layer's matrices, as (inputs, outputs). Layer norms follow "mix" and "down".
LINEAR = {
    "qkv": (WIDTH, 3 * WIDTH),
    "mix": (WIDTH, WIDTH),
    "up": (WIDTH, 4 * WIDTH),
    "down": (4 * WIDTH, WIDTH),
}
MATRICES = [f"{layer}.{kind}" for layer in range(DEPTH) for kind in LINEAR]
MASKED = -1e4
SHIFTED = 0.75  # of the inputs' unevenness, to the weights; chosen for the truest vectors
LARGEST_WEIGHT = 63  # of 7 bits: with 8, sums overflow on processors that lack VNNI


def graph_file(int8: bool) -> Path:
    return Path(__file__).with_name("stack-int8.onnx" if int8 else "stack.onnx")


class Stack:
    """Runs in int8 if `weights` has a "range" for each matrix: its inputs' least and greatest."""

    def __init__(self, weights: Arrays) -> None:
        arrays = {name: np.asarray(array, np.float32, order="C") for name, array in weights.items()}
        if int8 := f"{MATRICES[0]}.range" in arrays:
            for name in MATRICES:
                parts = _quantised(arrays[f"{name}.weight"], arrays.pop(f"{name}.range"))
                arrays |= {f"{name}.{part}": array for part, array in parts}
        self._session = open_session(graph_file(int8), arrays)

    def __call__(self, states: Floats, bias: Floats | None = None) -> Floats:
        """`states` is texts by tokens by WIDTH. `bias` is added to each token's attention."""
        if bias is None:
            bias = np.zeros((states.shape[1],) * 2, np.float32)
        output: Floats = self._session.run(None, {"states": states, "bias": bias})[0]
        return output


def _quantised(weight: Floats, ranges: Floats) -> Iterator[tuple[str, NDArray[Any]]]:
    """A few inputs are far larger than the rest, so the weights take that on (SmoothQuant)."""
    stretch = abs(weight).max(axis=1) ** (1 - SHIFTED) / (abs(ranges).max(axis=0) + 1e-6) ** SHIFTED
    low, high = (ranges * stretch).min(), (ranges * stretch).max()
    stretch *= 255 / (high - low)
    weight = weight / stretch[:, None]
    step = abs(weight).max(axis=0) / LARGEST_WEIGHT
    weight /= step
    yield "stretch", stretch
    yield "zero", np.array([round(-low * 255 / (high - low))], np.uint8)
    yield "step", step
    yield "weight", np.rint(weight, out=weight).astype(np.int8)
