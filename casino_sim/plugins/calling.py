"""Putting questions to plug-ins, and saying what went wrong when one fails."""

import shlex
import textwrap
from typing import Any

from casino_sim.basics import keyed_random
from casino_sim.basics.errors import CasinoSimError, brief
from casino_sim.canfield.cards import Deal
from casino_sim.canfield.engine.dealer import Dealer
from casino_sim.canfield.game import Game, start_game
from casino_sim.canfield.rules import Rules
from casino_sim.plugins.isolation import seed_global_generators
from casino_sim.plugins.loading import (
    PLUGIN_FAULTS,
    Plugin,
    StrategySpec,
    describe_fault,
    shown_path,
)
from casino_sim.plugins.protocols import RESIGN, Visit


def replay_command(choice: StrategySpec, rules: Rules, number: int) -> str:
    preset, changes = rules.nearest_preset()
    name = f"{shown_path(choice.files.path)}:{choice.target}" if choice.files else choice.name
    words = ["casino-sim", "replay", "--rules", preset]
    for key, value in changes.items():
        words += ["--set", f"rules.{key}={value}".lower()]
    return shlex.join([*words, "--strategy", choice.spelled(name), "--deal", str(number)])


class PluginPlayer:
    """Plays whole games by asking a strategy for each move."""

    def __init__(self, choice: StrategySpec, rules: Rules) -> None:
        self.dealer = Dealer(rules)
        self._plugin = Plugin(choice)

    def play(self, deal: Deal) -> tuple[int, int]:
        # Hashed, so that the generator does not give away the deal number.
        own_seed, global_seed, *_ = keyed_random.draw(keyed_random.PLUGIN, deal.number)
        seed_global_generators(global_seed)
        game = start_game(self.dealer, deal, own_seed)
        try:
            choose = self._plugin.new().choose
            while moves := game.moves:
                move = choose(game.view, moves)
                if not isinstance(move, str) or (move not in moves and move != RESIGN):
                    break
                game.play(move)
        except PLUGIN_FAULTS as error:
            raise self._failure(describe_fault(error), game, deal) from error
        finally:
            self._plugin.restore()
        if game.moves:
            fault = f"choose returned {brief(move)}, which is neither a legal move nor RESIGN"
            raise self._failure(f"{self._plugin.place_of('choose')}: {fault}", game, deal)
        return self.dealer.outcome()

    def _failure(self, fault: str, game: Game, deal: Deal) -> CasinoSimError:
        choice, view = self._plugin.choice, game.view
        if deal.deck is None:
            again = f"To reproduce: {replay_command(choice, self.dealer.rules, deal.number)}"
        else:
            again = f"The same command reproduces it, on the deck {self.dealer.played().deck}"
        position = textwrap.indent(f"{view}\nlegal moves  {' '.join(game.moves)}", "  ")
        return CasinoSimError(
            f"strategy {choice} failed at move {view.moves_made + 1}: {fault}\n{position}\n{again}"
        )


class PluginQuitter:
    """One visit's instance of a quit policy."""

    def __init__(self, plugin: Plugin) -> None:
        self._plugin = plugin
        self._policy: Any = None

    def keep_playing(self, visit: Visit) -> bool:
        seed_global_generators(visit._seed + 1)
        try:
            if self._policy is None:
                self._policy = self._plugin.new()
            answer = self._policy.keep_playing(visit)
            if answer in (True, False):
                return bool(answer)
            place = self._plugin.place_of("keep_playing")
            fault = f"{place}: keep_playing returned {brief(answer)}, not True or False"
        except PLUGIN_FAULTS as error:
            fault = describe_fault(error)
        finally:
            self._plugin.restore()
        raise CasinoSimError(
            f"quit policy {self._plugin.choice} failed: {fault}\n  {brief(visit, 400)}\n"
            "The same command reproduces it."
        )
