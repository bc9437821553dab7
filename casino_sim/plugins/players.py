"""Every strategy, built in or plugged in, behind one way to play a game."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from casino_sim.canfield.cards import Deal
from casino_sim.canfield.engine import compiled
from casino_sim.canfield.engine.dealer import Dealer
from casino_sim.canfield.game import start_game
from casino_sim.canfield.rules import Rules
from casino_sim.canfield.strategies.expert import play_expert
from casino_sim.canfield.strategies.plain import play_plain
from casino_sim.canfield.strategies.tips import play_tips
from casino_sim.canfield.strategies.workspace import EFFORTS, new_workspace
from casino_sim.plugins.calling import PluginPlayer
from casino_sim.plugins.loading import StrategySpec


class Player(Protocol):
    dealer: Dealer

    def play(self, deal: Deal) -> tuple[int, int]:
        """Play a game to its end. Returns the cards placed and the moves made."""


class CompiledPlayer:
    def __init__(self, rules: Rules, play: Callable[..., tuple[int, int]], *settings: Any) -> None:
        self.dealer = Dealer(rules)
        self._play, self._settings = play, settings

    def play(self, deal: Deal) -> tuple[int, int]:
        return self._play(*self.dealer.load(deal), *self._settings)


def new_player(choice: StrategySpec, rules: Rules) -> Player:
    if choice.target is not None:
        return PluginPlayer(choice, rules)
    if choice.name == "expert":
        return CompiledPlayer(
            rules, play_expert, *new_workspace(EFFORTS[choice.parameters["effort"]])
        )
    if choice.name == "tips":
        return CompiledPlayer(rules, play_tips)
    return CompiledPlayer(rules, play_plain, float(choice.parameters.get("attention", 1)))


def rough_seconds(choice: StrategySpec) -> float:
    """The order of a game's cost, for sizing tasks and the default number of deals."""
    if choice.target is not None:
        return 1e-3
    if choice.name == "expert":
        return {"low": 1e-3, "medium": 1e-2, "high": 0.2}[choice.parameters["effort"]]
    return 5e-6


def compile_players(choices: Iterable[StrategySpec]) -> None:
    """Compile or load the kernels once, here, rather than in every worker at the same time."""
    rules = Rules(piles=1, reserve=1, passes=1)  # Over in a moment for any player.
    wanted = list(choices)
    built_in = {choice.name: choice for choice in wanted if choice.target is None}

    def use_each() -> None:
        for choice in built_in.values():
            new_player(choice, rules).play(Deal(0))
        if any(choice.target is not None for choice in wanted):
            game = start_game(Dealer(rules), Deal(0)).view.guess()
            game.play(game.moves[0])

    compiled.prepare(use_each)
