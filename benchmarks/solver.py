"""The solver beside Solvitaire (Blake and Gent), on one core and the same `classic` deals.

Usage: python -m benchmarks.solver PATH_TO_SOLVITAIRE [DEALS]
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.timing import FIRST_DEAL
from casino_sim.basics.constants import SOLVER_BUDGET
from casino_sim.canfield.cards import Deal
from casino_sim.canfield.rules import Rules
from casino_sim.canfield.search.solver import Solver

LIMIT_SECONDS = 2


def ask_solvitaire(binary: str, deck: str, file: Path) -> tuple[str, float]:
    """Its verdict and its own timing of the search, which leaves out starting the process."""
    cards = deck.replace("T", "10").split()
    position = {
        "reserve": cards[:13],
        "foundations": cards[13:14],
        "tableau piles": [[card] for card in cards[14:18]],
        "stock": cards[:17:-1],
        "waste": [],
    }
    file.write_text(json.dumps(position))
    options = ["--type", "canfield-strict", "--classify", "--timeout", str(1000 * LIMIT_SECONDS)]
    output = subprocess.check_output([binary, *options, file], text=True, stderr=subprocess.DEVNULL)
    _, verdict, milliseconds, *_ = output.splitlines()[-1].split(", ")
    return {"solved": "won", "unsolvable": "lost"}.get(verdict, "unknown"), int(milliseconds) / 1000


def main(binary: str, deals: str = "2000") -> None:
    solver = Solver(Rules(), SOLVER_BUDGET)
    solver.solve(Deal(0))
    our_total = 0.0
    their_total = 0.0
    our_unknown = 0
    our_late = 0
    their_unknown = 0
    with tempfile.TemporaryDirectory() as folder:
        for number in range(FIRST_DEAL, FIRST_DEAL + int(deals)):
            start = time.perf_counter()
            ours = solver.solve(Deal(number))
            our_time = time.perf_counter() - start
            theirs, their_time = ask_solvitaire(binary, ours.line.deck, Path(folder, "deal.json"))
            our_unknown += ours.verdict == "unknown"
            our_late += ours.verdict == "unknown" or our_time > LIMIT_SECONDS
            if theirs == "unknown":
                their_unknown += 1
            elif theirs != ours.verdict:
                sys.exit(f"deal {number}: we say {ours.verdict}, Solvitaire {theirs}")
            else:
                our_total = our_total + our_time
                their_total = their_total + their_time
    print(
        f"On the {int(deals) - their_unknown} deals that Solvitaire settles: {their_total:.1f} s "
        f"against our {our_total:.2f} s, {their_total / our_total:.1f} x.\n"
        f"Unknown after {LIMIT_SECONDS} s: Solvitaire {their_unknown}, ours {our_late} "
        f"({our_unknown} at the default budget)."
    )


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 1 else sys.exit(__doc__)
