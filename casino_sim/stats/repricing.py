"""Games already played, priced at other terms with the mix of decks held fixed."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from casino_sim.scenario.paytable import Paytable
from casino_sim.stats import rare
from casino_sim.stats.estimates import Counts, Estimate, Floats, Ratio, t_multiplier
from casino_sim.stats.results import RunResults


def times_paid(paytable: Paytable) -> Floats:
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
    histogram: Counts  # All their decks, by the cards placed.

    @classmethod
    def of_deals(cls, paytable: Paytable, histogram: Counts) -> "Repricing":
        times = times_paid(paytable)
        return cls(
            paytable,
            np.ones(len(times)),
            np.array(paytable.pays, float),
            times,
            histogram,
            histogram,
        )

    @classmethod
    def of_seasons(cls, results: RunResults) -> "Repricing":
        paytable = results.settings.payouts.paytable
        decks = results.decks.astype(float)
        paid = results.of_types("payouts").astype(float)
        times = results.histograms @ times_paid(paytable)
        return cls(
            paytable,
            decks,
            paid,
            times,
            np.ones(results.seasons, np.int64),
            results.histograms.sum(axis=0),
        )

    @property
    def decks_in_all(self) -> int:
        return int(self.histogram.sum())

    def paid_at(self, terms: Paytable) -> Floats:
        changes = np.subtract(list(terms.levers.values()), list(self.paytable.levers.values()))
        return np.asarray(self.paid + self.times_paid @ changes)

    def edge(self, terms: Paytable) -> Estimate:
        takings = self.decks * terms.deck_price
        edge = Ratio(takings - self.paid_at(terms), takings, self.repeats).estimate()
        if edge.mean is None:
            return edge
        shifts = (1 - edge.mean - np.divide(terms.pays, terms.deck_price)) / self.decks_in_all
        return rare.allowance(shifts, self.histogram).added_to(edge).clipped(-np.inf, 1)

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
        scaled = (
            np.cov(columns) * size * t_multiplier(size) ** 2
            if np.count_nonzero(self.decks) > 1
            else None
        )
        covariance = None if scaled is None else scaled.tolist()
        return {
            "totals": columns.sum(axis=1).tolist(),
            "covariance": covariance,
            "histogram": self.histogram.tolist(),
        }
