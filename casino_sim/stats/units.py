"""The units of figures, and how an estimate is written in each."""

import math
from dataclasses import dataclass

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
        return f"{self(low, decimals)} to {self(high, decimals)}"

    def show(self, estimate: Estimate) -> str:
        mean = estimate.mean
        low = estimate.low
        high = estimate.high
        if mean is None or low == high or (estimate.half_width or 1) < _ROUNDING_ERROR:
            return self(mean)
        if low is None or high is None:
            return f"{self(mean)} ({self.range(low, high)})"
        if mean == low == 0 < high:
            return f"{self(0, 0)} (under {self(high, self._decimals_for(high))})"
        half = (high - low) / 2
        decimals = self._decimals_for(half)
        if abs(low + half - mean) > 0.05 * half + 1e-9:
            return f"{self(mean, decimals)} ({self.range(low, high)})"
        if abs(mean) != half and self(abs(mean), decimals) == self(half, decimals):
            # Show on which side of zero the interval ends.
            decimals += 2 if self.prefix and not decimals else 1
        centre = self(mean, decimals).removesuffix(self.suffix)
        return f"{centre} ± {self(half, decimals).removeprefix(self.prefix)}"


PERCENT = Unit(1, suffix="%", scale=100)
FINE_PERCENT = Unit(2, suffix="%", scale=100)
POINTS = Unit(1, suffix=" points", scale=100)
DOLLARS = Unit(0, prefix="$")
CENTS = Unit(2, prefix="$")
MINUTES = Unit(1, suffix=" min")
MEAN_CARDS = Unit(2)
WHOLE = Unit(0)
