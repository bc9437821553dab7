"""Running the cases, and judging how often their claims held."""

from collections import defaultdict

import scipy

from tests.calibration import (
    audits,
    betting,
    cash,
    games,
    hints,
    paytables,
    rosters,
    runs,
    search,
    stopping,
    studies,
)

_MODULES = runs, betting, cash, games, stopping, studies, search, paytables, rosters, audits, hints
CASES = [case for each in _MODULES for case in each.CASES]


def tally(case, seeds):
    """For each claim, whether it held on each seed that made it."""
    outcomes = defaultdict(list)
    for seed in seeds:
        for claim, held in case(seed).items():
            outcomes[claim].append(bool(held))
    return dict(outcomes)


def is_too_seldom(outcomes):
    """For a claim that holds 95% of the time, so few would be a chance of under 1 in 1,000."""
    return scipy.stats.binom.cdf(sum(outcomes), len(outcomes), 0.95) < 0.001
