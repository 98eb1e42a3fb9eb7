"""Array idioms that the builder's stages share."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
_STRIDE = 32
_STRIDES = np.dtype((np.void, _STRIDE))


def reuse_freed_memory() -> None:
    """Halves a build's page faults under glibc.

    It hands freed memory back to the system at once, until it has seen so large a block freed.
    """
    np.empty(31 << 20, np.uint8)


def firsts(*columns: Array) -> Array:
    """Marks each row that differs from the one before it."""
    marks = np.zeros(len(columns[0]), bool)
    marks[:1] = True
    for column in columns:
        marks[1:] |= column[1:] != column[:-1]
    return marks


def distinct(values: Array) -> Array:
    """Sorted and without repeats. Sorts `values` in place; far faster than `np.unique`."""
    values.sort()
    return values[firsts(values)]


def ordering(keys: Array) -> tuple[Array, Array]:
    """The stable order of some 64-bit hashes, and the hashes in it. Thrice as fast as `argsort`."""
    low = np.uint64((1 << len(keys).bit_length()) - 1)
    packed = keys & ~low | np.arange(len(keys), dtype=np.uint64)
    packed.sort()
    packed &= low
    order = packed.view(np.int64)
    ordered = keys.take(order)
    if (ordered[1:] < ordered[:-1]).any():  # two keys differ in their low bits alone
        order = order[np.argsort(ordered, kind="stable")]
        ordered = keys.take(order)
    return order, ordered


def factorised(keys: Array) -> tuple[Array, Array, Array]:
    """The distinct keys in order, a place where each occurs, and each key's row among them."""
    order, ordered = ordering(keys)
    new = firsts(ordered)
    rows = np.empty(len(keys), np.uint32)
    rows[order] = np.cumsum(new) - 1
    return ordered[new], order[new], rows


def ranks(groups: Array) -> Array:
    """Each row's position among the equal rows next to it."""
    starts = np.flatnonzero(firsts(groups))
    return np.arange(len(groups)) - np.repeat(starts, np.diff(starts, append=len(groups)))


def following(positions: Array, starts: Array) -> Array:
    """The first of `positions` at or after each of `starts`; past any text where there is none."""
    return np.append(positions, 1 << 40).take(np.searchsorted(positions, starts))


def gather(data: Array, starts: Array, ends: Array) -> Array:
    """The slices of the bytes `data` from `starts` to `ends`, end to end.

    Copies fixed strides, not single bytes: what one copies too much, the next overwrites.
    """
    lengths = ends - starts
    places = np.cumsum(lengths) - lengths
    strides = (lengths + _STRIDE - 1) // _STRIDE
    rows = np.repeat(np.arange(len(starts)), strides)
    offsets = (np.arange(len(rows)) - (np.cumsum(strides) - strides)[rows]) * _STRIDE
    has_room = ends.max(initial=0) + _STRIDE <= len(data)
    source = data if has_room else np.append(data, np.zeros(_STRIDE, np.uint8))
    gathered = np.empty(int(lengths.sum()) + _STRIDE, np.uint8)
    windows(gathered, _STRIDES)[places[rows] + offsets] = windows(source, _STRIDES)[
        starts[rows] + offsets
    ]
    return gathered[:-_STRIDE]


def windows(data: Array, dtype: DTypeLike) -> Array:
    """A view of the bytes `data` in which a value of `dtype` starts at every byte."""
    return np.ndarray(len(data) - np.dtype(dtype).itemsize + 1, dtype, data, strides=(1,))
