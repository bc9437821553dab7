"""The owner's question and the default tornado, against one plain run.

Name commands to time only those.
"""

import subprocess
import sys
import tempfile
from functools import partial

from benchmarks.timing import best_of

QUESTION = [
    "--vary=payouts.per_card=2..8:0.25",
    "--vary=payouts.jackpot=100..1500:50",
    "--vary=staff.croupiers=2..20",
    "--vary=rules=classic,one-pass",
    "--require=ruin_probability<=5%",
    "--require=share_walked_out<=10%",
]


def command(name: str, *options: str, scenario: str = "1890s") -> None:
    with tempfile.TemporaryDirectory() as out:
        line = ["-m", "casino_sim", name, f"scenarios/{scenario}.yaml", f"--out={out}", *options]
        subprocess.run([sys.executable, *line], check=True, capture_output=True)


def main() -> None:
    command("run", "--set=nights=2")
    works = {"run": [], "optimise": QUESTION, "sensitivity": []}
    works = {name: works[name] for name in ("run", *sys.argv[1:])} if sys.argv[1:] else works
    times = best_of(1, *(partial(command, name, *options) for name, options in works.items()))
    for name, time in zip(works, times, strict=True):
        print(f"{name:12} {time:5.1f} s  {time / times[0]:.1f} x")


if __name__ == "__main__":
    main()
