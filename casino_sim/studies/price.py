"""The per-card payout, jackpot or deck price that gives a wanted house edge."""

import bisect
import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from casino_sim.basics import limits, values
from casino_sim.basics.errors import (
    InputError,
    reading,
)
from casino_sim.canfield.cards import DECK_SIZE
from casino_sim.execution.workers import Workers
from casino_sim.plugins.games import GameCache
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.paytable import Paytable
from casino_sim.scenario.schema.payouts import Payouts
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.caveats import (
    FEW_JACKPOTS,
    leaves_out_progressive,
    no_real_player,
    rare_award,
    stopping_short,
)
from casino_sim.stats.estimates import Counts, Estimate, Floats, Ratio
from casino_sim.stats.metrics import (
    HOUSE_EDGE,
)
from casino_sim.stats.repricing import Repricing
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary, summarise
from casino_sim.stats.verdicts import judge
from casino_sim.studies.evaluate import evaluate
from casino_sim.studies.odds import measure_odds
from casino_sim.studies.sizing import Forecaster

LEVERS = ("per_card", "jackpot", "deck_price")
LEVER_NAMES = {
    "per_card": "payout per card",
    "table": "payout in the first band",
    "jackpot": "jackpot",
    "deck_price": "deck price",
}
_MOST = limits.DOLLARS * 100
MAX_ROUNDS = 10
_FARTHEST = 8  # Margins from the answer, for a trial that is to give the slope there.
_CLOSE_ENOUGH = 0.25  # Of the edge's margin; more rounds would only chase noise.


@dataclass(frozen=True)
class Goal:
    edge: float
    lever: str
    tiers: dict[int, int] = field(default_factory=dict)  # Or bands. As given, if the lever has any.

    @classmethod
    def read(cls, edge: str | float, lever: str) -> "Goal":
        with reading("edge"):
            wanted = values.percentage(edge, -(10**6), 10**6)
        with reading("adjust"):
            return cls(wanted, values.one_of(lever.removeprefix("payouts."), LEVERS))

    def for_payouts(self, payouts: Payouts) -> "Goal":
        """Under a `table`, its bands are what the cards pay."""
        if self.lever != "per_card":
            return self
        if payouts.table is not None and not payouts.bands:
            raise InputError("the table has only a jackpot; `adjust` that, or the deck_price")
        tiers = payouts.bands or (payouts.per_card if isinstance(payouts.per_card, dict) else {})
        paying = tiers if any(tiers.values()) else dict.fromkeys(tiers, 1)
        return replace(self, lever="table" if payouts.bands else self.lever, tiers=paying)

    def value_in(self, payouts: Payouts) -> int:
        """With tiers, that of the first one that pays."""
        value = getattr(payouts, self.lever)
        return int(value[self._first_tier] if self.tiers else value)

    def at(self, payouts: Payouts, cents: int) -> Payouts:
        """Tiers keep their proportions."""
        changes: dict[str, object] = {self.lever: cents}
        if self.tiers:
            first = self.tiers[self._first_tier]
            changes[self.lever] = {
                card: round(amount * cents / first) for card, amount in self.tiers.items()
            }
        elif self.lever == "jackpot" and DECK_SIZE in (payouts.table or {}):
            changes["table"] = payouts.bands or {DECK_SIZE: cents}
        return payouts.model_copy(update=changes)

    @property
    def _first_tier(self) -> int:
        return next(card for card, amount in self.tiers.items() if amount)


@dataclass(frozen=True)
class TypePrice:
    decks: int
    house_edge: Estimate
    break_even: Estimate  # Dollars; None if no value of the lever breaks even, or it is not known.
    plays_for_the_table: bool  # So that their games say nothing of other values.


