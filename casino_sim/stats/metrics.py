"""Every estimate for the house as a whole, defined once. docs/model.md explains them.

Summaries, differences, requirements, pages and the app all go through these lists. To add a
metric, add it to METRICS, or to a list in breakdown.py.
"""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from casino_sim.parlour.till import ENTRIES
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats import certainties as certain
from casino_sim.stats.cash import SHARES_SURVIVED
from casino_sim.stats.cash_intervals import OfBankroll, OfCash, OfRuin
from casino_sim.stats.estimates import Estimate, Ratio
from casino_sim.stats.falls import USUAL_HABITS, Habit, habit_in_words
from casino_sim.stats.intervals import (
    Mean,
    MeanWait,
    OfGames,
    Share,
    paying_shifts,
)
from casino_sim.stats.metric import Metric, Topic
from casino_sim.stats.outcomes import edge_of
from casino_sim.stats.results import RunResults
from casino_sim.stats.units import BANKROLL, DOLLARS, MINUTES, PERCENT, Unit

_WEEK = 7


def each_season(totals: Any, size: float = 1) -> Ratio:
    return Ratio(totals, np.full(len(totals), size))


def edge(run: RunResults) -> Ratio:
    return edge_of(run.takings, run.paid)


def _edge_stopping_short(run: RunResults) -> Ratio:
    parts = run.by_game().items()
    extra = sum(game.paytable.gain_from_stopping_short * own.wins for game, own in parts)
    return edge_of(run.takings, run.paid + extra)


def _profit(run: RunResults, nightly: bool, today: bool = False) -> Ratio:
    factor = (today and run.settings.todays_dollars_factor) or 1
    return each_season(run.total("profit"), 100 * (run.settings.nights if nightly else 1) / factor)


def nights_at_each_end(settings: Settings) -> int:
    """Return how many nights at each end a trend compares, or 0 if there can be no trend."""
    if not settings.has_memory:
        return 0
    if settings.nights >= 2 * _WEEK:
        return _WEEK
    return 0 if settings.calendar else settings.nights // 3


def _trend(name: str, label: str, early: int, late: int) -> Metric:
    """Make a metric of `early` times the profit at a season's start, plus `late` at its end."""

    def formula(run: RunResults) -> Ratio:
        nights = nights_at_each_end(run.settings)
        profits = run.nights["profit"]
        total = early * profits[:, :nights].sum(axis=1) + late * profits[:, -nights:].sum(axis=1)
        return each_season(total, 100 * nights)

    interval = OfGames(
        part=lambda run: nights_at_each_end(run.settings) / run.settings.nights,
        is_a_change=bool(early and late),
    )
    return _money(f"trend.{name}", label, formula, interval=interval, applies=nights_at_each_end)


def _money(name: str, label: str, formula: Callable[[RunResults], Ratio], **more: Any) -> Metric:
    """Make a metric of money won. The numerator of `formula` is in cents."""
    usual: dict[str, Any] = {"interval": OfGames(), "is_certain": certain.nothing_is_sold}
    return Metric(name, label, DOLLARS, formula, **usual | more)


def _walking_out(cause: str, label: str, row: str, is_certain: Any) -> Metric:
    return Metric(
        f"walked_out_by_cause.{cause}",
        label,
        PERCENT,
        lambda run: Ratio(run.total(cause), run.total("arrivals")),
        Share(),
        Topic.WALK_OUTS,
        row,
        is_certain,
        more_is_better=False,
        by_arrival=True,
    )


def _has_factor(settings: Settings) -> bool:
    return bool(settings.todays_dollars_factor)


HOUSE_EDGE = Metric(
    "house_edge",
    "house edge",
    PERCENT,
    edge,
    OfGames(most=1),
    Topic.MONEY,
    "House edge, on {decks}",
    caption="The share of the takings that the house keeps.",
)
EDGE_STOPPING_SHORT = Metric(
    "house_edge_stopping_short",
    "house edge if winners stop short",
    PERCENT,
    _edge_stopping_short,
    OfGames(most=1),
    applies=lambda settings: any(
        game.paytable.gain_from_stopping_short for game in settings.games_played
    ),
)
PROFIT = _money(
    "profit_per_night",
    "profit per night",
    partial(_profit, nightly=True),
    topic=Topic.MONEY,
    caption="Profit after wages and overhead, with 95% intervals.",
)
LOSING_NIGHT = Metric(
    "losing_night_probability",
    "chance of a losing night",
    PERCENT,
    lambda run: each_season((run.open_profits < 0).sum(axis=1), run.settings.open_nights),
    Share(),
    Topic.MONEY,
    is_certain=certain.nothing_is_sold,
    more_is_better=False,
)


def _on_cash(usual_habit: str | None = None) -> tuple[Metric, ...]:
    """Make the chance of ruin and the bankrolls needed, for a usual habit or the scenario's own."""

    def metric(name: str, label: str, unit: Unit, interval: OfCash) -> Metric:
        return Metric(
            f"cash.{usual_habit}.{name}" if usual_habit else name,
            f"{label} ({habit_in_words(USUAL_HABITS[usual_habit])})" if usual_habit else label,
            unit,
            interval.each_season,
            interval,
            is_certain=certain.nothing_is_sold,
            more_is_better=False,
        )

    bankrolls = (
        metric(
            f"bankroll_for_{100 * share:.0f}_percent",
            f"bankroll that survives {share:.0%} of seasons",
            BANKROLL,
            OfBankroll(usual_habit=usual_habit, share=share),
        )
        for share in SHARES_SURVIVED
    )
    ruin = metric("ruin_probability", "chance of ruin", PERCENT, OfRuin(usual_habit=usual_habit))
    caption = "The chance that the house's balance goes below zero in a season."
    return replace(ruin, caption=caption), *bankrolls


