"""What the run's page needs to re-price its games as the reader moves a slider."""

import math
from typing import Any

from casino_sim.basics.values import dollars
from casino_sim.report.pages.run_figures import edges_of
from casino_sim.report.wording import PERCENT
from casino_sim.stats.repricing import Repricing
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary

_LEVERS = {"deck_price": "Deck price", "per_card": "Per card", "jackpot": "Jackpot"}


def _lever(key: str, cents: int) -> dict[str, Any]:
    """A slider whose steps suit the amount, and land on it."""
    step = math.gcd(cents, 10 ** max(len(str(cents)) - 2, 0) if cents else 100)
    most = max(3 * cents, 100 * step)
    return {
        "key": key,
        "label": _LEVERS.get(key, key),
        "value": dollars(cents),
        "step": dollars(step),
        "max": dollars(most),
    }


def sliders(results: RunResults, summary: Summary) -> dict[str, Any]:
    levers = results.paytable.levers
    groups = [*range(len(summary.gamblers)), None]
    return {
        "levers": [_lever(key, cents) for key, cents in levers.items()],
        "edges": [(name, PERCENT.show(edge)) for name, edge in edges_of(summary)],
        "basis": {
            "levers": list(levers.items()),
            "groups": [Repricing.of_seasons(results, group).moments() for group in groups],
        },
    }