@dataclass(frozen=True)
class PriceTrial:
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
    games: Repricing
    games_by_type: dict[str, Repricing]
    trials: list[PriceTrial]
    summary: Summary | None  # A crowd's; one strategy has none.
    warnings: list[str]
    slope_kept: float = 1  # The part of the lever's effect that shifting decks and play leave.

    @property
    def value(self) -> float:
        return self.goal.value_in(self.payouts) / 100

    @cached_property
    def value_interval(self) -> Estimate:
        """The values that might give the wanted edge."""
        fixed = _values_that_may_give(self.games, self.payouts, self.goal)
        if self.reason or fixed.low is None or self.slope_kept <= 0:
            return Estimate(self.value)
        low, high = (
            None if end is None else self.value + (end - self.value) / self.slope_kept
            for end in (fixed.low, fixed.high)
        )
        return Estimate(
            self.value, min(max(low or 0, 0), self.value), high and max(high, self.value)
        )

    @property
    def house_edge_stopping_short(self) -> Estimate | None:
        return self.games.edge_stopping_short(self.payouts.paytable)

    def terms_at(self, cents: int) -> Paytable:
        return self.goal.at(self.payouts, cents).paytable


def _root(games: Repricing, payouts: Payouts, goal: Goal) -> float | None:
    """The lever's value in cents that gives the edge on these games. It may be negative.

    What the games leave the house beyond the wanted edge is linear in each lever.
    """

    def surplus(cents: int) -> Floats:
        terms = goal.at(payouts, cents).paytable
        return (1 - goal.edge) * terms.deck_price * games.decks - games.paid_at(terms)

    step = _MOST if goal.tiers else goal.value_in(payouts) or 1  # Tiers are rounded to the cent.
    return Ratio(surplus(0), (surplus(0) - surplus(step)) / step, games.repeats).estimate().mean


def _values_that_may_give(games: Repricing, payouts: Payouts, goal: Goal) -> Estimate:
    """In dollars, all whose edge on these games cannot be told from the one wanted."""
    root = _root(games, payouts, goal)
    if root is None or not 0 <= root <= _MOST:
        return Estimate()

    def ties(cents: int) -> bool | None:
        return judge(games.edge(goal.at(payouts, cents).paytable), goal.edge).tie

    if ties(math.ceil(root) or 1) is None:
        return Estimate(root / 100)
    low = bisect.bisect_left(range(math.ceil(root)), True, key=lambda cents: bool(ties(cents)))
    high = bisect.bisect_left(
        range(_MOST + 1), True, math.ceil(root), key=lambda cents: not ties(cents)
    )
    # Each end lies between two whole cents.
    return Estimate(root / 100, max(low - 1, 0) / 100, high / 100 if high <= _MOST else None)


def _nearest(games: Repricing, payouts: Payouts, goal: Goal) -> tuple[int, str | None]:
    """The best value in cents for these games and, if it falls short, why."""
    lever = LEVER_NAMES[goal.lever]
    if not payouts.deck_price and goal.lever != "deck_price":
        raise InputError("decks are free, so there is no edge; set payouts.deck_price above 0")
    if goal.lever == "deck_price" and goal.edge >= 1:
        return _MOST, "no price gives an edge of 100% or more while the game pays anything"
    root = _root(games, payouts, goal)
    if root is None:
        why = "no game was won" if goal.lever == "jackpot" else "every game was won"
        if goal.lever == "table":
            why = "no game ended in a band"
        elif goal.lever == "jackpot" and payouts.paytable.gain_from_stopping_short:
            why = "no game was won while 51 cards paid more"
        return goal.value_in(payouts), f"{why}, so the {lever} has no effect on the edge"
    if goal.lever == "deck_price" and root < 1:
        return 1, "the game pays so little that even a one-cent deck leaves a higher edge"
    if root < -0.5:
        other = "cards alone pay" if goal.lever == "jackpot" else "other prizes alone pay"
        why = (
            "the house cannot keep more than it takes" if goal.edge > 1 else f"the {other} too much"
        )
        return 0, why
    if root > _MOST:
        return _MOST, f"the {lever} would be over the limit of ${limits.DOLLARS:,}"
    return round(root), None


def _type_price(
    games: Repricing, payouts: Payouts, goal: Goal, edge: Estimate, responds: bool
) -> TypePrice:
    break_even = (
        Estimate() if responds else _values_that_may_give(games, payouts, replace(goal, edge=0))
    )
    return TypePrice(games.decks_in_all, edge, break_even, responds)


def _warnings(wins: int, goal: Goal) -> list[str]:
    few = goal.lever == "jackpot" and 0 < wins < FEW_JACKPOTS
    return [f"The answer rests on few jackpots ({wins}); play more decks."] if few else []


