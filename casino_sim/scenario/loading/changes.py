"""Making one change to a scenario's raw tree, so that it does what it says and no more.

Some settings must go along with a change, and some must be kept from it. Whatever else it
disturbs is told to the user.
"""

import contextlib
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from casino_sim.basics import limits, values
from casino_sim.basics.errors import KeyPath
from casino_sim.basics.yaml_tree import fold
from casino_sim.scenario.loading.overrides import (
    apply,
    given,
    kinds_of_night,
    look_up,
    sections_of,
    weekday_of,
)
from casino_sim.scenario.schema.calendar import CLOSED
from casino_sim.scenario.schema.choices import read_rules
from casino_sim.scenario.schema.settings import Settings
from casino_sim.solitaire.rules import Rules
from casino_sim.solitaire.strategies.registry import BUILT_IN

# The rule settings that every release has written into a saved scenario.
_ALWAYS_SAVED = ("piles", "reserve", "draw", "passes", "build", "moves", "spaces", "base")
_SCALE = "arrivals.scale"


class Changed(NamedTuple):
    tree: dict[str, Any]
    path: KeyPath
    side_effects: list[str]  # Each completes "Setting the key...".


def change(tree: dict[str, Any], key: str, value: Any) -> Changed:
    """Set a dotted key in a copy of the tree. Raises ValueError if it cannot be set."""
    tree = _with_own_terms(tree, apply(tree, key, value)[1])
    after, path = apply(_with_only_departures(tree), key, value)
    after = _without_old_defaults(tree, after, path)
    after = _keeping_the_jackpot(tree, after, path)
    after = _paying_a_table_as_written(tree, after, path)
    if path[0] == "arrivals":
        after = _scaling_the_calendar(tree, after)
    effects = [
        *_to_a_section(tree, path, value),
        *_to_another_form(tree, after, path),
        *_to_the_calendar(tree, path),
        *_to_the_scales(tree, after, path),
    ]
    return Changed(after, path, effects)


def is_spelt_out(rules: Any) -> bool:
    """Whether these rules list every setting beside their preset, as a saved scenario does."""
    return len(given(rules, "preset", *_ALWAYS_SAVED)) > len(_ALWAYS_SAVED)


def preset_in(rules: Any) -> Rules:
    return read_rules(given(rules, "preset"))


def _with_own_terms(tree: dict[str, Any], path: KeyPath) -> dict[str, Any]:
    """Copy the scenario's rules or payouts to a game that shares them, so that one can change."""
    if path[0] == "games" and len(path) > 3 and not given(tree, section := ".".join(path[:3])):
        return apply(tree, section, look_up(tree, path[2]))[0]
    return tree


def _with_only_departures(tree: dict[str, Any]) -> dict[str, Any]:
    """Drop the rule settings that only repeat their preset, since they would overrule a new one."""
    for key in sections_of(tree, "rules"):
        if is_spelt_out(rules := look_up(tree, key)):
            with contextlib.suppress(ValueError):  # Validation reports what cannot be read.
                departures = read_rules(rules).changes_from(preset_in(rules))
                tree, _ = apply(tree, key, given(rules, "preset", *departures))
    return tree


def _without_old_defaults(before: Any, after: dict[str, Any], path: KeyPath) -> dict[str, Any]:
    """A strategy or policy that is given a new name does not inherit the old one's defaults."""
    if path[-1] != "name" or not Settings.describe(path).is_parameter:
        return after
    key = ".".join(path[:-1])
    old = look_up(before, key)
    old_name = fold(look_up(old, "name"))
    parameters = BUILT_IN[old_name].parameters if old_name in BUILT_IN else {}
    defaults = {name: parameter.default for name, parameter in parameters.items()}
    kept = {
        name: item
        for name, item in look_up(after, key).items()
        if values.natural(item) != defaults.get(fold(name))
    }
    return apply(after, key, kept)[0]


def _keeping_the_jackpot(before: Any, after: dict[str, Any], path: KeyPath) -> dict[str, Any]:
    """The 52 of a table is the jackpot, which stays when the rest of the table is replaced."""
    for section in sections_of(before, "payouts"):
        jackpot = look_up(before, f"{section}.table.52")
        is_within = ".".join(path).startswith(f"{fold(section)}.") and path[-1] != "jackpot"
        if is_within and jackpot is not None and look_up(after, f"{section}.table.52") is None:
            after, _ = apply(after, f"{section}.jackpot", jackpot)
    return after


def _paying_a_table_as_written(before: Any, after: dict[str, Any], path: KeyPath) -> dict[str, Any]:
    """A game that paid a win by its cards pays just the 52 of a new table, with nothing added."""
    for section in sections_of(before, "payouts"):
        sets_table = ".".join(path).startswith(f"{fold(section)}.table")
        had_no_prize = values.natural(look_up(before, f"{section}.jackpot")) == 0
        if sets_table and had_no_prize and given(after, f"{section}.table.52"):
            after, _ = apply(after, f"{section}.jackpot_adds_to_cards", False)
    return after


class _CarriedScale(float):
    """A night's scale, which remembers its proportion to the usual one even when both are 0."""

    proportion: Decimal


