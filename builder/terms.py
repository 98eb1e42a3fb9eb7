"""Counts the stems of a batch's texts, for ESA, with no Python object for each word."""

import re
import threading
from collections.abc import Iterator, Sequence

import numpy as np

from builder.arrays import Array, firsts, gather, ordering, windows
from builder.lines import Lines
from builder.runs import Column, fence, loose, table
from kb.text import LONGEST_WORD, key, spaced_words, stem_each

_MONTH = "(January|February|March|April|May|June|July|August|September|October|November|December)"
_DATE = re.compile(rf"(AD )?\d{{1,4}}s?( BC)?|{_MONTH} \d{{1,4}}|\d{{1,2}} {_MONTH}")
_MOST_REPEATS = 255
_STRETCH = 1 << 19  # bytes worked on at once: they stay in the processor's cache
_SLOT_BITS = 20
_MASKS = np.array([(1 << 8 * length) - 1 for length in range(9)], np.uint64)
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_NO_STEM = key("")


def term_columns(titles: Sequence[str], texts: Sequence[bytes], weight: int) -> dict[str, Column]:
    """For each stem, in order of key, the texts that use it and how often; each text's length."""
    keys, rows = [np.empty(0, np.uint64)], [np.empty(0, np.intp)]
    for owners, stretches in _stretches(titles, texts, weight):
        found, starts = _stem_cache.stem_keys(b" ".join(stretches))
        ends = np.cumsum([len(stretch) + 1 for stretch in stretches])
        keys.append(found)
        rows.append(np.repeat(owners, np.diff(np.searchsorted(starts, ends), prepend=0)))
    order, stems = ordering(np.concatenate(keys))
    text_rows = np.concatenate(rows).astype(np.min_scalar_type(len(texts)))
    uses = text_rows.take(order)
    starts = np.flatnonzero(firsts(stems, uses))
    repeats = np.minimum(np.diff(starts, append=len(uses)), _MOST_REPEATS)
    stems, postings = stems.take(starts), uses.take(starts)
    starts = np.flatnonzero(firsts(stems))
    buckets = fence(stems)
    return {
        **table("stems", stems[starts], size=np.diff(starts, append=len(stems)).astype(np.uint32)),
        "postings": (postings, buckets),
        "repeats": (repeats.astype(np.uint8), buckets),
        **loose(lengths=np.bincount(text_rows, minlength=len(texts)).astype(np.uint32)),
    }


def _stretches(
    titles: Sequence[str], texts: Sequence[bytes], weight: int
) -> Iterator[tuple[list[int], list[bytes]]]:
    """Groups of short texts, or of parts of long ones, each with the row of its text."""
    owners: list[int] = []
    stretches: list[bytes] = []
    size = 0
    for row, (title, text) in enumerate(zip(titles, texts, strict=True)):
        if _DATE.fullmatch(title):  # a page on a year or a day is on no topic
            continue
        text, start = f"{title} ".encode() * weight + text, 0
        while start < len(text):
            end = text.find(b" ", start + _STRETCH, start + 2 * _STRETCH)
            end = start + 2 * _STRETCH if end < 0 else end
            owners.append(row)
            stretches.append(text[start:end])
            size, start = size + len(stretches[-1]) + 1, end
            if size >= _STRETCH:
                yield owners, stretches
                owners, stretches, size = [], [], 0
    if owners:
        yield owners, stretches


class _StemCache(threading.local):
    """A hash table from words to their stems' keys, which saves stemming a word twice."""

    def __init__(self) -> None:
        self._words, self._stems = np.zeros((2, 1 << _SLOT_BITS), np.uint64)
        self._size = 0

    def stem_keys(self, text: bytes) -> tuple[Array, Array]:
        """The key of the stem of each word that has one, and where that word starts."""
        data = np.frombuffer(b" %b        " % spaced_words(text), np.uint8)
        in_word = data != ord(" ")
        starts, ends = (np.flatnonzero(in_word[1:] != in_word[:-1]) + 1).reshape(-1, 2).T.copy()
        if self._size + len(starts) > 0.8 * len(self._words):
            self._words[:], self._size = 0, 0
        slots, new = self._slots(_hashes(data, starts, ends - starts))
        words = gather(data, starts[new], ends[new] + 1).tobytes()
        self._stems[slots[new]] = Lines.of(stem_each(words)[:-1]).keys()
        self._size += len(new)
        keys = self._stems.take(slots)
        indexed = np.flatnonzero(keys != _NO_STEM)
        return keys.take(indexed), starts.take(indexed) - 1

    def _slots(self, hashes: Array) -> tuple[Array, Array]:
        """Each word's slot, by linear probing, and one occurrence of each word that is new."""
        slots = (hashes >> 64 - _SLOT_BITS).view(np.int64)
        seeking = np.flatnonzero(self._words.take(slots) != hashes)
        new = [seeking[:0]]
        while len(seeking):
            claims = seeking[self._words[slots[seeking]] == 0]
            self._stems[slots[claims]] = claims  # of the claims to one slot, one is left standing
            new.append(claims[self._stems[slots[claims]].view(np.int64) == claims])
            self._words[slots[new[-1]]] = hashes[new[-1]]
            seeking = seeking[self._words[slots[seeking]] != hashes[seeking]]
            slots[seeking] = (slots[seeking] + 1) % len(self._words)
        return slots, np.concatenate(new)


def _hashes(data: Array, starts: Array, lengths: Array) -> Array:
    """64 bits for each word, from eight bytes at a time."""
    octets = windows(data, "<u8")
    hashes = (octets[starts] & _MASKS.take(lengths, mode="clip")) * _MIXER
    longer = np.flatnonzero(lengths > 8)
    for offset in range(8, 4 * LONGEST_WORD + 8, 8):
        rest = lengths[longer] - offset
        mixed = hashes[longer]
        mixed = (mixed ^ mixed >> 32) * _MIXER
        more = octets[starts[longer] + offset] & _MASKS.take(rest, mode="clip")
        hashes[longer] = (mixed ^ mixed >> 29 ^ more) * _MIXER
        longer = longer[rest > 8]
    return hashes


_stem_cache = _StemCache()