def _is_close(edge: Estimate, goal: Goal) -> bool:
    return abs((edge.mean or 0) - goal.edge) <= _CLOSE_ENOUGH * (
        (edge.high or 0) - (edge.mean or 0)
    )


def price_strategy(
    settings: Settings, goal: Goal, strategy: PluginSpec, deals: range, workers: Workers
) -> Price:
    """Play, re-price, and play again until the player has no answer to the new terms.

    One who ignores the paytable never has one, and so plays only once.
    """
    histograms: dict[object, Counts] = {}

    def games_at(payouts: Payouts) -> Repricing:
        key = strategy.at(payouts.paytable.pays).identity
        if key not in histograms:
            odds = measure_odds([settings.rules], [strategy], payouts, deals, workers)
            histograms[key] = np.array(odds.entrants[0].sheet.histogram)
        return Repricing.of_deals(payouts.paytable, histograms[key])

    def edge_at(cents: int) -> Estimate:
        payouts = goal.at(settings.payouts, cents)
        return games_at(payouts).edge(payouts.paytable)

    payouts = settings.payouts
    edges: dict[int, Estimate] = {}
    while len(edges) < MAX_ROUNDS:
        cents, reason = _nearest(games_at(payouts), payouts, goal)
        if cents in edges:
            break
        payouts = goal.at(settings.payouts, cents)
        edges[cents] = edge_at(cents)
        if _is_close(edges[cents], goal):
            break
    cents = min(edges, key=lambda each: abs((edges[each].mean or 0) - goal.edge))
    payouts = goal.at(settings.payouts, cents)
    games = games_at(payouts)
    terms = payouts.paytable
    name = strategy.short_name
    responds = strategy.reads_paytable and goal.lever != "deck_price"
    if (
        responds
        and not reason
        and abs(_nearest(games, payouts, goal)[0] - cents) > 1
        and judge(edges[cents], goal.edge).is_clear
    ):
        reason = "its play shifts too sharply near it for the search to settle"
    found = Price(
        goal=goal,
        payouts=payouts,
        rules=str(settings.rules),
        against=name,
        reason=reason,
        house_edge=edges[cents],
        types={name: _type_price(games, payouts, goal, edges[cents], responds)},
        games=games,
        games_by_type={name: games},
        trials=[PriceTrial(each / 100, edge) for each, edge in edges.items()],
        summary=None,
        warnings=stopping_short(terms, {name: games.edge_stopping_short(terms)})
        + leaves_out_progressive(terms)
        + no_real_player([strategy])
        + _warnings(int(games.histogram[-1]), goal)
        + rare_award(terms, games.histogram),
    )
    return replace(found, slope_kept=_slope_kept(found, edge_at)) if responds else found


def _between(goal: Goal, edges: dict[int, Estimate]) -> int:
    """Interpolate. Re-pricing is blind to who the terms draw in, but two runs are not."""
    (low, at_low), (high, at_high) = ((cents, edge.mean) for cents, edge in edges.items())
    if at_low is None or at_high is None or at_low == at_high:
        return (low + high) // 2
    return round(low + (high - low) * (at_low - goal.edge) / (at_low - at_high))


def _search(
    settings: Settings, goal: Goal, simulate: Callable[[int], RunResults], rounds: int
) -> dict[int, tuple[RunResults, Summary]]:
    """Simulate, re-price the games played, and simulate again: payouts shift the mix of decks.

    A general root-finder would need a bracket to start from, and several times the simulations.
    """
    tried: dict[int, tuple[RunResults, Summary]] = {}
    cents = goal.value_in(settings.payouts)
    if goal.lever == "deck_price":
        cents = max(cents, 1)
    too_low = -1
    too_high = _MOST + 1
    while cents not in tried and len(tried) < rounds:
        results = simulate(cents)
        summary = summarise(results)
        tried[cents] = results, summary
        edge = summary[HOUSE_EDGE]
        proposal = -1
        if summary.decks_sold:
            proposal, _ = _nearest(Repricing.of_seasons(results), results.settings.payouts, goal)
            if proposal == cents or _is_close(edge, goal):
                break
        elif len(tried) == 1:
            raise InputError("this scenario sells no deck, so there is no edge to price")
        elif goal.lever != "deck_price":  # It pays so little that nobody comes.
            proposal = too_high
        too_low, too_high = (cents, too_high) if proposal > cents else (too_low, cents)
        # Where the mix swings so far that re-pricing overshoots, halve the bracket instead.
        if settings.has_elasticity and too_low in tried and too_high in tried:
            proposal = _between(
                goal, {end: tried[end][1][HOUSE_EDGE] for end in (too_low, too_high)}
            )
        inside = too_low < proposal < too_high
        cents = proposal if inside else math.isqrt(max(too_low, 1) * too_high)
    return tried


