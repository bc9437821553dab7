"""Whole runs beside release 1.3.0, which is taken from this repository's history."""

import compileall
import contextlib
import os
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.scale import Cost, cost

RELEASE = "a8e7727"
TWO_NIGHTS = "--set=nights=2"


@contextlib.contextmanager
def release_and_now() -> Iterator[tuple[Path, Path]]:
    """Yield the two source trees, each compiled to bytecode as installing it would."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE])
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        trees = Path(folder), Path.cwd()
        for tree in trees:
            compileall.compile_dir(tree / "casino_sim", quiet=1)
        yield trees


def run(tree: Path, cache: str | None, *options: str) -> Cost:
    """With no cache named, an empty one."""
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        os.environ["CASINO_SIM_CACHE"] = f"{cache or scratch}/{tree.name}"
        os.environ["PYTHONPATH"] = str(tree)
        return cost("run", str(tree / "scenarios/1890s.yaml"), *options)


def main() -> None:
    with release_and_now() as trees, tempfile.TemporaryDirectory() as cache:
        for tree in trees:
            run(tree, cache, TWO_NIGHTS)
        for name, rounds, arguments in (
            ("1890s", 7, [cache]),
            ("two nights", 9, [cache, TWO_NIGHTS]),
            ("two nights, empty cache", 2, [None, TWO_NIGHTS]),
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
