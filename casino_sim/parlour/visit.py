"""A person, their visit so far, and their wagers in it. Money is in cents."""

from dataclasses import dataclass, field

from casino_sim.parlour.clock import DAY
from casino_sim.parlour.croupier import Croupier
from casino_sim.parlour.plans import GamblerProfile
from casino_sim.plugins.loading import Policy
from casino_sim.scenario.paytable import HouseGame


@dataclass(slots=True)
class Person:
    """The totals are for the season so far."""

    number: int
    key: tuple[int, int, int, int]  # Of their random numbers.
    profile: GamblerProfile
    first_bankroll: int
    is_sampled: bool  # For the chart of bankrolls over a season.
    left_with: int = 0  # After their last visit.
    visits: int = 1
    decks: int = 0
    cards: int = 0
    jackpots: int = 0
    net: int = 0
    is_barred: bool = False


@dataclass(slots=True)
class Wager:
    """A deck that has been sold. The game on it is known at once, but ends only in its time."""

    game: HouseGame
    deal: int
    cards: int
    moves: int
    starts: int
    ends: int
    quit_seed: int  # For the decisions that follow it.
    strategy: int  # Its place among the type's strategies.
    to_jackpot: int = 0  # Its part of the price, if the jackpot is progressive.
    payout: int = 0  # Set when it is paid.

    @property
    def price(self) -> int:
        return self.game.paytable.deck_price


@dataclass(slots=True, eq=False)
class VisitState:
    person: Person
    profile: GamblerProfile
    arrives: int  # Below zero for one who came on an earlier day.
    bankroll: int  # On arriving.
    patience: int | None
    is_sampled: bool
    gambler: int = 0  # In order of arrival since the house opened, from 1.
    seated: int | None = None  # When first seated.
    waiting_since: int = 0
    croupier: Croupier | None = None
    in_play: Wager | None = None
    wagers: list[Wager] = field(default_factory=list)  # Those that have been paid.
    net: int = 0
    jackpot_growth: int = 0  # What they have added to the jackpot, less what they won of that.
    time_in_play: int = 0
    instant_games: int = 0
    quit_policy: Policy | None = None
    doorman: Policy | None = None

    @property
    def purse(self) -> int:
        return self.bankroll + self.net

    @property
    def deck_price(self) -> int:
        return self.profile.game.paytable.deck_price

    def carry_over(self) -> None:
        """Count the visit's times from the next day's opening."""
        self.arrives -= DAY
        self.waiting_since = 0
        if self.seated is not None:
            self.seated -= DAY
        for wager in filter(None, [*self.wagers, self.in_play]):
            wager.starts -= DAY
            wager.ends -= DAY
        # A plug-in may not go to another process. Whoever needs one next brings it up to date.
        self.quit_policy = self.doorman = None

    def limit_reached(self, now: int) -> str | None:
        """The first of the gambler's own limits that says to leave, if any does."""
        profile = self.profile
        net = self.net
        if len(self.wagers) >= profile.max_decks:
            return "max_decks"
        if net <= -profile.stop_loss:
            return "stop_loss"
        if net >= profile.win_goal:
            return "win_goal"
        if self.bankroll + net < profile.game.paytable.deck_price:
            return "no_money"
        if self.seated is not None and now - self.seated >= profile.max_time:
            return "max_minutes"
        return None
