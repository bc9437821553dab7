"""All that happened on one night, kept so that it can be played back.

Money is in cents, and times are in minutes since opening.
"""

import itertools
from dataclasses import dataclass, field
from typing import NamedTuple

from casino_sim.parlour.clock import MINUTE
from casino_sim.parlour.croupier import Croupier
from casino_sim.parlour.events import Closing, Observer, Opening
from casino_sim.parlour.visit import VisitState, Wager
from casino_sim.plugins.game_records import GameRecord


class VisitRecord(NamedTuple):
    gambler: int
    type_index: int
    visit: int
    arrives: float
    leaves: float | None  # None for one who is still there at the day's end.
    bankroll: int  # On arriving or, if that was on an earlier day, at this one's start.
    reason: str
    table: int  # From 1, or 0 if they were never seated.


class Wait(NamedTuple):
    gambler: int
    starts: float
    ends: float
    at_head: bool  # Their croupier came off, so they are next in line.


class Sale(NamedTuple):
    gambler: int
    croupier: int
    starts: float
    ends: float
    cards: int
    payout: int
    deal: int
    game: str
    strategy: int
    balance: int  # The house's, with this deck booked.


class UnpaidDeck(NamedTuple):
    """A game that is still under way at the day's end."""

    gambler: int
    croupier: int
    starts: float
    ends: float
    game: str


class StaffTime(NamedTuple):
    """A shift, or a break."""

    croupier: int
    starts: float
    ends: float


@dataclass
class NightTrace(Observer):
    opening_balance: int = 0
    closing_balance: int = 0  # After the night's costs, and any withdrawal.
    shifts: list[StaffTime] = field(default_factory=list)
    breaks: list[StaffTime] = field(default_factory=list)
    visits: list[VisitRecord] = field(default_factory=list)
    waits: list[Wait] = field(default_factory=list)
    sales: list[Sale] = field(default_factory=list)  # In the order that they were paid.
    unpaid: list[UnpaidDeck] = field(default_factory=list)
    games: list[GameRecord] = field(default_factory=list)  # Of the first sales; added afterwards.
    _opening: int = 0
    _table_of: dict[int, int] = field(default_factory=dict)  # By gambler, while they are seated.
    _opening_purses: dict[int, int] = field(default_factory=dict)  # By gambler.

    def opened(self, opening: Opening) -> None:
        self.opening_balance = opening.balance
        self._opening = opening.time
        self.shifts = [
            StaffTime(period.listed_before + seat, period.today.start, period.today.end)
            for period in opening.plan.roster
            for seat in range(1, period.croupiers + 1)
        ]
        for visit in opening.still_there:
            self._opening_purses[visit.gambler] = visit.purse
            if visit.seated is not None:
                self.first_seated(visit, opening.time)

    def left_queue(self, visit: VisitState, now: int) -> None:
        times = self._tonights_part(visit.waiting_since, now)
        self.waits.append(Wait(visit.gambler, *times, bool(visit.wagers)))

    def first_seated(self, visit: VisitState, now: int) -> None:
        """Give a gambler who has just been seated the free table with the lowest number.

        The floor only counts its tables, but a playback has to draw each gambler at one.
        """
        taken = set(self._table_of.values())
        self._table_of[visit.gambler] = next(n for n in itertools.count(1) if n not in taken)

    def break_ended(self, croupier: Croupier, now: int) -> None:
        self.breaks.append(StaffTime(croupier.number, *self._tonights_part(croupier.since, now)))

    def deck_paid(self, visit: VisitState, croupier: Croupier, wager: Wager, balance: int) -> None:
        times = self._minutes(wager.starts), self._minutes(wager.ends)
        deck = wager.cards, wager.payout, wager.deal
        player = wager.choice.game.name, wager.strategy
        self.sales.append(Sale(visit.gambler, croupier.number, *times, *deck, *player, balance))

    def left(self, visit: VisitState, reason: str, now: int) -> None:
        self._add_visit(visit, reason, self._minutes(now))

    def closed(self, closing: Closing) -> None:
        self.closing_balance = closing.balance
        for visit in closing.still_there:
            self._add_visit(visit, "", None)
            if visit.in_play and visit.croupier:
                times = self._minutes(visit.in_play.starts), self._minutes(visit.in_play.ends)
                self.unpaid.append(
                    UnpaidDeck(
                        visit.gambler, visit.croupier.number, *times, visit.in_play.choice.game.name
                    )
                )
        self.visits.sort()

    def _minutes(self, time: int) -> float:
        return round((time - self._opening) / MINUTE, 5)

    def _tonights_part(self, start: int, end: int) -> tuple[float, float]:
        return max(self._minutes(start), 0), self._minutes(end)

    def _add_visit(self, visit: VisitState, reason: str, leaves: float | None) -> None:
        who = visit.gambler, visit.profile.index, visit.person.visits
        bankroll = self._opening_purses.get(visit.gambler, visit.bankroll)
        table = self._table_of.pop(visit.gambler, 0)
        times = self._minutes(visit.arrives), leaves
        self.visits.append(VisitRecord(*who, *times, bankroll, reason, table))
