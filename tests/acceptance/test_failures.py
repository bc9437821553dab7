import errno
import json
import os
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import casino_sim
from casino_sim import CasinoSimError, InputError
from casino_sim.report.folder import Draft
from casino_sim.report.manifest import MANIFEST
from tests.helpers import COMMAND, contents, small, spawn

LONG_RUN = [
    "run",
    "small.yaml",
    "--set",
    "nights=50",
    "--replications",
    "20000",
    "--ledger",
    "--json",
]


DEAF = """
import time

class Deaf:
    def choose(self, view, moves):
        while True:
            try:
                print("asleep", flush=True)
                time.sleep(60)
            except BaseException:
                print("woken", flush=True)
"""


def publish(folder, files, command="run"):
    with Draft(folder, command, files) as draft:
        for name, content in files.items():
            draft.append(name, content)
        draft.commit()


@pytest.fixture
def report(folder):
    publish(folder / "out", {"summary.json": b"old", "decks.csv": b"old"})
    return contents(folder / "out")


def start_long_run(jobs):
    """Returns once the ledger is being written."""
    process = subprocess.Popen(
        [*COMMAND, *LONG_RUN, "--out", "out", "--jobs", str(jobs)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # If the tests were started by `nohup`, the run would inherit that and ignore a hang-up.
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    )
    while not any(path.stat().st_size > 2_000_000 for path in Path("out").glob(".*/new/decks.csv")):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.05)
    return process, psutil.Process(process.pid).children(recursive=True)


def last_words(process, children):
    out, err = process.communicate(timeout=30)
    _, alive = psutil.wait_procs(children, timeout=1)
    assert all(child.status() == psutil.STATUS_ZOMBIE for child in alive)
    process.out = out
    return [line for line in err.splitlines() if not line.startswith("Compiling")]


@pytest.mark.parametrize(
    ("jobs", "signals"),
    [
        (1, [signal.SIGINT]),
        pytest.param(2, [signal.SIGINT] * 2, marks=pytest.mark.slow),
        pytest.param(2, [signal.SIGHUP], marks=pytest.mark.slow),
    ],
    ids=["Ctrl-C", "Ctrl-C twice", "hang-up"],
)
def test_an_interruption_gives_the_finished_seasons_and_leaves_nothing(report, jobs, signals):
    process, children = start_long_run(jobs)
    for number in signals:
        os.killpg(process.pid, number)
        time.sleep(0.02)
    [line] = last_words(process, children)
    assert line.startswith("Interrupted")
    assert process.returncode == 130
    assert contents("out") == report
    if len(signals) > 1 and not process.out:
        return  # On a busy machine, the second one cuts the summary short.
    summary = json.loads(process.out)
    assert summary.pop("partial")
    finished = small({"nights": 50, "replications": summary["replications"]})
    assert summary == casino_sim.run(finished, jobs=1).summary


@pytest.mark.slow
def test_a_second_ctrl_c_ends_a_plugin_that_swallows_the_first(folder, report):
    (folder / "deaf.py").write_text(DEAF)
    line = [*COMMAND, "replay", "--strategy", "deaf.py:Deaf", "--deal", "1", "--out", "out"]
    in_one_process = os.environ | {"PYTHONHASHSEED": "1"}
    with subprocess.Popen(line, stderr=subprocess.PIPE, text=True, env=in_one_process) as process:
        for awaited in ("asleep\n", "woken\n"):
            assert awaited in process.stderr
            process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    assert contents("out") == report


@pytest.mark.slow
def test_jupyters_backend_does_not_lose_the_report(folder):
    notebook = os.environ | {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}
    spawn("run", "small.yaml", "--jobs", 2, env=notebook, check=True)
    assert (folder / "reports/small/house_edge.png").exists()


@pytest.mark.usefixtures("folder")
def test_no_compiler_or_no_output_gives_one_line():
    result = spawn("run", "small.yaml", "--jobs", 2, env=os.environ | {"NUMBA_DISABLE_JIT": "1"})
    assert (
        result.stderr
        == "Error: the card engine works only when compiled; unset NUMBA_DISABLE_JIT\n"
    )
    result = spawn("run", "small.yaml", preexec_fn=lambda: os.close(1))
    assert result.stderr.startswith("Error: standard output is closed")
    assert not Path("reports").exists()


