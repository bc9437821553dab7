"""Whole runs beside release 1.0.0, which is taken from this repository's history."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.timing import best_of

RELEASE = "81cbf50"
TWO_NIGHTS = "--set=nights=2"


def run(tree: Path, cache: Path | None, *options: str) -> None:
    """With no cache named, an empty one."""
    with tempfile.TemporaryDirectory() as scratch:
        line = ["-m", "casino_sim", "run", "scenarios/1890s.yaml", f"--out={scratch}/out", *options]
        environment = os.environ | {"CASINO_SIM_CACHE": str(cache or scratch)}
        subprocess.run(
            [sys.executable, *line], cwd=tree, env=environment, check=True, capture_output=True
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        old = Path(folder)
        cache = Path(folder) / "cache"
        archive = subprocess.check_output(["git", "archive", RELEASE])
        subprocess.run(["tar", "-x"], input=archive, cwd=old, check=True)
        trees = (old, Path.cwd())
        for tree in trees:
            run(tree, cache, TWO_NIGHTS)
        for name, rounds, arguments in (
            ("1890s", 7, [cache]),
            ("two nights", 5, [cache, TWO_NIGHTS]),
            ("two nights, one season", 5, [cache, TWO_NIGHTS, "--replications=1"]),
            ("two nights, empty cache", 1, [None, TWO_NIGHTS]),
        ):
            before, now = best_of(rounds, *(partial(run, tree, *arguments) for tree in trees))
            print(f"{name:24} release {before:5.1f} s  now {now:5.1f} s  {now / before:.2f}")


if __name__ == "__main__":
    main()
