import os
import random
import shutil
import subprocess
import sys
import threading
import time
from importlib.metadata import requires

import pytest
from packaging.requirements import Requirement

import casino_sim
from casino_sim.execution import progress
from casino_sim.execution.local import LocalPool
from casino_sim.execution.workers import Workers, WorkerSetup
from casino_sim.solitaire.engine import compiled
from tests.helpers import ROOT, small


def count_down(task):
    name, left = task
    time.sleep(0.05 if name == "slow" else 0)
    if name == "bad":
        raise ValueError(name)
    return task, (name, left - 1) if left else None


def test_chains_are_heard_in_order_whichever_finishes_first():
    starts = [("slow", 3), ("quick", 2), ("bad", 0), ("never", 0)]
    heard = []
    with Workers(2) as workers, pytest.raises(ValueError, match="bad"):
        heard.extend(workers.follow(count_down, starts, WorkerSetup()))
    assert heard == [("slow", n) for n in (3, 2, 1, 0)] + [("quick", n) for n in (2, 1, 0)]


class Watcher(progress.Listener):
    def __init__(self):
        self.steps = []
        self.figures = []

    def advance(self, steps):
        self.steps.append(steps)

    def offer(self, figures):
        self.figures.append(figures())


@pytest.mark.parametrize("replications", [1, 3])
def test_progress_and_the_answer_so_far_show_within_a_season(monkeypatch, replications):
    monkeypatch.setattr("casino_sim.studies.tasks.TASK_SECONDS", 0)
    watcher = Watcher()
    with progress.reporting_to(watcher):
        result = casino_sim.run(small({"nights": 4, "replications": replications}), jobs=1)
    assert watcher.steps == [1] * 4 * replications
    assert watcher.figures[0]["profit_per_night"].mean == result.tables["nights"][0]["profit"]
    assert vars(watcher.figures[-1]["house_edge"]) == result.summary["house_edge"]


def test_a_run_without_plugins_leaves_other_threads_alone():
    casino_sim.run(small(), jobs=1)  # Some libraries draw from `random` when first imported.
    longer = small({"replications": 60})
    run = threading.Thread(target=casino_sim.run, args=[longer], kwargs={"jobs": 1})
    output = (sys.stdout, os.fstat(1).st_ino)
    draws = []
    outputs = set()
    random.seed(5)
    run.start()
    while run.is_alive():
        draws.append(random.random())
        outputs.add((sys.stdout, os.fstat(1).st_ino))
    undisturbed = random.Random(5)
    assert draws == [undisturbed.random() for _ in draws]
    assert outputs == {output}


def test_editing_any_file_that_holds_a_kernel_changes_the_cache_key(tmp_path):
    sources = (ROOT / "casino_sim").rglob("*.py")
    files = [path for path in sources if {"@kernel", "@entry"} & set(path.read_text().split("\n"))]
    assert len(files) > 10
    copy = shutil.copytree(compiled.KERNEL_FOLDER, tmp_path / "copy")
    keys = {compiled.cache_key(copy)}
    assert keys == {compiled.cache_key(compiled.KERNEL_FOLDER)}
    for path in files:
        with (copy / path.relative_to(compiled.KERNEL_FOLDER)).open("a") as file:
            file.write("# edited")
        keys.add(compiled.cache_key(copy))
    assert len(keys) == len(files) + 1


def test_a_closed_pool_leaves_no_thread_to_race_with_the_programs_end():
    before = set(threading.enumerate())
    pool = LocalPool(1)
    assert pool.result(pool.submit(abs, -2)) == 2
    pool.close()
    assert set(threading.enumerate()) <= before


@pytest.mark.slow
def test_a_worker_that_loads_a_large_model_is_not_taken_to_leak():
    def load_model(size):
        sys.model = b"x" * size
        time.sleep(1.1)  # loky looks at a worker's memory once a second.

    pool = LocalPool(1)
    first = pool.result(pool.submit(lambda _: os.getpid(), None))
    pool.result(pool.submit(load_model, 400_000_000))
    last = pool.result(pool.submit(lambda _: os.getpid(), None))
    pool.close()
    assert last == first


def test_the_users_own_limit_on_a_workers_growth_stands(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_MEMORY_LEAK_SIZE", "5e9")
    pool = LocalPool(1)
    try:
        assert pool.result(pool.submit(os.getenv, "LOKY_MAX_MEMORY_LEAK_SIZE")) == "5e9"
    finally:
        pool.close()


def test_the_floor_on_loky_is_the_first_release_that_reads_that_limit():
    [loky] = [Requirement(x) for x in requires("casino-sim") if x.startswith("loky")]
    assert list(loky.specifier.filter(["3.5.6", "3.6.1", "3.7.0"])) == ["3.7.0"]


def test_even_the_first_worker_is_deaf_to_ctrl_c_from_its_start():
    code = (
        "import signal; from casino_sim.execution.local import LocalPool; pool = LocalPool(1);"
        "mask = pool.submit(lambda _: signal.pthread_sigmask(signal.SIG_BLOCK, []), None);"
        "print(signal.SIGINT in pool.result(mask)); pool.close()"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "True"
