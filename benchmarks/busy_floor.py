"""A busy floor on which each gambler buys one deck, beside release 1.3.0 and beside Ciw.

Ciw is a queueing simulator that plays no cards. It is timed only if it is installed.
"""

import importlib.util
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.release import release_and_now

ROUNDS = 7
NIGHTS = 100
MINUTES = 480
PER_HOUR = 120
CROUPIERS = 12
SERVICE_MINUTES = (2, 10)
PATIENCE_MINUTES = (5, 25)


def uniform(ends: tuple[int, int], unit: int = 1) -> dict[str, object]:
    return {"distribution": "uniform", "low": unit * ends[0], "high": unit * ends[1]}


SCENARIO = {
    "nights": NIGHTS // 10,
    "replications": 10,
    "staff": {"croupiers": CROUPIERS},
    "arrivals": {"per_hour": PER_HOUR},
    "pace": {"shuffle_seconds": uniform(SERVICE_MINUTES, 60), "move_seconds": 0},
    "gamblers": {"all": {"patience_minutes": uniform(PATIENCE_MINUTES), "quit": {"max_decks": 1}}},
}
# Each program prints its seconds, its arrivals and the share of them who walked out.
OURS = f"""
import time, casino_sim
scenario = casino_sim.Scenario({json.dumps(SCENARIO)})
casino_sim.run(scenario.with_settings({{"replications": 1}}), jobs=1)
began = time.perf_counter()
found = casino_sim.run(scenario, jobs=1).summary
print(time.perf_counter() - began, found["arrivals"], found["share_walked_out"]["mean"])
"""
CIW = f"""
import time, ciw
network = ciw.create_network(
    arrival_distributions=[ciw.dists.Exponential({PER_HOUR / 60})],
    service_distributions=[ciw.dists.Uniform{SERVICE_MINUTES}],
    reneging_time_distributions=[ciw.dists.Uniform{PATIENCE_MINUTES}],
    number_of_servers=[{CROUPIERS}],
)
ciw.seed(1)
began = time.perf_counter()
came = served = 0
for _ in range({NIGHTS}):
    night = ciw.Simulation(network)
    night.simulate_until_max_time({MINUTES})
    came += night.nodes[0].number_of_individuals
    served += len(night.get_all_records(only=["service"]))
    served += sum(server.busy for server in night.nodes[1].servers)
print(time.perf_counter() - began, came, 1 - served / came)
"""


def timed(program: str, tree: Path, cache: str) -> list[float]:
    environment = os.environ | {"CASINO_SIM_CACHE": cache}
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tree, env=environment)
    return list(map(float, printed.split()))


def main() -> None:
    with release_and_now() as (release, now), tempfile.TemporaryDirectory() as cache:
        entrants = {"now": (OURS, now), "1.3.0": (OURS, release)}
        if importlib.util.find_spec("ciw"):
            entrants["Ciw"] = (CIW, now)
        # In turn, so that a slow spell hits them alike.
        rounds = [[timed(*each, cache) for each in entrants.values()] for _ in range(ROUNDS)]
    best = dict(zip(entrants, map(min, zip(*rounds, strict=True)), strict=True))
    each_takes = {name: seconds / came for name, (seconds, came, _) in best.items()}
    for name, (_, came, walked_out) in best.items():
        print(
            f"{name:6} {1e6 * each_takes[name]:5.1f} µs for each of {came:,.0f} arrivals, of whom "
            f"{walked_out:.1%} walk out; we take {each_takes['now'] / each_takes[name]:.2f} of that"
        )


if __name__ == "__main__":
    main()
