"""The totals of some nights of one season, kept from what the floor reports. Money is in cents."""

import itertools
import math
import operator
from dataclasses import dataclass
from typing import NamedTuple

from casino_sim.basics import limits
from casino_sim.parlour.clock import DAY, HOUR, MINUTE, SECOND
from casino_sim.parlour.croupier import Croupier
from casino_sim.parlour.events import Closing, Observer, Opening
from casino_sim.parlour.plans import SeasonPlan
from casino_sim.parlour.till import ENTRIES
from casino_sim.parlour.visit import VisitState, Wager
from casino_sim.parlour.without_game import WithoutEachGame
from casino_sim.scenario.paytable import MAIN
from casino_sim.solitaire.cards import DECK_SIZE

WALK_OUT_CAUSES = ("full_queue", "patience", "closing", "no_money")
# Time spent, in all.
HOURLY_TIMES = ("mean_queue", "croupiers_busy", "croupiers_on_duty", "croupiers_resting")

WEEK = 7

_PATH_DECKS = 200  # A visit that is sampled for the charts is followed for at most so many.

DEMAND_STEPS = 10**9  # Whole numbers add up alike wherever a season is cut.

# Waits are counted in bins that widen in proportion, so that seconds and hours both show.
_BINS_PER_DOUBLING = 8
WAIT_BINS = (limits.NIGHTS * DAY // SECOND).bit_length() * _BINS_PER_DOUBLING  # A whole season.


def _wait_bin(wait: int) -> int:
    """Return the bin that a wait is counted in. Bin 0 is for no wait at all."""
    return math.ceil(_BINS_PER_DOUBLING * math.log2(1 + wait / SECOND))


def longest_minutes_in(wait_bin: int) -> float:
    return (math.exp2(wait_bin / _BINS_PER_DOUBLING) - 1) / 60


@dataclass(slots=True)
class NightTotals:
    """One night's counts and balances. Its sums of money are the totals of the till's entries."""

    arrivals: int = 0
    played: int = 0
    waited: int = 0
    full_queue: int = 0
    patience: int = 0
    closing: int = 0
    no_money: int = 0
    decks: int = 0
    profit: int = 0
    withdrawn: int = 0
    balance: int = 0  # After the withdrawal,
    lowest_balance: int = 0  # and this before it.
    jackpot: int = 0  # As it stands at the night's end.
    wait_minutes: float = 0.0
    busy_minutes: float = 0.0
    paid_minutes: float = 0.0


# The name and type of each value in a row of `Books.nights`, and those that are cents.
NIGHT_FIELDS = [*NightTotals.__annotations__.items(), *((entry, int) for entry in ENTRIES)]
NIGHT_MONEY = {*ENTRIES, "profit", "withdrawn", "balance", "lowest_balance", "jackpot"}
_values_of = operator.attrgetter(*NightTotals.__annotations__)


@dataclass(slots=True)
class HourTotals:
    """The totals of those who arrived in one clock hour. The counts mean what a night's do."""

    arrivals: int = 0
    waited: int = 0
    full_queue: int = 0
    patience: int = 0
    closing: int = 0
    no_money: int = 0
    wait: int = 0  # Until first seated, in all, in microseconds.


@dataclass(slots=True)
class TypeTotals:
    visits: int = 0  # Walk-outs included.
    people: int = 0
    barred: int = 0
    played: int = 0
    no_money: int = 0  # Those who left at once, unable to pay.
    left_ahead: int = 0
    wait: int = 0  # Until first seated, in all, in microseconds.
    demand: int = 0  # The multiples of the open nights, added up in steps of 1 / DEMAND_STEPS.


@dataclass(slots=True)
class PlayTotals:
    """The totals of one type's decks of one game."""

    takings: int = 0
    payouts: int = 0
    jackpot_growth: int = 0
    time_in_play: int = 0  # In microseconds.


class BankrollChange(NamedTuple):
    """A sampled person's first bankroll plus their winnings, before and after one visit."""

    type_index: int
    person: int
    night: int
    before: int
    after: int
    is_barred: bool


def hour_starts(opens: int, minutes_open: int) -> range:
    """The clock hours that the night touches, in minutes after the midnight before opening."""
    return range(opens // 60 * 60, opens + minutes_open, 60)


class Books(Observer):
    def __init__(self, plan: SeasonPlan) -> None:
        hours = len(hour_starts(plan.opens, plan.night_length // MINUTE))
        self.nights: list[tuple[float, ...]] = []
        self.types = [TypeTotals() for _ in plan.profiles]
        self.lines = [PlayTotals() for _ in range(plan.lines)]  # For each type at each game.
        self.cards = [[0] * (DECK_SIZE + 1) for _ in self.lines]  # Their decks, by cards placed.
        self.bankroll_paths: list[list[list[int]]] = [[] for _ in plan.profiles]
        self.service: dict[int, list[HourTotals]] = {}  # By the day of the week, from night 1's.
        self.hourly: dict[int, dict[str, list[int]]] = {}  # By that day too.
        self._hours = hours
        self.waits_until_seated = [0] * WAIT_BINS
        self.waits_in_vain = [0] * WAIT_BINS
        self._past_the_hour = plan.opens % 60 * MINUTE
        self._night_length = plan.night_length
        self.visits_by_night: list[list[int]] = []  # Of each type.
        self.bankroll_changes: list[BankrollChange] = []
        self._jackpot = next(x.paytable.jackpot for x in plan.games if x.name == MAIN)
        self.without_each_game = WithoutEachGame(plan) if len(plan.games) > 1 else None

    def opened(self, opening: Opening) -> None:
        self._tonight = NightTotals(lowest_balance=opening.balance)
        self._opening = opening
        self._opens = opening.time
        self._first_hour = opening.time - self._past_the_hour  # When that clock hour began.
        self._closes = opening.time + self._night_length
        self._busy = 0
        self._decks_before = self._decks_paid()
        day = self._day_of(opening.night)
        self._by_hour = self.service[day]
        self._times = self.hourly[day]
        if self.without_each_game:
            self.without_each_game.opened(opening.balance)
        self.visits_by_night.append([0] * len(self.types))
        for own, multiple in zip(self.types, opening.multiples, strict=True):
            own.demand += round(multiple * DEMAND_STEPS) if opening.plan.is_open else 0
        for period in opening.plan.roster:
            start, end = (opening.time + minute * MINUTE for minute in period[:2])
            self._spread("croupiers_on_duty", start, end, period.croupiers)

    def arrived(self, visit: VisitState) -> None:
        self._tonight.arrivals += 1

    def joined_queue(self, visit: VisitState, now: int) -> None:
        if visit.seated is None:
            self._tonight.waited += 1
            self._hour_of(visit).waited += 1

    def left_queue(self, visit: VisitState, now: int) -> None:
        self._spread("mean_queue", visit.waiting_since, now)

    def first_seated(self, visit: VisitState, now: int) -> None:
        self._tonight.played += 1
        if wait := now - visit.arrives:
            self._tonight.wait_minutes += wait / MINUTE
            self._hour_of(visit).wait += wait
            self.types[visit.profile.index].wait += wait
        self.waits_until_seated[wait and _wait_bin(wait)] += 1

    def deck_paid(self, visit: VisitState, croupier: Croupier, wager: Wager, balance: int) -> None:
        choice = wager.choice
        self.cards[choice.line][wager.cards] += 1
        own = self.lines[choice.line]
        own.takings += choice.price
        own.payouts += wager.payout
        own.jackpot_growth += wager.jackpot_growth
        own.time_in_play += wager.ends - wager.starts
        if balance < self._tonight.lowest_balance:
            self._tonight.lowest_balance = balance
        if self.without_each_game:
            self.without_each_game.booked(choice.game.name, balance)

    def stood_up(self, croupier: Croupier, now: int) -> None:
        self._busy += now - max(croupier.since, self._opens)
        self._spread("croupiers_busy", croupier.since, now)
        if now > croupier.shift_ends:
            self._spread("croupiers_on_duty", croupier.shift_ends, now)

    def break_ended(self, croupier: Croupier, now: int) -> None:
        self._spread("croupiers_resting", croupier.since, now)

    def left(self, visit: VisitState, reason: str, now: int) -> None:
        hour = self._hour_of(visit)
        hour.arrivals += 1
        self._book_person(visit)
        if visit.wagers:
            self._book_play(visit)
        else:
            self.types[visit.profile.index].no_money += reason == "no_money"
            self._book_walk_out(hour, reason, now - visit.arrives)

    def closed(self, closing: Closing) -> None:
        tonight = self._tonight
        tonight.decks = self._decks_paid() - self._decks_before
        tonight.busy_minutes = self._busy / MINUTE
        tonight.paid_minutes = closing.paid_time / MINUTE
        tonight.profit = sum(ENTRIES[entry] * cents for entry, cents in closing.entries.items())
        tonight.withdrawn = closing.withdrawn
        tonight.balance = closing.balance
        tonight.lowest_balance = min(tonight.lowest_balance, closing.balance + closing.withdrawn)
        tonight.jackpot = self._jackpot + closing.jackpot_grown
        self.nights.append((*_values_of(tonight), *closing.entries.values()))
        if self.without_each_game:
            self.without_each_game.closed(closing.balance + closing.withdrawn)

    def _decks_paid(self) -> int:
        return sum(map(sum, self.cards))

    def _day_of(self, night: int) -> int:
        """Return a night's day of the week, with room made for its hours."""
        day = (night - 1) % WEEK
        if day not in self.service:
            self.service[day] = [HourTotals() for _ in range(self._hours)]
            self.hourly[day] = {name: [0] * self._hours for name in HOURLY_TIMES}
        return day

    def _hour_of(self, visit: VisitState) -> HourTotals:
        """Return the totals of the hour in which they came, which may be an earlier day's."""
        if visit.arrives >= self._opens:
            return self._by_hour[(visit.arrives - self._first_hour) // HOUR]
        days, time = divmod(visit.arrives, DAY)
        return self.service[self._day_of(days + 1)][(time + self._past_the_hour) // HOUR]

    def _book_person(self, visit: VisitState) -> None:
        person = visit.person
        index = visit.profile.index
        own = self.types[index]
        own.visits += 1
        own.people += person.visits == 1
        own.barred += person.is_barred
        self.visits_by_night[-1][index] += 1
        if person.is_sampled and visit.profile.returns:
            after = person.first_bankroll + person.net
            change = BankrollChange(
                index,
                person.number,
                self._opening.night,
                after - visit.net,
                after,
                person.is_barred,
            )
            self.bankroll_changes.append(change)

    def _book_play(self, visit: VisitState) -> None:
        own = self.types[visit.profile.index]
        own.played += 1
        own.left_ahead += visit.net > 0
        if visit.is_sampled:
            gains = (wager.gain for wager in visit.wagers[:_PATH_DECKS])
            path = list(itertools.accumulate(gains, initial=visit.bankroll))
            self.bankroll_paths[visit.profile.index].append(path)

    def _book_walk_out(self, hour: HourTotals, cause: str, wait: int) -> None:
        setattr(self._tonight, cause, getattr(self._tonight, cause) + 1)
        setattr(hour, cause, getattr(hour, cause) + 1)
        if cause == "full_queue":  # They found no croupier free, though they never queued.
            self._tonight.waited += 1
            hour.waited += 1
        elif cause != "no_money":
            self.waits_in_vain[_wait_bin(wait)] += 1

    def _spread(self, name: str, start: int, end: int, people: int = 1) -> None:
        """Add time spent tonight, before closing, to the clock hours that it falls in."""
        hours = self._times[name]
        start = (start if start > self._opens else self._opens) - self._first_hour
        end = (end if end < self._closes else self._closes) - self._first_hour
        while start < end:
            hour = start // HOUR
            next_hour = (hour + 1) * HOUR
            hours[hour] += people * ((end if end < next_hour else next_hour) - start)
            start = next_hour
