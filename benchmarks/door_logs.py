"""Time and memory to read a door log at the size limit, beside one of a quarter the size."""

import contextlib
import datetime
import itertools
import multiprocessing
import resource
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from casino_sim.basics import limits
from casino_sim.basics.errors import InputError
from casino_sim.scenario.door.fit import fit_door_log
from casino_sim.scenario.door.request import Reading
from casino_sim.scenario.schema.arrivals import Counts
from casino_sim.scenario.schema.house import HouseSettings

START = datetime.datetime(1990, 1, 1)


def after(minutes: float) -> datetime.datetime:
    return START + datetime.timedelta(minutes=minutes)


# Each has its header, and its nth row.
SHAPES: dict[str, tuple[str, Callable[[int], str]]] = {
    "the shortest rows": ("time", lambda n: f"{n % 4}:{n % 60:02}"),
    "a turnstile": ("timestamp,ticket", lambda n: f"{after(n * 0.7):%Y-%m-%d %H:%M:%S},T{n}"),
    "two counters": (
        "date,time,door,count",
        lambda n: f"{after(n // 2 * 15):%d/%m/%Y,%H:%M},{'ab'[n % 2]},{n % 7}",
    ),
    "a new date on every row": ("date,time", lambda n: f"{after(n * 1440):%d %b %Y},21:05"),
    "cells full of spaces": ("time,note", lambda n: f"8:15{' ' * 8000}pm,a{' ' * 8000}b"),
}


def write(path: Path, header: str, row: Callable[[int], str], size: int) -> None:
    with path.open("w", newline="") as file:
        written = file.write(f"{header}\n")
        for line in (f"{row(n)}\n" for n in itertools.count()):
            if written + len(line) > size:
                return
            written += file.write(line)


def read(path: Path) -> None:
    fit_door_log(Reading(path, HouseSettings(), Counts(file=path.name)))


def measure(path: Path) -> tuple[float, float]:
    """Seconds of processor time, and the megabytes by which the process grew."""
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    start = time.process_time()
    read(path)
    seconds = time.process_time() - start
    return seconds, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1000


def cost(path: Path) -> tuple[float, float]:
    """In a new process, since a process's peak of memory never falls."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(measure, path).result()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "door.csv"
        for name, shape in SHAPES.items():
            write(path, *shape, limits.DOOR_LOG_BYTES // 4)
            small_seconds, small_peak = cost(path)
            write(path, *shape, limits.DOOR_LOG_BYTES)
            seconds, peak = cost(path)
            print(
                f"{name}: {seconds:.1f} s and {peak:.0f} MB; {seconds / small_seconds:.1f} x the "
                f"time and {peak / small_peak:.1f} x the memory of a quarter the size"
            )
        path.write_bytes(b"20:00\n" * limits.DOOR_LOG_BYTES)
        start = time.process_time()
        with contextlib.suppress(InputError):
            read(path)
        print(f"six times the limit: refused in {1000 * (time.process_time() - start):.0f} ms")


if __name__ == "__main__":
    main()
