"""The solver beside release 1.1.0, at its default budget, and beside Solvitaire (Blake and Gent).

Usage: python -m benchmarks.solver [PATH_TO_SOLVITAIRE [DEALS]]
"""

import json
import os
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

RELEASE = "bce6a7a"
LIMIT_SECONDS = 2
MOST_CARDS_ROUNDS = 4
DEALS_A_ROUND = 500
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

# Run by each release, so it imports only what both have.
MOST_CARDS = """
import json, sys, time
from casino_sim.solitaire.rules import PRESETS
from casino_sim.solitaire.search.solver import solve_batch, use_solver
first, end, budget = map(int, sys.argv[1:])
use_solver()
start = time.process_time()
found = solve_batch(range(first, end), PRESETS["one-pass"], True, budget)
print(json.dumps([time.process_time() - start, [(s.proven, s.line.cards) for s in found]]))
"""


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


def most_cards(tree: Path, first: int) -> tuple[float, list[list[int]]]:
    arguments = (first, first + DEALS_A_ROUND, SOLVER_BUDGET)
    line = [sys.executable, "-c", MOST_CARDS, *map(str, arguments)]
    output = subprocess.check_output(line, cwd=tree, env=os.environ | {"PYTHONPATH": str(tree)})
    seconds, answers = json.loads(output)
    return seconds, answers


def beside_the_release() -> None:
    deals = MOST_CARDS_ROUNDS * DEALS_A_ROUND
    before = 0.0
    now = 0.0
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE])
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        for first in range(FIRST_DEAL, FIRST_DEAL + deals, DEALS_A_ROUND):
            old_seconds, old_answers = most_cards(Path(folder), first)
            seconds, answers = most_cards(Path.cwd(), first)
            for number, (old, new) in enumerate(zip(old_answers, answers, strict=True), first):
                was_proven, _ = old
                if was_proven and new != old:
                    sys.exit(f"deal {number}: proven and most cards are {new}, and were {old}")
            before += old_seconds
            now += seconds
    print(
        f"Most cards on {deals:,} one-pass deals: release {before:.1f} s, now {now:.2f} s, "
        f"{now / before:.2f} of the time."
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
    beside_the_release()
    if solvitaire:
        beside_solvitaire("classic", *solvitaire)
        beside_solvitaire("klondike", *solvitaire)


if __name__ == "__main__":
    main(*sys.argv[1:])
