"""Running tasks here, on this machine's cores or on a Dask cluster, with results in order."""

import contextlib
import itertools
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from typing import Any, Protocol, Self, TypeVar

from casino_sim.basics import limits
from casino_sim.basics.errors import CasinoSimError, InputError
from casino_sim.plugins.isolation import plugin_scope

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

TASK_SECONDS = 0.25  # Long enough to dwarf the cost of sending a task, short enough to balance.

_one_at_a_time = threading.RLock()  # Plug-ins share a process's modules and its `random`.


def batch_size(seconds_each: float) -> int:
    return max(1, int(TASK_SECONDS / seconds_each))


def perform(function: Callable[[Task], Outcome], task: Task) -> Outcome:
    with _one_at_a_time, plugin_scope():
        return function(task)


class Pool(Protocol):
    size: int

    def submit(self, function: Callable[[Any], Any], task: Any) -> Any: ...

    def result(self, future: Any) -> Any: ...

    def close(self) -> None: ...


def _start_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.

    def leave_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=leave_with_parent, daemon=True).start()


@contextlib.contextmanager
def _children_deaf_to_interrupts() -> Iterator[None]:
    """Covers a worker's first moments, before it can ignore Ctrl-C for itself."""
    if os.name != "posix":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class _LocalPool:
    """loky starts fresh processes on every platform, and needs no `__main__` guard."""

    def __init__(self, size: int) -> None:
        import loky

        self.size = size
        self._executor = loky.ProcessPoolExecutor(
            size,
            initializer=_start_worker,
            initargs=(os.getpid(),),
            env={"OPENBLAS_NUM_THREADS": "1"},
        )

    def submit(self, function: Callable[[Any], Any], task: Any) -> Any:
        with _children_deaf_to_interrupts():
            return self._executor.submit(perform, function, task)

    def result(self, future: Any) -> Any:
        return future.result()

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)


class Workers:
    """Where a study runs. Results never depend on it."""

    def __init__(self, jobs: int | None = None, scheduler: str | None = None) -> None:
        if jobs is not None and not 1 <= jobs <= limits.JOBS:
            raise InputError(f"jobs is {jobs}; use 1 to {limits.JOBS}")
        self._jobs, self._scheduler = jobs, scheduler
        self._pool: Pool | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.close()
            self._pool = None

    def map(
        self,
        function: Callable[[Task], Outcome],
        tasks: Iterable[Task],
        prepare: Callable[[], None],
        backlog: int = 4,
    ) -> Iterator[Outcome]:
        """`prepare` compiles for this machine. Each worker may be `backlog` tasks ahead."""
        waiting = iter(tasks)
        first = list(itertools.islice(waiting, limits.JOBS))
        waiting = itertools.chain(first, waiting)
        if not self._scheduler:
            prepare()
        pool = self._pool = self._pool or self._open(len(first))
        if pool is None:
            yield from (perform(function, task) for task in waiting)
            return
        pending: deque[Any] = deque()
        try:
            for task in waiting:
                pending.append(pool.submit(function, task))
                while len(pending) >= backlog * pool.size:
                    yield pool.result(pending.popleft())
            while pending:
                yield pool.result(pending.popleft())
        except BrokenExecutor as error:
            raise CasinoSimError(
                "a worker process died; it was killed, ran out of memory (try fewer --jobs) "
                "or was crashed by a plug-in"
            ) from error

    def _open(self, tasks: int) -> Pool | None:
        if self._scheduler:
            from casino_sim.execution.cluster import ClusterPool

            return ClusterPool(self._scheduler)
        import loky

        size = min(self._jobs or loky.cpu_count(), tasks)
        return _LocalPool(size) if size > 1 else None
