"""How a run's estimates settled as its nights were played."""

from collections.abc import Iterator

import numpy as np

from casino_sim.stats.estimates import Estimate, Ratio
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import FEW_REPLICATIONS

_POINTS = 60

Steps = list[tuple[int, Estimate]]


def _spaced(first: int, last: int) -> list[int]:
    """Spread evenly on a logarithmic axis."""
    return sorted({round(count) for count in np.geomspace(min(first, last), last, _POINTS)})


def _running(results: RunResults, nightly: Ratio) -> Iterator[tuple[int, Estimate]]:
    """Nights played and the estimate so far, from a total for each season and night.

    The intervals are across seasons. While those are few, they are across nights, unless one
    night bears on the next.
    """
    seasons, nights = results.nights.shape
    tops, bottoms = nightly.top.ravel(), nightly.bottom.ravel()
    if seasons == 1:
        for count in _spaced(1, nights):
            yield count, Estimate(Ratio(tops[:count], bottoms[:count]).estimate().mean)
        return
    first = 2 if results.settings.nights_are_linked else min(seasons, FEW_REPLICATIONS)
    if not results.settings.nights_are_linked:
        for count in _spaced(2, first * nights)[:-1]:
            yield count, Ratio(tops[:count], bottoms[:count]).estimate()
    tops, bottoms = nightly.top.sum(axis=1), nightly.bottom.sum(axis=1)
    for count in _spaced(first, seasons):
        yield count * nights, Ratio(tops[:count], bottoms[:count]).estimate()


def running_edge(results: RunResults) -> Steps:
    """Decks sold so far, and the edge on them."""
    takings, sold = results.nights["takings"], results.nights["decks"].cumsum()
    steps = _running(results, Ratio(takings - results.nights["payouts"], takings))
    return [(int(sold[nights - 1]), edge) for nights, edge in steps if edge.mean is not None]


def running_profit(results: RunResults) -> Steps:
    """Nights played so far, and the mean profit on them."""
    profits = results.nights["profit"]
    return list(_running(results, Ratio(profits, np.full(profits.shape, 100))))
