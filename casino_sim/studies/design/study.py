"""Solve, let the opponent answer the new table, and repeat; then confirm on fresh deals."""

import bisect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from casino_sim.basics import limits
from casino_sim.canfield.cards import DECK_SIZE
from casino_sim.execution.workers import Workers
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.paytable import Paytable
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.outcomes import Outcomes
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.bench import MARGIN, Bench, edge_against, returns_to
from casino_sim.studies.design.program import Amounts, Bound, Sketch, paid_by_cards
from casino_sim.studies.par import USUAL_CONFIDENCE, Par, measure_par, players_for

_MOST_ROUNDS = 4
_MOST_ATTEMPTS = 3
MOST_DEALS = limits.TOTAL_DECKS // (2 * (_MOST_ATTEMPTS + 2))  # Each run of deals has its own part.
_WINDOW = 0.01  # The edge should be under this much more than was asked.
_LEAST_ROOM = 0.002  # Left for rounding, where the margin for error takes up the whole window.
_FINEST = 0.001  # In a limit that is eased.
_EASED_AT_MOST = 20  # Times the deck's price.


@dataclass(frozen=True)
class Brief:
    """What is asked for."""

    settings: Settings
    sketch: Sketch
    edge: float
    opponent: PluginSpec
    least_return: float | None
    crowd: Sequence[PluginSpec]  # The least return must hold for the weakest of these.
    first_deal: int
    deals: int | None

    def settings_at(self, table: Amounts) -> Settings:
        terms = {"table": table, "jackpot": table[DECK_SIZE], "jackpot_adds_to_cards": False}
        payouts = self.settings.payouts.model_copy(update=terms | {"bonus": {}})
        return self.settings.model_copy(update={"payouts": payouts})

    def bench(self, part: int) -> Bench:
        first = self.first_deal + part * 2 * MOST_DEALS
        return Bench(self.settings.rules, first, self.deals, self.opponent)


def table_of(paytable: Paytable) -> Amounts:
    """Any payouts, written as a table."""
    return {band.first: band.pays for band in paytable.bands if band.first}


@dataclass(frozen=True)
class Conflict:
    """The most that can be had of each limit while the other holds; None if nothing would do."""

    most_edge: float | None
    most_return: float | None


@dataclass(frozen=True)
class TableTrial:
    """A table, and how it fared on one run of deals."""

    table: Amounts
    answer: Outcomes  # The opponent's games.
    house_edge: Estimate
    weakest: str = ""
    weakest_games: Outcomes | None = None
    weakest_return: Estimate = field(default_factory=Estimate)


@dataclass(frozen=True)
class Design:
    brief: Brief
    confirmed: TableTrial
    conflict: Conflict | None
    is_close: bool  # Whether rounding allowed an edge near the one asked for.
    rounds: int
    par: Par

    @property
    def reached(self) -> bool:
        return not self.conflict and _holds(self.brief, self.confirmed)


def _holds(brief: Brief, trial: TableTrial) -> bool:
    asked = [(trial.house_edge, brief.edge), (trial.weakest_return, brief.least_return)]
    return all(
        least is None or found.low == least or judge(found, least) is Verdict.BETTER
        for found, least in asked
    )


def _try(brief: Brief, table: Amounts, bench: Bench, workers: Workers) -> TableTrial:
    paytable = brief.settings_at(table).payouts.paytable
    answer = bench.outcomes(brief.opponent, paytable, workers)
    edge = edge_against(brief.opponent, answer, paytable)
    if brief.least_return is None:
        return TableTrial(table, answer, edge)
    trials = []
    for spec in brief.crowd:
        games = bench.outcomes(spec, paytable, workers)
        paid = games.mean(returns_to(spec, paytable))
        trials.append(TableTrial(table, answer, edge, spec.short_name, games, paid))
    return min(trials, key=lambda trial: trial.weakest_return.mean or 0)


