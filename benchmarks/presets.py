"""The commands about one game, at their defaults under each preset, in plain runs' time.

Name presets to time only those.
"""

import contextlib
import sys
import tempfile
from pathlib import Path

from benchmarks.scale import cost
from casino_sim.solitaire.rules import PRESETS

PARLOUR = str(Path("scenarios/1890s.yaml").resolve())
WORKS = {
    "odds": [],
    "odds --strategy advantage": [],
    "par": [],
    "design": ["--edge=3%"],
    "price --strategy advantage": ["--edge=3%"],
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for preset in ("classic", "vegas"):
            cost("par", f"--rules={preset}", "--deals=2")  # To compile.
        plain = min(cost("run", PARLOUR).seconds for _ in range(2))
        print(f"A plain run takes {plain:.1f} s.\n\n| Rules | {' | '.join(WORKS)} |")
        for preset in sys.argv[1:] or PRESETS:
            times = (cost(*x.split(), f"--rules={preset}", *more) for x, more in WORKS.items())
            cells = " | ".join(f"{each.seconds / plain:.1f}" for each in times)
            print(f"| `{preset}` | {cells} |", flush=True)


if __name__ == "__main__":
    main()
