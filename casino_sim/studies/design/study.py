"""Solve, let the opponent answer the new table, and repeat; then confirm on fresh deals."""

import bisect
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any

from casino_sim.basics import values
from casino_sim.basics.errors import InputError, bad_argument, reading
from casino_sim.execution.workers import Workers
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.one_game import OneGame
from casino_sim.scenario.paytable import Paytable
from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.outcomes import Outcomes
from casino_sim.stats.plain import Row, summary_of
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.bench import MARGIN, Bench, deals_option, first_deal_of, with_more_if_cheap
from casino_sim.studies.design.program import Amounts, Bound, Sketch, paid_by_cards
from casino_sim.studies.par import USUAL_CONFIDENCE, Par, measure_par, players_for
from casino_sim.studies.sampling import MOST_DEALS, Figure, Precision, Sampling, rounded_up

# The steps, in cents, to which amounts may be rounded by default.
_USUAL_STEPS = (1, 5, 10, 25, 50, 100)
_MOST_ROUNDS = 4
_MOST_ATTEMPTS = 3
_WINDOW = 0.01  # The edge should be under this much more than was asked.
_LEAST_ROOM = 0.002  # Left for rounding, where the margin for error takes up the whole window.
_FINEST = 0.001  # A limit that has to be eased is found to within this.
_EASED_AT_MOST = 20  # A limit is eased by at most this many times the deck's price.
# The most work on one run of deals, for a player who answers each table and for one who does not.
_SECONDS_FOR_EACH_TABLE = 10
_SECONDS_FOR_ALL_TABLES = 20


class Limit(Enum):
    """What may keep a band from its amount in the sketch."""

    EDGE = auto()
    RETURN = auto()
    NEAR_THE_EDGE = auto()
    ORDER = auto()
    ROUNDING = auto()


@dataclass(frozen=True)
class Brief:
    """What is asked for."""

    one_game: OneGame
    sketch: Sketch
    edge: float
    opponent: PluginSpec
    least_return: float | None
    sampling: Sampling

    def game_at(self, table: Amounts) -> OneGame:
        terms = {"table": table, "jackpot": table[DECK_SIZE], "jackpot_adds_to_cards": False}
        payouts = self.one_game.payouts.model_copy(update=terms | {"bonus": {}})
        return replace(self.one_game, payouts=payouts)

    def bench(self, part: int) -> Bench:
        first = first_deal_of(self.one_game) + part * 2 * MOST_DEALS
        return Bench(self.one_game.rules, first)

    def games_of(
        self, spec: PluginSpec, table: Amounts, aim: float, bench: Bench, workers: Workers
    ) -> tuple[Outcomes, Figure]:
        """Play enough deals for the table that will be found, whose return is near the `aim`."""
        precision = self.sampling.precision or (_WINDOW - _LEAST_ROOM) / MARGIN
        seconds = _SECONDS_FOR_EACH_TABLE if spec.reads_paytable else _SECONDS_FOR_ALL_TABLES
        sampling = with_more_if_cheap(replace(self.sampling, seconds=seconds), spec)

        def wanted(paid: Estimate) -> float:
            """Return the half-width that is wanted. It is wider for a table that pays too much.

            Scaling such a table down to the aim will scale its error down too.
            """
            return precision * max((paid.mean or 0) / aim, 1) if aim > 0 else precision

        return bench.measure(spec, self.game_at(table).paytable, sampling, wanted, workers)


def read_sketch(paytable: Paytable, rounding: Any, keep: Sequence[Any]) -> Sketch:
    """Write any payouts as a table. By default, amounts are rounded to suit the deck's price."""
    table = {band.first: band.pays for band in paytable.bands if band.first or band.pays}
    if not any(table.values()):
        raise InputError("the sketch pays nothing, and zeros stay; give payouts.table some amounts")
    step = max(each for each in _USUAL_STEPS if each == 1 or 10 * each <= paytable.deck_price)
    with reading("round"):
        if not (step := step if rounding is None else values.cents(rounding)):
            raise ValueError("must be at least a cent, as in 1 or 0.25")
    with reading("keep"):
        words = (word for each in keep for word in str(each).split(","))
        kept = frozenset(values.whole(word, 0, DECK_SIZE) for word in words)
    if unknown := kept - table.keys():
        starts = ", ".join(map(str, table))
        raise bad_argument("keep", f"no band starts at {min(unknown)} cards; choose from {starts}")
    sketch = Sketch(table, step, kept)
    if not sketch.allows([]):
        cause = f"leaves no way for multiples of {values.money(step)} never to fall"
        raise bad_argument("keep", f"{cause}; keep fewer amounts, or use a finer `round`")
    return sketch