class _TableSearch:
    """Every way in which the opponent has played stays open to them, so each is a bound."""

    def __init__(self, brief: Brief) -> None:
        self._brief = brief
        self._terms = brief.settings.payouts.paytable
        self.trials: list[TableTrial] = []
        self.conflict: Conflict | None = None
        self.is_close = True

    def _most_paid(self, edge: float) -> float:
        return (self._terms.share_kept - edge) * self._terms.deck_price

    def _bounds(self, edge: float | None, least_return: float | None) -> list[Bound]:
        bounds = []
        if edge is not None:
            answers = dict.fromkeys(trial.answer for trial in self.trials)
            bounds += [Bound(answer, self._most_paid(edge), is_most=True) for answer in answers]
        if least_return is not None and (games := self.trials[-1].weakest_games):
            bounds.append(Bound(games, least_return * self._terms.deck_price, is_most=False))
        return bounds

    def next_table(self) -> Amounts:
        brief = self._brief
        bounds = self._bounds(brief.edge, brief.least_return)
        self.conflict = None
        self.is_close = True
        if table := brief.sketch.nearest(bounds):
            window = self._window(table)
            close = table if window.holds(table) else brief.sketch.nearest([*bounds, window])
            self.is_close = close is not None
            return close or table
        self.conflict = self._conflict()
        if self.conflict.most_edge is not None:
            bounds = self._bounds(self.conflict.most_edge, brief.least_return)
        elif self.conflict.most_return is not None:
            bounds = self._bounds(brief.edge, self.conflict.most_return)
        return brief.sketch.nearest(bounds) or brief.sketch.nearest([]) or brief.sketch.table

    def _window(self, table: Amounts) -> Bound:
        """The edge may be under a point more than asked, or more if its margin takes that up."""
        answer = self.trials[-1].answer
        paid = answer.mean(paid_by_cards(table))
        doubt = ((paid.high or 0) / paid.mean - 1) if paid.mean else 0
        margin = MARGIN * doubt * (self._terms.share_kept - self._brief.edge)
        width = max(_WINDOW, margin + _LEAST_ROOM)
        return Bound(answer, self._most_paid(self._brief.edge + width), is_most=False, margin=0)

    def _conflict(self) -> Conflict:
        edge = self._brief.edge
        least = self._brief.least_return
        return Conflict(
            self._eased(edge, lambda lower: self._bounds(lower, least)),
            None if least is None else self._eased(least, lambda lower: self._bounds(edge, lower)),
        )

    def _eased(self, asked: float, bounds_at: Callable[[float], list[Bound]]) -> float | None:
        """The highest value of a limit that some table meets."""
        steps = range(round(_EASED_AT_MOST / _FINEST))

        def is_met(step: int) -> bool:
            return self._brief.sketch.allows(bounds_at(asked - step * _FINEST))

        if not is_met(steps[-1]):
            return None
        return round(asked - bisect.bisect_left(steps, True, key=is_met) * _FINEST, 10)


def design_table(brief: Brief, workers: Workers) -> Design:
    search = _TableSearch(brief)
    bench = brief.bench(_MOST_ATTEMPTS)
    table = brief.sketch.table
    while len(search.trials) < _MOST_ROUNDS and table not in (t.table for t in search.trials):
        search.trials.append(_try(brief, table, bench, workers))
        table = search.next_table()
    rounds = len(search.trials)
    # The first fresh deals are those of `par`, so that it gives much the same sheet.
    for attempt in range(_MOST_ATTEMPTS):
        bench = brief.bench(attempt)
        confirmed = _try(brief, table, bench, workers)
        if search.conflict or _holds(brief, confirmed) or attempt == _MOST_ATTEMPTS - 1:
            break
        search.trials.append(confirmed)
        table = search.next_table()
    players = players_for([*brief.crowd, brief.opponent])
    par = measure_par(brief.settings_at(table), players, bench, USUAL_CONFIDENCE, workers)
    return Design(brief, confirmed, search.conflict, search.is_close, rounds, par)
