"""The app's warm workers, and the simulations on them, each of which can be called off."""

import contextlib
import hashlib
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence

from casino_sim.basics.constants import SIMULATING_MODULES
from casino_sim.basics.errors import CasinoSimError, WorkerDiedError
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.plugins.games import GameCache
from casino_sim.scenario.loading.writing import scenario_files
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.results import Accumulator, RunResults
from casino_sim.studies.demand import sample_of
from casino_sim.studies.evaluate import evaluate

SOLVER_PATIENCE = 0.5  # Seconds. The solver cannot be called off, and other work waits behind it.


class CalledOffError(Exception):
    pass


class WarmPool:
    def __init__(self, jobs: int | None) -> None:
        self._jobs = jobs
        self._lock = threading.Lock()
        self._is_closed = False
        self._workers = self._started()

    def _started(self) -> Workers:
        workers = Workers(self._jobs)
        workers.start_apart(SIMULATING_MODULES)
        return workers

    def replace(self, workers: Workers) -> None:
        """Replace these workers with new ones, unless another thread already has."""
        with self._lock:
            if workers is self._workers and not self._is_closed:
                self._workers = self._started()
                workers.stop()

    @contextlib.contextmanager
    def at_work(self, patience: float | None = None) -> Iterator[Workers]:
        """Lend the workers. Any still busy `patience` seconds after a cancellation are replaced."""
        workers = self._workers
        try:
            yield workers
        except CalledOffError:
            if patience and workers.are_stuck(patience):
                self.replace(workers)
            raise
        except WorkerDiedError as error:
            if self._is_closed:
                raise CasinoSimError("casino-sim has been stopped in its terminal.") from None
            self.replace(workers)
            raise WorkerDiedError(f"{error}. New workers have been started, so try again") from None

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            self._workers.stop()


_RUNS_KEPT = 6
_SECONDS_BETWEEN_UPDATES = 0.25
_STUCK_SECONDS = 20  # A plug-in that is still at it so long after being called off never will be.


class Request(progress.Listener):
    """One browser's wait for some work. Another thread calls it off."""

    def __init__(self, on_compiling: Callable[[], None]) -> None:
        self._on_compiling = on_compiling
        self._is_called_off = False

    def compiling(self) -> None:
        self._on_compiling()

    def advance(self, steps: int) -> None:
        if self._is_called_off:
            raise CalledOffError

    def call_off(self) -> None:
        self._is_called_off = True


def _patience_for(points: Sequence[Settings]) -> float | None:
    """Return how long to wait for work that is called off. Only a plug-in may hang."""
    return _STUCK_SECONDS if any(settings.plugins for settings in points) else None


def _fingerprint(settings: Settings) -> str:
    """It covers the plug-ins' code, so an edited one is run afresh."""
    return hashlib.sha256(repr(scenario_files(settings)).encode()).hexdigest()


class Simulations:
    def __init__(self, pool: WarmPool) -> None:
        self.pool = pool
        self._games = GameCache(remembers=True)
        self._finished: OrderedDict[str, RunResults] = OrderedDict()
        self._lock = threading.Lock()

    def warm_up(self, settings: Settings) -> None:
        """Play the sample that demand rests on, so that the first change of payout need not."""
        with self.pool.at_work() as workers:
            for kind in settings.present_types:
                for game in settings.games_of(kind) if kind.elasticity else ():
                    sample_of(settings.players_at(kind, game)[0], game.rules, workers, self._games)

    def recall(self, settings: Settings) -> RunResults | None:
        key = _fingerprint(settings)
        with self._lock:
            if key in self._finished:
                self._finished.move_to_end(key)
            return self._finished.get(key)

    def _keep(self, settings: Settings, results: RunResults) -> None:
        with self._lock:
            self._finished[_fingerprint(settings)] = results
            while len(self._finished) > _RUNS_KEPT:
                self._finished.popitem(last=False)

    def run(
        self,
        points: Sequence[Settings],
        on_update: Callable[[list[RunResults]], None] = lambda so_far: None,
    ) -> list[RunResults]:
        """Simulate the points.

        `on_update` is given the finished seasons each time that they grow.
        """
        known = [self.recall(settings) for settings in points]
        missing = [settings for settings, own in zip(points, known, strict=True) if not own]
        told = 0
        next_update = 0.0

        def with_known(new: list[RunResults]) -> list[RunResults]:
            waiting = iter(new)
            return [own or next(waiting) for own in known]

        def watch(new: list[Accumulator]) -> None:
            nonlocal told, next_update
            done = min(each.seasons_done for each in new)
            if (
                done > max(told, 1) and time.monotonic() >= next_update
            ):  # One season has no interval.
                so_far = with_known([each.results() for each in new])
                on_update([each.first(done) for each in so_far])
                told = done
                next_update = time.monotonic() + _SECONDS_BETWEEN_UPDATES

        if not missing:
            return with_known([])
        with self.pool.at_work(_patience_for(missing)) as workers:
            new = evaluate(missing, workers, games=self._games, watch=watch)
        for settings, results in zip(missing, new, strict=True):
            self._keep(settings, results)
        return with_known(new)