# Each is the chance of ruin, and then the bankrolls.
OWN_CASH = _on_cash()
USUAL_CASH = {habit: _on_cash(name) for name, habit in USUAL_HABITS.items()}
RUIN = OWN_CASH[0]


def _account(entry: str) -> Metric:
    """Make the metric of one of the till's entries, on an average night."""
    is_certain = {
        "jackpot_growth": lambda run: not run.settings.has_progressive,
        "overhead": lambda run: True,
    }
    return Metric(
        f"accounts.{entry}",
        f"{entry.replace('_', ' ')} per night",
        DOLLARS,
        lambda run: each_season(run.total(entry), 100 * run.settings.nights),
        OfGames(least=0, shifts=paying_shifts) if entry == "payouts" else Mean(least=0),
        is_certain=is_certain.get(entry, certain.nothing_is_sold),
        more_is_better=ENTRIES[entry] > 0,
    )


ACCOUNTS = {entry: _account(entry) for entry in ENTRIES}
WAGES = replace(ACCOUNTS["wages"], name="wages_per_night")
WAITED = Metric(
    "share_waited",
    "share who wait",
    PERCENT,
    lambda run: Ratio(run.total("waited"), run.total("arrivals")),
    Share(),
    Topic.SERVICE,
    "Arrivals who had to wait",
    certain.all_or_none_wait,
    more_is_better=False,
    short="Waited",
    by_arrival=True,
)
WALKED_OUT = Metric(
    "share_walked_out",
    "share who walk out",
    PERCENT,
    lambda run: Ratio(run.total("arrivals") - run.total("played"), run.total("arrivals")),
    Share(),
    Topic.SERVICE,
    "Arrivals who walked out",
    certain.nothing_is_sold,
    more_is_better=False,
    short="Walked out",
    by_arrival=True,
    caption="The share of arrivals who left without playing.",
)
MEAN_WAIT = Metric(
    "mean_wait_minutes",
    "mean wait",
    MINUTES,
    lambda run: Ratio(run.total("wait_minutes"), run.total("played")),
    MeanWait(),
    Topic.SERVICE,
    "Mean wait of those seated",
    certain.nobody_queues,
    more_is_better=False,
    caption="The mean wait for a first seat, among those who got one.",
    by_arrival=True,
)
TREND = (
    _trend("early", "profit per night early in the season", 1, 0),
    _trend("late", "profit per night late in the season", 0, 1),
    _trend("change", "change in nightly profit over the season", -1, 1),
)

METRICS = (
    HOUSE_EDGE,
    EDGE_STOPPING_SHORT,
    PROFIT,
    _money(
        "season_profit", "profit per season", partial(_profit, nightly=False), topic=Topic.MONEY
    ),
    _money(
        "profit_per_night_today",
        "profit per night in today's dollars",
        partial(_profit, nightly=True, today=True),
        applies=_has_factor,
    ),
    _money(
        "season_profit_today",
        "profit per season in today's dollars",
        partial(_profit, nightly=False, today=True),
        applies=_has_factor,
        topic=Topic.MONEY,
        row="Profit per season, in today's dollars",
    ),
    WAGES,
    replace(
        ACCOUNTS["jackpot_growth"],
        name="jackpot_growth_per_night",
        applies=lambda settings: settings.has_progressive,
    ),
    LOSING_NIGHT,
    *OWN_CASH,
    WAITED,
    WALKED_OUT,
    _walking_out(
        "full_queue",
        "share who find the queue full",
        "The queue was full",
        certain.queue_is_never_full,
    ),
    _walking_out(
        "patience",
        "share who run out of patience",
        "They ran out of patience",
        certain.nobody_reneges,
    ),
    _walking_out(
        "closing",
        "share still waiting at closing",
        "The house closed",
        certain.all_or_none_wait_until_closing,
    ),
    _walking_out(
        "no_money",
        "share who cannot afford a deck",
        "They could not afford a deck",
        certain.all_or_none_can_pay,
    ),
    MEAN_WAIT,
    Metric(
        "utilisation",
        "croupiers' time spent dealing",
        PERCENT,
        lambda run: Ratio(run.total("busy_minutes"), run.total("paid_minutes")),
        Share(is_of_time=True),
        Topic.SERVICE,
        is_certain=certain.nothing_is_sold,
    ),
    *TREND,
    *ACCOUNTS.values(),
    *itertools.chain(*USUAL_CASH.values()),
)
# The metrics whose differences are given when scenarios are compared.
COMPARED = (PROFIT, HOUSE_EDGE, RUIN, MEAN_WAIT, WALKED_OUT)
NO_DIFFERENCES = {metric.key: Estimate() for metric in COMPARED}


def compared(points: Sequence[Settings]) -> list[Metric]:
    """Return the metrics that are compared between these scenarios, worded for them."""
    return [metric.worded_for(points) for metric in COMPARED]


def cash_by_habit(settings: Settings) -> dict[Habit, tuple[Metric, ...]]:
    """Return the metrics of cash for the scenario's own habit, and then for the usual ones."""
    own = settings.house.withdraw_every_nights
    return {own: OWN_CASH} | {habit: each for habit, each in USUAL_CASH.items() if habit != own}


def differences(results: RunResults, baseline: RunResults) -> dict[str, Estimate]:
    return {metric.key: metric.difference(results, baseline) for metric in COMPARED}
