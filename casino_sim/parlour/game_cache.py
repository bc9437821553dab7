"""The players behind the decks sold, and the costly games that they have played."""

import functools
import uuid
from collections.abc import Callable
from typing import Any

from casino_sim.canfield.rules import Rules
from casino_sim.plugins.games import new_player
from casino_sim.plugins.loading import Plugin
from casino_sim.plugins.spec import StrategySpec

Play = Callable[[int], tuple[int, int]]  # From a deal number to the cards placed and moves made.

_WORTH_REMEMBERING = 1e-4  # Seconds a game.
_GAMES_REMEMBERED = 200_000  # The latest, at about 250 bytes each.
_PLAYERS_KEPT = 200


class GameCache:
    """A game depends only on rules, strategy and deal, so a costly one need not be replayed.

    Sent to a worker, it arrives as that worker's own cache for the same study.
    """

    def __init__(self, remembers: bool, study: str | None = None) -> None:
        self._remembers, self._study = remembers, study or uuid.uuid4().hex
        self.samples: dict[object, tuple[int, ...]] = {}  # Those behind demand. They stay here.
        self._plays: dict[object, Play] = {}
        self._plugins: dict[object, Plugin] = {}
        self._recall = functools.lru_cache(_GAMES_REMEMBERED)(lambda play, deal: play(deal))

    def __reduce__(self) -> tuple[Any, ...]:
        return _cache_in_this_process, (self._remembers, self._study)

    def play_for(self, spec: StrategySpec, rules: Rules) -> Play:
        key = (spec.identity, rules)
        if key not in self._plays:
            if len(self._plays) == _PLAYERS_KEPT:
                del self._plays[next(iter(self._plays))]
            play: Play = new_player(spec, rules).play_number
            if self._remembers and spec.rough_seconds > _WORTH_REMEMBERING:
                play = functools.partial(self._recall, play)
            self._plays[key] = play
        return self._plays[key]

    def plugin(self, spec: StrategySpec) -> Plugin:
        key = spec.identity
        if key not in self._plugins:
            self._plugins[key] = Plugin(spec)
        return self._plugins[key]


@functools.lru_cache(maxsize=2)
def _cache_in_this_process(remembers: bool, study: str) -> GameCache:
    return GameCache(remembers, study)
