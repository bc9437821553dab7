"""Workers that stay warm, and are replaced if one dies."""

import contextlib
import threading
from collections.abc import Iterator

from casino_sim.basics.errors import WorkerDiedError
from casino_sim.execution.workers import Workers

_MODULES = ("casino_sim.studies.tasks", "casino_sim.canfield.strategies.player")


class Crew:
    def __init__(self, jobs: int | None) -> None:
        self._jobs, self._lock, self._is_closed = jobs, threading.Lock(), False
        self._workers = self._started()

    def _started(self) -> Workers:
        workers = Workers(self._jobs)
        workers.start_apart(_MODULES)
        return workers

    def replace(self, workers: Workers) -> None:
        """Unless another thread already has."""
        with self._lock:
            if workers is self._workers and not self._is_closed:
                self._workers = self._started()
                workers.stop()

    @contextlib.contextmanager
    def at_work(self) -> Iterator[Workers]:
        workers = self._workers
        try:
            yield workers
        except WorkerDiedError as error:
            self.replace(workers)
            raise WorkerDiedError(f"{error}. New workers have been started, so try again") from None

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._workers.stop()
