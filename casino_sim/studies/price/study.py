"""Play, re-price the games played, and play again, until the terms give the edge wanted."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from casino_sim.basics import limits
from casino_sim.basics.errors import InputError
from casino_sim.execution.workers import Workers
from casino_sim.plugins.games import GameCache
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.loading import size
from casino_sim.scenario.one_game import OneGame
from casino_sim.scenario.paytable import Paytable
from casino_sim.scenario.schema.payouts import Payouts
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.caveats import FEW_JACKPOTS, no_real_player, rare_award, stopping_short
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.metrics import HOUSE_EDGE
from casino_sim.stats.outcomes import MOST_CENTS, Outcomes
from casino_sim.stats.plain import Row, flat, summary_of
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary, summarise
from casino_sim.stats.verdicts import judge
from casino_sim.studies.bench import Bench
from casino_sim.studies.demand import most_seasons
from casino_sim.studies.evaluate import evaluate
from casino_sim.studies.price.goal import Goal, Obstacle
from casino_sim.studies.sampling import Figure, Precision, Sampling

MAX_ROUNDS = 10
# A round gives the slope at the answer only if it lies within this many margins of it.
_FARTHEST = 8
# The search stops within this share of the edge's margin, as more rounds would chase noise.
_CLOSE_ENOUGH = 0.25
_UNSEEN_MISS = 0.001  # An edge is shown to no finer than this.
_WIDEST_MISS = 0.005  # An amount in whole cents may miss by so much, if the interval allows it.


class Round(NamedTuple):
    """The games that were played at one value of the amount."""

    payouts: Payouts
    games: Outcomes
    house_edge: Estimate
    results: RunResults | None = None  # The whole run, if the games were a crowd's.


@dataclass(frozen=True)
class TypePrice:
    decks: int
    house_edge: Estimate
    break_even: Estimate  # Dollars; None if no value of the lever breaks even, or it is not known.
    plays_for_the_table: bool  # If so, their games say nothing about other values of the lever.


@dataclass(frozen=True)
class Price:
    goal: Goal
    rules: str
    against: str
    rounds: dict[int, Round]  # By the amount, in cents.
    cents: int  # The answer.
    value_interval: Estimate  # In dollars, the amounts that might give the wanted edge.
    obstacle: Obstacle | None
    types: dict[str, TypePrice]
    games_by_type: Mapping[str, Outcomes]
    summary: Summary | None  # The summary of the run, if a crowd was priced.
    warnings: list[str]
    game: str
    is_at_a_stake: bool  # Whether the scenario writes its amounts as multiples of others.
    precision: Precision | None = None  # How well the edge is known, if one strategy was priced.

    @property
    def answer(self) -> Round:
        return self.rounds[self.cents]

    def json(self) -> dict[str, Any]:
        payouts, games, edge, _ = self.answer
        trials = self.rounds.items()
        return summary_of(
            {
                "value": self.cents / 100,
                "value_interval": self.value_interval,
                "house_edge": edge,
                "house_edge_stopping_short": games.edge_stopping_short(payouts.paytable),
                "payouts": payouts.model_dump(),
                "adjust": self.goal.lever,
                "wanted_edge": self.goal.edge,
                "reached": self.obstacle is None,
                "precision": self.precision,
                "types": self.types,
                "trials": [{"value": x / 100, "house_edge": own.house_edge} for x, own in trials],
                "summary": self.summary and summary_of(self.summary),
            }
        )

    def tables(self) -> dict[str, Iterator[Row]]:
        return {"price": ({"type": name} | flat(kind) for name, kind in self.types.items())}


class _PriceSearch:
    """A search that re-prices each round's games to propose the next amount.

    A general root-finder would need a bracket to start from, and several times the rounds.
    """

    def __init__(
        self,
        goal: Goal,
        payouts: Payouts,
        play: Callable[[Payouts, Round | None], Round],
        games_shift: bool,
    ) -> None:
        """Set up the search. `games_shift` says that other terms would give other games.

        `play` may be given a round, and must then meet the same luck as that did.
        """
        self._goal = goal
        self._payouts = payouts
        self._play = play
        self._games_shift = games_shift
        self.rounds: dict[int, Round] = {}

    def round_at(self, cents: int) -> Round:
        if cents not in self.rounds:
            self.rounds[cents] = self._play(self._goal.at(self._payouts, cents), None)
        return self.rounds[cents]

    def _miss(self, cents: int) -> float:
        edge = self.rounds[cents].house_edge.mean
        return math.inf if edge is None else abs(edge - self._goal.edge)

    def run(self, most_rounds: int, interpolates: bool) -> None:
        """Play rounds until the amount settles.

        It `interpolates` between rounds where the terms draw a crowd, since re-pricing cannot see
        that.
        """
        goal = self._goal
        cents = max(goal.value_in(self._payouts), goal.least)
        too_low, too_high = -1, MOST_CENTS + 1
        while cents not in self.rounds and len(self.rounds) < most_rounds:
            payouts, games, edge, _ = self.round_at(cents)
            if games.deals:
                proposal = round(goal.exact_on(games, payouts)[0])
                doubt = (edge.high or 0) - (edge.mean or 0) if self._games_shift else 0
                if proposal == cents or self._miss(cents) <= _CLOSE_ENOUGH * doubt:
                    return
            elif len(self.rounds) == 1:
                raise InputError("this scenario sells no deck, so there is no edge to price")
            else:  # A deck costs so much, or pays so little, that nobody buys one.
                proposal = -1 if goal.lever == "deck_price" else too_high
            too_low, too_high = (cents, too_high) if proposal > cents else (too_low, cents)
            if interpolates and too_low in self.rounds and too_high in self.rounds:
                proposal = self._between(too_low, too_high)
            # Where the games swing so far that re-pricing overshoots, halve the bracket instead.
            inside = too_low < proposal < too_high
            cents = proposal if inside else math.isqrt(max(too_low, 1) * too_high)

    def _between(self, low: int, high: int) -> int:
        at_low, at_high = (self.rounds[end].house_edge.mean for end in (low, high))
        if at_low is None or at_high is None or at_low == at_high:
            return (low + high) // 2
        return round(low + (high - low) * (at_low - self._goal.edge) / (at_low - at_high))

    def _is_reached(self, cents: int) -> bool:
        ties = judge(self.rounds[cents].house_edge, self._goal.edge).tie
        return ties or self._miss(cents) <= (_WIDEST_MISS if ties is None else _UNSEEN_MISS)

    def answer(self) -> tuple[int, Obstacle | None]:
        """Return the amount to advise and, if it does not give the edge, why none does."""
        goal = self._goal
        best = min(self.rounds, key=self._miss)
        payouts, games, *_ = self.rounds[best]
        exact, obstacle = goal.exact_on(games, payouts)
        if obstacle:
            return best, obstacle
        rounded = goal.edge_on(games, payouts, round(exact)).mean or 0
        is_coarse = abs(rounded - goal.edge) > _WIDEST_MISS
        if self._is_reached(best) and not is_coarse:
            return best, None
        if is_coarse or abs(exact - best) <= 1:
            sides = (math.floor(exact), math.floor(exact) + 1)
            edges = {side: self.round_at(side).house_edge.mean or 0 for side in sides}
            if min(edges.values()) <= goal.edge <= max(edges.values()):
                return max(edges, key=edges.__getitem__), Obstacle.BETWEEN_CENTS
        sells_none = not all(each.games.deals for each in self.rounds.values())
        return best, Obstacle.PRICED_OUT if sells_none else Obstacle.UNSETTLED

    def interval(self, cents: int, may_play: bool) -> Estimate:
        """Find the amounts, in dollars, that might give the edge. Shifting games widen them."""
        payouts, games, *_ = self.rounds[cents]
        value = cents / 100
        fixed = self._goal.amounts_on(games, payouts)
        if fixed.low is None:
            return Estimate(value)
        reach = max(1, 100 * (fixed.half_width or value - fixed.low))
        kept = self._slope_kept(cents, reach, may_play) if self._games_shift else 1
        if kept <= 0:
            return Estimate(value)
        low = min(max(value + (fixed.low - value) / kept, 0), value)
        return Estimate(value, low, fixed.high and max(value + (fixed.high - value) / kept, value))

    def _slope_kept(self, cents: int, reach: float, may_play: bool) -> float:
        """Measure how much of the amount's effect on the edge is left once the games shift.

        It is measured at a second amount, at least `reach` away so as to rise above the noise.
        """
        apart = [each for each in self.rounds if abs(each - cents) >= reach]
        other = min(apart, key=lambda each: abs(each - cents), default=None)
        if may_play and (other is None or abs(other - cents) > _FARTHEST * reach):
            other = min(MOST_CENTS, cents + math.ceil(2 * reach))
        if other is None:
            return 1
        payouts, games, edge, _ = self.rounds[cents]
        there = self.rounds.get(other)
        if not (there and there.results):  # A strategy's round may have had fewer deals.
            there = self._play(self._goal.at(self._payouts, other), self.rounds[cents])
        if_fixed = (self._goal.edge_on(games, payouts, other).mean or 0) - (edge.mean or 0)
        in_truth = (there.house_edge.mean or 0) - (edge.mean or 0)
        return min(1, in_truth / if_fixed) if if_fixed else 1


def _type_price(
    goal: Goal, payouts: Payouts, games: Outcomes, edge: Estimate, players: list[PluginSpec]
) -> TypePrice:
    responds = goal.lever != "deck_price" and any(spec.reads_paytable for spec in players)
    even = replace(goal, edge=0)
    is_known = not responds and not even.exact_on(games, payouts)[1]
    break_even = even.amounts_on(games, payouts) if is_known else Estimate()
    return TypePrice(games.deals, edge, break_even, responds)


def _few_jackpots(games: Outcomes, goal: Goal) -> list[str]:
    wins = int(games.histogram[-1])
    few = goal.lever == "jackpot" and 0 < wins < FEW_JACKPOTS
    return [f"The answer rests on few wins ({wins}); play more decks."] if few else []


def price_strategy(
    one_game: OneGame,
    goal: Goal,
    strategy: PluginSpec,
    first_deal: int,
    sampling: Sampling,
    workers: Workers,
) -> Price:
    """Price against one player. Terms that are far from the answer get few deals."""
    rules = one_game.rules
    bench = Bench(rules, first_deal)
    wanted = partial(sampling.to_estimate, mark=1 - goal.edge)
    figures: dict[Paytable, Figure] = {}

    def play(payouts: Payouts, like: Round | None) -> Round:
        terms = payouts.paytable
        own = Sampling(like.games.deals) if like else sampling
        games, figures[terms] = bench.measure(strategy, terms, own, wanted, workers)
        return Round(payouts, games, games.edge(terms))

    responds = strategy.reads_paytable and goal.lever != "deck_price"
    search = _PriceSearch(goal, one_game.payouts, play, responds)
    search.run(MAX_ROUNDS, interpolates=False)
    cents, obstacle = search.answer()
    payouts, games, edge, _ = search.rounds[cents]
    terms = payouts.paytable
    name = strategy.short_name
    precision = Precision.of([figures[terms]._replace(name="the edge")])
    return Price(
        goal=goal,
        rules=str(rules),
        against=name,
        rounds=search.rounds,
        cents=cents,
        value_interval=Estimate(cents / 100) if obstacle else search.interval(cents, may_play=True),
        obstacle=obstacle,
        types={name: _type_price(goal, payouts, games, edge, [strategy])},
        games_by_type={name: games},
        summary=None,
        warnings=stopping_short(terms, {name: games.edge_stopping_short(terms)})
        + no_real_player([strategy])
        + _few_jackpots(games, goal)
        + rare_award(terms, games.histogram)
        + precision.warnings,
        precision=precision,
        game=one_game.name,
        is_at_a_stake=one_game.stake != 1,
    )


def price_crowd(settings: Settings, game: str, goal: Goal, workers: Workers) -> Price:
    """Price one game against those who play it. Each round is a whole run, of every game."""
    house_edge = HOUSE_EDGE.of_game(game)
    cache = GameCache(remembers=True)

    def play(payouts: Payouts, _: Round | None) -> Round:
        [run] = evaluate([settings.with_payouts(game, payouts)], workers, games=cache)
        return Round(payouts, run.only(game=game).outcomes, house_edge.estimate(run), run)

    runs = most_seasons(settings, workers, cache) // settings.replications
    search = _PriceSearch(goal, settings.payouts_of(game), play, games_shift=True)
    search.run(min(max(runs, 1), MAX_ROUNDS), settings.has_elasticity)
    cents, obstacle = search.answer()
    payouts, games, _, results = search.rounds[cents]
    assert results
    summary = summarise(results)
    players = {name: kind for name, kind in settings.gamblers.items() if game in kind.plays}
    by_type = {name: results.only(name, game).outcomes for name in players}
    first, *others = (spec for kind in settings.present_types for spec in kind.strategies)
    is_mixed = bool(others) or first.reads_paytable
    interval = Estimate(cents / 100)
    if not obstacle:
        interval = search.interval(cents, may_play=is_mixed and len(search.rounds) < runs)
    return Price(
        goal=goal,
        rules=str(settings.game_named(game).rules),
        against=f"the crowd at {game}" if settings.games else "the crowd",
        rounds=search.rounds,
        cents=cents,
        value_interval=interval,
        obstacle=obstacle,
        types={
            name: _type_price(
                goal,
                payouts,
                by_type[name],
                house_edge.about(name).estimate(results),
                kind.strategies,
            )
            for name, kind in players.items()
        },
        games_by_type=by_type,
        summary=summary,
        warnings=_few_jackpots(games, goal) + summary.warnings,
        game=game,
        is_at_a_stake=settings.terms_of(game).stake != 1,
    )


def check_games(strategy: PluginSpec, deals: range) -> None:
    games = len(deals) * (MAX_ROUNDS + 1)
    if strategy.reads_paytable and games > limits.TOTAL_DECKS:
        raise InputError(
            f"{strategy.short_name} plays afresh at each payout tried, which may be {games:,} "
            f"games, over the limit of {limits.TOTAL_DECKS:,}; use fewer `deals`"
        )


def check_runs(settings: Settings) -> list[str]:
    """Refuse a scenario that leaves no room for two runs, and warn if it leaves room for few."""
    size.check_total([settings] * 2, "the two runs that a price takes, at the least,")
    rounds = size.most_nights(settings) // (settings.nights * settings.replications)
    warning = (
        f"The limits on one command leave room for only {rounds} of the search's {MAX_ROUNDS} "
        "runs. If it does not settle, use fewer replications."
    )
    return [warning] if rounds < MAX_ROUNDS else []
