"""A pool of workers, local or on a cluster, and chains of tasks run on one.

Each step of a chain returns an output and the chain's next task, or None at its end. So work of
any length can go in short steps. Chains run side by side, but are heard in order.
"""

import contextlib
import pickle
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Collection, Iterator
from typing import Any, Protocol

from casino_sim.basics.errors import CasinoSimError
from casino_sim.execution import progress

WAIT_SECONDS = 0.1  # At a stretch. On Windows, Ctrl-C cannot interrupt a wait.

_one_at_a_time = threading.Lock()  # A worker's tasks share buffers, even if it has many threads.


def perform(function: Callable[[Any], Any], task: Any) -> Any:
    with _one_at_a_time:
        return function(task)


class Pool(Protocol):
    size: int

    def submit(self, function: Callable[[Any], Any], task: Any) -> Any:
        """Start a task, and return its future."""

    def finished(self, running: Collection[Any]) -> list[Any]:
        """Wait until a task is done, and return all that are. It returns none if it times out."""

    def result(self, future: Any) -> Any: ...

    def abandon(self, running: Collection[Any]) -> None:
        """Give up these tasks, whose results are no longer wanted."""

    def close(self) -> None: ...


Step = Callable[[Any], tuple[Any, Any]]

_HELD_IN_MEMORY = 4 * 10**6  # Bytes for each chain that is ahead of its turn; the rest is on disk.
_RUNNING_PER_WORKER = 2  # One at work and one waiting, so that no worker stands idle.


class _Chain:
    """The outputs of one chain that have not been heard yet."""

    def __init__(self) -> None:
        self.is_over = False
        self.error: Exception | None = None
        self.spool = tempfile.SpooledTemporaryFile(_HELD_IN_MEMORY)  # noqa: SIM115

    def keep(self, output: Any) -> None:
        try:
            pickle.dump(output, self.spool)
            self.spool.flush()
        except OSError as error:
            raise CasinoSimError(
                f"could not write to the temporary folder {tempfile.gettempdir()}: "
                f"{error.strerror}; make room there, or name another in TMPDIR"
            ) from error

    def hear(self) -> Iterator[Any]:
        end = self.spool.tell()
        self.spool.seek(0)
        while self.spool.tell() < end:
            yield pickle.load(self.spool)
        self.spool.seek(0)
        if self.error:  # In its turn, so that the same one is met with any number of workers.
            raise self.error


def follow_here(step: Step, starts: Iterator[Any], arrived: Callable[[Any], None]) -> Iterator[Any]:
    for task in starts:
        while task is not None:
            output, task = step(task)
            arrived(output)
            yield output


def follow(
    pool: Pool, step: Step, starts: Iterator[Any], arrived: Callable[[Any], None], backlog: int
) -> Iterator[Any]:
    """Run chains of tasks, and yield their outputs in the order of the chains.

    `arrived` is given each output as soon as it is ready. `backlog` is how many chains each worker
    may be ahead of the one whose outputs are being yielded.
    """
    chains: deque[_Chain] = deque()
    running: dict[Any, _Chain] = {}

    def start_more() -> None:
        while len(chains) < backlog * pool.size and len(running) < _RUNNING_PER_WORKER * pool.size:
            if (task := next(starts, None)) is None:
                return
            chains.append(_Chain())
            running[pool.submit(step, task)] = chains[-1]

    def collect(future: Any) -> None:
        chain = running.pop(future)
        try:
            output, task = pool.result(future)
        except Exception as error:
            chain.error = error
            return
        if task is None:
            chain.is_over = True
        else:
            running[pool.submit(step, task)] = chain
        chain.keep(output)
        arrived(output)

    try:
        start_more()
        while chains:
            while not (finished := pool.finished(running)):
                progress.advance(0)  # A chance for whoever listens to stop the work.
            for future in finished:
                collect(future)
            start_more()
            while chains:
                yield from chains[0].hear()
                if not chains[0].is_over:
                    break
                chains.popleft().spool.close()
            start_more()
    finally:
        pool.abandon(running)
        for chain in chains:
            with contextlib.suppress(OSError):  # On a full disk, closing fails as writing did.
                chain.spool.close()