def _scaling_the_calendar(before: Any, after: dict[str, Any]) -> dict[str, Any]:
    """Change each scale of the calendar in proportion to `arrivals.scale`."""
    old, new = (_read_scale(given(tree, _SCALE).get(_SCALE, 1)) for tree in (before, after))
    if old is None or new is None or old == new:
        return after
    for above, night in list(kinds_of_night(after))[1:]:
        written = look_up(night, _SCALE)
        if isinstance(written, _CarriedScale):
            proportion = written.proportion
        elif old and (own := _read_scale(written)) is not None:
            proportion = own / old
        else:
            continue
        key = ".".join([*above, _SCALE])
        carried = _CarriedScale(proportion * new)
        carried.proportion = proportion
        if carried > limits.MULTIPLE:
            raise ValueError(f"takes {key} to {carried:g}, over the limit of {limits.MULTIPLE}")
        after, _ = apply(after, key, carried)
    return after


def _read_scale(written: Any) -> Decimal | None:
    with contextlib.suppress(ValueError):  # Validation reports what cannot be read.
        return values.decimal(written, 0, limits.MULTIPLE)
    return None


def _is_a_section(path: KeyPath) -> bool:
    is_within_games = path[0] == "games" and len(path) <= 3
    return (len(path) == 1 or is_within_games) and path[-1] not in ("gamblers", "rules")


def _to_a_section(before: Any, path: KeyPath, value: Any) -> Iterator[str]:
    """What setting a whole section, or a type of gambler, did to the keys in it."""
    old = look_up(before, ".".join(path))
    if path[0] == "gamblers" and len(path) > 1:
        types = look_up(before, "gamblers")
        names = [str(name) for name in types] if isinstance(types, dict) else []
        is_new = path[1] not in map(fold, names)
        if is_new and (len(path) > 2 or not value or "*" in path[1]):
            wildcard = " (* is not a wildcard)" if "*" in path[1] else ""
            yield (
                f"added a new type of gambler named '{path[1]}'{wildcard}, with the defaults for "
                f"all that is not set. The scenario's own types are {', '.join(names)}."
            )
        elif len(path) == 2 and not is_new and not value:
            yield "put that type back to the defaults. To remove a type, set its share to 0."
        elif len(path) == 2 and isinstance(old, dict) and isinstance(value, dict):
            yield from _dropped(old, value)
    elif _is_a_section(path) and isinstance(old, dict):
        yield from _dropped(old, value if isinstance(value, dict) else {})
    elif path[-1] == "preset":
        rules = look_up(_with_only_departures(before), ".".join(path[:-1]))
        settings = rules.items() if isinstance(rules, dict) else []
        if kept := [f"{key}: {item}" for key, item in settings if fold(key) != "preset"]:
            whole = ".".join(path[:-1])
            yield f"kept {', '.join(kept)}. For the preset alone, set {whole}={value}."


def _dropped(old: dict[Any, Any], new: dict[Any, Any]) -> Iterator[str]:
    if lost := [str(key) for key in old if fold(key) not in map(fold, new)]:
        yield f"replaced the whole section, which put back the defaults for {', '.join(lost)}."


def _to_another_form(before: Any, after: Any, path: KeyPath) -> Iterator[str]:
    """What was lost because the key cannot stand beside it, as `per_card` cannot beside `table`.

    A whole key that takes the place of one number, or of the rates, loses nothing unexpected.
    """
    for depth in range(1, len(path) + 1):
        is_whole = depth == len(path)
        rivals = Settings.describe(path[:depth]).key.replaces
        keys = [".".join([*path[: depth - 1], rival]) for rival in rivals]
        lost = [
            key
            for key, old in given(before, *keys).items()
            if look_up(after, key) is None
            and old not in ({}, [])
            and (isinstance(old, dict | list) if is_whole else "counts" not in path)
        ]
        if lost and not (is_whole and "arrivals" in path):
            yield f"replaced all of {' and '.join(lost)}."


def _to_the_calendar(before: Any, path: KeyPath) -> Iterator[str]:
    """What a key within an entry of the calendar did to the rest of that night."""
    if path[0] != "calendar" or len(path) < 3:
        return
    night = path[1]
    entries = {above[1]: entry for above, entry in kinds_of_night(before) if above}
    entry = look_up(entries, night)
    if fold(entry) == CLOSED:
        yield "opened the house on that night, which was closed."
    if entry is None and night.isdecimal() and (weekday := weekday_of(night, before)):
        named = (key for key in entries if not key.isdecimal())
        if weekday in (weekday_of(key, before) for key in named):
            yield f"gave night {night} an entry of its own, in place of {weekday.title()}'s."
    if path[2:4] == ("arrivals", "per_hour") and path[4:] and not given(entry, "arrivals.per_hour"):
        yield "made that the night's only rate, in place of all the usual ones."


def _to_the_scales(before: Any, after: Any, path: KeyPath) -> Iterator[str]:
    if path == ("arrivals", "scale") and _read_scale(look_up(before, _SCALE)) == 0:
        for above, night in list(kinds_of_night(after))[1:]:
            if not isinstance(look_up(night, _SCALE), _CarriedScale | None):
                yield f"left {'.'.join([*above, _SCALE])} alone, since 0 gives it no proportion."
