"""An existing Dask cluster as a pool of workers. Dask itself reruns the tasks of a lost one."""

import contextlib
import logging
import time
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import CancelledError
from typing import Any

import cloudpickle

from casino_sim.basics.constants import VERSION
from casino_sim.basics.errors import CasinoSimError, bad_argument
from casino_sim.execution.pool import perform

_CONNECT_SECONDS = 10
_NO_WORKER_SECONDS = 60
_POLL_SECONDS = 0.01
_COUNT_WORKERS_SECONDS = 0.5
# When the cluster fails, Dask logs long tracebacks. We report the same fault in one line, so we
# silence Dask's loggers while the pool is open. Most inherit their level from "distributed",
# but Dask gives the client's logger a level of its own.
_DASK_LOGS = ("distributed", "distributed.client")


def _remote_call() -> Callable[[str, bytes], Any]:
    """A nested function travels by value, so it runs even where casino-sim is missing."""

    def casino_sim_task(version: str, payload: bytes) -> Any:
        import importlib
        import pickle

        installed = importlib.import_module("casino_sim").__version__
        if installed != version:
            raise ImportError(f"a worker has casino-sim {installed}")
        run, function, task = pickle.loads(payload)
        return run(function, task)

    return casino_sim_task


class ClusterPool:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            cure = 'install the `cluster` extra, as in pip install ".[cluster]"'
            raise bad_argument("scheduler", f"needs Dask; {cure}") from None
        self._address = address
        self._dask = distributed
        self._log_levels = {log: log.level for log in map(logging.getLogger, _DASK_LOGS)}
        try:
            distributed.comm.get_address_host_port(address, strict=False)
            self._client = distributed.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except ValueError as error:
            raise bad_argument("scheduler", f"{address}: {error}; write tcp://HOST:PORT") from None
        except TypeError as error:
            if not address.startswith(("tls:", "wss:")):
                raise
            cure = "name them under distributed.comm.tls in Dask's configuration, or use tcp://"
            raise bad_argument("scheduler", f"{address} needs certificates; {cure}") from error
        except (OSError, TimeoutError):
            raise CasinoSimError(f"no Dask scheduler answered at {address}") from None
        for log in self._log_levels:
            log.setLevel(logging.CRITICAL)
        self._mismatch = ""
        try:
            with self._faults_explained():
                self._check_versions()
                self.size = max(self._threads(), 1)
        except BaseException:
            self.close()
            raise

    def submit(self, function: Callable[[Any], Any], task: Any) -> Any:
        payload = cloudpickle.dumps((perform, function, task))
        with self._faults_explained():
            return self._client.submit(_remote_call(), VERSION, payload, pure=False)

    def finished(self, running: Collection[Any]) -> list[Any]:
        last_counted = time.monotonic()
        last_staffed = last_counted
        while not (done := [future for future in running if future.done()]):
            time.sleep(_POLL_SECONDS)
            if time.monotonic() - last_counted < _COUNT_WORKERS_SECONDS:
                continue
            last_counted = time.monotonic()
            with self._faults_explained():
                threads = self._threads()
            if threads:
                self.size = threads
                last_staffed = last_counted
            elif last_counted - last_staffed > _NO_WORKER_SECONDS:
                raise CasinoSimError(
                    f"the cluster at {self._address} has no workers{self._mismatch}"
                )
        return done

    def result(self, future: Any) -> Any:
        with self._faults_explained():
            return future.result()

    def abandon(self, running: Collection[Any]) -> None:
        """Do nothing, since Dask drops a task when nothing refers to its future."""

    def close(self) -> None:
        with contextlib.suppress(OSError, TimeoutError):
            self._client.close(timeout=1)
        for log, level in self._log_levels.items():
            log.setLevel(level)

    def _check_versions(self) -> None:
        """Refuse another Python, which cannot load our tasks. Another Dask may work."""
        found = self._client.get_versions(check=False)
        ours = found["client"]["packages"]
        for machine in (found["scheduler"], *found["workers"].values()):
            theirs = machine["packages"]
            there, here = (".".join(each["python"].split(".")[:2]) for each in (theirs, ours))
            if there != here:
                raise CasinoSimError(
                    f"the cluster at {self._address} runs Python {there}, and this is Python "
                    f"{here}; use the same on both"
                )
            if theirs["distributed"] != ours["distributed"]:
                self._mismatch = (
                    f"; it runs Dask {theirs['distributed']} and this machine has "
                    f"{ours['distributed']}, so install the same on both"
                )

    def _threads(self) -> int:
        return sum(self._client.nthreads().values())

    @contextlib.contextmanager
    def _faults_explained(self) -> Iterator[None]:
        try:
            yield
        except ImportError as error:
            needs = f"casino-sim {VERSION} and any packages that plug-ins use"
            raise CasinoSimError(f"{error}; every worker needs {needs}") from error
        except self._dask.KilledWorker as error:
            raise CasinoSimError("one task killed several workers; suspect a plug-in") from error
        except (OSError, CancelledError, self._dask.client.ClosedClientError) as error:
            raise CasinoSimError(
                f"lost the Dask scheduler at {self._address}{self._mismatch}"
            ) from error
        except CasinoSimError:
            raise
        except Exception as error:
            if not self._mismatch:
                raise
            raise CasinoSimError(f"the cluster failed with {error!r}{self._mismatch}") from error
