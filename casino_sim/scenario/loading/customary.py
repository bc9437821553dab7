"""The terms on which each preset is customarily dealt.

They fill in for the payouts of a scenario that gives none. A scenario that gives any payouts means
just what it says, under whatever rules it is played.
"""

from collections.abc import Iterable, Iterator
from typing import Any

from casino_sim.basics.values import money
from casino_sim.basics.yaml_tree import fold
from casino_sim.scenario.loading.overrides import apply, given, look_up, sections_of
from casino_sim.scenario.paytable import MAIN, Paytable
from casino_sim.scenario.schema.games import key_of
from casino_sim.scenario.schema.payouts import Payouts
from casino_sim.scenario.schema.settings import Settings

# Each preset's terms, as far as they differ from the defaults of `payouts`, which are Canfield's.
_NO_PRIZE = {"jackpot": 0, "jackpot_adds_to_cards": True}
_LAS_VEGAS = {"deck_price": 52, **_NO_PRIZE}
_BY_PRESET: dict[str, dict[str, Any]] = {"vegas": _LAS_VEGAS, "vegas-three": _LAS_VEGAS}


def customary_terms(preset: str, changes: Any = None) -> dict[str, Any]:
    """Return the keys of `payouts` that a preset supplies, beside any that have been set."""
    has_own_prize = bool(given(changes, "table.52"))
    return {
        key: value
        for key, value in _BY_PRESET.get(preset, {}).items()
        if not given(changes, key) and not (has_own_prize and key in _NO_PRIZE)
    }


def _preset_at(tree: Any, key: str) -> str:
    """Name the preset of a section of rules. A game that has none has the scenario's."""
    rules = look_up(tree, key)
    if rules is None and key.startswith("games."):
        rules = look_up(tree, "rules")
    return fold((look_up(rules, "preset") if isinstance(rules, dict) else rules) or "classic")


def with_customary_terms(tree: dict[str, Any], written: Any) -> dict[str, Any]:
    """Fill in the payouts, unless the scenario had some as it was `written`, before any change."""
    if given(written, "payouts"):
        return tree
    shared = look_up(tree, "payouts")
    main_terms = customary_terms(_preset_at(tree, "rules"))
    for rules, section in zip(
        sections_of(tree, "rules"), sections_of(tree, "payouts"), strict=True
    ):
        preset = _preset_at(tree, rules)
        changes = look_up(tree, section)
        if section.startswith("games.") and changes is None:
            if customary_terms(preset) == main_terms:
                continue  # It goes on sharing the scenario's payouts.
            changes = shared
        holder = look_up(tree, rules.rpartition(".")[0]) if "." in rules else tree
        # Validation reports a section that is not a map.
        can_be_filled = isinstance(holder, dict) and isinstance(changes, dict | None)
        if can_be_filled and not given(written, section):
            tree, _ = apply(tree, section, customary_terms(preset, changes) | (changes or {}))
    return tree


def _in_brief(terms: Paytable) -> str:
    prize = f"a {money(terms.jackpot)} jackpot" if terms.has_jackpot else "no prize on top"
    return f"{money(terms.deck_price)} a deck, {money(terms.pays[1])} a card and {prize}"


def carried_terms(
    tree: Any, written: Any, settings: Settings, games: Iterable[str]
) -> Iterator[str]:
    """Say where payouts that were written for one preset now go with another's rules."""
    for name in games:
        owner = name if given(written, key_of(name, "payouts")) else MAIN
        if not given(written, key_of(owner, "payouts")):
            continue
        if not given(written, key_of(name, "payouts")) and given(tree, key_of(name, "payouts")):
            continue  # The game was given payouts of its own along with the change.
        was = _preset_at(written, key_of(owner, "rules"))
        preset = _preset_at(tree, key_of(name, "rules"))
        customary = Payouts.model_validate(customary_terms(preset)).paytable
        terms = settings.game_named(name).paytable
        if customary_terms(was) != customary_terms(preset) and not terms.is_like(customary):
            whose = f"The game {name} has" if settings.games else "These are"
            yield (
                f"{whose} the payouts that the scenario gave for {was} rules. "
                f"The customary terms of {preset} are {_in_brief(customary)}."
            )
