"""The one rule for how many deals to play: in growing blocks, until the answer is known.

It goes by counts and intervals and never by the clock, so that a command repeats exactly.
Returns are shares of the deck's price, so 0.01 is one point of edge.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from casino_sim.basics import limits
from casino_sim.stats.estimates import Estimate

MOST_DEALS = limits.TOTAL_DECKS // 10  # `design` has several runs of deals, which must not meet.

_USUAL_PRECISION = 0.01
_SHARE_OF_A_LEAD = 0.1  # A return that is far from its mark need only be known to this share of it.
# Stopping as soon as an interval misses its mark would give too many false verdicts. So a verdict
# ends the play only if the gap is this many half-widths, as in Haybittle and Peto's rule.
_CLEAR = 1.6
_NEGLIGIBLE = 0.005  # A verdict that would need a narrower interval is left undecided.

_FIRST_SECONDS = 0.5
_FEWEST = 50
_LEAST_GROWTH = 1.5
_MOST_GROWTH = 4  # An interval from a few deals is a poor guide to the number needed.
_MORE_IF_ASKED = 10


class Figure(NamedTuple):
    """An estimate, and how near both ends of its interval should be."""

    name: str
    estimate: Estimate
    wanted: float
    deals: int

    @property
    def shortfall(self) -> float:
        """Return how many times too wide the interval is. With no interval, nothing is lacking."""
        return (self.estimate.margin or 0) / self.wanted


@dataclass(frozen=True)
class Precision:
    """How well a study's least known figure is known."""

    figure: str
    reached: bool
    half_width: float | None
    wanted_half_width: float
    deals: int
    deals_needed: int | None

    @classmethod
    def of(cls, figures: Iterable[Figure]) -> "Precision":
        worst = max(figures, key=lambda figure: figure.shortfall)
        is_short = worst.shortfall > 1
        needed = rounded_up(worst.deals * worst.shortfall**2) if is_short else None
        margin = worst.estimate.margin
        reached = margin is not None and not is_short
        return cls(worst.name, reached, margin, worst.wanted, worst.deals, needed)

    @property
    def warnings(self) -> list[str]:
        if not (self.deals_needed and self.half_width):
            return []
        known, wanted = map(_points, (self.half_width, self.wanted_half_width))
        return [
            f"After {self.deals:,} deals, {self.figure} is known only within {known} points. To "
            f"know it within {wanted} would take about {self.deals_needed:,} deals."
        ]


def _points(share: float) -> str:
    return f"{100 * share:,.0f}" if share >= 0.1 else f"{100 * share:.2g}"


def rounded_up(deals: float) -> int:
    """Round up to two significant figures."""
    step: int = 10 ** max(len(str(math.ceil(deals))) - 2, 0)
    return math.ceil(deals / step - 1e-9) * step


@dataclass(frozen=True)
class Sampling:
    """What the user asked for. With a `precision`, `deals` is the most that may be played."""

    deals: int | None = None
    precision: float | None = None
    # The most work for one processor, at a game's usual cost. This sets the most deals.
    seconds: float = 30

    @property
    def is_fixed(self) -> bool:
        return self.deals is not None and self.precision is None

    def to_estimate(self, estimate: Estimate, mark: float) -> float:
        """Return the half-width that gives a figure's distance from a mark well enough."""
        gap = abs((estimate.mean or 0) - mark)
        return self.precision or max(_USUAL_PRECISION, _SHARE_OF_A_LEAD * gap)

    def to_rank(self, gap: Estimate) -> float:
        """Return the half-width that settles the sign of a gap, or shows it too small to matter."""
        return self.precision or max(abs(gap.mean or 0) / _CLEAR, _NEGLIGIBLE)

    def to_judge(self, estimate: Estimate, mark: float) -> float:
        """Return the half-width that both gives that distance and settles its sign."""
        return min(self.to_estimate(estimate, mark), self.to_rank(estimate.scaled(1, -mark)))

    def most(self, seconds_each: float) -> int:
        seconds = self.seconds * (_MORE_IF_ASKED if self.precision else 1)
        return self.deals or min(max(rounded_up(seconds / seconds_each), _FEWEST), MOST_DEALS)

    def next_total(self, played: int, shortfall: float, seconds_each: float) -> int:
        """Say how many deals to have played after the next block. If no more, it is `played`."""
        most = self.most(seconds_each)
        if self.is_fixed:
            return max(played, most)
        if not played:
            return min(most, max(rounded_up(_FIRST_SECONDS / seconds_each), _FEWEST))
        if shortfall <= 1:
            return played
        growth = min(max(1.1 * shortfall**2, _LEAST_GROWTH), _MOST_GROWTH)
        return max(played, min(most, rounded_up(played * growth)))
