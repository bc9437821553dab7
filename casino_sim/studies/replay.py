"""Games played again to be looked at."""

import functools
from collections.abc import Iterator

from casino_sim.canfield.cards import Deal, parse_deck
from casino_sim.canfield.deals import Deals, batches
from casino_sim.canfield.engine.dealer import Dealer, Played
from casino_sim.canfield.game import View, start_game
from casino_sim.canfield.rules import Rules
from casino_sim.execution.workers import Workers, batch_size
from casino_sim.plugins.players import needs_of
from casino_sim.plugins.spec import StrategySpec
from casino_sim.studies.batches import record_batch


def play_games(
    rules: Rules, strategy: StrategySpec, deals: Deals, workers: Workers
) -> list[Played]:
    size = batch_size(strategy.rough_seconds)
    task = functools.partial(record_batch, rules=rules, spec=strategy)
    results = workers.map(task, batches(deals, size), needs_of([strategy]))
    return [game for batch in results for game in batch]


def views_of(played: Played, rules: Rules) -> Iterator[View]:
    """What the player saw after the deal and after each move."""
    game = start_game(Dealer(rules), Deal(0, parse_deck(played.deck)))
    yield game.view
    for move in played.moves:
        game.play(move)
        yield game.view
