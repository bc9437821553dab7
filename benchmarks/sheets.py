"""`par` at its defaults, beside release 1.3.0, which is taken from this repository's history."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.release import release_and_now
from benchmarks.scale import COMMAND


def sheet(tree: Path, scenario: str, *options: str) -> tuple[float, str]:
    """Return the seconds that `par` takes, and what it finds."""
    with tempfile.TemporaryDirectory() as scratch:
        line = [*COMMAND, "par", str(tree / "scenarios" / scenario), "--json", *options]
        began = time.perf_counter()
        printed = subprocess.check_output(
            line, cwd=scratch, env=os.environ | {"PYTHONPATH": str(tree)}
        )
        seconds = time.perf_counter() - began
    found = json.loads(printed)
    best = found["best_found"]
    paid = "{mean:.1%} ({low:.1%} to {high:.1%})".format(**best["return_to_player"])
    return seconds, f"{found['verdict']}, {best['name']} {paid}"


def main() -> None:
    with release_and_now() as trees:
        for scenario in ("bands.yaml", "1890s.yaml", "vegas.yaml"):
            for tree in trees:
                sheet(tree, scenario, "--deals=2")  # To compile.
            (before, was), (now, found) = (sheet(tree, scenario) for tree in trees)
            print(
                f"{scenario:11} release {before:5.1f} s, {was}; now {now:5.1f} s, {found}; "
                f"{now / before:.2f} x",
                flush=True,
            )


if __name__ == "__main__":
    main()
