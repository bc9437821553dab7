"""The games behind the decks sold, shared between scenarios that meet the same crowd."""

from collections.abc import Callable

from casino_sim.canfield.cards import Deal
from casino_sim.canfield.rules import Rules
from casino_sim.plugins.loading import StrategySpec
from casino_sim.plugins.players import Player, new_player, rough_seconds

Play = Callable[[Deal], tuple[int, int]]

_WORTH_REMEMBERING = 1e-4  # Seconds a game.


class GameCache:
    """A game depends only on rules, strategy and deal, so a costly one need not be replayed."""

    def __init__(self, reuse: bool) -> None:
        self._reuse = reuse
        self._plays: dict[object, Play] = {}
        self._outcomes: dict[tuple[Player, Deal], tuple[int, int]] = {}

    def play_for(self, choice: StrategySpec, rules: Rules) -> Play:
        key = (str(choice), choice.target, choice.files, rules)
        if key not in self._plays:
            player = new_player(choice, rules)
            remember = self._reuse and rough_seconds(choice) > _WORTH_REMEMBERING
            self._plays[key] = self._remembering(player) if remember else player.play
        return self._plays[key]

    def forget(self) -> None:
        """Deals belong to one night, so memory can stay flat."""
        self._outcomes.clear()

    def _remembering(self, player: Player) -> Play:
        def play(deal: Deal) -> tuple[int, int]:
            if (player, deal) not in self._outcomes:
                self._outcomes[player, deal] = player.play(deal)
            return self._outcomes[player, deal]

        return play
