"""A person, their visit so far, and their wagers in it. Money is in cents."""

from dataclasses import dataclass, field

from casino_sim.parlour.croupier import Croupier
from casino_sim.parlour.plans import Choice, GamblerProfile
from casino_sim.plugins.loading import PluginKind
from casino_sim.plugins.policy import Policy


@dataclass(slots=True)
class Person:
    """A person, who may make many visits, with their totals for the season so far."""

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

    choice: Choice
    deal: int
    cards: int
    moves: int
    starts: int
    ends: int
    quit_seed: int  # For the decisions that follow it.
    strategy: int  # Its place among the type's strategies.
    # What it fed a progressive jackpot, less any of the jackpot's growth that it won.
    jackpot_growth: int = 0
    payout: int = 0  # Set when it is paid.

    @property
    def gain(self) -> int:
        return self.payout - self.choice.price


@dataclass(slots=True, eq=False)
class VisitState:
    person: Person
    profile: GamblerProfile
    arrives: int
    bankroll: int  # On arriving.
    patience: int | None
    max_decks: float
    max_time: float
    is_sampled: bool
    gambler: int = 0  # In order of arrival since the house opened, from 1.
    seated: int | None = None  # When first seated.
    waiting_since: int = 0
    croupier: Croupier | None = None
    in_play: Wager | None = None
    wagers: list[Wager] = field(default_factory=list)  # Those that have been paid.
    net: int = 0
    instant_games: int = 0
    policies: dict[PluginKind, Policy] | None = None  # The plug-ins that decide for them, if any.

    @property
    def purse(self) -> int:
        return self.bankroll + self.net

    def limit_reached(self, now: int) -> str | None:
        """Return the first of the gambler's own limits that has been reached, if any has."""
        profile = self.profile
        net = self.net
        if len(self.wagers) >= self.max_decks:
            return "max_decks"
        if net <= -profile.stop_loss:
            return "stop_loss"
        if net >= profile.win_goal:
            return "win_goal"
        if self.bankroll + net < profile.least_price:
            return "no_money"
        if self.seated is not None and now - self.seated >= self.max_time:
            return "max_minutes"
        return None
