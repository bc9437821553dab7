"""How some games ended, and what a paytable makes of that. Money is in cents.

Every house edge, return and chance that comes from re-pricing games is worked out here.
"""

import bisect
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from casino_sim.basics import limits
from casino_sim.scenario.paytable import HouseGame, Paytable
from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.stats import rare
from casino_sim.stats.estimates import Counts, Estimate, Floats, Ratio, proportion, t_multiplier
from casino_sim.stats.shares import allowing_for_few

CARD_COUNTS = np.arange(DECK_SIZE + 1)
MOST_CENTS = limits.DOLLARS * 100
_LEAST_IN_A_STRATUM = 30


def edge_of(takings: Any, paid: Any) -> Ratio:
    """Estimate the house edge, the share of the takings that is left, from each sample's totals."""
    return Ratio(takings - paid, takings)


@dataclass(frozen=True, eq=False)
class Outcomes:
    """How one player's games ended, on deals that are independent."""

    counts: Counts  # The games, by stratum and by the cards placed. See `paired` for the strata.
    control: Counts  # How many of a larger sample of deals fall in each stratum.
    fewest_cards: int = 0  # The cards that the rules place before the player makes any choice.
    # Whether these are the most cards possible, so that the player may place fewer for more pay.
    may_stop_short: bool = False

    @classmethod
    def alone(cls, histogram: Counts, fewest_cards: int = 0) -> "Outcomes":
        return cls(histogram[np.newaxis], histogram.sum(keepdims=True), fewest_cards)

    @classmethod
    def paired(cls, pairs: Counts, control: Counts, fewest_cards: int = 0) -> "Outcomes":
        """Take out the luck of the deals, by a cheap player's games on the same ones.

        `pairs` counts deals by the cheap player's cards, and then by this player's. Deals are put
        in strata by the former, each weighted by its share of the cheap player's far larger
        sample, `control`. Unlike a regression, that serves for every paytable.
        """
        sizes = pairs.sum(axis=1)
        starts = [0]
        for cards in range(1, len(sizes)):
            if min(sizes[starts[-1] : cards].sum(), sizes[cards:].sum()) >= _LEAST_IN_A_STRATUM:
                starts.append(cards)
        return cls(np.add.reduceat(pairs, starts), np.add.reduceat(control, starts), fewest_cards)

    @property
    def deals(self) -> int:
        return int(self.counts.sum())

    @property
    def histogram(self) -> Counts:
        """The games really played, by the cards placed."""
        return np.asarray(self.counts.sum(axis=0))

    @cached_property
    def _sizes(self) -> Counts:
        return np.asarray(self.counts.sum(axis=1, keepdims=True))

    @cached_property
    def _weights(self) -> Floats:
        """The weight of one deal in each stratum."""
        return np.asarray(self.control[:, np.newaxis] / self.control.sum() / self._sizes)

    @cached_property
    def chances(self) -> Floats:
        """The chance of each number of cards."""
        return np.asarray((self._weights * self.counts).sum(axis=0))

    def spread(self, values: Floats) -> float:
        """The standard deviation of one game's value."""
        gaps = values - math.fsum(self.chances * values)
        return math.sqrt(math.fsum(self.chances * gaps**2))

    def mean(self, values: ArrayLike) -> Estimate:
        """Estimate a game's mean value, from its value for each number of cards placed."""
        possible = np.asarray(values, float)[self.fewest_cards :]
        counts = self.counts[:, self.fewest_cards :]
        if possible.min() == possible.max():
            return Estimate.certain(float(possible[0]))
        mean = math.fsum(self.chances * np.asarray(values))
        if self.deals == 1:
            return Estimate(mean)
        levels = (counts * possible).sum(axis=1, keepdims=True) / self._sizes
        shifts = self._weights * (possible - levels)
        within = (counts * shifts**2 * self._sizes / (self._sizes - 1)).sum()
        between = (self.control * (levels.ravel() - mean) ** 2).sum() / self.control.sum() ** 2
        half = t_multiplier(self.deals) * math.sqrt(within + between)
        wide = rare.allowance(shifts, counts).added_to(Estimate(mean, mean - half, mean + half))
        return wide.clipped(float(possible.min()), float(possible.max()))

    def chance(self, endings: NDArray[np.bool_]) -> Estimate:
        """Estimate the chance that a game ends on one of these numbers of cards."""
        possible = endings[self.fewest_cards :]
        if len(self.counts) > 1 or possible.all() or not possible.any():
            return self.mean(endings)
        return proportion(int(self.histogram[endings].sum()), self.deals)

    def pays(self, paytable: Paytable) -> Floats:
        """What this player is paid for each number of cards."""
        pays = np.array(paytable.pays, float)
        return np.maximum.accumulate(pays) if self.may_stop_short else pays

    def paid(self, paytable: Paytable) -> Estimate:
        """Estimate what a deck costs the house. What it adds to the jackpot counts as paid."""
        return self.mean(self.pays(paytable)).scaled(1, float(paytable.contribution))

    def edge(self, paytable: Paytable) -> Estimate:
        if not paytable.deck_price:
            return Estimate()
        return self.paid(paytable).scaled(-1 / paytable.deck_price, 1)

    def return_to_player(self, paytable: Paytable) -> Estimate:
        return self.edge(paytable).scaled(-1, 1)

    def edge_stopping_short(self, paytable: Paytable) -> Estimate | None:
        """The edge if every winner kept back the last card, or None where that would not pay."""
        gain = paytable.gain_from_stopping_short
        return self.edge(paytable.with_lever("jackpot", paytable.jackpot + gain)) if gain else None


