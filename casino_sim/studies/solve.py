"""The solver over many deals, with bounds that allow for those it could not settle."""

import functools
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from casino_sim.execution import progress
from casino_sim.execution.workers import Workers, WorkerSetup
from casino_sim.scenario.one_game import OneGame
from casino_sim.solitaire.cards import DECK_SIZE, Deal, Deals, batches, each
from casino_sim.solitaire.search.solver import Solution, solve_batch, use_solver
from casino_sim.stats.caveats import stopping_short
from casino_sim.stats.estimates import Estimate, proportion
from casino_sim.stats.outcomes import CARD_COUNTS, Outcomes
from casino_sim.stats.plain import Row, summary_of

GOALS = ("win", "cards")
_BATCH = 10
_BACKLOG = 40  # One hard deal takes as long as hundreds of others, which must not wait for it.
_DEALS_NAMED = 1000


@dataclass(frozen=True)
class Bounds:
    """What the deals played prove, and the same widened by the error of sampling them."""

    at_least: float | None
    at_most: float | None
    low: float | None
    high: float | None

    @classmethod
    def between(cls, worst: Estimate, best: Estimate) -> "Bounds":
        return cls(worst.mean, best.mean, worst.low, best.high)


@dataclass(frozen=True)
class Solved:
    rules: str
    goal: str
    budget: int
    deals: int
    first_deal: int | None
    won: int
    lost: int
    unknown: int
    unproven: int
    unproven_deals: list[int]  # Deal numbers, or positions in a decks file from 1.
    winnable: Bounds
    most_cards: Bounds | None
    house_edge_floor: Estimate | None
    histogram: list[int]
    warnings: list[str]
    solutions: list[tuple[Deal, Solution]]  # Kept only for deals that were named one by one.

    @property
    def games(self) -> list[Row]:
        return [_game(*pair) for pair in self.solutions]

    def json(self) -> dict[str, Any]:
        counts = {name: value for name, value in vars(self).items() if name != "solutions"}
        return summary_of(counts, {"games": self.games} if self.solutions else {})

    def tables(self) -> dict[str, Iterator[Row]]:
        if self.solutions:
            return {"solve": (game | {"moves": " ".join(game["moves"])} for game in self.games)}
        return {"solve": ({"cards": n, "deals": deals} for n, deals in enumerate(self.histogram))}


def _game(deal: Deal, solution: Solution) -> Row:
    return {
        "deal": None if deal.deck else deal.number,
        "deck": solution.line.deck,
        "verdict": solution.verdict,
        "cards": solution.line.cards,
        "moves": solution.line.moves,
        "proven": solution.proven,
        "nodes": solution.nodes,
    }


def solve_deals(
    one_game: OneGame, deals: Deals, goal: str, budget: int, keep_games: bool, workers: Workers
) -> Solved:
    most_cards = goal == "cards"
    task = functools.partial(
        solve_batch, rules=one_game.rules, most_cards=most_cards, budget=budget
    )
    progress.begin("Deals", len(deals))
    results = workers.map(task, batches(deals, _BATCH), WorkerSetup([use_solver]), _BACKLOG)
    solutions = (solution for batch in results for solution in batch)
    verdicts: Counter[str] = Counter()
    found, possible = np.zeros((2, len(CARD_COUNTS)), np.int64)
    open_deals: list[int] = []
    games = []
    unproven = 0
    for position, (deal, solution) in enumerate(zip(each(deals), solutions, strict=True), 1):
        verdicts[solution.verdict] += 1
        found[solution.line.cards] += 1
        possible[solution.line.cards if solution.proven else DECK_SIZE] += 1
        unproven += not solution.proven
        if not solution.proven and len(open_deals) < _DEALS_NAMED:
            open_deals.append(position if deal.deck else deal.number)
        if keep_games:
            games.append((deal, solution))
        progress.advance()

    paytable = one_game.paytable
    won = verdicts["won"]
    size = len(deals)
    cards = (Outcomes.alone(counts).mean(CARD_COUNTS) for counts in (found, possible))
    floor = replace(Outcomes.alone(possible), may_stop_short=True).edge(paytable)
    return Solved(
        rules=str(one_game.rules),
        goal=goal,
        budget=budget,
        deals=size,
        first_deal=deals.start if isinstance(deals, range) else None,
        won=won,
        lost=verdicts["lost"],
        unknown=verdicts["unknown"],
        unproven=unproven,
        unproven_deals=open_deals,
        winnable=Bounds.between(proportion(won, size), proportion(size - verdicts["lost"], size)),
        most_cards=Bounds.between(*cards) if most_cards else None,
        house_edge_floor=floor if most_cards else None,
        histogram=found.tolist(),
        warnings=stopping_short(paytable, {"perfect play": floor if most_cards else None}),
        solutions=games,
    )
