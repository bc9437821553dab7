"""The series behind a run's charts and sliders. Money is in dollars."""

from typing import Any, NamedTuple

import numpy as np

from casino_sim.parlour.books import HOURLY, hour_starts
from casino_sim.parlour.clock import MINUTE
from casino_sim.stats.estimates import Estimate, Floats, Ratio, mean_of, t_multiplier
from casino_sim.stats.results import RunResults, cards_outside_wins
from casino_sim.stats.summary import ratios

_POINTS = 120


class Fan(NamedTuple):
    """Percentiles of many paths at each step."""

    p5: Floats
    p25: Floats
    median: Floats
    p75: Floats
    p95: Floats


def fan(paths: Floats) -> Fan:
    return Fan(*np.percentile(paths, [5, 25, 50, 75, 95], axis=0))


def _spaced(size: int) -> list[int]:
    """Counts from 1 to `size`, spread evenly on a logarithmic axis."""
    return sorted({round(count) for count in np.geomspace(1, size, _POINTS)})


def running_edge(seasons: RunResults) -> list[tuple[int, Estimate]]:
    """Decks sold so far and the edge on them: by night at first, then by replication."""
    first, edge = seasons.nights[0], ratios(seasons)["house_edge"]
    early = Ratio(first["takings"] - first["payouts"], first["takings"])
    steps = [
        (first["decks"][:n].sum(), Estimate(Ratio(early.top[:n], early.bottom[:n]).estimate().mean))
        for n in _spaced(len(first))
    ]
    decks = seasons.total("decks").cumsum()
    steps += [
        (decks[n - 1], Ratio(edge.top[:n], edge.bottom[:n]).estimate())
        for n in _spaced(len(decks))[1:]
    ]
    return [(int(sold), estimate) for sold, estimate in steps if estimate.mean is not None]


def cumulative_profit(seasons: RunResults) -> Floats:
    """For each replication, from opening day to the end of each night."""
    profits: Floats = seasons.nights["profit"].cumsum(axis=1) / 100
    return np.pad(profits, [(0, 0), (1, 0)])


def house_bankroll(seasons: RunResults) -> Fan:
    return fan(seasons.settings.house.bankroll / 100 + cumulative_profit(seasons))


def bankroll_paths(seasons: RunResults, index: int) -> tuple[list[Floats], Fan | None]:
    """Sampled visits of one type, and their fan. Those who have left keep what they left with."""
    paths = [np.array(path) / 100 for path in seasons.bankroll_paths[index]]
    if not paths:
        return [], None
    longest = max(map(len, paths))
    padded = [np.pad(path, (0, longest - len(path)), mode="edge") for path in paths]
    return paths, fan(np.array(padded))


def by_hour(seasons: RunResults) -> tuple[list[int], dict[str, list[Estimate]]]:
    """The edges of the clock hours in minutes, and the mean number of people in each."""
    house = seasons.settings.house
    edges = [house.opens, *hour_starts(house)[1:], house.opens + house.minutes_open]
    levels = seasons.hourly / (np.diff(edges) * MINUTE * seasons.settings.nights)
    return edges, {
        name: [mean_of(hour).clipped() for hour in levels[:, row].T]
        for row, name in enumerate(HOURLY)
    }


def repricing_basis(seasons: RunResults) -> list[dict[str, Any]]:
    """For each type and then the crowd, enough to give the edge and its interval at any payouts.

    `totals` are decks, cards in games not won, and wins; `covariance` is theirs across
    replications, scaled so that a quadratic form gives the squared half-width.
    """
    types, size = seasons.types, len(seasons.types)
    columns = (types["decks"], cards_outside_wins(types), types["wins"])
    by_type = np.stack(columns, axis=-1).swapaxes(0, 1)
    return [
        {
            "totals": counts.sum(axis=0).tolist(),
            "covariance": (np.cov(counts.T) * size * t_multiplier(size) ** 2).tolist()
            if np.count_nonzero(counts[:, 0]) > 1
            else None,
        }
        for counts in (*by_type, by_type.sum(axis=0))
    ]
