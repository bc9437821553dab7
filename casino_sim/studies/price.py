"""The per-card payout, jackpot or deck price that gives a wanted house edge."""

import math
from dataclasses import dataclass

import numpy as np

from casino_sim.basics import limits, values
from casino_sim.basics.errors import InputError
from casino_sim.execution.workers import Workers
from casino_sim.plugins.loading import StrategySpec
from casino_sim.scenario.model import Payouts, Settings
from casino_sim.stats.estimates import Counts, Estimate, Floats, mean_of
from casino_sim.stats.results import RunResults, run_together
from casino_sim.stats.returns import edge_from, paytable
from casino_sim.stats.summary import FEW_JACKPOTS, Summary, summarise
from casino_sim.studies.odds import measure_odds

LEVERS = ("per_card", "jackpot", "deck_price")
_MOST = limits.DOLLARS * 100
_MAX_ROUNDS = 10
_CLOSE_ENOUGH = 0.25  # Of the edge's half-width; more rounds would only chase noise.


@dataclass(frozen=True)
class Goal:
    edge: float
    lever: str

    @classmethod
    def read(cls, edge: str | float, lever: str) -> "Goal":
        try:
            wanted = values.fraction(edge, -(10**6), 10**6)
            if abs(wanted) > 1 and not values.is_percent(edge):
                raise ValueError(f"write {edge}% for a percentage, or a fraction such as 0.1")
        except ValueError as error:
            raise InputError(f"--edge: {error}") from None
        try:
            return cls(wanted, values.one_of(lever.removeprefix("payouts."), LEVERS))
        except ValueError as error:
            raise InputError(f"--adjust: {error}") from None

    def at(self, payouts: Payouts, cents: int) -> Payouts:
        return payouts.model_copy(update={self.lever: cents})


@dataclass(frozen=True)
class TypePrice:
    decks: int
    house_edge: Estimate
    break_even: Estimate  # Dollars; None if no value of the lever breaks even.


@dataclass(frozen=True)
class Trial:
    value: float
    house_edge: Estimate


@dataclass(frozen=True)
class Price:
    goal: Goal
    payouts: Payouts  # With the answer in place.
    rules: str
    against: str
    reason: str | None  # Why the edge is out of reach.
    house_edge: Estimate
    types: dict[str, TypePrice]
    histograms: dict[str, Counts]
    trials: list[Trial]
    summary: Summary | None
    warnings: list[str]

    @property
    def value(self) -> float:
        return float(getattr(self.payouts, self.goal.lever)) / 100


def edge_of(histogram: Counts, payouts: Payouts) -> Estimate:
    return edge_from(mean_of(paytable(payouts), histogram).clipped(), payouts)


def _root(histogram: Counts, payouts: Payouts, goal: Goal) -> Estimate:
    """The lever's value in cents that gives the edge on these games. It may be negative.

    What a deck leaves the house beyond the wanted edge is linear in each lever.
    """

    def surplus(cents: int) -> Floats:
        changed = goal.at(payouts, cents)
        return np.array([(1 - goal.edge) * changed.deck_price - pay for pay in changed.table()])

    at_zero, slope = surplus(0), surplus(1) - surplus(0)
    if not abs(slope @ histogram) > 1e-9:
        return Estimate()
    root = float(-(at_zero @ histogram) / (slope @ histogram))
    half = mean_of(at_zero + slope * root, histogram).half_width
    if half is None:
        return Estimate(root)
    half /= abs(slope @ histogram) / histogram.sum()
    return Estimate(root, root - half, root + half)


def _nearest(histogram: Counts, payouts: Payouts, goal: Goal) -> tuple[int, str | None]:
    """The best value in cents for these games and, if it falls short, why."""
    current, lever = getattr(payouts, goal.lever), goal.lever.replace("_", " ")
    if not payouts.deck_price and goal.lever != "deck_price":
        raise InputError("decks are free, so there is no edge; set payouts.deck_price above 0")
    if goal.lever == "deck_price" and goal.edge >= 1:
        return _MOST, "no price gives an edge of 100% or more while the game pays anything"
    root = _root(histogram, payouts, goal).mean
    if root is None:
        why = "no game was won" if goal.lever == "jackpot" else "every game was won"
        return current, f"{why}, so the {lever} has no effect on the edge"
    if goal.lever == "deck_price" and root < 1:
        return 1, "the game pays so little that even a one-cent deck leaves a higher edge"
    if root < -0.5:
        other = "cards alone pay" if goal.lever == "jackpot" else "jackpots alone pay"
        why = (
            "the house cannot keep more than it takes" if goal.edge > 1 else f"the {other} too much"
        )
        return 0, why
    if root > _MOST:
        return _MOST, f"the {lever} would be over the limit of ${limits.DOLLARS:,}"
    return round(root), None


