"""Run hot loops as plain Python until compiling them would pay."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

import numpy as np

PATIENCE = 1.5  # seconds: about what importing numba and loading cached code takes


class LazyJit:
    """A function of ints and flat arrays that writes its results into one of those arrays.

    A short run never imports numba. Both ways give the same results, so the moment of the
    switch shows only in the time taken.
    """

    interpreted_seconds = 0.0  # of all functions together, as they share the cost of the import

    def __init__(self, function: Callable[..., None]) -> None:
        self._function = function
        self._compiled: Callable[..., None] | None = None

    @classmethod
    def expect_long_run(cls) -> None:
        """Compile from the next call on. That pays for some 3,000 pairs of options or more."""
        cls.interpreted_seconds = PATIENCE

    def __call__(self, *arguments: Any) -> None:
        if LazyJit.interpreted_seconds < PATIENCE:
            start = perf_counter()
            # A memoryview yields Python ints, which are several times quicker than NumPy's.
            self._function(*(a.data if isinstance(a, np.ndarray) else a for a in arguments))
            LazyJit.interpreted_seconds += perf_counter() - start
        else:
            self._compiled = self._compiled or self._compile()
            self._compiled(*arguments)

    def _compile(self) -> Callable[..., None]:
        from numba import njit

        try:
            compiled: Callable[..., None] = njit(self._function, cache=True)
        except RuntimeError:  # neither the package's folder nor the user's cache is writable
            compiled = njit(self._function)
        return compiled
