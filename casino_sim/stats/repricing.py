"""Games already played, priced at other terms with the mix of decks held fixed."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from casino_sim.scenario.paytable import Paytable
from casino_sim.stats.estimates import Counts, Estimate, Floats, Ratio, t_multiplier
from casino_sim.stats.results import RunResults


def _times_paid(paytable: Paytable) -> Floats:
    """By the cards placed, and by lever."""
    return np.array([paytable.times_paid(lever) for lever in paytable.levers], float).T


@dataclass(frozen=True)
class Repricing:
    """Each row is an independent sample: a season, or a deal. Money is in cents.

    It starts from what was really paid, and adds each lever's change as often as it was earned.
    """

    paytable: Paytable
    decks: Floats
    paid: Floats
    times_paid: Floats  # A column for each of the paytable's levers.
    repeats: Counts  # How many samples each row stands for.

    @classmethod
    def of_deals(cls, paytable: Paytable, histogram: Counts) -> "Repricing":
        times = _times_paid(paytable)
        return cls(paytable, np.ones(len(times)), np.array(paytable.pays, float), times, histogram)

    @classmethod
    def of_seasons(cls, results: RunResults) -> "Repricing":
        paytable = results.settings.payouts.paytable
        decks = results.decks.astype(float)
        paid = results.of_types("payouts").astype(float)
        times = results.histograms @ _times_paid(paytable)
        return cls(paytable, decks, paid, times, np.ones(results.seasons, np.int64))

    @property
    def decks_in_all(self) -> int:
        return int(self.decks @ self.repeats)

    def paid_at(self, terms: Paytable) -> Floats:
        changes = np.subtract(list(terms.levers.values()), list(self.paytable.levers.values()))
        return np.asarray(self.paid + self.times_paid @ changes)

    def root(self, intercepts: Floats, slopes: Floats) -> Estimate:
        """The x at which the total of intercepts - x * slopes is zero.

        The interval is Fieller's: every x whose edge cannot be told from the one wanted. So it
        agrees with the band of `edge`. It has no ends if the slope cannot be told from zero.
        """
        root = Ratio(intercepts, slopes, self.repeats).estimate().mean
        size = int(self.repeats.sum())
        if root is None or not self._has_interval:
            return Estimate(root)
        misses = intercepts - root * slopes
        slope = float(slopes @ self.repeats) / size
        spread = np.cov(misses, slopes, fweights=self.repeats) * t_multiplier(size) ** 2 / size
        curvature = slope**2 - spread[1, 1]
        if curvature <= 0:
            return Estimate(root)
        reach = np.sqrt(spread[0, 1] ** 2 + curvature * spread[0, 0])
        low, high = (root + (way * reach - spread[0, 1]) / curvature for way in (-1, 1))
        return Estimate(root, float(low), float(high))

    def edge(self, terms: Paytable) -> Estimate:
        takings = self.decks * terms.deck_price
        return (
            Ratio(takings - self.paid_at(terms), takings, self.repeats)
            .estimate()
            .clipped(-np.inf, 1)
        )

    def edge_stopping_short(self, terms: Paytable) -> Estimate | None:
        """If every winner kept back the last card; None where that would not pay."""
        if not terms.gain_from_stopping_short:
            return None
        return self.edge(
            terms.with_lever("jackpot", terms.jackpot + terms.gain_from_stopping_short)
        )

    def moments(self) -> dict[str, Any]:
        """Enough for a page of seasons to give `edge` at any terms, without the rows.

        `totals` are decks, cents paid, and the times that each lever was paid. `covariance` is
        theirs, scaled so that a quadratic form gives the squared half-width.
        """
        columns = np.vstack([self.decks, self.paid, self.times_paid.T])
        size = len(self.decks)
        scaled = np.cov(columns) * size * t_multiplier(size) ** 2 if self._has_interval else None
        covariance = None if scaled is None else scaled.tolist()
        return {"totals": columns.sum(axis=1).tolist(), "covariance": covariance}

    @property
    def _has_interval(self) -> bool:
        return bool(self.repeats[self.decks > 0].sum() > 1)
