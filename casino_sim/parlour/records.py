"""The rows of decks.csv, visits.csv and events.csv, made from what the floor reports.

Money is in dollars, and times are in minutes since that night's opening.
"""

from typing import Any, ClassVar

from casino_sim.basics.values import dollars
from casino_sim.parlour.clock import DAY, MINUTE, opening_of
from casino_sim.parlour.croupier import Croupier
from casino_sim.parlour.events import Closing, Observer, Opening
from casino_sim.parlour.plans import SeasonPlan
from casino_sim.parlour.visit import VisitState, Wager

Values = tuple[Any, ...]


def _minutes(time: int) -> float:
    return round(time / MINUTE, 8)


class Recorder(Observer):
    columns: ClassVar[str]

    def __init__(self, plan: SeasonPlan, replication: int) -> None:
        self.rows: list[Values] = []
        self._replication = replication

    def opened(self, opening: Opening) -> None:
        self._night = opening.night
        self._opening = opening.time


class Ledger(Recorder):
    """A row for each deck, in the order that they were paid."""

    columns = (
        "replication night gambler type croupier start_minute end_minute deal cards price payout "
        "moves strategy person game"
    )

    def __init__(self, plan: SeasonPlan, replication: int) -> None:
        super().__init__(plan, replication)
        self._strategies = {
            x.line: [spec.short_name for spec in x.strategies] for x in plan.choices
        }

    def deck_paid(self, visit: VisitState, croupier: Croupier, wager: Wager, balance: int) -> None:
        who = (self._replication, self._night, visit.gambler, visit.profile.name, croupier.name)
        game = (
            *(_minutes(time - self._opening) for time in (wager.starts, wager.ends)),
            wager.deal,
            wager.cards,
        )
        money = (dollars(wager.choice.price), dollars(wager.payout))
        strategy = self._strategies[wager.choice.line][wager.strategy]
        self.rows.append(
            (
                *who,
                *game,
                *money,
                wager.moves,
                strategy,
                visit.person.number,
                wager.choice.game.name,
            )
        )


class VisitLog(Recorder):
    """A row for each arrival, in the order that they came."""

    columns = (
        "replication night gambler person type visit arrival_minute seated_minute left_minute "
        "decks bankroll_in bankroll_out reason"
    )

    def opened(self, opening: Opening) -> None:
        super().opened(opening)
        self._tonight: dict[int, Values] = {}  # Those who have left, by their order of arrival.

    def left(self, visit: VisitState, reason: str, now: int) -> None:
        night = visit.arrives // DAY + 1  # The row is for the night that they came.
        when = (self._replication, night)
        who = (*when, visit.gambler, visit.person.number, visit.profile.name, visit.person.visits)
        times = (visit.arrives, visit.seated, now)
        minutes = (None if time is None else _minutes(time - opening_of(night)) for time in times)
        play = (len(visit.wagers), dollars(visit.bankroll), dollars(visit.purse))
        self._tonight[visit.gambler] = (*who, *minutes, *play, reason)

    def closed(self, closing: Closing) -> None:
        self.rows += [self._tonight[gambler] for gambler in sorted(self._tonight)]


class EventLog(Recorder):
    """A row for each event, in order of time. The first eight columns are vidigi's."""

    columns = (
        "run_number night time entity_id type event_type event resource_id person bankroll "
        "cards house_balance reason"
    )

    def arrived(self, visit: VisitState) -> None:
        self._add(visit.arrives, visit, "arrival_departure", "arrival")

    def joined_queue(self, visit: VisitState, now: int) -> None:
        self._add(now, visit, "queue", "wait_begins")

    def deck_sold(self, visit: VisitState, croupier: Croupier, wager: Wager) -> None:
        self._add(wager.starts, visit, "resource_use", "game_begins", croupier.number)

    def deck_paid(self, visit: VisitState, croupier: Croupier, wager: Wager, balance: int) -> None:
        details = (wager.cards, dollars(balance), None)
        self._add(wager.ends, visit, "resource_use_end", "game_ends", croupier.number, details)

    def left(self, visit: VisitState, reason: str, now: int) -> None:
        self._add(now, visit, "arrival_departure", "depart", details=(None, None, reason))

    def break_began(self, croupier: Croupier, now: int) -> None:
        self._add_break(now, croupier, "break_begins")

    def break_ended(self, croupier: Croupier, now: int) -> None:
        self._add_break(now, croupier, "break_ends")

    def _add_break(self, time: int, croupier: Croupier, event: str) -> None:
        when = (self._replication, self._night, _minutes(time - self._opening))
        what = (None, None, "break", event, croupier.number)
        self.rows.append((*when, *what, None, None, None, None, None))

    def _add(
        self,
        time: int,
        visit: VisitState,
        event_type: str,
        event: str,
        croupier: int | None = None,
        details: Values = (None, None, None),
    ) -> None:
        when = (self._replication, self._night, _minutes(time - self._opening))
        what = (visit.gambler, visit.profile.name, event_type, event, croupier)
        self.rows.append((*when, *what, visit.person.number, dollars(visit.purse), *details))


RECORDERS: dict[str, type[Recorder]] = {"decks": Ledger, "visits": VisitLog, "events": EventLog}
