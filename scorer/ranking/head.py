"""A small network over the encoder's vectors, which has learned what examiners pair with what.

Its layers use only what NumPy's arrays and PyTorch's tensors have in common, so that the script
that trains it runs this very code.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from scorer.records.case import Table
from scorer.runtime.encoder import Encoding, Vector
from scorer.runtime.stack import WIDTH

Array = Any  # NumPy's or PyTorch's
Layers = Mapping[str, Array]

# Each gap is the candidate's value less the answer's.
OUTPUTS = (
    *("answer_cosine", "stem_cosine", "stem_cosine_gap"),
    *("head", "head_answer", "head_stem", "head_stem_gap"),
)


def tower(w: Layers, side: Literal["stem", "option"], vectors: Array) -> Array:
    """Unit vectors that lie close for a stem and its options, and for one question's options."""
    x = (vectors - w["centre"]) * 20  # about unit variance
    hidden = (x @ w[f"{side}.hidden"] + w[f"{side}.hidden_bias"]).clip(min=0)
    y = x @ w[f"{side}.direct"] + hidden @ w[f"{side}.out"] + w[f"{side}.bias"]
    return y / dot(y, y) ** 0.5


def pairing(w: Layers, towers: Sequence[Array], vectors: Sequence[Array]) -> Array:
    """A column of candidates' logits, from the stem's, the answer's and their own vectors."""
    stem, answer, candidate = towers
    hidden = (
        (candidate * answer * 128) @ w["pair.product"]  # the factors bring each to unit size
        + (abs(candidate - answer) * 12) @ w["pair.difference"]
        + (answer * 8) @ w["pair.answer"]
        + (stem * 8) @ w["pair.stem"]
        + (dot(vectors[2], vectors[1]) * 4) @ w["pair.answer_cosine"]
        + (dot(vectors[2], vectors[0]) * 4) @ w["pair.stem_cosine"]
        + w["pair.bias"]
    )
    return (
        hidden.clip(min=0) @ w["pair.out"] + 8 * dot(candidate, answer) + 4 * dot(candidate, stem)
    )


def dot(one: Array, other: Array) -> Array:
    return (one * other).sum(-1)[..., None]


class Head:
    def __init__(self, weights: Mapping[str, NDArray[np.float16]]) -> None:
        self.weights = weights
        # Double precision leaves rounding errors, which vary with the batch, far below any score.
        self._wide = {name: array.astype(np.float64) for name, array in weights.items()}

    def project(self, side: Literal["stem", "option"], vectors: Sequence[Vector] | Table) -> Table:
        """The encoder's vectors, through one of the towers."""
        return np.asarray(tower(self._wide, side, np.asarray(vectors, np.float64)))

    def check(self) -> None:
        """Raises if a weight is missing or misshapen."""
        vector = np.ones(WIDTH, np.float32)
        self.compare([[Encoding([], vector, vector)] * 3])

    def compare(self, questions: Sequence[Sequence[Encoding]]) -> Table:
        """The `OUTPUTS` for every candidate. A question is its stem, answer and candidates."""
        stems = np.array([own[0].vector for own in questions], np.float64)
        options = np.array([text.vector for own in questions for text in own[1:]], np.float64)
        sizes = np.array([len(own) - 1 for own in questions])
        firsts = sizes.cumsum() - sizes
        owners = np.arange(len(questions)).repeat(sizes - 1)
        answers, candidates = firsts[owners], np.delete(np.arange(len(options)), firsts)

        def by_candidate(stems: Table, options: Table) -> tuple[Table, Table, Table]:
            return stems[owners], options[answers], options[candidates]

        def cosines(stem: Table, answer: Table, candidate: Table) -> list[Table]:
            fit = dot(candidate, stem)
            return [dot(candidate, answer), fit, fit - dot(answer, stem)]

        plain = by_candidate(stems, options)
        towers = by_candidate(self.project("stem", stems), self.project("option", options))
        return np.hstack([*cosines(*plain), pairing(self._wide, towers, plain), *cosines(*towers)])
