"""Every strategy, built in or plugged in, behind one way to play a game.

The engine is imported only where a game is played, since Numba is slow to load.
"""

import functools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Protocol

from casino_sim.canfield.cards import Deal
from casino_sim.canfield.rules import Rules
from casino_sim.canfield.strategies.registry import BUILT_IN
from casino_sim.execution.compiling import FirstCall
from casino_sim.execution.workers import Needs
from casino_sim.plugins.spec import StrategySpec

if TYPE_CHECKING:
    from casino_sim.canfield.engine.dealer import Dealer

_BRIEF_GAME = Rules(piles=1, reserve=1, passes=1)  # Over in a moment for any player.


class Player(Protocol):
    dealer: "Dealer"

    def play(self, deal: Deal) -> tuple[int, int]:
        """Play a game to its end. Returns the cards placed and the moves made."""

    def play_number(self, number: int) -> tuple[int, int]:
        """The same, and quicker, for a numbered deal."""


def new_player(spec: StrategySpec, rules: Rules) -> Player:
    from casino_sim.canfield.strategies.player import CompiledPlayer
    from casino_sim.plugins.players import PluginPlayer

    if spec.is_plugin:
        return PluginPlayer(spec, rules)
    return CompiledPlayer(rules, BUILT_IN[spec.name].kernel(**spec.parameters))


def _use_built_in(spec: StrategySpec) -> None:
    new_player(spec, _BRIEF_GAME).play_number(0)


def use_python_game() -> None:
    from casino_sim.canfield.engine.dealer import Dealer
    from casino_sim.canfield.game import start_game

    game = start_game(Dealer(_BRIEF_GAME), Deal(0)).view.guess()
    game.play(game.moves[0])


def needs_of(specs: Iterable[StrategySpec], policies: Iterable[StrategySpec] = ()) -> Needs:
    """The costliest comes first, since it is also the slowest to compile."""
    wanted = sorted(specs, key=lambda spec: -spec.rough_seconds)
    built_in = {BUILT_IN[spec.name].kernel: spec for spec in wanted if not spec.is_plugin}
    calls: list[FirstCall] = [functools.partial(_use_built_in, spec) for spec in built_in.values()]
    if any(spec.is_plugin for spec in wanted):
        calls.append(use_python_game)
    # A class given as an object may depend on this process, so it is not sent away for this.
    targets = [spec.target for spec in (*wanted, *policies) if spec.is_plugin]
    return Needs(calls, bool(targets) and all(isinstance(target, str) for target in targets))
