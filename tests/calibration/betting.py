"""Betting systems on a ladder of stakes, where a few large decks carry most of the money."""

import functools
from collections import Counter

from tests.calibration.runs import margin, run
from tests.calibration.truth import chances, holds, pays
from tests.helpers import simple

STAKES = (1, 3, 9, 27, 81)
PRICE = 50
DECKS = 8


def ladder(system, seed, seasons, purse=10**7):
    names = ["main", *(f"times {stake}" for stake in STAKES[1:])]
    changes = {
        "games": {name: {"stake": x} for name, x in zip(names[1:], STAKES[1:], strict=True)},
        "pace": {"shuffle_seconds": 0.01, "move_seconds": 0},
        "arrivals.per_hour": 1,
        "nights": 1,
        "replications": seasons,
        "seed": seed,
        "gamblers.all.games": names,
    }
    return simple(changes, bankroll=purse, quit={"max_decks": DECKS}).with_settings(
        {"gamblers.all.betting": system}
    )


def next_step(system, step, gain):
    top = len(STAKES) - 1
    if system == "martingale" and gain < 0:
        return min(step + 1, top)
    return step + 1 if system == "paroli" and gain > 0 and step < top else 0


@functools.cache
def exact_visit(system, purse=10**7):
    """The chance of leaving ahead and the dollars staked, from every way that a visit can go."""
    gains = [(int(paid) - PRICE, x) for paid, x in zip(pays(), chances(), strict=True) if x]
    states = {(0, 0): 1.0}  # By the step that the system asks for, and the net gain.
    staked = 0
    for _ in range(DECKS):
        later = Counter()
        for (wanted, net), chance in states.items():
            steps = [step for step in range(wanted + 1) if PRICE * STAKES[step] <= purse + net]
            if not steps:
                later[0, net] += chance
                continue
            step = steps[-1]
            staked += chance * PRICE * STAKES[step]
            for gain, its_chance in gains:
                later[next_step(system, step, gain), net + STAKES[step] * gain] += (
                    chance * its_chance
                )
        states = {state: chance for state, chance in later.items() if chance > 1e-10}
    return sum(chance for (_, net), chance in states.items() if net > 0), staked


def ladders(seed):
    held = {}
    for system in ("martingale", "paroli"):
        found = run(ladder(system, seed, 10))
        ahead, staked = exact_visit(system)
        held |= {
            f"run: house edge, {system} on stakes of 1 to 81": holds(
                found["house_edge"], margin() / PRICE
            ),
            f"run: profit, {system}": holds(
                found["profit_per_night"], 8 * staked * margin() / PRICE
            ),
            f"run: share who leave ahead, {system}": holds(
                found["gamblers"]["all"]["share_left_ahead"], ahead
            ),
        }
    return held


CASES = [ladders]
