"""Klondike and Las Vegas solitaire: the figures of docs/worth.md, on deals nothing was tuned on.

Names of presets may be given to run only those.
"""

import sys
import time

import numpy as np

from benchmarks.advantage import seat, wins
from benchmarks.timing import FIRST_DEAL
from casino_sim.basics.constants import SOLVER_BUDGET
from casino_sim.solitaire.cards import DECK_SIZE, Deal
from casino_sim.solitaire.rules import PRESETS
from casino_sim.solitaire.search.solver import Solver, use_solver
from casino_sim.solitaire.strategies import CARDS_AND_A_WIN
from casino_sim.stats.estimates import mean_of
from casino_sim.stats.units import CENTS, Unit

PER_CARD = 5
BY_THE_CARD = tuple(range(DECK_SIZE + 1))
CARDS = Unit(2)
PLAIN_DEALS = 1_000_000
# The deals for `advantage` at each effort, and for the solver.
DEALS = {
    "vegas": ({"low": 1_000_000, "medium": 100_000, "high": 6000}, 1000),
    "vegas-three": ({"low": 200_000, "medium": 10_000, "high": 2000}, 1000),
    "klondike": ({"low": 20_000, "medium": 3000, "high": 600}, 5000),
}


def measure(preset: str, strategy: str, deals: int, effort: str = "") -> np.ndarray:
    """With unlimited passes, `advantage` is told of a prize for a win, as the question is wins."""
    pays = CARDS_AND_A_WIN if PRESETS[preset].passes == "unlimited" else BY_THE_CARD
    player = seat(preset, strategy, effort, pays)
    start = time.process_time()
    cards = np.array([player.play_number(FIRST_DEAL + number)[0] for number in range(deals)])
    milliseconds = 1000 * (time.process_time() - start) / deals
    print(f"  {strategy:9} {effort:6} {summary(cards)}; {milliseconds:.3g} ms a deal", flush=True)
    return cards


def summary(cards: np.ndarray) -> str:
    return (
        f"{len(cards):9,} deals: {CARDS.show(mean_of(cards))} cards, "
        f"{CENTS.show(mean_of(PER_CARD * cards))} back, wins {wins(cards)}"
    )


def solve(preset: str, deals: int) -> None:
    """With unlimited passes it seeks only a win, so its cards are then not the most."""
    most_cards = PRESETS[preset].passes != "unlimited"
    solver = Solver(PRESETS[preset], SOLVER_BUDGET)
    use_solver()
    start = time.process_time()
    found = [solver.solve(Deal(FIRST_DEAL + number), most_cards) for number in range(deals)]
    milliseconds = 1000 * (time.process_time() - start) / deals
    cards = np.array([each.line.cards for each in found])
    print(
        f"  {'solver':16} {summary(cards)}; {milliseconds:.3g} ms a deal; "
        f"{sum(each.verdict == 'unknown' for each in found)} unknown, "
        f"{sum(not each.proven for each in found)} unproven",
        flush=True,
    )


def main() -> None:
    for preset in sys.argv[1:] or DEALS:
        by_effort, solver_deals = DEALS[preset]
        print(preset)
        for strategy in ("casual", "greedy", "tips"):
            measure(preset, strategy, PLAIN_DEALS)
        weaker = None
        for effort, deals in by_effort.items():
            cards = measure(preset, "advantage", deals, effort)
            if weaker is not None:
                lead = CARDS.show(mean_of(cards - weaker[:deals]))
                print(f"{'':19}on the same deals, it leads the effort before by {lead} cards")
            weaker = cards
        solve(preset, solver_deals)


if __name__ == "__main__":
    main()
