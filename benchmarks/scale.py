"""Whole commands: start-up, the first run, ten times the size, two cores, and Ctrl-C."""

import os
import signal
import subprocess
import sys
import tempfile
import time
from typing import NamedTuple

COMMAND = [sys.executable, "-m", "casino_sim"]
TEN_TIMES_THE_CROWD = (
    "--set=arrivals.per_hour={20:00: 30, 22:00: 100, 02:00: 20}",
    "--set=staff.croupiers=40",
    "--set=house.max_queue=100",
)


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # Of the largest process.
    processor_seconds: float  # Of all the processes together.

    def __str__(self) -> str:
        return f"{self.seconds:6.2f} s {self.megabytes:4.0f} MB"


def start(*arguments: str) -> subprocess.Popen[bytes]:
    quiet = subprocess.DEVNULL
    return subprocess.Popen([*COMMAND, *arguments], stdout=quiet, stderr=quiet, process_group=0)


def cost(*arguments: str) -> Cost:
    began = time.perf_counter()
    _, status, usage = os.wait4(start(*arguments).pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(arguments)}")
    unit = 1e6 if sys.platform == "darwin" else 1e3
    working = usage.ru_utime + usage.ru_stime
    return Cost(time.perf_counter() - began, usage.ru_maxrss / unit, working)


def answer_to_ctrl_c(after: float, *arguments: str) -> float:
    process = start(*arguments)
    time.sleep(after)
    began = time.perf_counter()
    os.killpg(process.pid, signal.SIGINT)
    if process.wait() != 130:
        sys.exit(f"not interrupted cleanly: {' '.join(arguments)}")
    return time.perf_counter() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CASINO_SIM_CACHE"] = f"{folder}/cache"
        run = ("run", "scenarios/1890s.yaml", "--out", f"{folder}/report")
        answers = [answer_to_ctrl_c(after, *run) for after in (1, 3)]
        print(f"--help                {cost('--help')}")
        print(f"1890s, first run      {cost(*run)}")
        print(f"1890s                 {cost(*run)}")
        answers += [answer_to_ctrl_c(after, *run) for after in (1.5, 2, 5)]
        print(f"Ctrl-C, slowest of {len(answers)}  {max(answers):6.2f} s")

        one_long_season = (*run, "--set=nights=10000", "--replications=1")
        print(f"Ctrl-C, a long season {answer_to_ctrl_c(5, *one_long_season):6.2f} s")

        recorded = (*run, "--ledger", "--visits", "--events", "--replications=30")
        base = cost(*recorded)
        print(f"30 seasons, records   {base}")
        for name, options in {
            "10 x the seasons": ("--replications=300",),
            "10 x the nights": ("--set=nights=300",),
            "10 x the crowd": TEN_TIMES_THE_CROWD,
        }.items():
            larger = cost(*recorded, *options)
            times = larger.seconds / base.seconds
            memory = larger.megabytes / base.megabytes
            print(f"{name:21} {larger}  {times:.1f} x the time, {memory:.2f} x the memory")

        one, two = (cost(*run, "--replications=500", f"--jobs={jobs}") for jobs in (1, 2))
        print(f"500 seasons, 1 job    {one}")
        print(f"500 seasons, 2 jobs   {two}  {one.seconds / two.seconds:.2f} x as fast")


if __name__ == "__main__":
    main()
