"""The series behind a run's charts. Money is in dollars."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from casino_sim.parlour import books
from casino_sim.parlour.clock import MINUTE
from casino_sim.stats import rare
from casino_sim.stats.estimates import Estimate, Fan, Floats, Ratio, fan, mean_of
from casino_sim.stats.intervals import decks_by_line, most_by_line, shifts_by_line
from casino_sim.stats.outcomes import edge_of
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import FEW_REPLICATIONS


def cumulative_profit(results: RunResults) -> Floats:
    """Return each season's profit from opening day to the end of each night."""
    profits: Floats = results.nights["profit"].cumsum(axis=1) / 100
    return np.pad(profits, [(0, 0), (1, 0)])


def house_bankroll(results: RunResults) -> Fan:
    start = results.settings.house.bankroll
    return fan(np.insert(results.nights["balance"], 0, start, axis=1) / 100)


def bankroll_paths(results: RunResults, index: int) -> tuple[list[Floats], Fan | None]:
    """Return sampled visits of one type, and their fan. Those who left keep what they had."""
    paths = results.samples.bankroll_paths[index]
    if not paths:
        return [], None
    longest = max(map(len, paths))
    padded = np.array([path + path[-1:] * (longest - len(path)) for path in paths]) / 100
    return [row[: len(path)] for row, path in zip(padded, paths, strict=True)], fan(padded)


def lowest_by_night(results: RunResults) -> Floats:
    """Return the opening balance, then the lowest that it went on each night of any season."""
    lowest = np.minimum(results.nights["lowest_balance"], results.nights["balance"]).min(axis=0)
    return np.insert(lowest / 100, 0, results.settings.house.bankroll / 100)


def _money(results: RunResults) -> Callable[[Ratio, int], Estimate]:
    """Estimate a ratio from the run's first so many decks, allowing for rare awards among them."""
    shifts = shifts_by_line(results)
    sold = max(results.decks.sum(), 1)
    chances = decks_by_line(results).sum(axis=0) / sold
    most = most_by_line(results) / sold

    def estimate(ratio: Ratio, decks: int) -> Estimate:
        if not decks:
            return ratio.estimate()
        own_shifts = shifts / max(ratio.denominator.sum(), 1)
        return rare.allowance(own_shifts, chances * decks, most * decks).added_to(ratio.estimate())

    return estimate


def _profit_of(nights: NDArray[Any]) -> Ratio:
    return Ratio(nights["profit"], np.full(nights.shape, 100))


def _edge_of(nights: NDArray[Any]) -> Ratio:
    return edge_of(nights["takings"], nights["payouts"] + nights["jackpot_growth"])


def profit_by_night(results: RunResults) -> list[Estimate]:
    estimate = _money(results)
    return [estimate(_profit_of(night), night["decks"].sum()) for night in results.nights.T]


def edge_by_night(results: RunResults) -> list[Estimate]:
    estimate = _money(results)
    return [estimate(_edge_of(night), night["decks"].sum()) for night in results.nights.T]


def jackpot_level(results: RunResults) -> Floats:
    """Return each season's progressive jackpots, in all: on opening day, and after each night."""
    paytables = (game.paytable for game in results.settings.games_played)
    start = sum(paytable.jackpot for paytable in paytables if paytable.contribution)
    return (start + np.pad(results.jackpots_grown, [(0, 0), (1, 0)])) / 100


def nightly_profits(results: RunResults) -> tuple[Floats, Floats, float, float]:
    """Make a histogram of open nights: each bar's start and share, their width, and the mean."""
    profits = results.open_profits.ravel() / 100
    if not profits.size:
        return profits, profits, 0, 0
    width = float(np.ptp(profits) or max(abs(profits[0]), 1)) / min(40, 3 + profits.size**0.5)
    # Zero is always an edge, so no bar mixes loss and profit.
    bars, counts = np.unique(np.floor(profits / width), return_counts=True)
    return bars * width, counts / profits.size, width, float(profits.mean())


def by_hour(
    results: RunResults, day: int | None = None
) -> tuple[list[int], dict[str, list[Estimate]]]:
    """Return the edges of the clock hours, and each figure by hour on an average open night."""
    edges = results.settings.house.hour_edges
    days = slice(None) if day is None else slice(day, day + 1)
    nights = sum(results.settings.open_by_night[day :: 1 if day is None else books.WEEK]) or 1
    service = results.service[:, days]
    totals = {
        "arrivals": service["arrivals"].sum(axis=1),
        "walk_outs": sum(service[cause].sum(axis=1) for cause in books.WALK_OUT_CAUSES),
    }
    levels = {name: total / nights for name, total in totals.items()}
    times = results.hourly[:, days].sum(axis=1) / (np.diff(edges) * MINUTE * nights)
    levels |= {name: times[:, index] for index, name in enumerate(books.HOURLY_TIMES)}
    return edges, {
        name: [mean_of(hour).clipped() for hour in own.T] for name, own in levels.items()
    }


def waits(results: RunResults) -> tuple[Floats, list[Floats | None]]:
    """Return minutes, and the shares who waited longer: of the seated, then of the others."""
    last = int(np.flatnonzero(results.samples.waits.sum(axis=0)).max(initial=0))
    minutes = np.array([books.longest_minutes_in(index) for index in range(last + 1)])
    return minutes, [
        1 - counts[: last + 1].cumsum() / counts.sum() if counts.any() else None
        for counts in results.samples.waits
    ]


_POINTS = 60

Steps = list[tuple[int, Estimate]]


def _spaced(first: int, last: int) -> list[int]:
    """Choose counts that are evenly spread on a logarithmic axis."""
    return sorted({round(count) for count in np.geomspace(min(first, last), last, _POINTS)})


def _running(results: RunResults, nightly: Ratio) -> Iterator[tuple[int, Estimate]]:
    """Yield the nights played and the estimate so far, from totals by season and night.

    The intervals are across seasons. While those are few, they are across nights, unless one
    night bears on the next.
    """
    seasons, nights = results.nights.shape
    numerators = nightly.numerator.ravel()
    denominators = nightly.denominator.ravel()
    if seasons == 1:
        for count in _spaced(1, nights):
            yield count, Estimate(Ratio(numerators[:count], denominators[:count]).estimate().mean)
        return
    estimate = _money(results)
    sold = results.nights["decks"].cumsum()
    first = 2 if results.settings.nights_are_linked else min(seasons, FEW_REPLICATIONS)
    if not results.settings.nights_are_linked:
        for count in _spaced(2, first * nights)[:-1]:
            yield count, estimate(Ratio(numerators[:count], denominators[:count]), sold[count - 1])
    numerators = nightly.numerator.sum(axis=1)
    denominators = nightly.denominator.sum(axis=1)
    for count in _spaced(first, seasons):
        so_far = Ratio(numerators[:count], denominators[:count])
        yield count * nights, estimate(so_far, sold[count * nights - 1])


def running_edge(results: RunResults) -> Steps:
    """Return the decks sold so far at each step, and the edge on them."""
    sold = results.nights["decks"].cumsum()
    steps = _running(results, _edge_of(results.nights))
    return [(int(sold[nights - 1]), edge) for nights, edge in steps if edge.mean is not None]


def running_profit(results: RunResults) -> Steps:
    """Return the nights played so far at each step, and the mean profit on them."""
    return list(_running(results, _profit_of(results.nights)))
