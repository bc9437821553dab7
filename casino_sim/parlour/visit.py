"""A gambler's visit so far, and when it ends."""

import math
from dataclasses import dataclass, field

from casino_sim.parlour.clock import MINUTE
from casino_sim.parlour.crowd import Gambler
from casino_sim.parlour.game_cache import GameCache
from casino_sim.plugins.calling import PluginQuitter
from casino_sim.plugins.loading import Plugin, StrategySpec
from casino_sim.scenario.choices import QuitLimits, short_name
from casino_sim.scenario.model import Settings

BANKROLL_PATHS = 1000  # About so many visits of each type are sampled for the charts,
_SAMPLED_REPLICATIONS = 20  # from the first replications,
PATH_DECKS = 200  # and followed for at most so many decks.


def _bound(limit: float | None, unit: int = 1) -> float:
    return math.inf if limit is None else round(limit * unit)


class GamblerProfile:
    """How gamblers of one type play and quit, worked out once for many visits."""

    def __init__(self, name: str, settings: Settings, games: GameCache) -> None:
        kind = settings.gamblers[name]
        self.name, self.strategy = name, short_name(kind.strategy)
        self.play = games.play_for(kind.strategy, settings.rules)
        self.policy = Plugin(kind.quit) if isinstance(kind.quit, StrategySpec) else None
        limits = QuitLimits() if self.policy else kind.quit
        self.max_decks, self.max_time = _bound(limits.max_decks), _bound(limits.max_minutes, MINUTE)
        self.stop_loss, self.win_goal = _bound(limits.stop_loss), _bound(limits.win_goal)
        nights = settings.nights * min(settings.replications, _SAMPLED_REPLICATIONS)
        expected = nights * settings.arrivals_a_night * settings.share_of(kind)
        self.sampled_share = BANKROLL_PATHS / max(expected, 1)


@dataclass(slots=True)
class VisitState:
    gambler: Gambler
    habits: GamblerProfile
    seated: int
    net: int = 0
    instant_games: int = 0
    cards: list[int] = field(default_factory=list)
    quitter: PluginQuitter | None = None

    def within_limits(self, now: float, price: int) -> bool:
        habits = self.habits
        return (
            self.gambler.bankroll + self.net >= price
            and len(self.cards) < habits.max_decks
            and -habits.stop_loss < self.net < habits.win_goal
            and now - self.seated < habits.max_time
        )
