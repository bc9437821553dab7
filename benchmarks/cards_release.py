"""The games and the solver under released rules, beside release 1.2.0 from this repository.

Each version has one process, and the two take turns at short tasks, so that a slow spell hits
both alike. Their results must be the same.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import FIRST_DEAL

RELEASE = "c8ac2d1"
ROUNDS = 24
# The rules, the strategy or the solver's goal, and the deals of one round.
TASKS = [
    ("classic", "greedy", 30_000),
    ("classic", "casual", 30_000),
    ("classic", "tips", 20_000),
    ("classic", "expert,effort=low", 200),
    ("classic", "advantage,effort=low", 200),
    ("one-pass", "expert", 600),
    ("one-pass", "advantage", 3000),
    ("classic", "win", 30),
    ("one-pass", "cards", 300),
]

WORKER = """
import json, sys, time
import casino_sim
for line in sys.stdin:
    rules, player, deals, first = json.loads(line)
    scenario = casino_sim.Scenario({"rules": rules, "gamblers": {"any": {}}})
    options = {"deals": deals, "first_deal": first, "jobs": 1}
    start = time.process_time()
    if player in ("win", "cards"):
        found = casino_sim.solve(scenario, goal=player, budget=200_000, **options).summary
        result = [found["won"], found["lost"], found["histogram"]]
    else:
        [found] = casino_sim.odds(player, scenario, **options).summary["strategies"]
        result = found["histogram"]
    print(json.dumps([time.process_time() - start, result]), flush=True)
"""


def worker_in(tree: Path) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-c", WORKER],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        cwd=tree,
        env=os.environ | {"PYTHONPATH": str(tree)},
    )


def ask(worker: subprocess.Popen[str], *task: object) -> tuple[float, object]:
    print(json.dumps(task), file=worker.stdin, flush=True)
    seconds, result = json.loads(worker.stdout.readline())
    return seconds, result


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE])
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        with worker_in(Path(folder)) as old, worker_in(Path.cwd()) as new:
            for rules, player, deals in TASKS:
                ratios = []
                for part in range(ROUNDS + 1):
                    task = (rules, player, deals, FIRST_DEAL + part * deals)
                    order = (old, new) if part % 2 else (new, old)
                    answers = {worker: ask(worker, *task) for worker in order}
                    (before, expected), (now, found) = answers[old], answers[new]
                    if found != expected:
                        sys.exit(f"{task}: the result is {found}, and was {expected}")
                    ratios.append(now / before)
                low, median, high = statistics.quantiles(ratios[1:])  # The first round compiles.
                print(
                    f"{rules:9} {player:21} {median:.3f} of the release's time "
                    f"(quartiles {low:.3f} and {high:.3f})",
                    flush=True,
                )


if __name__ == "__main__":
    main()
