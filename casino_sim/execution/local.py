"""Worker processes on this machine."""

import contextlib
import gc
import importlib
import multiprocessing
import os
import signal
import threading
import time
import uuid
import weakref
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent import futures
from multiprocessing import resource_tracker
from typing import Any

import cloudpickle
import loky
from loky.process_executor import ShutdownExecutorError

from casino_sim.basics.constants import OBJECTS_BETWEEN_COLLECTIONS
from casino_sim.basics.errors import WorkerDiedError
from casino_sim.execution import abandoning
from casino_sim.execution.pool import WAIT_SECONDS

_CHOSEN_HASH_SEED = os.environ.get("PYTHONHASHSEED", "")
_HASH_SEED = "6640"  # The one that Dask gives its workers, so that a cluster agrees with us.
# loky restarts a worker that grows by this much. Loading a trained model passes its own 300 MB.
_LEAK_SETTING = "LOKY_MAX_MEMORY_LEAK_SIZE"
_LEAK_BYTES = "2e9"
_FEEDER_SECONDS = 0.2  # It may be stuck, sending to a worker that is gone.


@contextlib.contextmanager
def lasting_objects() -> Iterator[None]:
    """Keep the garbage collector away from the objects that a worker imports.

    They last as long as the worker does, and searching them would take a fifth of the time of the
    imports.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _start_worker(parent: int, modules: Sequence[str]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.

    def leave_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":
        threading.Thread(target=leave_with_parent, daemon=True).start()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    with lasting_objects():
        for module in modules:
            with contextlib.suppress(Exception):  # The task that needs it will say what is wrong.
                importlib.import_module(module)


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
    """Whether this process may have children, as a worker of somebody else's pool may not."""
    return not multiprocessing.current_process().daemon


def hashes_are_fixed() -> bool:
    """Whether a set of strings has the same order in this process from one run to the next."""
    return _CHOSEN_HASH_SEED.isdecimal()


class LocalPool:
    """This machine's workers. loky starts them afresh, and needs no `__main__` guard."""

    def __init__(self, size: int, modules: Sequence[str] = ()) -> None:
        """Each worker imports `modules` as it starts."""
        self.size = size
        self._names = weakref.WeakKeyDictionary[futures.Future[Any], str]()
        self._this_thread = threading.local()
        if os.name == "posix":
            # Starting this helper unblocks Ctrl-C, so it must not be left to the first worker.
            with _children_deaf_to_interrupts():
                resource_tracker.ensure_running()
        with _children_deaf_to_interrupts():
            self._executor = loky.ProcessPoolExecutor(
                size,
                initializer=_start_worker,
                initargs=(os.getpid(), modules),
                env={
                    _LEAK_SETTING: os.environ.get(_LEAK_SETTING, _LEAK_BYTES),
                    "OPENBLAS_NUM_THREADS": "1",
                    "PYTHONHASHSEED": _CHOSEN_HASH_SEED if hashes_are_fixed() else _HASH_SEED,
                },
            )

    def submit(self, function: Callable[[Any], Any], task: Any) -> Any:
        name = uuid.uuid4().hex
        # loky would hide why a task cannot be pickled, and lose a worker that cannot unpickle it.
        payload = cloudpickle.dumps((function, task))
        with _deaths_explained(), _children_deaf_to_interrupts():
            future = self._executor.submit(abandoning.perform_unless_abandoned, name, payload)
        self._names[future] = name
        return future

    def finished(self, running: Collection[Any]) -> list[Any]:
        return list(futures.wait(running, WAIT_SECONDS, futures.FIRST_COMPLETED).done)

    def result(self, future: Any) -> Any:
        while not future.done():
            self.finished([future])
        with _deaths_explained():
            return future.result()

    def abandon(self, running: Collection[Any]) -> None:
        """Tell these tasks to stop. loky fails if it is shut down with one that was cancelled."""
        self._this_thread.abandoned = [future for future in running if not future.done()]
        for future in self._this_thread.abandoned:
            abandoning.abandon(self._names[future], future)

    def is_stuck(self, seconds: float) -> bool:
        """Wait so long for this thread's last abandoned tasks, and say if they still run."""
        return bool(futures.wait(getattr(self._this_thread, "abandoned", []), seconds).not_done)

    def close(self) -> None:
        feeder = getattr(self._executor._call_queue, "_thread", None)
        self._executor.shutdown(kill_workers=True)
        # loky does not wait for this thread, which frees the queue's semaphores. If the program
        # ends first, the user is warned of a leak.
        if feeder:
            feeder.join(_FEEDER_SECONDS)
