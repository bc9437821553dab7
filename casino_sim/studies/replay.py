"""Games played again to be looked at, beside other players' games and the solver's verdict."""

import functools
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from casino_sim.execution import progress
from casino_sim.execution.workers import Workers, WorkerSetup
from casino_sim.plugins.games import GameCache
from casino_sim.plugins.spec import PluginSpec, distinct_names
from casino_sim.scenario.one_game import OneGame
from casino_sim.solitaire.cards import Deal, Deals, parse_deck
from casino_sim.solitaire.engine.dealer import Dealer, Played
from casino_sim.solitaire.game import View, replaying
from casino_sim.solitaire.rules import Rules
from casino_sim.solitaire.search.hindsight import Hindsight, look_back
from casino_sim.solitaire.search.solver import use_solver
from casino_sim.stats.plain import Row, summary_of
from casino_sim.studies.deals import in_batches
from casino_sim.studies.tasks import record_batch


@dataclass(frozen=True)
class Replay:
    one_game: OneGame
    deal: int | None  # None for decks of the user's own.
    games: dict[str, list[Played]]  # By strategy.
    # The solver's verdict on each of those games, if the last strategy is a rival.
    hindsights: dict[str, list[Hindsight]]

    def each_game(self) -> Iterator[tuple[int, str, Played]]:
        """Give the games deck by deck, each with the deck's number and the strategy."""
        for number, games in enumerate(zip(*self.games.values(), strict=True), 1):
            yield from zip(itertools.repeat(number), self.games, games)

    def json(self) -> dict[str, Any]:
        strategies = list(self.games)
        # The lists of moves are shared, not copied: there may be a hundred thousand games.
        games = [vars(game) | {"strategy": strategy} for _, strategy, game in self.each_game()]
        about = summary_of({"strategy": strategies[0], "rules": str(self.one_game.rules)})
        reviews = {"against": strategies[-1], "reviews": list(self._reviews())}
        return about | {"games": games} | (reviews if self.hindsights else {})

    def tables(self) -> dict[str, Iterator[Row]]:
        return {
            "games": (
                vars(game) | {"moves": " ".join(game.moves), "strategy": strategy}
                for _, strategy, game in self.each_game()
            )
        }

    def _reviews(self) -> Iterator[Row]:
        *_, rivals = self.games.values()
        for deck, strategy, game in self.each_game() if self.hindsights else ():
            found = self.hindsights[strategy][deck - 1]
            theirs = rivals[deck - 1]
            yield {
                "deck": deck,
                "strategy": strategy,
                "parts_at": None
                if game.moves == theirs.moves
                else moves_in_common(game, theirs) + 1,
                "losing_move": found.losing_move,
            } | vars(found)


def play_games(
    one_game: OneGame, strategy: PluginSpec, deals: Deals, workers: Workers
) -> list[Played]:
    spec = strategy.at(one_game.paytable.pays)
    task = functools.partial(record_batch, rules=one_game.rules, spec=spec, games=GameCache())
    results = in_batches(task, [(one_game.rules, spec)], deals, workers, keeps_moves=True)
    return [game for batch in results for game in batch]


def replay_games(
    one_game: OneGame,
    strategies: Sequence[PluginSpec],
    deals: Deals,
    budget: int | None,
    workers: Workers,
) -> Replay:
    """Play the deals with each strategy. With a `budget`, the solver looks back on each game."""
    named = zip(distinct_names(strategies), strategies, strict=True)
    games = {name: play_games(one_game, spec, deals, workers) for name, spec in named}
    hindsights = {
        name: hindsight_on(own, one_game.rules, budget, workers)
        for name, own in games.items()
        if budget
    }
    return Replay(one_game, deals.start if isinstance(deals, range) else None, games, hindsights)


def views_of(played: Played, rules: Rules) -> Iterator[View]:
    """What the player saw after the deal and after each move."""
    deal = Deal(0, parse_deck(played.deck))
    return (game.view for game in replaying(Dealer(rules), deal, played.moves))


def moves_in_common(first: Played, second: Played) -> int:
    pairs = zip(first.moves, second.moves, strict=False)
    return sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], pairs))


def hindsight_on(
    games: Sequence[Played], rules: Rules, budget: int, workers: Workers
) -> list[Hindsight]:
    task = functools.partial(look_back, rules=rules, budget=budget)
    found = []
    progress.begin("Looking back", len(games))
    for [hindsight] in workers.map(task, ([game] for game in games), WorkerSetup([use_solver])):
        found.append(hindsight)
        progress.advance()
    return found
