"""The inputs that `sensitivity` moves, each between a low value and a high one."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from casino_sim.basics import limits, values
from casino_sim.basics.errors import (
    InputError,
    bad_argument,
    reading,
)
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.loading import overrides
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.schema.settings import Settings
from casino_sim.studies import grid
from casino_sim.studies.grid import Axis, axis_of, range_ends


@dataclass(frozen=True)
class FactorRange:
    key: str
    low: float
    high: float
    decimals: int  # The most that its values may have.
    in_percent: bool = False  # A share among others written as percentages must be one too.

    def change(self, value: float) -> tuple[str, Any]:
        rounded = round(value, self.decimals) if self.decimals else round(value)
        return self.key, f"{rounded}%" if self.in_percent else rounded

    def at(self, quantile: float) -> float:
        """Evenly between the ends. For a whole number, each is as likely as another."""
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
    """It finds out how fine a key's values may be by trying them, so that no list can go stale."""
    written = overrides.look_up(source.document.tree, key)
    in_percent = key.endswith(".share") and values.is_percent(written)
    for decimals, nudge in ((6, 0.001234), (2, 0.01)):
        factor = FactorRange(key, low, high, decimals, in_percent)
        if any(_accepts(source, factor.change(value)) for value in (low + nudge, high - nudge)):
            return factor
    return FactorRange(key, low, high, 0, in_percent)


def read_factors(source: Source, ranges: Sequence[tuple[str, Any]]) -> list[FactorRange]:
    """Each range is `LOW..HIGH`, or two values."""
    axes = []
    for key, given in ranges:
        with reading("vary", key):
            ends = range_ends(given) if isinstance(given, str) else None
        if ends and not ends[2]:
            sign = "%" if values.is_percent(ends[1]) and not values.is_percent(ends[0]) else ""
            axes.append(Axis(key, [values.Scalar(ends[0] + sign), values.Scalar(ends[1])]))
        else:
            axes.append(axis_of(key, given))
    grid.check_axes(axes, limits.KEYS_VARIED)
    grid.refuse_luck(axes)
    factors = []
    for axis in axes:
        read = grid.values_read(source, axis)
        if len(read) != 2 or read[0] == read[1] or not values.is_numeric(read):
            cure = "write two different numbers, as in 0.1..0.4; `sweep` takes names and steps"
            raise bad_argument("vary", cure, axis.key)
        factors.append(_factor(source, axis.key, min(read), max(read)))
    return factors


def _amounts(key: str, value: Any) -> Iterator[str]:
    """A number's own key, or those that set the level of a distribution."""
    if isinstance(value, dict):
        yield from (f"{key}.{part}" for part in ("mean", "low", "high") if part in value)
    else:
        yield key


def _assumed_keys(settings: Settings) -> Iterator[str]:
    """What the owner must guess at. Payouts, rules and the number of staff are choices."""
    yield from ("arrivals.scale", "house.overhead_per_night", "house.max_queue")
    yield from ("staff.wage_per_hour", "pace.shuffle_seconds", "pace.move_seconds")
    for night, changes in settings.calendar.items():
        if changes and "scale" in changes.arrivals.model_fields_set:
            yield f"calendar.{night}.arrivals.scale"
    for name, kind in settings.gamblers.items():
        own = ["share"] if len(settings.present_types) > 1 else []
        own += [] if kind.strategy.is_plugin else ["strategy.attention"]
        own += ["bankroll", "patience_minutes"]
        if not isinstance(kind.quit, PluginSpec):
            own += [f"quit.{limit}" for limit, _ in kind.quit]
        if kind.elasticity and not settings.has_usual_terms:
            own += ["elasticity", "jackpot_appeal"]
        if kind.returns.ever:
            own += [f"returns.{habit}" for habit, _ in kind.returns]
        own += [f"learns.{index}.after_decks" for index in range(len(kind.learns))]
        yield from (f"gamblers.{name}.{key}" for key in own if kind.share)


def _moved(source: Source, factor: FactorRange, given: float, by: float) -> float:
    """As far as `by`, or as near to that as is valid."""
    wanted = round(given * (1 + by), factor.decimals)
    if not factor.decimals:
        wanted = int(wanted if wanted != given else given + math.copysign(1, by))
    at_a_limit = [1] if min(given, wanted) < 1 < max(given, wanted) else []
    return next(
        (value for value in (wanted, *at_a_limit) if _accepts(source, factor.change(value))), given
    )


def assumed_factors(source: Source, by: float, also: Sequence[str] = ()) -> list[FactorRange]:
    """Each of the scenario's assumptions, down and up by a share of itself."""
    settings = source.validate()
    tree = settings.model_dump()
    factors = []
    for whole in (*_assumed_keys(settings), *also):
        amount = overrides.look_up(tree, whole)
        for key in _amounts(whole, amount):
            given = overrides.look_up(tree, key)
            if not given or not values.is_numeric([given]):
                continue
            factor = _factor(source, key, given, given)
            down = -by
            up = by
            if key.endswith(
                (".low", ".high")
            ):  # Neither end may pass the middle, and so the other.
                room = (amount["high"] - amount["low"]) / 2 / given
                down, up = (down, min(up, room)) if key.endswith(".low") else (max(down, -room), up)
            low = _moved(source, factor, given, down)
            high = _moved(source, factor, given, up)
            if low < high:
                factors.append(FactorRange(key, low, high, factor.decimals, factor.in_percent))
    if len(factors) > limits.KEYS_VARIED:
        over = f"{len(factors)} assumptions, over the limit of {limits.KEYS_VARIED}"
        raise InputError(f"this scenario has {over}; choose some with `vary`")
    return factors
