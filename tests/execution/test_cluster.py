"""A real scheduler and two worker processes, all on loopback."""

import json
import logging
import socket
import subprocess
import sys
import time

import pytest
from distributed import Client

from casino_sim.execution.cluster import ClusterPool
from tests.helpers import COMMAND, ROOT, contents, spawn

pytestmark = pytest.mark.slow

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
PLUGGED = ["--set", "gamblers.regular.strategy=mine.py:Mine"]


@pytest.fixture
def cluster(folder, tmp_path_factory):
    (folder / "mine.py").write_bytes((ROOT / "casino_sim/examples/mine.py").read_bytes())
    elsewhere = tmp_path_factory.mktemp("cluster")
    processes = []

    def start(*arguments):
        line = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        processes.append(subprocess.Popen(line, cwd=elsewhere, stderr=subprocess.DEVNULL))

    try:
        start("scheduler", "--port", "0", "--scheduler-file", "address.json")
        with Client(scheduler_file=str(elsewhere / "address.json"), timeout=60) as client:
            for _ in range(2):
                start("worker", client.scheduler.address, "--nthreads", "1", "--no-nanny")
            client.wait_for_workers(2, timeout=60)
            yield client.scheduler.address, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def start_long_run(folder, address):
    """Returns once results are coming in."""
    line = [
        "run",
        "small.yaml",
        "--set",
        "nights=10",
        "--replications",
        "100",
        "--ledger",
        *PLUGGED,
    ]
    process = subprocess.Popen(
        [*COMMAND, *line, "--out", "far", "--scheduler", address], stderr=subprocess.PIPE, text=True
    )
    while not any(path.stat().st_size > 200_000 for path in folder.glob("far/.*/new/decks.csv")):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.05)
    return process, line


def test_a_run_survives_a_killed_worker_and_matches_a_local_one(folder, cluster):
    address, (_, worker, _) = cluster
    process, line = start_long_run(folder, address)
    worker.kill()
    assert process.poll() is None
    assert process.wait(200) == 0, process.stderr.read()
    assert spawn(*line, "--out", "near").returncode == 0
    assert contents("far") == contents("near")


def test_a_parlour_with_a_memory_matches_a_local_one(cluster):
    changes = ["nights=9", "payouts.progressive=2%", "house.bars=mine.py:MyDoorman"]
    line = ["run", ROOT / "scenarios/regulars.yaml", "--replications", 4, "--ledger", "--visits"]
    line += [f"--set={change}" for change in changes]
    assert spawn(*line, "--out", "far", "--scheduler", cluster[0]).returncode == 0
    assert spawn(*line, "--out", "near", "--jobs", 1).returncode == 0
    assert contents("far") == contents("near")
    assert "season.png" in contents("far")


def test_every_long_study_matches_a_local_one(cluster):
    for line in (
        ["odds", "--strategy", "mine.py:Mine", "greedy", "--deals", 1000],
        ["solve", "--deals", 40, "--budget", 20_000],
        ["par", ROOT / "scenarios/bands.yaml", "--deals", 200],
        ["design", ROOT / "scenarios/bands.yaml", "--edge", "9%", "--deals", 200],
        ["sweep", "small.yaml", "--vary", "staff.croupiers=1,3", *PLUGGED],
        ["optimise", "small.yaml", "--vary", "staff.croupiers=1..6", "--budget", 40, *PLUGGED],
        ["sensitivity", "small.yaml", "--global", "--samples", 4],
        ["roster", "small.yaml", "--seated", "80%", "--within", 5, *PLUGGED],
    ):
        far = spawn(*line, "--json", "--scheduler", cluster[0])
        near = spawn(*line, "--json")
        assert json.loads(far.stdout) == json.loads(near.stdout)


def test_a_lost_scheduler_gives_one_line_and_no_report(folder, cluster):
    address, (scheduler, *_) = cluster
    process, _ = start_long_run(folder, address)
    scheduler.kill()
    _, errors = process.communicate(timeout=120)
    assert (process.returncode, errors) == (1, f"Error: lost the Dask scheduler at {address}\n")
    assert not (folder / "far").exists()


def test_all_of_dasks_logs_are_quiet_until_the_pool_is_closed(cluster):
    """Which part of Dask first notices a lost scheduler is a matter of timing."""
    logs = [logging.getLogger(f"distributed.{part}") for part in ("client", "batched", "core")]
    pool = ClusterPool(cluster[0])
    were_heard = [log.isEnabledFor(logging.ERROR) for log in logs]
    pool.close()
    assert not any(were_heard)
    assert all(log.isEnabledFor(logging.ERROR) for log in logs)


def test_a_malformed_address_is_bad_input(cli):
    result = cli("run small.yaml --scheduler pigeon://127.0.0.1:1")
    assert result.status == 2
    assert "write tcp://HOST:PORT" in result.err


@pytest.mark.usefixtures("folder")
def test_an_absent_scheduler_gives_one_line():
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        result = spawn("run", "small.yaml", "--scheduler", address)
    assert (result.returncode, result.stderr) == (
        1,
        f"Error: no Dask scheduler answered at {address}\n",
    )


def test_an_encrypted_address_without_certificates_names_the_cause(cli):
    result = cli("run small.yaml --scheduler tls://127.0.0.1:1")
    assert result.status == 2
    assert "needs certificates" in result.err


@pytest.mark.parametrize(
    ("package", "version", "cause"),
    [
        ("python", "3.99.0.final.0", "runs Python 3.99"),
        ("distributed", "2020.1", "runs Dask 2020.1"),
    ],
)
def test_a_cluster_with_other_software_names_the_cause(
    cli, cluster, monkeypatch, package, version, cause
):
    get_versions = Client.get_versions

    def other_versions(client, check):
        versions = get_versions(client, check)
        versions["scheduler"]["packages"][package] = version
        return versions

    monkeypatch.setattr(Client, "get_versions", other_versions)
    monkeypatch.setattr(Client, "submit", lambda *_, **__: {}["a field that it lacks"])
    result = cli(f"run small.yaml --scheduler {cluster[0]}")
    assert result.status == 1
    assert cause in result.err
