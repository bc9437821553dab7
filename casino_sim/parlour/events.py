"""What the floor and the house report, and who may listen."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple

from casino_sim.parlour.croupier import Croupier
from casino_sim.parlour.visit import VisitState, Wager
from casino_sim.scenario.quantities import NightPlan


class Opening(NamedTuple):
    night: int
    time: int
    plan: NightPlan
    balance: int
    multiples: Sequence[float]  # Of each type's usual newcomers, from demand.
    still_there: Collection[VisitState]  # From the day before, in a house that never closes.


class Closing(NamedTuple):
    paid_time: int
    entries: Mapping[str, int]  # The night's total of each of the till's entries.
    withdrawn: int
    balance: int  # After the withdrawal.
    jackpot_grown: int  # That of the main game.
    still_there: Collection[VisitState]


class Observer:
    """Hears what happens, in order of time, and changes nothing. This one ignores it all.

    A wait, a game or a break that runs past a day's end is reported in two parts, one each day.
    The second part still has the time at which the whole began.
    """

    def opened(self, opening: Opening) -> None: ...

    def arrived(self, visit: VisitState) -> None: ...

    def joined_queue(self, visit: VisitState, now: int) -> None: ...

    def left_queue(self, visit: VisitState, now: int) -> None:
        """The gambler has left the queue, for a croupier or for the door."""

    def first_seated(self, visit: VisitState, now: int) -> None: ...

    def deck_sold(self, visit: VisitState, croupier: Croupier, wager: Wager) -> None: ...

    def deck_paid(self, visit: VisitState, croupier: Croupier, wager: Wager, balance: int) -> None:
        """A deck has been paid. `balance` is the house's, after that payment."""

    def stood_up(self, croupier: Croupier, now: int) -> None:
        """The croupier and their gambler have parted."""

    def break_began(self, croupier: Croupier, now: int) -> None: ...

    def break_ended(self, croupier: Croupier, now: int) -> None: ...

    def left(self, visit: VisitState, reason: str, now: int) -> None: ...

    def closed(self, closing: Closing) -> None:
        """The last game is paid or, if the house stays open, the day is over. Costs are paid."""


REPORTS = {name for name in vars(Observer) if not name.startswith("_")}


def _telling_each(methods: Sequence[Callable[..., None]]) -> Callable[..., None]:
    def tell_each(*facts: Any) -> None:
        for method in methods:
            method(*facts)

    return tell_each


def all_of(observers: Sequence[Observer]) -> Observer:
    """One observer that passes each report on to these."""
    if len(observers) == 1:
        return observers[0]
    everyone = Observer()
    for report in REPORTS:
        setattr(everyone, report, _telling_each([getattr(each, report) for each in observers]))
    return everyone
