"""The `full` ranker: boosted trees over the features, kept and walked as plain arrays."""

from dataclasses import dataclass
from functools import cached_property
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from scorer.ranking.features import FEATURES
from scorer.ranking.features.head import Head
from scorer.records.case import Ground, Table

GROUNDS: tuple[Ground, ...] = get_args(Ground)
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
class TreeRanker:
    """A node's value is the mean log-odds that its tree adds to the rows that reach it."""

    head: Head
    features: list[str]
    nodes: NDArray[np.void]
    roots: NDArray[np.int32]
    intercept: float

    def weigh(self, table: Table) -> dict[Ground, Table]:
        """The log-odds of each row of `FEATURES`, split by ground."""
        table = table[:, [list(FEATURES).index(name) for name in self.features]]
        # Each split reads the copy of its column in which an unknown value falls to its side.
        both = np.hstack([np.nan_to_num(table, nan=side * 1e30) for side in (1, -1)])
        blocks = [self._walk(both[i : i + BLOCK]) for i in range(0, len(both), BLOCK)]
        shares = np.concatenate(blocks)
        shares[:, GROUNDS.index("setting")] += self.intercept
        return dict(zip(GROUNDS, shares.T, strict=True))

    def _walk(self, rows: Table) -> Table:
        column, threshold, left = self._splits
        values, starts = rows.ravel(), np.arange(0, rows.size, rows.shape[1])
        at = np.repeat(self.roots.astype(np.intp)[:, None], len(rows), axis=1)
        for _ in self._levels:
            at = left.take(at) + (values.take(column.take(at) + starts) > threshold.take(at))
        return np.asarray(self._credit.take(at, axis=0).sum(axis=0))

    @cached_property
    def _splits(self) -> tuple[NDArray[np.intp], Table, NDArray[np.intp]]:
        nodes = self.nodes
        column = nodes["feature"] + len(self.features) * nodes["unknown_left"]
        return column.astype(np.intp), nodes["threshold"].copy(), nodes["left"].astype(np.intp)

    @cached_property
    def _levels(self) -> list[NDArray[np.int32]]:
        """The nodes that split, by depth."""
        left, levels, at = self.nodes["left"], [], self.roots
        while len(at := at[left[at] > at]):
            levels.append(at)
            at = np.concatenate([left[at], left[at] + 1])
        return levels

    @cached_property
    def _credit(self) -> Table:
        """Each node's value by ground: a split is credited with the change that it makes."""
        value, left = self.nodes["value"], self.nodes["left"]
        grounds = np.array([GROUNDS.index(FEATURES[name]) for name in self.features])
        credit = np.zeros((len(value), len(GROUNDS)))
        credit[self.roots, GROUNDS.index("setting")] = value[self.roots]
        for parents in self._levels:
            for children in (left[parents], left[parents] + 1):
                credit[children] = credit[parents]
                credit[children, grounds[self.nodes["feature"][parents]]] += (
                    value[children] - value[parents]
                )
        return credit
