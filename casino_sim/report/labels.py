"""Scenario keys and their values, in words."""

import re
from typing import Any

from casino_sim.basics.values import money
from casino_sim.report.wording import listed
from casino_sim.scenario.loading.python_values import as_text
from casino_sim.scenario.reach import nights_by_reach, nights_in_words
from casino_sim.scenario.schema.settings import Settings

_SINGULARS = {"passes": "pass"} | {
    f"{noun}s": noun for noun in ("croupier", "jackpot", "night", "table", "minute")
}


def name_of(key: str) -> str:
    """Name a key in words, as in "payout per card"."""
    return Settings.describe(key).label


def name_in(settings: Settings, key: str) -> str:
    """Name a key, and the nights that it applies to if the calendar overrides it on some."""
    reached, missed = nights_by_reach(settings, key)
    if not missed:
        return name_of(key)
    return f"{name_of(key)} on {nights_in_words(reached) if reached else 'no night'}"


def unit_of(key: str) -> str:
    """Return the unit of a key's values: `$`, `%` or nothing."""
    return Settings.describe(key).scale.unit


def _shift(shift: dict[str, Any]) -> str:
    ends = "".join(f" {word} {shift[word]}" for word in ("from", "to") if shift.get(word))
    return f"{shift.get('croupiers', 1):,}{ends or ' all night'}"


def value_of(key: str, value: Any) -> str:
    if value is None:
        return Settings.describe(key).key.null_means or "none"
    if isinstance(value, dict) and "distribution" in value:
        if "mean" in value:
            return f"{value_of(key, value['mean'])} on average"
        ends = value.get("values") or [value["low"], value["high"]]
        span = f"{value_of(key, min(ends))} to {value_of(key, max(ends))}"
        return f"{span}, most often {value_of(key, value['mode'])}" if "mode" in value else span
    if isinstance(value, list) and key.endswith(".games"):
        return ", ".join(value)
    if isinstance(value, list) and key.endswith("shifts"):
        return listed(map(_shift, value)) if value else "none"
    if isinstance(value, dict):
        value = {name: item for name, item in value.items() if item is not None}
    if isinstance(value, bool) or not isinstance(value, int | float):
        return as_text(value)
    if unit_of(key) == "$":
        return money(round(100 * value))
    return f"{100 * value:.4g}%" if unit_of(key) == "%" else f"{value:,.12g}"


def phrase(key: str, value: Any) -> str:
    """Put a key and its value in words, as in "$5 a card" or "16 croupiers"."""
    if value is None:
        return Settings.describe(key).key.null_means or f"no {name_of(key)}"
    text = Settings.describe(key).phrase(value_of(key, value))
    return re.sub(r"(?<![\d,.])1 (\w+)", lambda one: f"1 {_SINGULARS.get(one[1], one[1])}", text)


def phrases(settings: dict[str, Any]) -> str:
    return listed(phrase(key, value) for key, value in settings.items())
