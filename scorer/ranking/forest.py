"""Boosted trees, kept and walked as plain arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from scorer.records.case import Table

BLOCK = 64  # rows walked together: enough to pay for NumPy's calls, few enough to stay in cache

# A node's right child follows its left one. A leaf is its own left child, and nothing goes right.
NODE = np.dtype(
    [
        ("feature", "<i4"),
        ("threshold", "<f8"),
        ("unknown_left", "?"),
        ("left", "<i4"),
        ("value", "<f8"),
    ]
)


@dataclass(frozen=True)
class Forest:
    nodes: NDArray[np.void]
    roots: NDArray[np.int32]

    def total(self, table: Table) -> Table:
        """For each row, the sum of the leaves that it reaches."""
        # Each split reads the copy of its column in which an unknown value falls to its side.
        both = np.stack([np.nan_to_num(table, nan=side * 1e30) for side in (1, -1)], axis=-1)
        both = both.reshape(len(table), -1)
        return np.concatenate([self._walk(both[i : i + BLOCK]) for i in range(0, len(both), BLOCK)])

    def _walk(self, rows: Table) -> Table:
        column, threshold, left, value = self._fields
        values, starts = rows.ravel(), np.arange(0, rows.size, rows.shape[1])[:, None]
        at = np.tile(self.roots.astype(np.intp), (len(rows), 1))
        for _ in range(self._depth):
            at = left.take(at) + (values.take(column.take(at) + starts) > threshold.take(at))
        return np.asarray(value.take(at).sum(axis=1))

    @cached_property
    def _fields(self) -> tuple[NDArray[np.intp], Table, NDArray[np.intp], Table]:
        nodes = self.nodes
        column = (2 * nodes["feature"] + nodes["unknown_left"]).astype(np.intp)
        return (
            column,
            nodes["threshold"].copy(),
            nodes["left"].astype(np.intp),
            nodes["value"].copy(),
        )

    @cached_property
    def _depth(self) -> int:
        left, depth, at = self.nodes["left"], 0, self.roots
        while len(at := at[left[at] > at]):
            depth, at = depth + 1, np.unique([left[at], left[at] + 1])
        return depth
