"""Numbers and their intervals as text."""

import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from casino_sim.basics.values import money as money
from casino_sim.scenario.paytable import Paytable
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.verdicts import Verdict

NOTHING = "n/a"
INTERVALS = "± and brackets are 95% intervals."
_MAX_DECIMALS = 4
_ROUNDING_ERROR = 1e-9


@dataclass(frozen=True)
class Unit:
    decimals: int
    prefix: str = ""
    suffix: str = ""
    scale: float = 1

    def __call__(self, value: float | None, decimals: int | None = None) -> str:
        """With negative `decimals`, it is rounded to tens, hundreds and so on."""
        if value is None:
            return NOTHING
        places = self.decimals if decimals is None else decimals
        digits = f"{round(abs(value) * self.scale, places):,.{max(places, 0)}f}"
        sign = "-" if value < 0 and digits.strip("0.,") else ""
        return f"{sign}{self.prefix}{digits}{self.suffix}"

    def _decimals_for(self, width: float) -> int:
        """Enough for one significant figure of an interval's width, and no more than two."""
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
POINTS = Unit(1, suffix=" points", scale=100)
DOLLARS = Unit(0, prefix="$")
CENTS = Unit(2, prefix="$")
MINUTES = Unit(1, suffix=" min")
MEAN_CARDS = Unit(2)
WHOLE = Unit(0)

# How each figure that scenarios are compared on is named, written, and written as a difference.
METRICS = {
    "profit_per_night": ("Profit per night", DOLLARS, DOLLARS),
    "house_edge": ("House edge", PERCENT, POINTS),
    "ruin_probability": ("Chance of ruin", PERCENT, POINTS),
    "mean_wait_minutes": ("Mean wait", MINUTES, MINUTES),
    "share_walked_out": ("Walked out", PERCENT, POINTS),
}


# What a verdict on a difference in profit says of the one that is compared.
EARNINGS = {
    Verdict.BETTER: "earns more",
    Verdict.WORSE: "earns less",
    Verdict.TIE: "a tie",
    Verdict.CANNOT_TELL: "cannot tell",
}


def more_or_less(difference: Estimate, unit: Unit = DOLLARS) -> str:
    is_more = (difference.mean or 0) >= 0
    return (
        f"{unit.show(difference if is_more else difference.scaled(-1))} "
        f"{'more' if is_more else 'less'}"
    )


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves a user's own capitals alone."""
    return text[:1].upper() + text[1:]


def ordinal(number: int) -> str:
    endings = {} if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def terms(paytable: Paytable) -> str:
    (first, cents), *later = paytable.per_card
    parts = [f"{money(paytable.deck_price)} a deck", f"{money(cents)} a card"]
    parts[-1] += f" from the {ordinal(first)}" if first > 1 else ""
    parts += [f"{money(cents)} from the {ordinal(card)}" for card, cents in later]
    parts += [
        f"a bonus of {money(cents)} at {counted(card, 'card')}" for card, cents in paytable.bonus
    ]
    parts.append(f"a {money(paytable.jackpot)} jackpot")
    parts[-1] += " on top" if paytable.jackpot_adds_to_cards else ""
    parts[-1] += (
        f" that grows by {money(paytable.contribution)} a deck" if paytable.contribution else ""
    )
    return listed(parts)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def setting(value: Any) -> str:
    """A scenario value, much as its file would have it."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {setting(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(setting, value)) + "]"
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def deals_played(count: int, first: int | None) -> str:
    if first is None:
        return f"{counted(count, 'deck')} of your own"
    return f"{counted(count, 'deal')} from number {first}"


def gathered(warnings: Mapping[str, Sequence[str]]) -> list[str]:
    """The warnings of several runs, by run. Those that differ only in numbers are given once."""
    alike: dict[str, list[tuple[str, str]]] = {}
    for run, own in warnings.items():
        for warning in own:
            alike.setdefault(re.sub(r"-?\$?\d[\d,.]*", "", warning), []).append((run, warning))
    lines = []
    for (run, warning), *others in alike.values():
        everywhere = len(others) + 1 == len(warnings) and all(text == warning for _, text in others)
        more = f", and likewise for {counted(len(others), 'other')}" if others else ""
        lines.append(warning if everywhere else f"{warning} That is for {run}{more}.")
    return lines
