"""What shapes a KB's content, and what shapes only the way that it is built."""

import atexit
import gc
import os
from dataclasses import dataclass

from kb.errors import FoilscoreError

MB = 1 << 20
DEFAULT_MEMORY = 4000 * 1000 * 1000
_LEAST_MEMORY = 300 * 1000 * 1000
_PROCESS_BYTES = 200 * MB  # Python, the libraries and their caches once full
_BYTES_PER_BATCH_BYTE = 12
# Another worker is worth having only if batches stay large: small ones slow the merge.
_SHARED_BATCH, _LARGEST_BATCH = 16 * MB, 32 * MB


@dataclass(frozen=True)
class Settings:
    """What a KB leaves out. A floor that is None follows the number of texts."""

    articles_per_word: int = 1000
    title_weight: int = 3  # how often a title's words are counted
    min_words: int | None = None  # in a text, less stop words
    min_articles: int | None = None  # that use a word
    min_in_links: int | None = None  # to a page that has links of its own
    sense_texts: bool = True  # fill `senses.text`, which only SQL clients read


@dataclass(frozen=True)
class Budget:
    """How the memory allowed is shared out. None of this changes a byte of the KB."""

    memory: int
    workers: int
    batch_bytes: int

    @classmethod
    def of(cls, memory: int, workers: int | None) -> "Budget":
        """Takes fewer workers than were asked for if the memory would not hold them."""
        if memory < _LEAST_MEMORY:
            raise FoilscoreError("A build needs 300 MB of memory or more. Raise --memory.")
        if workers is not None and workers < 1:
            raise FoilscoreError(f"--workers must be 1 or more, not {workers}.")
        room = memory // (_PROCESS_BYTES + _SHARED_BATCH * _BYTES_PER_BATCH_BYTE)
        workers = max(1, min(workers or _cores(), room))
        fits = (memory // workers - _PROCESS_BYTES) // _BYTES_PER_BATCH_BYTE
        # A power of two, so that a rerun with other workers mostly finds the same shards.
        batch = 1 << (fits.bit_length() - 1)
        return cls(memory, workers, min(batch, _LARGEST_BATCH))

    @property
    def merge_bytes(self) -> int:
        return self.memory - _PROCESS_BYTES


def collect_garbage_seldom() -> None:
    """For a process of our own: a build makes millions of objects, and hardly any cycles."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # spares the last collection


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