@pytest.mark.slow
def test_a_killed_worker_gives_one_line(report):
    process, children = start_long_run(2)
    next(child for child in children if "LokyProcess" in " ".join(child.cmdline())).kill()
    [line] = last_words(process, children)
    assert "a worker process died" in line
    assert process.returncode == 1
    assert contents("out") == report


@pytest.mark.slow
def test_a_killed_run_takes_its_workers_along_and_the_next_clears_its_draft(folder, report):
    process, children = start_long_run(2)
    process.kill()
    last_words(process, children)
    publish(folder / "out", {"summary.json": b"old", "decks.csv": b"old"})
    assert contents("out") == report


@pytest.mark.slow
def test_a_full_disk_gives_one_line(report):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    result = spawn("run", "small.yaml", "--out", "out", "--jobs", 1, preexec_fn=limit_file_size)
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].startswith("Error: could not write to out")
    assert "Traceback" not in result.stderr
    assert contents("out") == report


def test_a_failure_while_moving_files_in_is_undone(folder, report, monkeypatch):
    replace = Path.replace

    def fail_on_the_last(source, target):
        if source.parent.name == "new" and source.name == MANIFEST:
            raise OSError(errno.ENOSPC, "No space left on device")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", fail_on_the_last)
    with pytest.raises(CasinoSimError, match="No space left"):
        publish(folder / "out", {"summary.json": b"new", "nights.csv": b"new"})
    assert contents("out") == report


@pytest.mark.usefixtures("report")
def test_a_rerun_removes_its_own_stale_files_and_no_others(folder):
    (folder / "out/notes.txt").write_text("mine")
    publish(folder / "out", {"odds.csv": b"other"}, "odds")
    publish(folder / "out", {"summary.json": b"new"})
    assert contents("out").keys() == {"summary.json", "notes.txt", "odds.csv", MANIFEST}


@pytest.mark.usefixtures("report")
def test_an_edited_file_is_neither_replaced_nor_removed(folder):
    (folder / "out/decks.csv").write_text("edited")
    with pytest.raises(InputError, match=r"decks\.csv"):
        publish(folder / "out", {"decks.csv": b"new"})
    publish(folder / "out", {"summary.json": b"new"})
    assert (folder / "out/decks.csv").read_text() == "edited"


@pytest.mark.parametrize("out", ["small.yaml", "small.yaml/below", "."])
def test_an_unusable_folder_is_found_before_the_work(cli, folder, monkeypatch, out):
    (folder / "nights.csv").write_text("someone else's")
    before = contents(folder)
    monkeypatch.setattr(
        "casino_sim.studies.run.run_seasons", lambda *_: pytest.fail("the work began")
    )
    result = cli(f"run small.yaml --out {out}")
    assert result.status == 2
    assert "use another folder" in result.err
    assert contents(folder) == before


@pytest.mark.slow
def test_the_compile_cache_survives_races_damage_and_having_no_home(folder):
    def play(cache):
        environment = os.environ | {"CASINO_SIM_CACHE": str(cache)}
        line = [*COMMAND, "replay", "--deal", "1", "--json"]
        return subprocess.Popen(
            line, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )

    cache = folder / "cache"
    first, second = (process.communicate() for process in [play(cache), play(cache)])
    assert first[0] == second[0] != ""
    assert "Compiling" in first[1] + second[1]
    assert play(cache).communicate() == (first[0], "")
    for path in cache.glob("*/*"):
        data = path.read_bytes()
        path.write_bytes(data[:5000] + bytes(1000) + data[6000:])
    for process in [play(cache), play(folder / "small.yaml" / "unwritable")]:
        out, err = process.communicate()
        assert out == first[0]
        assert "Compiling" in err
    assert play(cache).communicate() == (first[0], "")


@pytest.mark.slow
@pytest.mark.parametrize("command", [["par"], ["design", "--edge", "3%"]], ids=["par", "design"])
def test_an_interrupted_paytable_study_leaves_the_last_report(folder, command):
    line = [*command, "--rules", "one-pass", "--out", "out", "--jobs", "2"]
    assert spawn(*line, "--deals", 5).returncode == 0
    before = contents("out")
    process = subprocess.Popen(
        [*COMMAND, *line], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )
    while not (children := psutil.Process(process.pid).children()):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    assert last_words(process, children)[0].startswith("Interrupted")
    assert contents("out") == before


def test_help_imports_nothing_heavy():
    code = "import sys, casino_sim.cli.app; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "numba", "matplotlib", "pydantic", "scipy"} & set(modules)
