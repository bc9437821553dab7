"""The units of figures, and how an estimate is written in each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from casino_sim.stats.estimates import Estimate

NOTHING = "n/a"
_MAX_DECIMALS = 4
_ROUNDING_ERROR = 1e-9


@dataclass(frozen=True)
class Unit:
    decimals: int
    prefix: str = ""
    suffix: str = ""
    scale: float = 1

    def __call__(self, value: float | None, decimals: int | None = None) -> str:
        """Write a value. With negative `decimals`, it is rounded to tens, hundreds and so on."""
        if value is None:
            return NOTHING
        places = self.decimals if decimals is None else decimals
        digits = f"{round(abs(value) * self.scale, places):,.{max(places, 0)}f}"
        sign = "-" if value < 0 and digits.strip("0.,") else ""
        return f"{sign}{self.prefix}{digits}{self.suffix}"

    def _decimals_for(self, width: float) -> int:
        """Choose decimals that show one or two significant figures of an interval's width."""
        if width * self.scale < 1e-9:
            return self.decimals
        needed = -math.floor(math.log10(width * self.scale))
        decimals = min(max(self.decimals, needed), needed + 1, _MAX_DECIMALS)
        return max(decimals, 2) if self.prefix and decimals > 0 else decimals

    def range(self, low: float | None, high: float | None) -> str:
        if low is None or high is None:
            return f"at least {self(low)}" if high is None else f"at most {self(high)}"
        decimals = self._decimals_for((high - low) / 2)
        return f"{self._end(low, decimals)} to {self._end(high, decimals)}"

    def _end(self, value: float, decimals: int) -> str:
        """Write an interval's end. Rounding to tens or more never turns it into a zero."""
        size = abs(value) * self.scale
        coarsest = -math.floor(math.log10(size)) if size >= 1 else 0
        return self(value, decimals if self._rounded(value, decimals) else max(decimals, coarsest))

    def _rounded(self, value: float, decimals: int) -> float:
        return round(value * self.scale, decimals)

    def _finer(self, decimals: int) -> int:
        return decimals + (2 if self.prefix and not decimals else 1)

    def _decimals_beside(self, mark: float | None, values: Sequence[float], decimals: int) -> int:
        """Add decimals until no value is rounded to the mark, or past it."""
        if mark is None:
            return decimals
        level = self._rounded(mark, _MAX_DECIMALS)

        def sides(places: int) -> list[float]:
            return [np.sign(self._rounded(value, places) - level) for value in values]

        while decimals < _MAX_DECIMALS and sides(decimals) != sides(_MAX_DECIMALS):
            decimals = self._finer(decimals)
        return decimals

    def show(self, estimate: Estimate, against: float | None = None) -> str:
        """Write an estimate so that no rounding belies how it lies `against` a mark."""
        mean, low, high = estimate.mean, estimate.low, estimate.high
        if mean is None:
            return NOTHING
        if low == high or (estimate.half_width or 1) < _ROUNDING_ERROR:
            return self(mean, self._decimals_beside(against, [mean], self.decimals))
        if low is None or high is None:
            return f"{self(mean)} ({self.range(low, high)})"
        half = (high - low) / 2
        decimals = self._decimals_for(high if mean == low == 0 else half)
        decimals = self._decimals_beside(against, (mean, low, high), decimals)
        if mean == low == 0 < high:
            return f"{self(0, 0)} (under {self(high, decimals)})"
        bracketed = "{} ({} to {})".format(*(self._end(x, decimals) for x in (mean, low, high)))
        if abs(low + half - mean) > 0.05 * half + 1e-9:
            return bracketed
        if abs(mean) != half and self(abs(mean), decimals) == self(half, decimals):
            decimals = self._finer(decimals)  # Show on which side of zero the interval ends.
        mark = against or 0
        distance = abs(self._rounded(mean, decimals) - mark * self.scale)
        if (distance <= self._rounded(half, decimals) + _ROUNDING_ERROR) != (low <= mark <= high):
            return bracketed  # The interval is a little lopsided, which ± would hide.
        centre = self(mean, decimals).removesuffix(self.suffix)
        return f"{centre} ± {self(half, decimals).removeprefix(self.prefix)}"


class _OfBankroll(Unit):
    def show(self, estimate: Estimate, against: float | None = None) -> str:
        """Write a bankroll. One with no upper bound is given only as "at least" so much.

        Its estimate would be the deepest fall seen, which tends to be too low.
        """
        if estimate.mean is None or estimate.high is not None:
            return super().show(estimate, against)
        return f"at least {self(estimate.low)}" if estimate.low else "not known"


PERCENT = Unit(1, suffix="%", scale=100)
FINE_PERCENT = Unit(2, suffix="%", scale=100)
POINTS = Unit(1, suffix=" points", scale=100)
DOLLARS = Unit(0, prefix="$")
BANKROLL = _OfBankroll(0, prefix="$")
CENTS = Unit(2, prefix="$")
MINUTES = Unit(1, suffix=" min")
MEAN_CARDS = Unit(2)
WHOLE = Unit(0)
