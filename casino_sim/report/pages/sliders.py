"""What the run's page needs to re-price its games as the reader moves a slider."""

import math
from typing import Any

import numpy as np

from casino_sim.basics.values import dollars
from casino_sim.report.labels import name_of
from casino_sim.report.pages.run_pictures import edges_of
from casino_sim.report.wording import capitalised
from casino_sim.scenario.paytable import MAIN, Paytable
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import t_multiplier
from casino_sim.stats.outcomes import SeasonOutcomes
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
    """Say for each type, and then for all, whether a deck's worth is the same at any volume.

    When a gambler stops has no bearing on what the next deck pays. But payouts do change who comes,
    how long they stay, how soon they learn, how far a progressive jackpot grows, and how some play.
    The sliders are those of the main game.
    """
    steady = [
        kind.game == MAIN and not (kind.learns or kind.strategy.reads_paytable)
        for kind in settings.gamblers.values()
    ]
    types = [is_steady and not settings.payouts.progressive for is_steady in steady]
    return [*types, all(steady) and len(settings.present_types) == 1]


def _moments(games: SeasonOutcomes, paytable: Paytable) -> dict[str, Any]:
    """Give the page enough to work out `games.edge` at any terms, without each season's games.

    `totals` are decks, cents paid, and the times that each lever was paid. `covariance` is theirs,
    scaled so that a quadratic form gives the squared half-width.
    """
    times = [
        games.stakes_to_jackpot if key == "deck_price" else games.counts @ paytable.times_paid(key)
        for key in paytable.levers
    ]
    columns = np.vstack([games.control, games.paid_by_season(paytable), *times])
    seasons = len(games.control)
    covariance = None
    if np.count_nonzero(games.control) > 1:
        covariance = (np.cov(columns) * seasons * t_multiplier(seasons) ** 2).tolist()
    return {
        "totals": columns.sum(axis=1).tolist(),
        "covariance": covariance,
        "histogram": games.histogram.tolist(),
    }


def sliders(results: RunResults, summary: Summary) -> dict[str, Any]:
    paytable = results.settings.game.paytable
    groups = zip(
        [*map(results.only, summary.gamblers), results], can_reprice(results.settings), strict=True
    )
    return {
        "levers": [_lever(key, cents) for key, cents in paytable.levers.items()],
        "edges": [(name, PERCENT.show(edge)) for name, edge in edges_of(summary)],
        "basis": {
            "levers": list(paytable.levers.items()),
            "times_paid": list(zip(*map(paytable.times_paid, paytable.levers), strict=True)),
            "groups": [
                _moments(group.outcomes, paytable) if can else None for group, can in groups
            ],
        },
    }
