"""Reading and changing a scenario's raw tree by dotted keys."""

import contextlib
import difflib
from collections.abc import Iterator
from typing import Any

from casino_sim.basics import limits, values
from casino_sim.basics.errors import KeyPath, bad_argument, brief, reading
from casino_sim.basics.yaml_tree import fold, parse_value
from casino_sim.scenario.schema.calendar import read_night, read_weekday
from casino_sim.scenario.schema.fields import read_entries
from casino_sim.scenario.schema.house import HouseSettings
from casino_sim.scenario.schema.keys import Shorthand
from casino_sim.scenario.schema.settings import Settings

_NAMED_BY_USERS: dict[KeyPath, str] = {("gamblers",): "type", ("games",): "game"}


def split_setting(text: str, argument: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise bad_argument(argument, f"{brief(text)}: write key=value, as in payouts.per_card=6")
    return key.strip(), value.strip()


def parse_setting(text: str) -> tuple[str, Any]:
    key, value = split_setting(text, "changes")
    if fold(key) == "name" and not value.startswith(("'", '"')):
        return key, values.Scalar(value)  # A title may hold what YAML takes for punctuation.
    with reading("changes", key):
        return key, parse_value(value)


def _same_key(written: object, wanted: str) -> bool:
    with contextlib.suppress(ValueError):
        return values.clock(written) == values.clock(wanted)
    return fold(written) == fold(wanted)


def _next_key(node: Any, parts: list[str]) -> tuple[Any, list[str]]:
    """The key of `node` that the first parts name, and the parts left. Names may hold dots."""
    if isinstance(node, list):
        if not parts[0].isdecimal() or int(parts[0]) >= len(node):
            raise ValueError(f"{brief(parts[0])} is not in the list; use 0 to {len(node) - 1}")
        return int(parts[0]), parts[1:]
    for length in range(len(parts), 0, -1):
        for key in node:
            if _same_key(key, ".".join(parts[:length])):
                return key, parts[length:]
    with contextlib.suppress(ValueError):
        values.clock(".".join(parts))
        return ".".join(parts), []  # A new time with a dot in it, such as 8.30pm.
    return parts[0], parts[1:]


def _opened(value: Any, path: KeyPath) -> Any:
    """A copy of a value in the form that has keys, so that one of them can be set."""
    if isinstance(value, dict | list):
        return value.copy()
    if shorthand := Settings.describe(path).find(Shorthand):
        return shorthand.spread_out(value)
    if value is None:
        return {}
    raise ValueError(f"{'.'.join(path)} is a single value, {brief(value)}; set it whole")


def _set(node: Any, parts: list[str], value: Any, above: KeyPath) -> tuple[Any, KeyPath]:
    node = _opened(node, above)
    key, rest = _next_key(node, parts)
    path = (*above, fold(key))
    is_new = isinstance(node, dict) and key not in node
    if is_new and rest and (noun := _NAMED_BY_USERS.get(above)):
        for near in difflib.get_close_matches(key, list(map(str, node)), n=1, cutoff=0.7):
            cure = f"did you mean '{near}'? (To add a {noun}, set {above[0]}.{key}={{...}}.)"
            raise ValueError(f"there is no {noun} {brief(key)}; {cure}")
    described = Settings.describe(path)
    if rest:
        node[key], path = _set(None if is_new else node[key], rest, value, path)
    else:
        node[key] = value
    if value is not None and (is_new or not rest):
        for other in described.key.replaces:
            node = _without(node, other)
    return node, path


def _without(node: Any, key: str) -> Any:
    """A copy that lacks a dotted key."""
    if not isinstance(node, dict):
        return node
    first, _, rest = key.partition(".")
    return {
        name: _without(item, rest) if fold(name) == first else item
        for name, item in node.items()
        if rest or fold(name) != first
    }


def apply(tree: dict[str, Any], key: str, value: Any) -> tuple[dict[str, Any], KeyPath]:
    """Return a copy of the tree with the change made, and the path that was changed."""
    if key.count(".") >= limits.NESTING:
        raise ValueError(f"nesting is over the limit of {limits.NESTING} levels")
    return _set(tree, key.split("."), value, ())


def look_up(tree: Any, key: str) -> Any:
    """The value at a dotted key; None if there is none."""
    parts = key.split(".")
    while parts and isinstance(tree, dict | list):
        try:
            name, parts = _next_key(tree, parts)
        except ValueError:  # A list without that item.
            return None
        tree = tree.get(name) if isinstance(tree, dict) else tree[name]
    return None if parts else tree


def given(tree: Any, *keys: str) -> dict[str, Any]:
    """Return the values of those of these keys that have one."""
    return {key: value for key in keys if (value := look_up(tree, key)) is not None}


def sections_of(tree: Any, part: str) -> list[str]:
    """List the dotted keys that may hold `rules`, or `payouts`."""
    games = look_up(tree, "games")
    names = games if isinstance(games, dict) else ()
    return [part, f"demand.usual_{part}", *(f"games.{name}.{part}" for name in names)]


_RATES = "arrivals.per_hour"


def hours_of(tree: Any) -> HouseSettings:
    """Read the house's opening hours. Raises ValueError if they cannot be read."""
    return HouseSettings.model_validate(given(look_up(tree, "house"), "opens", "closes"))


def kinds_of_night(tree: Any) -> Iterator[tuple[KeyPath, Any]]:
    """The maps that may hold `arrivals` and `staff`: the scenario, and its calendar's entries."""
    yield (), tree
    calendar = look_up(tree, "calendar")
    for key, changes in calendar.items() if isinstance(calendar, dict) else ():
        yield ("calendar", str(key)), changes


def weekday_of(night: str, tree: Any) -> str | None:
    """The weekday of an entry of the calendar, or None if validation will refuse it."""
    with contextlib.suppress(ValueError):
        if isinstance(key := read_night(night), str):
            return key
        first = read_weekday(look_up(tree, "first_night") or values.WEEKDAYS[0])
        return values.WEEKDAYS[(values.WEEKDAYS.index(first) + key - 1) % 7]
    return None


def with_rates_trimmed(tree: Any, written: Any) -> Any:
    """Keep the rates of the hours that are left, if changes have cut into those written."""
    for above, night in list(kinds_of_night(tree)):
        key = ".".join([*above, _RATES])
        rates = look_up(night, _RATES)
        with contextlib.suppress(ValueError):  # Validation reports whatever cannot be read.
            if tree is not written and isinstance(rates, dict) and rates == look_up(written, key):
                by_time = read_entries(rates, values.clock, values.number, "time")
                if trimmed := _trim(by_time, hours_of(written), hours_of(tree)):
                    tree = apply(tree, key, trimmed)[0]
    return tree


def _trim(rates: dict[int, float], old: HouseSettings, new: HouseSettings) -> dict[str, float]:
    """Cut rates to new hours. Return none if all fit, if none do, or if one misfit the old."""
    now_closes = old.never_closes and not new.never_closes
    all_fit = all(map(new.is_within_hours, rates)) and not now_closes
    if all_fit or not all(map(old.is_within_hours, rates)):
        return {}
    start = old.since_opening(new.opens)
    if start >= old.minutes_open:  # It now opens before the old opening.
        start -= values.MINUTES_A_DAY
    days = (-1, 0, 1) if old.never_closes else (0,)  # Its rates ran on from day to day.
    steps = sorted(
        (old.since_opening(time) + day * values.MINUTES_A_DAY, rate)
        for time, rate in rates.items()
        for day in days
    )
    return {
        values.clock_text(old.opens + max(minute, start)): rate
        for minute, rate in steps
        if minute < start + new.minutes_open
    }
