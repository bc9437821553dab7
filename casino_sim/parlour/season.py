"""A run of nights under one or more scenarios: the task that a worker is given.

Every night starts empty and the house's balance never stops play, so nights are independent
and can be simulated in any order.
"""

from collections.abc import Sequence
from typing import NamedTuple

from casino_sim.parlour.books import Books
from casino_sim.parlour.game_cache import GameCache
from casino_sim.parlour.night import Night
from casino_sim.parlour.visit import GamblerProfile
from casino_sim.scenario.model import Settings


class Stretch(NamedTuple):
    replication: int  # From 1, as nights are.
    nights: range


def simulate(stretch: Stretch, points: Sequence[Settings], keep_ledger: bool) -> list[Books]:
    """The books of each scenario, for those of these nights that it has."""
    games = GameCache(reuse=len(points) > 1)
    books = [Books(settings, keep_ledger) for settings in points]
    habits = [
        [GamblerProfile(name, settings, games) for name in settings.gamblers] for settings in points
    ]
    for night in stretch.nights:
        for settings, own_habits, own_books in zip(points, habits, books, strict=True):
            if night <= settings.nights and stretch.replication <= settings.replications:
                Night(settings, own_habits, own_books, stretch.replication, night).run()
        games.forget()
    return books
