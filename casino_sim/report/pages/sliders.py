"""What the run's page needs to re-price its games as the reader moves a slider."""

import math
from typing import Any

from casino_sim.basics.values import dollars
from casino_sim.report.labels import name_of
from casino_sim.report.pages.run_pictures import edges_of
from casino_sim.report.wording import capitalised
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.repricing import Repricing, times_paid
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


def can_reprice(settings: Settings) -> list[bool]:
    """For each type, and then for them all, whether a deck is worth the same however many are sold.

    When a gambler stops has no bearing on what the next deck pays. But payouts do change who comes,
    how long they stay, how soon they learn, how far a progressive jackpot grows, and how some play.
    """
    types = [
        not (kind.learns or kind.strategy.reads_paytable or settings.payouts.progressive)
        for kind in settings.gamblers.values()
    ]
    return [*types, all(types) and len(settings.present_types) == 1]


def sliders(results: RunResults, summary: Summary) -> dict[str, Any]:
    paytable = results.settings.payouts.paytable
    groups = zip(
        [*map(results.only, summary.gamblers), results], can_reprice(results.settings), strict=True
    )
    return {
        "levers": [_lever(key, cents) for key, cents in paytable.levers.items()],
        "edges": [(name, PERCENT.show(edge)) for name, edge in edges_of(summary)],
        "basis": {
            "levers": list(paytable.levers.items()),
            "times_paid": times_paid(paytable).astype(int).tolist(),
            "groups": [
                Repricing.of_seasons(group).moments() if can else None for group, can in groups
            ],
        },
    }
