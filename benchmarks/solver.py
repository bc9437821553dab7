"""The solver at its default budget, and beside Solvitaire (Blake and Gent).

Usage: python -m benchmarks.solver [PATH_TO_SOLVITAIRE [DEALS]]
"""

import json
import resource
import signal
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.timing import FIRST_DEAL
from casino_sim.basics.constants import SOLVER_BUDGET
from casino_sim.solitaire.cards import Deal
from casino_sim.solitaire.rules import PRESETS
from casino_sim.solitaire.search.solver import Solver, use_solver
from tests.referee import Referee

LIMIT_SECONDS = 2
CLASSIC_DEALS = 10_000
# Solvitaire's own `klondike` lets cards come back from the foundations.
SOLVITAIRE_KLONDIKE = {
    "tableau piles": {
        "count": 7,
        "build policy": "red-black",
        "spaces policy": "kings",
        "move built group": "partial-if-card-above-buildable",
        "diagonal deal": True,
        "face up cards": "top",
    },
    "foundations": {"removable": False},
    "stock": {"size": 24, "deal count": 3, "redeal": True},
}


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def at_the_default_budget() -> None:
    """This comes first, since the peak is that of all child processes so far."""
    options = [f"--deals={CLASSIC_DEALS}", f"--first-deal={FIRST_DEAL}", "--jobs=1", "--json"]
    found = json.loads(
        subprocess.check_output([sys.executable, "-m", "casino_sim", "solve", *options])
    )
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6
    print(
        f"{CLASSIC_DEALS:,} classic deals: {found['won']:,} won, {found['lost']:,} lost, "
        f"{found['unknown']} unknown, in {children_seconds():.0f} s and at most {megabytes:.0f} MB."
    )


def layout_of(preset: str, deck: str) -> str:
    dealt = Referee(PRESETS[preset], deck.split())
    piles = [
        [*(card[0] + card[1].lower() for card in under), *pile]
        for under, pile in zip(dealt.face_down, dealt.piles, strict=True)
    ]
    layout = {"tableau piles": piles, "stock": dealt.stock[::-1], "waste": []}
    if dealt.reserve:
        layout |= {"reserve": dealt.reserve, "foundations": dealt.placed}
    return json.dumps(layout).replace("T", "10")


def ask_solvitaire(binary: str, preset: str, deck: str, folder: Path) -> tuple[str, float]:
    """Return its verdict within the limit of processor time, and its time.

    Its own clock leaves out starting the process, but on a busy machine counts waiting too, so
    the time is that or its processor time, whichever is less.
    """
    (folder / "deal.json").write_text(layout_of(preset, deck))
    (folder / "klondike.json").write_text(json.dumps(SOLVITAIRE_KLONDIKE))
    rules = {
        "classic": ["--type", "canfield-strict"],
        "klondike": ["--custom-rules", str(folder / "klondike.json")],
    }
    line = [binary, *rules[preset], "--classify", str(folder / "deal.json")]
    limit = partial(resource.setrlimit, resource.RLIMIT_CPU, (LIMIT_SECONDS, LIMIT_SECONDS))
    start = children_seconds()
    run = subprocess.run(line, capture_output=True, text=True, preexec_fn=limit, check=False)
    if run.returncode == -signal.SIGKILL:
        return "unknown", LIMIT_SECONDS
    run.check_returncode()
    _, verdict, milliseconds, *_ = run.stdout.splitlines()[-1].split(", ")
    seconds = min(int(milliseconds) / 1000, children_seconds() - start)
    return {"solved": "won", "unsolvable": "lost"}.get(verdict, "unknown"), seconds


def beside_solvitaire(preset: str, binary: str, deals: str = "2000") -> None:
    solver = Solver(PRESETS[preset], SOLVER_BUDGET)
    our_total = 0.0
    their_total = 0.0
    our_unknown = 0
    our_late = 0
    their_unknown = 0
    with tempfile.TemporaryDirectory() as folder:
        for number in range(FIRST_DEAL, FIRST_DEAL + int(deals)):
            start = time.process_time()
            ours = solver.solve(Deal(number))
            our_time = time.process_time() - start
            theirs, their_time = ask_solvitaire(binary, preset, ours.line.deck, Path(folder))
            our_unknown += ours.verdict == "unknown"
            our_late += ours.verdict == "unknown" or our_time > LIMIT_SECONDS
            if theirs == "unknown":
                their_unknown += 1
            elif theirs != ours.verdict:
                sys.exit(f"deal {number}: we say {ours.verdict}, Solvitaire {theirs}")
            else:
                our_total += our_time
                their_total += their_time
    print(
        f"On the {int(deals) - their_unknown} {preset} deals that Solvitaire settles: "
        f"{their_total:.1f} s against our {our_total:.2f} s, {their_total / our_total:.1f} x.\n"
        f"Unknown after {LIMIT_SECONDS} s: Solvitaire {their_unknown}, ours {our_late} "
        f"({our_unknown} at the default budget)."
    )


def main(*solvitaire: str) -> None:
    use_solver()
    at_the_default_budget()
    if solvitaire:
        beside_solvitaire("classic", *solvitaire)
        beside_solvitaire("klondike", *solvitaire)


if __name__ == "__main__":
    main(*sys.argv[1:])
