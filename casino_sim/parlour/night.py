"""One night on the floor, from opening until the last game is paid."""

import itertools
from collections.abc import Generator
from typing import Any

import simpy

from casino_sim.parlour.books import Books, NightTotals
from casino_sim.parlour.clock import ARRIVAL, GAME_ENDS, HOUR, MINUTE, PriorityTimeout
from casino_sim.parlour.crowd import Gambler, crowd
from casino_sim.parlour.floor import Croupier, Floor
from casino_sim.parlour.sittings import Sittings
from casino_sim.parlour.visit import PATH_DECKS, GamblerProfile, VisitState
from casino_sim.scenario.model import Settings


class Night:
    def __init__(
        self,
        settings: Settings,
        habits: list[GamblerProfile],
        books: Books,
        replication: int,
        night: int,
    ) -> None:
        self._settings, self._habits, self._books = settings, habits, books
        self._replication, self._night = replication, night
        self._price, self._pays = settings.payouts.deck_price, settings.payouts.table()
        self._env = simpy.Environment()
        self._floor = Floor(self._env, settings.roster, settings.house.minutes_open * MINUTE)
        self._sittings = Sittings(settings, replication, night, books.ledger is not None)
        self._totals = NightTotals()
        self._busy = 0

    def run(self) -> None:
        self._env.process(self._admit())
        self._env.run()
        self._close_the_books()

    @property
    def _now(self) -> int:
        return int(self._env.now)

    def _admit(self) -> Generator[simpy.Event, None, None]:
        totals = self._totals
        for gambler in crowd(self._settings, self._replication, self._night):
            yield PriorityTimeout(self._env, gambler.arrives - self._env.now, ARRIVAL)
            totals.arrivals += 1
            if gambler.bankroll < self._price:
                totals.no_money += 1
                continue
            croupier, most = self._floor.free_croupier(), self._settings.house.max_queue
            totals.waited += croupier is None
            if croupier is None and most is not None and len(self._floor.queue) >= most:
                totals.full_queue += 1
            else:
                self._env.process(self._visit(gambler, croupier))

    def _visit(
        self, gambler: Gambler, croupier: Croupier | None
    ) -> Generator[simpy.Event, Any, None]:
        totals = self._totals
        croupier = croupier or (yield from self._wait(gambler.patience))
        if croupier is None:
            totals.patience += self._floor.is_open
            totals.closing += not self._floor.is_open
            return
        totals.played += 1
        totals.wait_minutes += (self._now - gambler.arrives) / MINUTE
        stay = VisitState(gambler, self._habits[gambler.kind], self._now)
        while croupier and (yield from self._sit(stay, croupier)):
            croupier = self._floor.free_croupier() or (yield from self._wait(None, at_head=True))
            if croupier and not stay.within_limits(self._now, self._price):  # Time ran out.
                self._floor.release(croupier)
                break
        self._book_visit(stay)

    def _wait(
        self, patience: int | None, at_head: bool = False
    ) -> Generator[simpy.Event, Any, Croupier | None]:
        start = self._now
        croupier: Croupier | None = yield self._floor.join_queue(patience, at_head)
        self._books.spread("queue", start, self._now)
        return croupier

    def _sit(self, stay: VisitState, croupier: Croupier) -> Generator[simpy.Event, None, bool]:
        """Keep a croupier for as long as the games last. True if the gambler wants more."""
        start = self._now
        end, plays_on = self._sittings.play(stay, croupier, start)
        yield PriorityTimeout(self._env, end - start, GAME_ENDS)
        self._busy += end - start
        self._books.spread("busy", start, end)
        if end > croupier.shift_ends:
            self._books.spread("on_duty", croupier.shift_ends, end)
        self._floor.release(croupier)
        return plays_on

    def _book_visit(self, stay: VisitState) -> None:
        books, gambler = self._books, stay.gambler
        self._totals.decks += len(stay.cards)
        histogram = books.cards[gambler.kind]
        for cards in stay.cards:
            histogram[cards] += 1
        books.visits[gambler.kind] += 1
        books.left_ahead[gambler.kind] += stay.net > 0
        if gambler.sample_draw < stay.habits.sampled_share:
            gains = (self._pays[cards] - self._price for cards in stay.cards[:PATH_DECKS])
            path = list(itertools.accumulate(gains, initial=gambler.bankroll))
            books.bankroll_paths[gambler.kind].append(path)

    def _close_the_books(self) -> None:
        settings, totals = self._settings, self._totals
        paid = self._floor.overtime
        for start, end, croupiers in settings.roster:
            paid += (end - start) * MINUTE * int(croupiers)
            self._books.spread("on_duty", start * MINUTE, end * MINUTE, int(croupiers))
        totals.busy_minutes, totals.paid_minutes = self._busy / MINUTE, paid / MINUTE
        totals.profit, totals.lowest = self._sittings.house_result()
        totals.takings = totals.decks * self._price
        totals.payouts = totals.takings - totals.profit
        totals.wages = (paid * settings.staff.wage_per_hour + HOUR // 2) // HOUR  # Nearest cent.
        totals.overhead = settings.house.overhead_per_night
        totals.profit -= totals.wages + totals.overhead
        totals.lowest = min(totals.lowest, totals.profit)
        self._books.nights.append(totals)
        if self._books.ledger is not None:
            self._books.ledger += self._sittings.ledger()
