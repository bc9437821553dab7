"""The inputs that `sensitivity` moves, each between a low value and a high one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from casino_sim.basics import limits, values
from casino_sim.basics.errors import InputError, bad_argument, reading
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.schema.keys import Kind
from casino_sim.scenario.schema.settings import Settings
from casino_sim.studies.grid import Axis, axis_of, check_axes, range_ends, refuse_luck, values_read

_NUDGE = 0.001
_USUAL_MOVE = 0.2


@dataclass(frozen=True)
class FactorRange:
    key: str
    low: float
    high: float
    decimals: int  # The most that its values may have.
    suffix: str = ""

    def change(self, value: float) -> tuple[str, Any]:
        rounded = round(value, self.decimals) if self.decimals else round(value)
        return self.key, f"{rounded}{self.suffix}" if self.suffix else rounded

    def at(self, quantile: float) -> float:
        """Return the value at a quantile of the range. Whole numbers are all equally likely."""
        if self.decimals:
            return self.low + quantile * (self.high - self.low)
        return min(self.high, self.low + math.floor(quantile * (self.high - self.low + 1)))


def _accepts(source: Source, change: tuple[str, Any]) -> bool:
    try:
        source.with_changes([change]).validate()
    except InputError:
        return False
    return True


def _factor(source: Source, key: str, low: float, high: float) -> FactorRange:
    decimals = Settings.describe(key).scale.decimals
    if decimals is None:  # Only a strategy knows whether its parameter may be a fraction.
        nudged = ((key, value) for value in (low + _NUDGE, high - _NUDGE))
        decimals = 6 if any(_accepts(source, change) for change in nudged) else 0
    return FactorRange(key, low, high, decimals, source.suffix_for(key))


def read_factors(source: Source, ranges: Sequence[tuple[str, Any]]) -> list[FactorRange]:
    """Read the inputs to move. Each one's range is `LOW..HIGH`, or two values."""
    axes = []
    for key, given in ranges:
        with reading("vary", key):
            ends = range_ends(given) if isinstance(given, str) else None
        if ends and not ends[2]:
            sign = "%" if values.is_percent(ends[1]) and not values.is_percent(ends[0]) else ""
            axes.append(Axis(key, [values.Scalar(ends[0] + sign), values.Scalar(ends[1])]))
        else:
            axes.append(axis_of(key, given))
    check_axes(axes, limits.KEYS_VARIED)
    refuse_luck(axes)
    factors = []
    for axis in axes:
        read = values_read(source, axis)
        if len(read) != 2 or read[0] == read[1] or not values.is_numeric(read):
            cure = "write two different numbers, as in 0.1..0.4; `sweep` takes names and steps"
            raise bad_argument("vary", cure, axis.key)
        factors.append(_factor(source, axis.key, min(read), max(read)))
    return factors


def _moved(source: Source, factor: FactorRange, given: float, by: float) -> float:
    """Move a value by the share `by`, or as near to that as is valid."""
    wanted = round(given * (1 + by), factor.decimals)
    if not factor.decimals:
        wanted = int(wanted if wanted != given else given + math.copysign(1, by))
    at_a_limit = [1] if min(given, wanted) < 1 < max(given, wanted) else []
    return next(
        (value for value in (wanted, *at_a_limit) if _accepts(source, factor.change(value))), given
    )


def assumed_factors(source: Source, by: float, also: Sequence[str] = ()) -> list[FactorRange]:
    """List the scenario's assumptions, each to be moved down and up by a share of itself."""
    settings = source.validate()
    written = {key: value for key, value, _ in settings.described()}
    factors = []
    for key, given, about in settings.described():
        is_assumed = about.key.kind is Kind.ASSUMPTION and about.matters_in(settings)
        if not (is_assumed or key in also) or not given or not values.is_numeric([given]):
            continue
        factor = _factor(source, key, given, given)
        whole, _, end = key.rpartition(".")
        moves = {"low": -by, "high": by}
        if end in moves and "low" in written[whole]:  # Neither end may pass the middle.
            middle = (written[whole]["low"] + written[whole]["high"]) / 2
            # A triangle's low, mode and high may all move at once, so each keeps to its half of the
            # gap.
            if "mode" in written[whole]:
                middle = (given + written[whole]["mode"]) / 2
            moves["high" if end == "low" else "low"] = min(max(middle / given - 1, -by), by)
        elif end == "mode" and "low" in written[whole]:
            halfway = {side: (written[whole][side] / given - 1) / 2 for side in moves}
            moves = {side: min(max(move, -by), by) for side, move in halfway.items()}
        low, high = (_moved(source, factor, given, move) for move in moves.values())
        if low < high:
            factors.append(replace(factor, low=low, high=high))
    if len(factors) > limits.KEYS_VARIED:
        over = f"{len(factors)} assumptions, over the limit of {limits.KEYS_VARIED}"
        raise InputError(f"this scenario has {over}; choose some with `vary`")
    return factors


def chosen_factors(
    source: Source, ranges: Sequence[tuple[str, Any]], by: Any, also: Sequence[str]
) -> list[FactorRange]:
    """Return the ranges that were given or, with none, the assumptions and the keys in `also`.

    Those are moved down and up by the share `by`.
    """
    if ranges and by is not None:
        raise InputError("`by` moves the scenario's assumptions; with `vary`, give each its range")
    if ranges:
        return read_factors(source, ranges)
    try:
        share = _USUAL_MOVE if by is None else values.fraction(by, 0.001, 1)
    except ValueError:
        raise bad_argument("by", "write a share from 0.1% to 100%, as in 20% or 0.2") from None
    if not (factors := assumed_factors(source, share, also)):
        raise InputError("no assumption of this scenario can be moved; give ranges with `vary`")
    return factors
