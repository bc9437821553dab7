"""Whole runs beside release 1.2.0, which is taken from this repository's history."""

import compileall
import contextlib
import os
import subprocess
import tempfile
from pathlib import Path

from benchmarks.scale import Cost, cost

RELEASE = "c8ac2d1"
TWO_NIGHTS = "--set=nights=2"


def run(tree: Path, cache: Path | None, *options: str) -> Cost:
    """With no cache named, an empty one."""
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(tree):
        os.environ["CASINO_SIM_CACHE"] = str(cache or scratch)
        return cost("run", "scenarios/1890s.yaml", f"--out={scratch}/out", *options)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        old = Path(folder)
        cache = old / "cache"
        archive = subprocess.check_output(["git", "archive", RELEASE])
        subprocess.run(["tar", "-x"], input=archive, cwd=old, check=True)
        trees = (old, Path.cwd())
        for tree in trees:
            compileall.compile_dir(tree / "casino_sim", quiet=1)  # As installing it would.
            run(tree, cache, TWO_NIGHTS)
        for name, rounds, arguments in (
            ("1890s", 5, [cache]),
            ("two nights", 5, [cache, TWO_NIGHTS]),
            ("two nights, empty cache", 3, [None, TWO_NIGHTS]),
        ):
            # In turn, so that a slow spell hits both alike.
            costs = [[run(tree, *arguments) for tree in trees] for _ in range(rounds)]
            before, now = map(min, zip(*costs, strict=True))
            print(
                f"{name:24} release {before}  now {now}  {now.seconds / before.seconds:.2f} x time"
                f"  {now.megabytes / before.megabytes:.2f} x memory",
                flush=True,
            )


if __name__ == "__main__":
    main()