@dataclass(frozen=True)
class Conflict:
    """The most that can be had of each limit while the other holds; None if nothing would do."""

    most_edge: float | None
    most_return: float | None
    # The largest edge that so few deals could confirm, given their error.
    edge_to_ask: float | None
    # A band to add, if paying for the games that now get nothing would meet both limits.
    band_to_add: dict[str, float] | None = None


@dataclass(frozen=True)
class TableTrial:
    """A table, and how it fared on one run of deals."""

    table: Amounts
    answer: Outcomes  # The opponent's games.
    sample: object  # Which games those are. A later trial may have more of the same.
    figure: Figure
    house_edge: Estimate
    weakest: str = ""
    weakest_games: Outcomes | None = None
    weakest_return: Estimate = field(default_factory=Estimate)


@dataclass(frozen=True)
class Design:
    brief: Brief
    sketched: TableTrial
    confirmed: TableTrial
    moved_by: dict[int, Limit]  # For each band that changed, by its cards.
    conflict: Conflict | None
    is_close: bool  # Whether rounding allowed an edge near the one asked for.
    # The deals that would allow a closer edge, if too few of them kept it away.
    deals_needed: int | None
    rounds: int
    par: Par

    @property
    def reached(self) -> bool:
        return not self.conflict and self.is_close and _holds(self.brief, self.confirmed)

    @property
    def precision(self) -> Precision:
        return Precision.of([self.confirmed.figure])

    @property
    def changes(self) -> list[float]:
        return self.brief.sketch.changes(self.confirmed.table)

    @property
    def largest_change(self) -> float:
        return max(map(abs, self.changes))

    def json(self) -> dict[str, Any]:
        table = self.confirmed.table
        return summary_of(
            {
                "reached": self.reached,
                "against": self.brief.opponent.short_name,
                "wanted_edge": self.brief.edge,
                "table": {str(cards): values.dollars(cents) for cards, cents in table.items()},
                "largest_change": self.largest_change,
                "house_edge": self.confirmed.house_edge,
                "conflict": self.conflict,
                "deals_needed": self.deals_needed,
                "precision": self.precision,
                "par": self.par.json(),
            }
        )

    def tables(self) -> dict[str, Iterator[Row]]:
        sketched, found = self.brief.sketch.table, self.confirmed.table
        return {
            "design": (
                {
                    "from": cards,
                    "sketch": values.dollars(sketched[cards]),
                    "pays": values.dollars(found[cards]),
                    "change": change,
                }
                for cards, change in zip(found, self.changes, strict=True)
            )
        }


def _holds(brief: Brief, trial: TableTrial) -> bool:
    asked = [(trial.house_edge, brief.edge), (trial.weakest_return, brief.least_return)]
    return all(
        least is None or found.low == least or judge(found, least) is Verdict.BETTER
        for found, least in asked
    )


def _try(brief: Brief, table: Amounts, bench: Bench, workers: Workers) -> TableTrial:
    paytable = brief.game_at(table).payouts.paytable
    answer, figure = brief.games_of(brief.opponent, table, 1 - brief.edge, bench, workers)
    sample = bench.first_deal, brief.opponent.at(paytable.pays).pays
    trial = TableTrial(table, answer, sample, figure, answer.edge(paytable))
    if brief.least_return is None:
        return trial
    trials = []
    for spec in brief.one_game.strategies:
        games, paid = brief.games_of(spec, table, brief.least_return, bench, workers)
        trials.append(
            replace(
                trial, weakest=spec.short_name, weakest_games=games, weakest_return=paid.estimate
            )
        )
    return min(trials, key=lambda trial: trial.weakest_return.mean or 0)


