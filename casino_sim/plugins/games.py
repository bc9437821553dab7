"""Every strategy behind one way to play a game, and the cache of the games played.

The engine is imported only where a game is played, since Numba is slow to load.
"""

import contextlib
import functools
import uuid
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from casino_sim.execution.compiling import FirstCall
from casino_sim.execution.workers import WorkerSetup
from casino_sim.plugins.isolation import plugin_scope
from casino_sim.plugins.loading import Plugin
from casino_sim.plugins.spec import Ceiling, PlaybookSpec, PluginSpec
from casino_sim.solitaire.cards import Deal
from casino_sim.solitaire.rules import Rules
from casino_sim.solitaire.strategies.registry import BUILT_IN, PLAYBOOK_COST, by_book

if TYPE_CHECKING:
    from casino_sim.plugins.players import Player


# These are over in a moment for any player. Some have other kernels for cards face down.
_BRIEF_GAME = Rules(piles=1, reserve=1, passes=1)
_BRIEF_KLONDIKE = Rules(piles=1, reserve=0, passes=1, face_down=True, base="aces")


def new_player(spec: PluginSpec, rules: Rules) -> "Player":
    from casino_sim.plugins.players import CeilingPlayer, CompiledPlayer, PluginPlayer

    assert spec.pays or not spec.reads_paytable, f"{spec} was not seated at a paytable"
    if isinstance(spec, Ceiling):
        return CeilingPlayer(rules, spec.most_cards)
    if isinstance(spec, PlaybookSpec):
        return CompiledPlayer(rules, lambda _: by_book(spec.playbook))
    if spec.is_plugin:
        return PluginPlayer(spec, rules)
    told = {"pays": spec.pays} if spec.pays else {}
    return CompiledPlayer(rules, BUILT_IN[spec.name].kernel(**spec.parameters, **told))


def _use_built_in(spec: PluginSpec, face_down: bool) -> None:
    new_player(spec, _BRIEF_KLONDIKE if face_down else _BRIEF_GAME).play_number(0)


def _kernel_of(spec: PluginSpec, rules: Rules) -> object:
    """Return a key for the compiled code that a player needs, so that it is compiled only once."""
    return PlaybookSpec if spec.cost is PLAYBOOK_COST else (spec.name, rules.face_down)


def use_python_game() -> None:
    from casino_sim.solitaire.engine.dealer import Dealer
    from casino_sim.solitaire.game import start_game

    game = start_game(Dealer(_BRIEF_GAME), Deal(0)).view.guess()
    game.play(game.moves[0])


def setup_for(
    players: Iterable[tuple[Rules, PluginSpec]], policies: Iterable[PluginSpec] = ()
) -> WorkerSetup:
    """Say what workers need first. The costliest leads, since it is the slowest to compile."""
    in_order = sorted(players, key=lambda player: -player[1].cost.seconds)
    wanted = [spec for _, spec in in_order]
    built_in = {
        _kernel_of(spec, rules): functools.partial(_use_built_in, spec, rules.face_down)
        for rules, spec in in_order
        if not spec.is_plugin
    }
    calls: list[FirstCall] = list(built_in.values())
    if any(spec.is_plugin for spec in wanted):
        calls.append(use_python_game)
    # One given as an object may depend on this process, so it is not sent away for this.
    targets = [spec.target for spec in (*wanted, *policies) if spec.is_plugin]
    return WorkerSetup(calls, bool(targets) and all(isinstance(target, str) for target in targets))


Play = Callable[[int], tuple[int, int]]  # From a deal number to the cards placed and moves made.

Histogram = tuple[int, ...]  # How many deals ended with each number of cards placed.

_WORTH_REMEMBERING = 1e-4  # Seconds a game.
_GAMES_REMEMBERED = 200_000  # The latest, at about 250 bytes each.
_PLAYERS_KEPT = 200


class GameCache:
    """The players of one study and what they have played, all by one key.

    A game depends only on that key and the deal, so a costly one need not be played again. Sent to
    a worker, this arrives as that worker's own cache for the same study.
    """

    _samples: ClassVar[dict[object, Histogram]] = {}  # They outlast a study, in its own process.

    def __init__(self, remembers: bool = False, study: str | None = None) -> None:
        self._remembers = remembers
        self._study = study or uuid.uuid4().hex
        self._players: dict[object, Player] = {}
        self._policies: dict[object, Plugin] = {}
        self._recall = functools.lru_cache(_GAMES_REMEMBERED)(lambda play, deal: play(deal))

    def __reduce__(self) -> tuple[Any, ...]:
        return _cache_in_this_process, (self._remembers, self._study)

    def _key(self, spec: PluginSpec, rules: Rules) -> object:
        """A plug-in may be edited, so its games are good for one study only."""
        return spec.identity, rules, spec.is_plugin and self._study

    def player(self, spec: PluginSpec, rules: Rules) -> "Player":
        key = self._key(spec, rules)
        if key not in self._players:
            if len(self._players) == _PLAYERS_KEPT:
                del self._players[next(iter(self._players))]
            self._players[key] = new_player(spec, rules)
        return self._players[key]

    def play_for(self, spec: PluginSpec, rules: Rules) -> Play:
        play = self.player(spec, rules).play_number
        is_worth_it = self._remembers and spec.cost.seconds > _WORTH_REMEMBERING
        return functools.partial(self._recall, play) if is_worth_it else play

    def sample(self, spec: PluginSpec, rules: Rules, play: Callable[[], Histogram]) -> Histogram:
        """The strategy's fixed sample of deals, which `play` plays if nobody yet has."""
        key = self._key(spec, rules)
        if key not in self._samples:
            self._samples[key] = play()
        return self._samples[key]

    def plugin(self, spec: PluginSpec) -> Plugin:
        key = spec.identity
        if key not in self._policies:
            self._policies[key] = Plugin(spec)
        return self._policies[key]


@functools.lru_cache(maxsize=2)
def _cache_in_this_process(remembers: bool, study: str) -> GameCache:
    return GameCache(remembers, study)


def scope_for(specs: Iterable[PluginSpec]) -> contextlib.AbstractContextManager[None]:
    """Return a context that shields the process's output and generators from plug-ins.

    Built-in strategies touch neither, so for them it does nothing.
    """
    return plugin_scope() if any(spec.is_plugin for spec in specs) else contextlib.nullcontext()
