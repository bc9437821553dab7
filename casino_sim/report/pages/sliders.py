"""What the run's page needs to re-price its games as the reader moves a slider."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from casino_sim.basics.values import dollars
from casino_sim.report.document import Section
from casino_sim.report.labels import name_of
from casino_sim.report.pages.run_pictures import edges_of
from casino_sim.report.wording import capitalised
from casino_sim.scenario.paytable import MAIN, Paytable
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats import rare
from casino_sim.stats.estimates import t_multiplier
from casino_sim.stats.outcomes import SeasonOutcomes
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary
from casino_sim.stats.units import PERCENT


def _levers(paytable: Paytable) -> dict[str, int]:
    """List the amounts that get a slider. A game without a jackpot has none for that."""
    levers = paytable.levers.items()
    return {key: cents for key, cents in levers if key != "jackpot" or paytable.has_jackpot}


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


def _can_reprice(settings: Settings) -> list[bool]:
    """Say for each type, and then for all, whether a deck's worth is the same at any volume.

    When a gambler stops has no bearing on what the next deck pays. But payouts do change who comes,
    how long they stay, how soon they learn, and how some play. The sliders are the main game's.
    """
    kinds = settings.gamblers.values()
    steady = [
        kind.plays == [MAIN] and not (kind.learns or kind.strategy.reads_paytable) for kind in kinds
    ]
    present = [is_steady for is_steady, kind in zip(steady, kinds, strict=True) if kind.share]
    return [*steady, present == [True]]


def _moments(games: SeasonOutcomes, paytable: Paytable) -> dict[str, Any]:
    """Give the page enough to work out `games.edge` at any terms, without each season's games.

    `totals` are decks, cents paid, and the times that each lever was paid. `covariance` is theirs,
    scaled so that a quadratic form gives the squared half-width. `excesses` are what rare games add
    to that, for those that placed at least so many cards, and then for at most so many.
    """
    times = [
        games.stakes_to_jackpot if key == "deck_price" else games.counts @ paytable.times_paid(key)
        for key in _levers(paytable)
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
        "excesses": [
            rare.excess(games.histogram[::-1].cumsum())[::-1].tolist(),
            rare.excess(games.histogram.cumsum()).tolist(),
        ],
    }


def _sliders(results: RunResults, summary: Summary, has_history: bool) -> dict[str, Any]:
    paytable = results.settings.game_named(MAIN).paytable
    parts = [results.only(name, MAIN) for name in (*summary.gamblers, None)]
    groups = zip(parts, _can_reprice(results.settings), strict=True)
    return {
        "levers": [_lever(key, cents) for key, cents in _levers(paytable).items()],
        "edges": [(name, PERCENT.show(edge)) for name, edge in edges_of(summary)],
        "basis": {
            "has_history": has_history,
            "levers": list(_levers(paytable).items()),
            "times_paid": list(zip(*map(paytable.times_paid, _levers(paytable)), strict=True)),
            "groups": [
                _moments(group.outcomes, paytable) if can else None for group, can in groups
            ],
        },
    }


def _obstacles(settings: Settings) -> Iterator[str]:
    kinds = [kind for kind in settings.present_types if MAIN in kind.plays]
    if not kinds:
        yield "nobody plays the main game"
    if any(len(kind.plays) > 1 for kind in kinds):
        yield "a gambler who chooses between games would choose otherwise"
    if any(kind.learns for kind in kinds):
        yield "how soon a gambler learns depends on how long they stay"
    if any(kind.strategy.reads_paytable for kind in kinds):
        yield "a gambler who reads the paytable would play otherwise"


def sliders_section(results: RunResults, summary: Summary, has_history: bool) -> Section:
    title = "What if the payouts changed?"
    settings = results.settings
    why = "; ".join(_obstacles(settings))
    if not any(_can_reprice(settings)):
        cure = "Run it again with other payouts, and the new report says what they changed."
        return Section(title, f"There are no sliders to price these decks again: {why}. {cure}")
    lead = f"The decks of {'the main game' if settings.games else 'this run'}, priced again."
    lead += f" Some figures need a run: {why}." if why else ""
    return Section(
        title,
        lead,
        template="sliders.html",
        content=partial(_sliders, results, summary, has_history),
    )
