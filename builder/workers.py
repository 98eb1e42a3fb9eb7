"""Runs shards in this process, in a pool of processes, or on a Dask cluster."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from functools import cached_property
from importlib import import_module
from itertools import chain, islice
from typing import TypeVar

from builder.settings import Budget, collect_garbage_seldom
from kb.errors import FoilscoreError

T = TypeVar("T")
_CONNECT_SECONDS = 10
_CLUSTER_SHARDS = 128  # in hand at once
_POLL_SECONDS = 0.2
_WORKER_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1"}


class Workers(ExitStack):
    """For one `run`. This process is one of them, unless they are a cluster's."""

    def __init__(self, budget: Budget, scheduler: str | None = None) -> None:
        super().__init__()
        self.budget, self._scheduler = budget, scheduler
        self._others = _CLUSTER_SHARDS if scheduler else budget.workers - 1

    def start_early(self) -> None:
        """So that the other processes import their libraries while this one does."""
        if self._others and not self._scheduler:
            self._executor.submit(os.getpid)

    def run(self, task: Callable[[T], None], jobs: Iterator[T], done: Callable[[T], None]) -> None:
        """A thread for each other worker hands it jobs. The workers end with the last job."""
        first = list(islice(jobs, 2))
        waiting, turn = chain(first, jobs), threading.Lock()
        failures: list[BaseException] = []

        def work(do: Callable[[T], object]) -> None:
            try:
                while not failures:
                    with turn:
                        job = next(waiting, None)
                    if job is None:
                        return
                    do(job)
                    done(job)
            except BaseException as failure:
                failures.append(failure)

        others = self._others if self._scheduler or len(first) > 1 else 0
        with ThreadPoolExecutor(max(others, 1)) as threads, self:
            handlers = []
            if others:
                submit = self._executor.submit
                handlers = [
                    threads.submit(work, lambda job: submit(task, job).result())
                    for _ in range(others)
                ]
            if not self._scheduler:
                work(task)
            try:
                while not failures and wait(handlers, _POLL_SECONDS).not_done:
                    pass
            except KeyboardInterrupt as interrupt:
                failures.append(interrupt)
            if failures:
                raise failures[0]

    @cached_property
    def _executor(self) -> Executor:
        return self.enter_context(
            _cluster(self._scheduler) if self._scheduler else _pool(self._others)
        )


@contextmanager
def _pool(workers: int) -> Iterator[Executor]:
    """Fresh interpreters on every system, which do not import the caller's script again."""
    from loky import BrokenProcessPool, ProcessPoolExecutor

    pool = ProcessPoolExecutor(
        workers, initializer=_serve, initargs=(os.getpid(),), env=_WORKER_ENVIRONMENT
    )
    try:
        yield pool
    except BrokenProcessPool as error:
        raise FoilscoreError(
            "A worker died, perhaps for want of memory. Run the same command again to resume, "
            "with a lower --memory or fewer --workers if it happens again."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _serve(parent: int) -> None:
    """Leaves Ctrl-C to the parent, and does not outlive it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(_POLL_SECONDS)
        os._exit(1)

    collect_garbage_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
    import_module("builder.shard")  # before the first job comes


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise FoilscoreError("--scheduler needs Dask: pip install 'dask[distributed]'") from error
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise FoilscoreError(
            f"No Dask scheduler answers at {address}. Start one, or leave out --scheduler."
        ) from error
    with client:
        try:
            yield client.get_executor(pure=False)  # type: ignore[no-untyped-call]
        except KilledWorker as error:
            raise FoilscoreError(
                "Dask workers keep dying on one shard. Give them more memory, and run again."
            ) from error
        except FileNotFoundError as error:
            raise FoilscoreError(
                f"A Dask worker cannot see {error.filename}. Put the inputs and --out on a file "
                "system that all workers share, under the same paths."
            ) from error
