import tempfile
import time
from concurrent import futures

import pytest

from casino_sim.execution import progress
from casino_sim.execution.abandoning import stop_if_abandoned
from casino_sim.execution.local import LocalPool
from casino_sim.execution.workers import Workers, WorkerSetup


def endless(_):
    while True:
        stop_if_abandoned()
        time.sleep(0.01)


def mark_and_sleep(folder):
    (folder / "begun").touch()
    time.sleep(600)


class GivesUp(progress.Listener):
    patience = 3

    def advance(self, steps):
        self.patience -= 1
        if not self.patience:
            raise TimeoutError


def test_tasks_that_are_given_up_stop_and_leave_the_worker_free(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.setattr(tempfile, "tempdir", None)
    with Workers(1) as workers:
        workers.start_apart([])
        with progress.reporting_to(GivesUp()), pytest.raises(TimeoutError):
            list(workers.map(endless, range(5), WorkerSetup()))
        assert not workers.are_stuck(60)
        assert list(workers.map(abs, [-2], WorkerSetup())) == [2]
        assert list(tmp_path.iterdir()) == []

        with progress.reporting_to(GivesUp()), pytest.raises(TimeoutError):
            list(workers.map(time.sleep, [600] * 5, WorkerSetup()))
        assert workers.are_stuck(0.01)
    assert list(tmp_path.iterdir()) == []


def test_no_wait_is_too_long_for_ctrl_c_on_windows(monkeypatch):
    timeouts = []
    wait = futures.wait
    monkeypatch.setattr(futures, "wait", lambda *given: timeouts.append(given[1]) or wait(*given))
    pool = LocalPool(1)
    try:
        future = pool.submit(time.sleep, 0.3)
        assert pool.finished([future]) == []
        assert pool.result(future) is None
    finally:
        pool.close()
    assert len(timeouts) > 1
    assert max(timeouts) < 0.5


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_pool_closes_with_work_queued(tmp_path):
    pool = LocalPool(1)
    queued = [pool.submit(mark_and_sleep, tmp_path) for _ in range(20)]
    while not list(tmp_path.iterdir()):  # Taking one leaves the gap that loky 3.6.0 trips on.
        time.sleep(0.05)
    pool.close()
    assert all(future.done() for future in queued)
