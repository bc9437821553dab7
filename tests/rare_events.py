"""How often the intervals of shares hold the truth when the event is rare.

The seasons are drawn from known chances, so that thousands of runs take seconds.
"""

import numpy as np

from casino_sim.stats.estimates import Estimate, Ratio
from casino_sim.stats.shares import paired_difference, share

SEASONS = 100
NIGHTS = 30
ARRIVALS = 50
EXPECTED_EVENTS = (1, 3, 10, 100)
# The chances that a season is ruined under the first terms only, and under the second only.
RUIN_CHANCES = ((0.01, 0), (0.04, 0), (0.03, 0.01), (0.02, 0.02), (0.1, 0.05), (0.3, 0.1))


def holds(estimate: Estimate, truth: float) -> bool:
    return estimate.low <= truth <= estimate.high


def losing_nights(luck: np.random.Generator, expected: int) -> bool:
    """Independent nights."""
    nights = SEASONS * NIGHTS
    counts = luck.binomial(NIGHTS, expected / nights, SEASONS)
    return holds(share(Ratio(counts, np.full(SEASONS, NIGHTS)), nights, nights), expected / nights)


def losing_streaks(luck: np.random.Generator, expected: int) -> bool:
    """Nights that go bad five at a time, as when a good player keeps coming back."""
    nights = SEASONS * NIGHTS
    counts = 5 * luck.binomial(NIGHTS // 5, expected / nights, SEASONS)
    return holds(share(Ratio(counts, np.full(SEASONS, NIGHTS)), SEASONS, nights), expected / nights)


def walk_outs(luck: np.random.Generator, expected: int) -> bool:
    """Arrivals who walk out in bunches, of four on average."""
    nights = SEASONS * NIGHTS
    bunches = luck.poisson(expected / 4 / SEASONS, SEASONS)
    counts = bunches + luck.poisson(3 * bunches)
    arrivals = luck.poisson(NIGHTS * ARRIVALS, SEASONS)
    estimate = share(Ratio(counts, arrivals), nights, int(arrivals.sum()))
    return holds(estimate, expected / nights / ARRIVALS)


def ruin(luck: np.random.Generator, chances: tuple[float, float]) -> bool:
    first, second = chances
    outcome = luck.choice(3, SEASONS, p=[first, second, 1 - first - second])
    return holds(paired_difference(outcome == 0, outcome == 1), first - second)


def coverages(runs: int) -> dict[str, list[float]]:
    luck = np.random.default_rng(1894)
    cases = dict.fromkeys((losing_nights, losing_streaks, walk_outs), EXPECTED_EVENTS)
    return {
        trial.__name__: [np.mean([trial(luck, case) for _ in range(runs)]) for case in own]
        for trial, own in (cases | {ruin: RUIN_CHANCES}).items()
    }
