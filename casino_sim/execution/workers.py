"""Running tasks here, on this machine's cores or on a Dask cluster, with results in order."""

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Self, TypeVar

from casino_sim.basics import limits, values
from casino_sim.basics.errors import reading
from casino_sim.execution import compiling, local, progress
from casino_sim.execution.compiling import FirstCall
from casino_sim.execution.pool import Pool, follow, follow_here

Task = TypeVar("Task")
Output = TypeVar("Output")

TASK_SECONDS = 0.3  # Long enough to dwarf the cost of sending a task, short enough to balance.


class WorkerSetup(NamedTuple):
    """What must be compiled or checked before some tasks can run."""

    first_calls: Sequence[FirstCall] = ()  # One for each piece of compiled code that they use.
    fixed_hashes: bool = False  # Whether they may depend on the order of a set of strings.


def batch_size(seconds_each: float) -> int:
    return max(1, int(TASK_SECONDS / seconds_each))


def _single_step(function: Callable[[Task], Output], task: Task) -> tuple[Output, None]:
    return function(task), None


def _ignore(output: object) -> None:
    pass


class Workers:
    """The processes that a study runs on. Its results never depend on them."""

    def __init__(self, jobs: int | str | None = None, scheduler: str | None = None) -> None:
        with reading("jobs"):
            self.jobs = local.cores() if jobs is None else values.whole(jobs, 1, limits.JOBS)
        self._scheduler = scheduler
        self._pool: Pool | None = None
        self._expected: Sequence[FirstCall] = ()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the workers. Later work would start new ones."""
        if self._pool:
            self._pool.close()
            self._pool = None

    def stop(self) -> None:
        """Stop them for good, so that other threads' work on them fails and starts no more."""
        if self._pool:
            self._pool.close()

    def are_stuck(self, seconds: float) -> bool:
        """Wait so long for this thread's last abandoned work, and say if it is still running."""
        return isinstance(self._pool, local.LocalPool) and self._pool.is_stuck(seconds)

    def start_early(self, modules: Sequence[str]) -> None:
        """Have this machine's workers import these modules while the caller gets ready."""
        if self.jobs > 1 and not self._scheduler and local.may_start():
            self.start_apart(modules)

    def start_apart(self, modules: Sequence[str]) -> None:
        """Work in other processes even with one job, so that nothing there can stall this one."""
        self._pool = local.LocalPool(self.jobs, modules)
        self._pool.submit(bool, None)  # loky starts them with the first task.

    def expect(self, calls: Sequence[FirstCall]) -> None:
        """Name what later work will need, so that it is compiled along with the next work's."""
        self._expected = calls

    def when_idle(self, errand: Callable[[None], None]) -> None:
        """Give each of this machine's workers an errand, to do while it would stand idle."""
        if isinstance(self._pool, local.LocalPool):
            for _ in range(self._pool.size):
                self._pool.submit(errand, None)

    def map(
        self,
        function: Callable[[Task], Output],
        tasks: Iterable[Task],
        setup: WorkerSetup,
        backlog: int = 4,
    ) -> Iterator[Output]:
        """Yield each task's result, in order.

        Each worker may be up to `backlog` tasks ahead of the one that is awaited.
        """
        return self.follow(functools.partial(_single_step, function), tasks, setup, backlog=backlog)

    def map_nearby(
        self, function: Callable[[Task], Output], tasks: Iterable[Task]
    ) -> Iterator[Output]:
        """Do work that is too short to start workers for, or to send to a cluster."""
        if isinstance(self._pool, local.LocalPool):
            return self.map(function, tasks, WorkerSetup())
        return map(function, tasks)

    def follow(
        self,
        step: Callable[[Task], tuple[Output, Task | None]],
        starts: Iterable[Task],
        setup: WorkerSetup,
        arrived: Callable[[Output], None] = _ignore,
        backlog: int = 4,
    ) -> Iterator[Output]:
        """Yield the outputs of chains of tasks, in order. `pool.py` explains chains."""
        waiting: Iterator[Any] = iter(starts)
        first = list(itertools.islice(waiting, limits.JOBS))
        waiting = itertools.chain(first, waiting)
        self._pool = self._pool or self._open(len(first), setup)
        if (pool := self._pool) is None:
            compiling.compile_here(setup.first_calls)
            return follow_here(step, waiting, arrived)
        if not self._scheduler:  # A cluster's machines each have a cache of their own.
            compiling.compile_in(pool, [*setup.first_calls, *self._expected])
            self._expected = ()
        progress.advance(0)  # That waited behind any earlier work, so this may no longer be wanted.
        return follow(pool, step, waiting, arrived, backlog)

    def _open(self, tasks: int, setup: WorkerSetup) -> Pool | None:
        if self._scheduler:
            from casino_sim.execution.cluster import ClusterPool

            return ClusterPool(self._scheduler)
        size = min(self.jobs, tasks)
        must_leave = setup.fixed_hashes and not local.hashes_are_fixed()
        return (
            local.LocalPool(max(size, 1))
            if local.may_start() and (size > 1 or must_leave)
            else None
        )
