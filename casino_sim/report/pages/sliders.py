"""What the run's page needs to re-price its games as the reader moves a slider."""

import math
from typing import Any

from casino_sim.basics.values import dollars
from casino_sim.report.labels import name_of
from casino_sim.report.pages.run_pictures import edges_of
from casino_sim.report.wording import capitalised, listed
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.repricing import Repricing
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary
from casino_sim.stats.units import PERCENT


def _lever(key: str, cents: int) -> dict[str, Any]:
    """A slider whose steps suit the amount, and land on it."""
    step = math.gcd(cents, 10 ** max(len(str(cents)) - 2, 0) if cents else 100)
    return {
        "key": key,
        "label": capitalised(name_of(f"payouts.{key}")),
        "value": dollars(cents),
        "step": dollars(step),
        "max": dollars(max(3 * cents, 100 * step)),
    }


def _caveat(settings: Settings) -> str:
    effects = {
        "winners stay longer": True,
        "the crowd grows or shrinks": settings.has_elasticity,
        "winners come back": settings.has_returns,
        "the jackpot grows with the price": settings.payouts.progressive,
    }
    left_out = listed(effect for effect, applies in effects.items() if applies)
    return f"On a real floor {left_out}, which these figures cannot allow for."


def sliders(results: RunResults, summary: Summary) -> dict[str, Any]:
    paytable = results.settings.payouts.paytable
    groups = [*map(results.only, summary.gamblers), results]
    return {
        "levers": [_lever(key, cents) for key, cents in paytable.levers.items()],
        "edges": [(name, PERCENT.show(edge)) for name, edge in edges_of(summary)],
        "caveat": _caveat(results.settings),
        "basis": {
            # How often 51 cards, and 52, earn each lever's amount.
            "last_cards": [paytable.times_paid(lever)[-2:] for lever in paytable.levers],
            "levers": list(paytable.levers.items()),
            "groups": [Repricing.of_seasons(group).moments() for group in groups],
        },
    }
