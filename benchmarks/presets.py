"""Every study at its defaults under each preset, in multiples of one plain run's time.

Give `game`, `small` or `large` for only that table, and name presets for only their rows.
"""

import contextlib
import sys
import tempfile
from operator import attrgetter
from pathlib import Path

from benchmarks.scale import cost
from casino_sim.solitaire.rules import PRESETS

PARLOUR = str(Path("scenarios/1890s.yaml").resolve())
OF_THE_GAME = {
    "solve": ["--deal=617"],
    "replay": ["--strategy=advantage", "--deal=617"],
    "odds": [],
    "odds --strategy advantage": [],
    "price --strategy advantage": ["--edge=3%"],
    "par": [],
    "design": ["--edge=3%"],
}
OF_THE_PARLOUR = {
    "run": [],
    "compare": [PARLOUR],
    "sweep": ["--vary=staff.croupiers=4,8,12"],
    "price": ["--edge=10%"],
    "roster": [],
    "sensitivity": [],
    "optimise": ["--vary=staff.croupiers=2..20"],
}
ELAPSED = attrgetter("seconds")
PROCESSOR = attrgetter("processor_seconds")  # This holds steady on a machine that is shared.
# Each table's commands, the scenario that they are given, and the time that is compared.
# `--replications` would also stop `sensitivity` from sharing seasons, as it does by default.
TABLES = {
    "game": (OF_THE_GAME, [], ELAPSED),
    "small": (OF_THE_PARLOUR, [PARLOUR, "--set=nights=2", "--set=replications=4"], ELAPSED),
    "large": (OF_THE_PARLOUR, [PARLOUR, "--set=replications=25"], PROCESSOR),
}


def asked_for(names: list[str]) -> list[str]:
    return [name for name in names if name in sys.argv] or names


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for preset in ("classic", "vegas"):
            cost("par", f"--rules={preset}", "--deals=2")  # To compile.
        plain = min(cost("run", PARLOUR) for _ in range(2))
        print(
            f"A plain run takes {plain.seconds:.1f} s, and {PROCESSOR(plain):.1f} s of processors."
        )
        for table in asked_for(list(TABLES)):
            works, scenario, time_of = TABLES[table]
            print(f"\n| {table} | {' | '.join(works)} |")
            for preset in asked_for(list(PRESETS)):
                given = [*scenario, f"--rules={preset}"]
                costs = (cost(*name.split(), *given, *more) for name, more in works.items())
                cells = " | ".join(f"{time_of(each) / time_of(plain):.1f}" for each in costs)
                print(f"| `{preset}` | {cells} |", flush=True)


if __name__ == "__main__":
    main()
