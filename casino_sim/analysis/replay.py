"""Games played again to be looked at."""

from collections.abc import Iterator

from casino_sim.analysis.deals import Deals, each
from casino_sim.game.cards import Deal, parse_deck
from casino_sim.game.dealer import Dealer, Played
from casino_sim.game.rules import Rules
from casino_sim.players import compile_players, new_player
from casino_sim.plugins.isolation import plugin_scope
from casino_sim.plugins.loading import Choice
from casino_sim.plugins.view import View, start_game


def play_games(rules: Rules, strategy: Choice, deals: Deals) -> list[Played]:
    compile_players([strategy])
    games = []
    with plugin_scope():
        player = new_player(strategy, rules)
        for deal in each(deals):
            player.play(deal)
            games.append(player.dealer.played())
    return games


def views_of(played: Played, rules: Rules) -> Iterator[View]:
    """What the player saw after the deal and after each move."""
    game = start_game(Dealer(rules), Deal(0, parse_deck(played.deck)))
    yield game.view
    for move in played.moves:
        game.play(move)
        yield game.view