def _type_price(histogram: Counts, payouts: Payouts, lever: str, edge: Estimate) -> TypePrice:
    root = _root(histogram, payouts, Goal(0, lever))
    possible = root.mean is not None and root.mean >= 0
    return TypePrice(
        int(histogram.sum()), edge, root.scaled(0.01).clipped() if possible else Estimate()
    )


def _warnings(histogram: Counts, goal: Goal) -> list[str]:
    wins = int(histogram[-1])
    few = goal.lever == "jackpot" and 0 < wins < FEW_JACKPOTS
    return [f"The answer rests on few jackpots ({wins}); play more decks."] if few else []


def price_strategy(
    settings: Settings, goal: Goal, strategy: StrategySpec, deals: range, workers: Workers
) -> Price:
    """One strategy's games do not depend on the payouts, so they are played once."""
    entrant = measure_odds([settings.rules], [strategy], settings.payouts, deals, workers).entrants[
        0
    ]
    histogram = np.array(entrant.returns.histogram)
    cents, reason = _nearest(histogram, settings.payouts, goal)
    payouts = goal.at(settings.payouts, cents)
    edge = edge_of(histogram, payouts)
    types = {entrant.name: _type_price(histogram, payouts, goal.lever, edge)}
    return Price(
        goal, payouts, entrant.rules, entrant.name, reason, edge, types,
        {entrant.name: histogram}, [Trial(cents / 100, edge)], None, _warnings(histogram, goal),
    )  # fmt: skip


def _search(
    settings: Settings, goal: Goal, workers: Workers
) -> dict[int, tuple[RunResults, Summary]]:
    """Simulate, re-price the games played, and simulate again: payouts shift the mix of decks."""
    tried: dict[int, tuple[RunResults, Summary]] = {}
    cents = getattr(settings.payouts, goal.lever)
    if goal.lever == "deck_price":
        cents = max(cents, 1)
    too_low, too_high = -1, _MOST + 1
    while cents not in tried and len(tried) < _MAX_ROUNDS:
        changed = settings.model_copy(update={"payouts": goal.at(settings.payouts, cents)})
        seasons = run_together([changed], workers)[0]
        summary = summarise(seasons)
        tried[cents] = seasons, summary
        edge, proposal = summary.house_edge, -1
        if summary.decks_sold:
            proposal, _ = _nearest(seasons.cards.sum(axis=0), changed.payouts, goal)
            miss = abs((edge.mean or 0) - goal.edge)
            if proposal == cents or miss <= _CLOSE_ENOUGH * (edge.half_width or 0):
                break
        elif len(tried) == 1:
            raise InputError("this scenario sells no deck, so there is no edge to price")
        too_low, too_high = (cents, too_high) if proposal > cents else (too_low, cents)
        # Where the mix swings so far that re-pricing overshoots, halve the bracket instead.
        inside = too_low < proposal < too_high
        cents = proposal if inside else math.isqrt(max(too_low, 1) * too_high)
    return tried


def price_crowd(settings: Settings, goal: Goal, workers: Workers) -> Price:
    tried = _search(settings, goal, workers)

    def miss(cents: int) -> float:
        edge = tried[cents][1].house_edge.mean
        return math.inf if edge is None else abs(edge - goal.edge)

    best = min(tried, key=miss)
    seasons, summary = tried[best]
    payouts, crowd = seasons.settings.payouts, seasons.cards.sum(axis=0)
    proposal, reason = _nearest(crowd, payouts, goal)
    if not reason and abs(proposal - best) > 1 and summary.house_edge.excludes(goal.edge):
        priced_out = not all(run.decks_sold for _, run in tried.values())
        reason = (
            "at a higher price nobody can afford a deck"
            if priced_out
            else "the mix of decks shifts too sharply near it for the search to settle"
        )
    histograms = dict(zip(summary.gamblers, seasons.cards, strict=True))
    types = {
        name: _type_price(histograms[name], payouts, goal.lever, kind.house_edge)
        for name, kind in summary.gamblers.items()
    }
    trials = [Trial(cents / 100, run.house_edge) for cents, (_, run) in tried.items()]
    return Price(
        goal, payouts, summary.rules, "the crowd", reason, summary.house_edge, types,
        histograms, trials, summary, _warnings(crowd, goal) or summary.warnings,
    )  # fmt: skip
