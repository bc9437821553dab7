"""Worker processes on this machine."""

import contextlib
import gc
import importlib
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent import futures
from typing import Any

import loky
from loky.process_executor import ShutdownExecutorError

from casino_sim.basics.constants import OBJECTS_BETWEEN_COLLECTIONS
from casino_sim.basics.errors import WorkerDiedError
from casino_sim.execution.pool import perform

_CHOSEN_HASH_SEED = os.environ.get("PYTHONHASHSEED", "")
_HASH_SEED = "6640"  # The one that Dask gives its workers, so that a cluster agrees with us.
_FEEDER_SECONDS = 0.2  # It may be stuck, sending to a worker that is gone.


def _start_worker(parent: int, modules: Sequence[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.

    def leave_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=leave_with_parent, daemon=True).start()
    gc.disable()  # Imports make no garbage, and searching for it is a fifth of their time.
    for module in modules:
        with contextlib.suppress(Exception):  # The task that needs it will say what is wrong.
            importlib.import_module(module)
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    gc.enable()


@contextlib.contextmanager
def _children_deaf_to_interrupts() -> Iterator[None]:
    """The terminal signals them all, but it is for this process to stop them in good order."""
    if os.name != "posix":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextlib.contextmanager
def _deaths_explained() -> Iterator[None]:
    try:
        yield
    except (futures.BrokenExecutor, ShutdownExecutorError) as error:
        raise WorkerDiedError(
            "a worker process died; it was killed, ran out of memory (try fewer jobs) "
            "or was crashed by a plug-in"
        ) from error


def cores() -> int:
    return int(loky.cpu_count())


def may_start() -> bool:
    """Python allows no children to a worker of somebody else's pool."""
    return not multiprocessing.current_process().daemon


def hashes_are_fixed() -> bool:
    """Whether a set of strings has the same order in this process from one run to the next."""
    return _CHOSEN_HASH_SEED.isdecimal()


class LocalPool:
    """loky starts fresh processes on every platform, and needs no `__main__` guard."""

    def __init__(self, size: int, modules: Sequence[str] = ()) -> None:
        """Each worker imports `modules` as it starts."""
        self.size = size
        with _children_deaf_to_interrupts():
            self._executor = loky.ProcessPoolExecutor(
                size,
                initializer=_start_worker,
                initargs=(os.getpid(), modules),
                env={
                    "OPENBLAS_NUM_THREADS": "1",
                    "PYTHONHASHSEED": _CHOSEN_HASH_SEED if hashes_are_fixed() else _HASH_SEED,
                },
            )

    def submit(self, function: Callable[[Any], Any], task: Any) -> Any:
        with _deaths_explained(), _children_deaf_to_interrupts():
            return self._executor.submit(perform, function, task)

    def finished(self, running: Collection[Any]) -> list[Any]:
        return list(futures.wait(running, return_when=futures.FIRST_COMPLETED).done)

    def result(self, future: Any) -> Any:
        with _deaths_explained():
            return future.result()

    def close(self) -> None:
        feeder = getattr(self._executor._call_queue, "_thread", None)
        self._executor.shutdown(kill_workers=True)
        # loky does not wait for this thread, which frees the queue's semaphores. If the program
        # ends first, the user is warned of a leak.
        if feeder:
            feeder.join(_FEEDER_SECONDS)
