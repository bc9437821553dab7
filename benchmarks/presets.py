"""Every study at its defaults under each preset, in multiples of one plain run's time.

Give `game`, `small` or `large` for only that table, and name presets for only their rows.
"""

import contextlib
import sys
import tempfile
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
# Each table's commands, and the scenario that they are given.
TABLES = {
    "game": (OF_THE_GAME, []),
    "small": (OF_THE_PARLOUR, [PARLOUR, "--set=nights=2", "--replications=4"]),
    "large": (OF_THE_PARLOUR, [PARLOUR, "--replications=25"]),
}


def asked_for(names: list[str]) -> list[str]:
    return [name for name in names if name in sys.argv] or names


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for preset in ("classic", "vegas"):
            cost("par", f"--rules={preset}", "--deals=2")  # To compile.
        plain = min(cost("run", PARLOUR).seconds for _ in range(2))
        print(f"A plain run takes {plain:.1f} s.")
        for table in asked_for(list(TABLES)):
            works, scenario = TABLES[table]
            print(f"\n| {table} | {' | '.join(works)} |")
            for preset in asked_for(list(PRESETS)):
                given = [*scenario, f"--rules={preset}"]
                times = (cost(*name.split(), *given, *more).seconds for name, more in works.items())
                cells = " | ".join(f"{seconds / plain:.1f}" for seconds in times)
                print(f"| `{preset}` | {cells} |", flush=True)


if __name__ == "__main__":
    main()
