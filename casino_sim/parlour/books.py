"""What the parlour writes down. Money is in whole cents."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from casino_sim.canfield.cards import DECK_SIZE
from casino_sim.parlour.clock import HOUR, MINUTE
from casino_sim.scenario.model import House, Settings

WALK_OUT_CAUSES = ("full_queue", "patience", "closing", "no_money")
HOURLY = ("queue", "busy", "on_duty")


@dataclass(slots=True)
class NightTotals:
    arrivals: int = 0
    played: int = 0
    waited: int = 0
    full_queue: int = 0
    patience: int = 0
    closing: int = 0
    no_money: int = 0
    decks: int = 0
    takings: int = 0
    payouts: int = 0
    wages: int = 0
    overhead: int = 0
    profit: int = 0
    lowest: int = 0  # Of the house's balance, against its value at opening.
    wait_minutes: float = 0.0
    busy_minutes: float = 0.0
    paid_minutes: float = 0.0


NIGHT = np.dtype(list(NightTotals.__annotations__.items()))


class Sale(NamedTuple):
    """A row of the ledger."""

    replication: int
    night: int
    gambler: int
    type: str
    croupier: str
    start_minute: float
    end_minute: float
    deal: int
    cards: int
    price: int
    payout: int
    moves: int
    strategy: str


def hour_starts(house: House) -> range:
    """The clock hours that the night touches, in minutes after the midnight before opening."""
    return range(house.opens // 60 * 60, house.opens + house.minutes_open, 60)


class Books:
    """The record of some nights of one replication."""

    def __init__(self, settings: Settings, keep_ledger: bool = False) -> None:
        types = len(settings.gamblers)
        self.nights: list[NightTotals] = []
        self.cards = [[0] * (DECK_SIZE + 1) for _ in range(types)]  # Decks by cards placed.
        self.visits = [0] * types
        self.left_ahead = [0] * types
        self.bankroll_paths: list[list[list[int]]] = [[] for _ in range(types)]
        self.hourly = {name: [0] * len(hour_starts(settings.house)) for name in HOURLY}
        self.ledger: list[Sale] | None = [] if keep_ledger else None
        self._past_the_hour = settings.house.opens % 60 * MINUTE
        self._closing = settings.house.minutes_open * MINUTE

    def spread(self, name: str, start: int, end: int, people: int = 1) -> None:
        """Add time spent before closing to the clock hours that it falls in."""
        hours = self.hourly[name]
        start, end = start + self._past_the_hour, min(end, self._closing) + self._past_the_hour
        while start < end:
            hour = start // HOUR
            stop = min(end, (hour + 1) * HOUR)
            hours[hour] += people * (stop - start)
            start = stop
