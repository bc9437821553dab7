"""The solver over many deals, with bounds that allow for those it could not settle."""

import functools
from collections import Counter
from dataclasses import dataclass

import numpy as np

from casino_sim.canfield.cards import DECK_SIZE, Deal, Deals, batches, each
from casino_sim.canfield.search.solver import Solution, solve_batch, use_solver
from casino_sim.execution import progress
from casino_sim.execution.workers import Workers, WorkerSetup
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.caveats import leaves_out_progressive, stopping_short
from casino_sim.stats.estimates import Estimate, proportion
from casino_sim.stats.rare import mean_outcome
from casino_sim.stats.returns import CARD_COUNTS, dollars_paid, edge_from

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


def solve_deals(
    settings: Settings, deals: Deals, goal: str, budget: int, keep_games: bool, workers: Workers
) -> tuple[Solved, list[tuple[Deal, Solution]]]:
    most_cards = goal == "cards"
    task = functools.partial(
        solve_batch, rules=settings.rules, most_cards=most_cards, budget=budget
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

    # A player may stop early, so more cards are never worth less than fewer.
    paytable = settings.payouts.paytable
    best_pays = np.maximum.accumulate(dollars_paid(paytable))
    won = verdicts["won"]
    size = len(deals)
    cards = (mean_outcome(CARD_COUNTS, counts) for counts in (found, possible))
    floor = edge_from(mean_outcome(best_pays, possible), paytable)
    return Solved(
        rules=str(settings.rules),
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
        warnings=stopping_short(paytable, {"perfect play": floor if most_cards else None})
        + leaves_out_progressive(paytable),
    ), games