def _slope_kept(found: Price, edge_at: Callable[[int], Estimate] | None) -> float:
    """Measured at a second value, near enough for the slope and far enough to rise above noise.

    Without `edge_at`, only the trials already made can serve.
    """
    cents = round(100 * found.value)
    interval = found.value_interval
    if interval.low is None:
        return 1
    reach = max(1, 100 * (interval.half_width or found.value - interval.low))
    near = {round(100 * each.value): each.house_edge for each in found.trials}
    other = min(
        (each for each in near if abs(each - cents) >= reach),
        key=lambda each: abs(each - cents),
        default=None,
    )
    if edge_at and (other is None or abs(other - cents) > _FARTHEST * reach):
        other = min(_MOST, cents + math.ceil(2 * reach))
        near[other] = edge_at(other)
    if other is None:
        return 1
    if_fixed = (found.games.edge(found.terms_at(other)).mean or 0) - (found.house_edge.mean or 0)
    return (
        min(1, ((near[other].mean or 0) - (found.house_edge.mean or 0)) / if_fixed)
        if if_fixed
        else 1
    )


def price_crowd(settings: Settings, goal: Goal, workers: Workers) -> Price:
    cache = GameCache(remembers=True)

    def simulate(cents: int) -> RunResults:
        changed = settings.model_copy(update={"payouts": goal.at(settings.payouts, cents)})
        return evaluate([changed], workers, games=cache)[0]

    wanted = (MAX_ROUNDS + 1) * settings.replications  # The last is for the slope.
    runs = Forecaster(workers, cache).most_seasons(settings, wanted) // settings.replications
    tried = _search(settings, goal, simulate, min(max(runs, 1), MAX_ROUNDS))

    def miss(cents: int) -> float:
        edge = tried[cents][1][HOUSE_EDGE].mean
        return math.inf if edge is None else abs(edge - goal.edge)

    best = min(tried, key=miss)
    results, summary = tried[best]
    payouts = results.settings.payouts
    games = Repricing.of_seasons(results)
    proposal, reason = _nearest(games, payouts, goal)
    if not reason and abs(proposal - best) > 1 and judge(summary[HOUSE_EDGE], goal.edge).is_clear:
        priced_out = not all(run.decks_sold for _, run in tried.values())
        reason = "the mix of decks shifts too sharply near it for the search to settle"
        if priced_out and goal.lever == "deck_price":
            reason = "at a higher price nobody can afford a deck, or cares to"
        elif priced_out:
            reason = "when it pays less nobody comes"
    by_type = {name: Repricing.of_seasons(results.only(name)) for name in summary.gamblers}
    found = Price(
        goal=goal,
        payouts=payouts,
        rules=str(settings.rules),
        against="the crowd",
        reason=reason,
        house_edge=summary[HOUSE_EDGE],
        types={
            name: _type_price(
                by_type[name],
                payouts,
                goal,
                edge,
                goal.lever != "deck_price"
                and any(
                    spec.reads_paytable for spec in settings.players_of(settings.gamblers[name])
                ),
            )
            for name, edge in summary.by_type(HOUSE_EDGE).items()
        },
        games=games,
        games_by_type=by_type,
        trials=[PriceTrial(cents / 100, run[HOUSE_EDGE]) for cents, (_, run) in tried.items()],
        summary=summary,
        warnings=_warnings(int(results.wins.sum()), goal) + summary.warnings,
    )
    if len(settings.strategies) == 1 and not settings.strategies[0].reads_paytable:
        return found
    edge_at = (lambda cents: HOUSE_EDGE.estimate(simulate(cents))) if len(tried) < runs else None
    return replace(found, slope_kept=_slope_kept(found, edge_at))
