"""What the house loses by those who could have paid, but were never seated."""

import numpy as np

from casino_sim.stats.estimates import Counts, Estimate, mean_of
from casino_sim.stats.results import RunResults


def _unseated(results: RunResults) -> Counts:
    return results.of_types("visits") - results.of_types("played") - results.of_types("no_money")


def share_unseated(results: RunResults) -> float:
    return float(_unseated(results).sum() / max(results.total("arrivals").sum(), 1))


def forgone_win(results: RunResults) -> Estimate:
    """Estimate, in dollars a night, what they would have lost had they played as their type does.

    It is a rough guide. It leaves out the wages of those who would have dealt to them, and a type
    of which nobody was seated.
    """
    by_season = np.zeros(results.seasons)
    for own in map(results.only, results.settings.gamblers):
        if (played := own.of_types("played")).any():
            won = own.takings - own.paid
            unseated = _unseated(own)
            per_visit = won.sum() / played.sum()
            # The second term adds up to nothing, and carries the doubt in the win for each visit.
            doubt = unseated.sum() / played.sum() * (won - per_visit * played)
            by_season += per_visit * unseated + doubt
    return mean_of(by_season / 100 / results.settings.nights)
