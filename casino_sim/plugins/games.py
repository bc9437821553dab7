"""Every strategy behind one way to play a game, and the cache of the games played.

The engine is imported only where a game is played, since Numba is slow to load.
"""

import contextlib
import functools
import uuid
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Protocol

from casino_sim.canfield.cards import Deal
from casino_sim.canfield.rules import Rules
from casino_sim.canfield.strategies.registry import BUILT_IN
from casino_sim.execution.compiling import FirstCall
from casino_sim.execution.workers import WorkerSetup
from casino_sim.plugins.isolation import plugin_scope
from casino_sim.plugins.loading import Plugin
from casino_sim.plugins.spec import PluginSpec

if TYPE_CHECKING:
    from casino_sim.canfield.engine.dealer import Dealer


_BRIEF_GAME = Rules(piles=1, reserve=1, passes=1)  # Over in a moment for any player.


class Player(Protocol):
    dealer: "Dealer"

    def play(self, deal: Deal) -> tuple[int, int]:
        """Play a game to its end. Returns the cards placed and the moves made."""

    def play_number(self, number: int) -> tuple[int, int]:
        """The same, and quicker, for a numbered deal."""


def new_player(spec: PluginSpec, rules: Rules) -> Player:
    from casino_sim.plugins.players import CompiledPlayer, PluginPlayer

    if spec.is_plugin:
        return PluginPlayer(spec, rules)
    return CompiledPlayer(rules, BUILT_IN[spec.name].kernel(**spec.parameters))


def _use_built_in(spec: PluginSpec) -> None:
    new_player(spec, _BRIEF_GAME).play_number(0)


def use_python_game() -> None:
    from casino_sim.canfield.engine.dealer import Dealer
    from casino_sim.canfield.game import start_game

    game = start_game(Dealer(_BRIEF_GAME), Deal(0)).view.guess()
    game.play(game.moves[0])


def setup_for(specs: Iterable[PluginSpec], policies: Iterable[PluginSpec] = ()) -> WorkerSetup:
    """The costliest comes first, since it is also the slowest to compile."""
    wanted = sorted(specs, key=lambda spec: -spec.rough_seconds)
    built_in = {BUILT_IN[spec.name].kernel: spec for spec in wanted if not spec.is_plugin}
    calls: list[FirstCall] = [functools.partial(_use_built_in, spec) for spec in built_in.values()]
    if any(spec.is_plugin for spec in wanted):
        calls.append(use_python_game)
    # A class given as an object may depend on this process, so it is not sent away for this.
    targets = [spec.target for spec in (*wanted, *policies) if spec.is_plugin]
    return WorkerSetup(calls, bool(targets) and all(isinstance(target, str) for target in targets))


Play = Callable[[int], tuple[int, int]]  # From a deal number to the cards placed and moves made.

_WORTH_REMEMBERING = 1e-4  # Seconds a game.
_GAMES_REMEMBERED = 200_000  # The latest, at about 250 bytes each.
_PLAYERS_KEPT = 200


class GameCache:
    """A game depends only on rules, strategy and deal, so a costly one need not be replayed.

    Sent to a worker, it arrives as that worker's own cache for the same study.
    """

    def __init__(self, remembers: bool, study: str | None = None) -> None:
        self._remembers = remembers
        self._study = study or uuid.uuid4().hex
        self.samples: dict[object, tuple[int, ...]] = {}  # Those behind demand. They stay here.
        self._plays: dict[object, Play] = {}
        self._plugins: dict[object, Plugin] = {}
        self._recall = functools.lru_cache(_GAMES_REMEMBERED)(lambda play, deal: play(deal))

    def __reduce__(self) -> tuple[Any, ...]:
        return _cache_in_this_process, (self._remembers, self._study)

    def play_for(self, spec: PluginSpec, rules: Rules) -> Play:
        key = (spec.identity, rules)
        if key not in self._plays:
            if len(self._plays) == _PLAYERS_KEPT:
                del self._plays[next(iter(self._plays))]
            play: Play = new_player(spec, rules).play_number
            if self._remembers and spec.rough_seconds > _WORTH_REMEMBERING:
                play = functools.partial(self._recall, play)
            self._plays[key] = play
        return self._plays[key]

    def plugin(self, spec: PluginSpec) -> Plugin:
        key = spec.identity
        if key not in self._plugins:
            self._plugins[key] = Plugin(spec)
        return self._plugins[key]


@functools.lru_cache(maxsize=2)
def _cache_in_this_process(remembers: bool, study: str) -> GameCache:
    return GameCache(remembers, study)


def scope_for(specs: Iterable[PluginSpec]) -> contextlib.AbstractContextManager[None]:
    """Built-in strategies touch nothing that the process shares, so for them nothing is done."""
    return plugin_scope() if any(spec.is_plugin for spec in specs) else contextlib.nullcontext()