@dataclass(frozen=True, eq=False)
class SeasonOutcomes(Outcomes):
    """How a crowd's games ended. Each row is a season, since only whole ones are independent."""

    # By season, what the progressive jackpot cost the house in these games, in prices of a deck.
    stakes_to_jackpot: Floats = field(default_factory=lambda: np.zeros(1))

    @classmethod
    def of(cls, histograms: Counts, paid: Counts, game: HouseGame) -> "SeasonOutcomes":
        terms = game.paytable
        stakes = (paid - histograms @ terms.pays) / max(terms.deck_price, 1)
        return cls(histograms, histograms.sum(axis=1), stakes_to_jackpot=stakes)

    def paid_by_season(self, paytable: Paytable) -> Floats:
        return self.counts @ self.pays(paytable) + self.stakes_to_jackpot * paytable.deck_price

    def mean(self, values: ArrayLike) -> Estimate:
        return self._per_deck(self.counts @ np.asarray(values, float), np.asarray(values, float))

    def paid(self, paytable: Paytable) -> Estimate:
        return self._per_deck(self.paid_by_season(paytable), self.pays(paytable)).clipped()

    def _per_deck(self, totals: Floats, values: Floats) -> Estimate:
        if not self.deals:
            return Estimate()
        shifts = (values - values @ self.histogram / self.deals) / self.deals
        plain = Ratio(totals, self.control).estimate()
        return rare.allowance(shifts, self.histogram).added_to(plain)


def paired_lead(joint: Counts, values: ArrayLike) -> Estimate:
    """Estimate how much more one player gets than another on the same deals.

    `joint` counts the deals by the first player's cards and then the second's. `values` has what
    each number of cards is worth.
    """
    leads = np.subtract.outer(values, values)
    lead = Outcomes.alone(joint.ravel()).mean(leads.ravel())
    return allowing_for_few(lead, int(joint[leads != 0].sum()))


def amounts_giving(edge: float, edge_at: Callable[[int], Estimate], raises_edge: bool) -> Estimate:
    """The amounts, in dollars, whose edge cannot be told from the one wanted.

    `edge_at` gives the edge at so many cents, of a price if that `raises_edge`, or of a payout.
    An end or the mean is None if no amount within the limits reaches it.
    """
    sign = 1 if raises_edge else -1
    start = int(raises_edge)  # Free decks have no edge.

    def gaps(cents: int) -> Estimate:
        return edge_at(cents).scaled(sign, -sign * edge)

    def reaching(end: str) -> float | None:
        def gap(cents: int) -> float:
            return float(getattr(gaps(cents), end))

        if getattr(gaps(start), end) is None or gap(MOST_CENTS) < 0:
            return None
        cents = bisect.bisect_left(range(MOST_CENTS + 1), 0.0, start, key=gap)
        if cents == start:
            return start / 100
        # Interpolate between whole cents.
        return (cents - gap(cents) / (gap(cents) - gap(cents - 1))) / 100

    return Estimate(reaching("mean"), reaching("high"), reaching("low"))
