import threading
import time

import pytest

from casino_sim.execution import progress
from casino_sim.execution.workers import WorkerSetup
from casino_sim.web.simulating import CalledOffError, Request, WarmPool


def test_a_worker_that_goes_on_after_being_called_off_is_replaced():
    pool = WarmPool(1)
    request = Request(on_compiling=pytest.fail)

    def sleep_until_called_off():
        with progress.reporting_to(request), pool.at_work(patience=0.01) as workers:
            sleeping = workers.map(time.sleep, [600], WorkerSetup())
            threading.Timer(0.1, request.call_off).start()
            list(sleeping)

    try:
        with pytest.raises(CalledOffError):
            sleep_until_called_off()
        with pool.at_work() as workers:
            assert list(workers.map(abs, [-2], WorkerSetup())) == [2]
    finally:
        pool.close()
