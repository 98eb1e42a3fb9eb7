"""What the steps of a merge share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import TypeVar

import numpy as np
from numpy.typing import DTypeLike

from builder.arrays import Array
from builder.progress import Progress
from builder.runs import BUCKETS, Part, Run
from builder.settings import MB, Budget, Settings

T = TypeVar("T")
_SHARES = 8  # of the budget: half holds what is known of every title, and two threads take a part
_SMALLEST_PART, _PART_PER_RUN = 24 * MB, 2 * MB


@dataclass(frozen=True)
class Job:
    runs: Sequence[Run]
    scratch: Path
    out: Path
    settings: Settings
    budget: Budget
    progress: Progress
    counts: dict[str, int] = field(default_factory=dict)
    stopped: Event = field(default_factory=Event)

    def steps(self, stage: str, steps: Sequence[T]) -> Iterator[T]:
        for step in self.progress.over(stage, steps):
            if self.stopped.is_set():
                raise InterruptedError
            yield step

    def parts(
        self, runs: Sequence[Run], column: str, bytes_per_row: int, cuts: int = 0
    ) -> list[Part]:
        """Ranges of buckets that fit the budget, if a row of `column` takes so much to work on.

        Small parts stay in the processor's cache, but each costs a read of every run.
        """
        fastest = max(_SMALLEST_PART, len(runs) * _PART_PER_RUN)
        part_bytes = min(fastest, self.budget.merge_bytes // _SHARES)
        rows = sum(run.size(column) for run in runs)
        count = min(1 + max(cuts, rows * bytes_per_row // part_bytes), BUCKETS)
        return [(BUCKETS * n // count, BUCKETS * (n + 1) // count) for n in range(count)]

    def save(self, name: str, values: Array) -> None:
        with self.array(name, values.dtype) as append:
            append(values)

    @contextmanager
    def array(self, name: str, dtype: DTypeLike) -> Iterator[Callable[[Array], object]]:
        """A function that appends to a .npy file, whose header has one size for any length."""
        stored = np.dtype(dtype)
        header = {"descr": stored.str, "fortran_order": False}
        with (self.out / f"{name}.npy").open("wb") as file:
            np.lib.format.write_array_header_1_0(file, {**header, "shape": (0,)})
            start = file.tell()
            yield lambda values: file.write(np.ascontiguousarray(values, stored).data)
            length = (file.tell() - start) // stored.itemsize
            file.seek(0)
            np.lib.format.write_array_header_1_0(file, {**header, "shape": (length,)})
