"""Batches of deals for a worker. Kept apart from the statistics so that workers start quickly."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from casino_sim.canfield.deals import Deals, each
from casino_sim.canfield.rules import Rules
from casino_sim.plugins.games import new_player
from casino_sim.plugins.isolation import scope_for
from casino_sim.plugins.spec import StrategySpec

if TYPE_CHECKING:
    from casino_sim.canfield.engine.dealer import Played


def play_batch(deals: Deals, entrants: Sequence[tuple[Rules, StrategySpec]]) -> list[bytes]:
    """For each entrant, the cards placed on each deal."""
    with scope_for(spec for _, spec in entrants):
        players = (new_player(spec, rules) for rules, spec in entrants)
        if isinstance(deals, range):
            return [bytes([player.play_number(deal)[0] for deal in deals]) for player in players]
        return [bytes([player.play(deal)[0] for deal in deals]) for player in players]


def record_batch(deals: Deals, rules: Rules, spec: StrategySpec) -> list["Played"]:
    with scope_for([spec]):
        player, games = new_player(spec, rules), []
        for deal in each(deals):
            player.play(deal)
            games.append(player.dealer.played())
    return games
