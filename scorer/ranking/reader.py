"""The reader: MiniLM's upper half, trained to read a stem, its key and an option together.

They form one sequence, in which the stem sees itself, the key sees the stem too, and a candidate
sees both but no other candidate. So the stem is read once, and a score depends on one option alone.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scorer.ranking.head import Array
from scorer.records.case import Table
from scorer.runtime.encoder import Encoding
from scorer.runtime.stack import MASKED, WIDTH, Arrays, Floats, Stack

# What it says of a candidate, as log-odds: that an examiner wrote it for this question; that it is
# a spoilt copy of the key; that people choose it over another distractor; and that it is astray,
# as a joke is, or a sibling of a sense of the key that the stem rules out.
OUTPUTS = ("reader", "spoilt", "appeal", "astray")
STEM_TOKENS, OPTION_TOKENS = 48, 32
ACROSS = -1.5  # the bias of attention from one part to another
MARKS = 9
MOST_TOKENS = 96  # tokens of candidates; attention costs the square of a sequence's length


class Joined(NamedTuple):
    """A stem, its key and some candidates, as one sequence."""

    states: Floats
    marks: NDArray[np.intp]  # each token's role, and whether the stem or the key has it too
    bias: Floats
    means: Table  # averages the tokens of the stem, the key, each candidate, each one's new words


def joined(stem: Encoding, key: Encoding, candidates: Sequence[Encoding]) -> Joined:
    rows = [[0, *range(max(1, len(stem.ids) - STEM_TOKENS + 1), len(stem.ids))]]
    rows += [list(range(1, _size(option) + 1)) for option in (key, *candidates)]
    in_stem, in_key, in_order = (
        set(stem.ids),
        set(key.ids),
        set(zip(key.ids, key.ids[1:], strict=False)),
    )
    marks = [0] * len(rows[0]) + [1 + (key.ids[row] in in_stem) for row in rows[1]]
    marks += [
        3
        + (ids[row] in in_stem)
        + 2 * (ids[row] in in_key)
        + 2 * ((ids[row - 1], ids[row]) in in_order)
        for (ids, _, _), own in zip(candidates, rows[2:], strict=True)
        for row in own
    ]
    part = np.repeat(np.arange(len(rows)), list(map(len, rows)))
    seen = np.where(part < np.minimum(part, 2)[:, None], ACROSS, MASKED)
    members = part == np.arange(len(rows))[:, None]
    members = np.vstack([members, members[2:] & (np.array(marks) < 5)])
    texts = zip((stem, key, *candidates), rows, strict=True)
    return Joined(
        np.concatenate([text.states[own] for text, own in texts]),
        np.array(marks),
        np.where(part == part[:, None], 0, seen).astype(np.float32),
        members / np.maximum(members.sum(axis=1, keepdims=True), 1),
    )


def _size(option: Encoding) -> int:
    return max(1, min(len(option.ids) - 2, OPTION_TOKENS))


def parts_of(means: Array) -> list[Array]:
    """For each candidate of a sequence: the stem's, the key's, its own and its new words' mean."""
    count = len(means) // 2 - 1
    return [means[[0] * count], means[[1] * count], means[2 : 2 + count], means[2 + count :]]


def verdicts(w: Mapping[str, Array], stem: Array, key: Array, own: Array, new: Array) -> Array:
    """The `OUTPUTS`, from `parts_of`."""
    stem, key, own = (x / (x * x).mean(-1)[:, None] ** 0.5 for x in (stem, key, own))
    inputs = {
        "own": own,
        "new": 3 * new,  # to about the size of the others
        "key": key,
        "with_key": own * key,
        "with_stem": own * stem,
        "from_key": abs(own - key),
    }
    hidden = sum(x @ w[f"out.{name}"] for name, x in inputs.items()) + w["out.bias"]
    direct = inputs["with_key"] @ w["out.key_cosine"] + inputs["with_stem"] @ w["out.stem_cosine"]
    return hidden.clip(min=0) @ w["out.last"] + direct / WIDTH


class Reader:
    def __init__(self, weights: Arrays) -> None:
        self.weights = weights
        self._marks = weights["marks"].astype(np.float32)
        # Double precision leaves rounding errors, which vary with the batch, far below any score.
        self._out = {n: w.astype(np.float64) for n, w in weights.items() if n.startswith("out.")}

    @cached_property
    def _stack(self) -> Stack:
        return Stack({name: w for name, w in self.weights.items() if name[0].isdigit()})

    def read(self, questions: Sequence[Sequence[Encoding]]) -> Table:
        """The `OUTPUTS` of every candidate. A question is its stem, its key and its candidates."""
        parts = []
        for stem, key, *candidates in questions:
            sequences = np.cumsum(list(map(_size, candidates))) // MOST_TOKENS
            for number in np.unique(sequences):
                sequence = joined(
                    stem, key, [candidates[i] for i in np.flatnonzero(sequences == number)]
                )
                states = self._stack(
                    (sequence.states + self._marks[sequence.marks])[None], sequence.bias
                )
                parts.append(parts_of(sequence.means @ states[0]))
        return np.asarray(verdicts(self._out, *map(np.concatenate, zip(*parts, strict=True))))
