"""Hot loops that run as plain Python until a run is long enough for numba's start to pay."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np


class LazyJit:
    """A function of ints and flat arrays that writes its results into one of those arrays."""

    is_long_run = False

    def __init__(self, function: Callable[..., None]) -> None:
        self._function = function
        self._compiled: Callable[..., None] | None = None

    @classmethod
    def expect_long_run(cls) -> None:
        """Compile from the next call on. Both ways give the same results."""
        cls.is_long_run = True

    def __call__(self, *arguments: Any) -> None:
        if LazyJit.is_long_run:
            self._compiled = self._compiled or self._compile(arguments)
            self._compiled(*arguments)
        else:  # a memoryview yields Python ints, which are several times quicker than NumPy's
            self._function(*(a.data if isinstance(a, np.ndarray) else a for a in arguments))

    def _compile(self, arguments: tuple[Any, ...]) -> Any:
        from numba import njit, typeof

        try:
            compiled: Any = njit(self._function, cache=True)
        except RuntimeError:  # neither the package's folder nor the user's cache is writable
            return njit(self._function)
        try:
            compiled.compile(tuple(map(typeof, arguments)))
        except Exception:  # the cache is damaged, and unpickling it can raise anything
            with suppress(OSError):
                compiled.recompile()  # which empties it
            return njit(self._function)
        return compiled
