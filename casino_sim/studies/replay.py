"""Games played again to be looked at."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from casino_sim.canfield.cards import Deal, parse_deck
from casino_sim.canfield.deals import Deals, batches
from casino_sim.canfield.engine.dealer import Dealer, Played
from casino_sim.canfield.game import View, start_game
from casino_sim.canfield.rules import Rules
from casino_sim.execution.workers import Workers, batch_size
from casino_sim.plugins.games import needs_of
from casino_sim.plugins.spec import StrategySpec
from casino_sim.scenario.schema.settings import Settings
from casino_sim.studies.batches import record_batch

_GAMES_AT_ONCE = 5000


@dataclass(frozen=True)
class Replay:
    settings: Settings
    deal: int | None  # None for decks of the user's own.
    games: dict[str, list[Played]]  # By strategy.


def play_games(
    rules: Rules, strategy: StrategySpec, deals: Deals, workers: Workers
) -> list[Played]:
    size = min(batch_size(strategy.rough_seconds), _GAMES_AT_ONCE)
    task = functools.partial(record_batch, rules=rules, spec=strategy)
    results = workers.map(task, batches(deals, size), needs_of([strategy]))
    return [game for batch in results for game in batch]


def replay_games(
    settings: Settings, strategies: Sequence[StrategySpec], deals: Deals, workers: Workers
) -> Replay:
    games = {
        spec.short_name: play_games(settings.rules, spec, deals, workers) for spec in strategies
    }
    return Replay(settings, deals.start if isinstance(deals, range) else None, games)


def views_of(played: Played, rules: Rules) -> Iterator[View]:
    """What the player saw after the deal and after each move."""
    game = start_game(Dealer(rules), Deal(0, parse_deck(played.deck)))
    yield game.view
    for move in played.moves:
        game.play(move)
        yield game.view
