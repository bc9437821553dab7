"""All that happened on one night, kept so that it can be played back.

Money is in cents, and times are in minutes since opening.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from casino_sim.parlour.clock import MINUTE
from casino_sim.parlour.events import Croupier, Observer, Opening
from casino_sim.parlour.visit import VisitState, Wager


class VisitRecord(NamedTuple):
    gambler: int
    type_index: int
    visit: int
    arrives: float
    leaves: float
    bankroll: int
    reason: str


class Wait(NamedTuple):
    gambler: int
    starts: float
    ends: float
    at_head: bool  # Their croupier went home, so they are next in line.


class Sale(NamedTuple):
    gambler: int
    table: int
    starts: float
    ends: float
    cards: int
    payout: int
    deal: int
    strategy: int
    balance: int  # The house's, with this deck booked.


class TableShift(NamedTuple):
    table: int
    starts: int
    ends: int


def _minutes(time: int) -> float:
    return round(time / MINUTE, 5)


@dataclass
class NightTrace(Observer):
    opening_balance: int = 0
    closing_balance: int = 0  # After wages and overhead.
    shifts: list[TableShift] = field(default_factory=list)
    visits: list[VisitRecord] = field(default_factory=list)
    waits: list[Wait] = field(default_factory=list)
    sales: list[Sale] = field(default_factory=list)  # In the order that they were paid.

    def opened(self, opening: Opening) -> None:
        self.opening_balance = opening.balance
        self.shifts = [
            TableShift(period.listed_before + seat, period.start, period.end)
            for period in opening.plan.roster
            for seat in range(1, period.croupiers + 1)
        ]

    def left_queue(self, visit: VisitState, since: int, now: int) -> None:
        self.waits.append(Wait(visit.gambler, _minutes(since), _minutes(now), bool(visit.wagers)))

    def deck_paid(self, visit: VisitState, croupier: Croupier, wager: Wager, balance: int) -> None:
        times = _minutes(wager.starts), _minutes(wager.ends)
        game = wager.cards, wager.payout, wager.deal, wager.strategy
        self.sales.append(Sale(visit.gambler, croupier.number, *times, *game, balance))

    def left(self, visit: VisitState, reason: str, now: int) -> None:
        who = visit.gambler, visit.profile.index, visit.person.visits
        times = _minutes(visit.arrives), _minutes(now)
        self.visits.append(VisitRecord(*who, *times, visit.bankroll, reason))

    def closed(
        self, paid_time: int, wages: int, overhead: int, balance: int, jackpot_grown: int
    ) -> None:
        self.closing_balance = balance
        self.visits.sort()