class _TableSearch:
    """The search for a table.

    The opponent could go back to any earlier way of playing, so each of those stays as a bound.
    """

    def __init__(self, brief: Brief) -> None:
        self._brief = brief
        self._terms = brief.one_game.paytable
        self.trials: list[TableTrial] = []
        self.conflict: Conflict | None = None
        self.is_close = True
        self._in_force: list[Bound] = []
        self.margin = 0.0  # The edge that is kept beyond the one asked for, for the deals' error.

    def _most_paid(self, edge: float) -> float:
        return (1 - self._terms.progressive - edge) * self._terms.deck_price

    def _bounds(self, edge: float | None, least_return: float | None) -> list[Bound]:
        bounds = []
        if edge is not None:
            answers = {trial.sample: trial.answer for trial in self.trials}.values()
            bounds += [Bound(answer, self._most_paid(edge), is_most=True) for answer in answers]
        if least_return is not None and (games := self.trials[-1].weakest_games):
            bounds.append(Bound(games, self._most_paid(1 - least_return), is_most=False))
        return bounds

    def next_table(self) -> Amounts:
        brief = self._brief
        bounds = self._bounds(brief.edge, brief.least_return)
        self.conflict = None
        self.is_close = True
        if table := brief.sketch.nearest(bounds):
            window = self._window(table)
            close = table if window.holds(table) else brief.sketch.nearest([*bounds, window])
            self.is_close = close is not None and any(close.values())
            self._in_force = [*bounds, window] if close else bounds
            return close or table
        self.conflict = self._conflict()
        if self.conflict.edge_to_ask is not None:
            bounds = self._bounds(self.conflict.edge_to_ask, brief.least_return)
        elif self.conflict.most_return is not None:
            bounds = self._bounds(brief.edge, self.conflict.most_return)
        self._in_force = bounds
        return brief.sketch.nearest(bounds) or brief.sketch.nearest([]) or brief.sketch.table

    def limit_on(self, table: Amounts, cards: int) -> Limit:
        """Find what the latest table would break, if one band went a step towards the sketch."""
        sketch = self._brief.sketch
        gap = sketch.table[cards] - table[cards]
        if abs(gap) <= sketch.step / 2:
            return Limit.ROUNDING
        nearer = table | {cards: table[cards] + (sketch.step if gap > 0 else -sketch.step)}
        for bound in self._in_force:
            if not bound.holds(nearer):
                at_least = Limit.RETURN if bound.margin else Limit.NEAR_THE_EDGE
                return Limit.EDGE if bound.is_most else at_least
        is_in_order = sorted(nearer.values()) == list(nearer.values())
        return Limit.ROUNDING if is_in_order else Limit.ORDER

    def _window(self, table: Amounts) -> Bound:
        """Return the bound that keeps the edge under a point above the one that was asked for.

        The window is wider if the margin for error would take it all up.
        """
        answer = self.trials[-1].answer
        sketched, paid = (answer.mean(paid_by_cards(x)) for x in (self._brief.sketch.table, table))
        # The table may yet be raised to pay the most allowed, with the sketch's share of doubt.
        scale = self._most_paid(self._brief.edge) / (sketched.mean or math.inf)
        doubt = max(scale * (sketched.margin or 0), paid.margin or 0)
        self.margin = MARGIN * doubt / self._terms.deck_price
        width = max(_WINDOW, self.margin + _LEAST_ROOM)
        return Bound(answer, self._most_paid(self._brief.edge + width), is_most=False, margin=0)

    def _conflict(self) -> Conflict:
        edge = self._brief.edge
        least = self._brief.least_return
        eased = self._eased(edge, lambda lower: self._bounds(lower, least))
        if least is None:
            return Conflict(eased, None, eased)
        most_return = self._eased(least, lambda lower: self._bounds(edge, lower))
        return Conflict(eased, most_return, eased, self._band_to_add(self._bounds(edge, least)))

    def _band_to_add(self, bounds: list[Bound]) -> dict[str, float] | None:
        """Find a new band, below the first that pays, that would end a conflict."""
        sketch = self._brief.sketch
        first_paid, least_paid = next(band for band in sketch.table.items() if band[1])
        paying = {at: cents for at, cents in sketch.table.items() if cents}
        amount = least_paid // 2 // sketch.step * sketch.step or least_paid
        for cards in (1, 0) if not self._brief.one_game.rules.cards_at_start else (1,):
            with_band = replace(sketch, table={cards: amount} | paying)
            if cards < first_paid and with_band.allows(bounds):
                return {"from": cards, "pays": values.dollars(amount)}
        return None

    def _eased(self, asked: float, bounds_at: Callable[[float], list[Bound]]) -> float | None:
        """Find the highest value of a limit that some table can meet."""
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
    players = players_for(bench.rules, [*brief.one_game.strategies, brief.opponent])
    fixed = brief.sampling.deals if brief.sampling.is_fixed else None
    for_sheet = Sampling(fixed, seconds=_SECONDS_FOR_EACH_TABLE)
    par = measure_par(brief.game_at(table), players, bench, for_sheet, USUAL_CONFIDENCE, workers)
    conflict = search.conflict
    if conflict and conflict.most_edge is not None:  # The nearest table is the one that has it.
        conflict = replace(conflict, most_edge=confirmed.house_edge.mean)
    needed = None if conflict else _deals_needed(brief, confirmed, search.margin)
    changed = (cards for cards in table if table[cards] != brief.sketch.table[cards])
    moved_by = {cards: search.limit_on(table, cards) for cards in changed}
    sketched = search.trials[0]
    return Design(
        brief, sketched, confirmed, moved_by, conflict, search.is_close, needed, rounds, par
    )


def _deals_needed(brief: Brief, confirmed: TableTrial, margin: float) -> int | None:
    room = _WINDOW - _LEAST_ROOM
    if margin <= room or (confirmed.house_edge.mean or 0) <= brief.edge + _WINDOW:
        return None
    games = confirmed.answer.deals * (margin / room) ** 2
    return rounded_up(deals_option(brief.opponent, math.ceil(games)))
