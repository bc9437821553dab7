"""The settings that a browser may change. None of them can name a plug-in, module or file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from casino_sim.basics import values
from casino_sim.basics.errors import Argument, Fault, InputError, brief, reading
from casino_sim.basics.shell import command_line
from casino_sim.basics.yaml_tree import parse_value
from casino_sim.report import labels
from casino_sim.report.wording import capitalised, counted, listed
from casino_sim.scenario.loading import overrides
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.schema.games import key_of
from casino_sim.scenario.schema.keys import Control, Group, Kind
from casino_sim.scenario.schema.settings import Settings
from casino_sim.solitaire.rules import PRESETS, Rules

Changes = Mapping[str, str]  # As typed, by key.

_PLAIN_VALUE = re.compile(r"[\w$%.,+ -]{1,40}")
_TYPED = Argument("changes")
_SHARE = "% of newcomers"


def _unit_of(key: str) -> str:
    """What the control is typed in. A scenario has fractions and weights where it has percent."""
    about = Settings.describe(key)
    if about.scale.is_weight:
        return _SHARE
    if key == "arrivals.scale":
        return "times the usual"
    # Only a strategy knows what its parameter is, but one that runs to 1 is a chance.
    is_chance = about.is_parameter and about.key.control and about.key.control.most == 1
    return "%" if is_chance else about.scale.unit


def _is_percent(key: str) -> bool:
    return _unit_of(key) in ("%", _SHARE)


def _fitted(control: Control, unit: str, value: Any) -> Control:
    """Give the control a slider that suits the value."""
    if unit == _SHARE:
        return replace(control, step=1, most=100)
    if unit == "%":
        most = control.most if control.most and value <= control.most else 1
        return replace(control, step=round(100 * control.step, 6), most=100 * most)
    if unit == "$" and not control.is_optional:
        cents = round(100 * value)
        step = 10 ** max(len(str(cents)) - 2, 0) if cents else 100
        return replace(control, step=step / 100, most=max(2 * cents, 50 * step) / 100)
    return replace(control, most=2 * value) if control.most and value > control.most else control


def _controls_of(settings: Settings) -> Iterator[tuple[str, Control]]:
    for key, value, about in settings.described():
        control = about.key.control
        # A strategy's name is text, and tiers have a control each.
        is_single = not isinstance(value, dict | str if about.is_parameter else dict)
        is_whole_crowd = len(settings.gamblers) == 1 and (
            about.scale.is_weight or key.endswith(".priority")
        )
        has_no_choice = key.endswith(".betting") and not settings.gamblers[about.blanks[0]].games
        is_hidden = (
            is_whole_crowd or has_no_choice or (about.qualifier and not key.startswith("games."))
        )
        if control and not is_hidden and (is_single or control.choices):
            yield key, _fitted(control, _unit_of(key), value)


def _rules_in(settings: Settings) -> dict[str, Rules]:
    """Return the rules of each game that has its own, by their key."""
    own = {key_of(name, "rules"): game.rules for name, game in settings.games.items() if game.rules}
    return {"rules": settings.rules} | own


def _percentage(text: str) -> str:
    try:
        values.fraction(f"{text.removesuffix('%')}%")
    except ValueError:
        raise ValueError(f"{brief(text)} is not a percentage; type 0 to 100") from None
    return text.removesuffix("%").strip()


class Controls:
    def __init__(self, source: Source, command_words: Sequence[str]) -> None:
        """`command_words` are those that give `run` this source."""
        self.source = source
        self._command_words = command_words
        self._by_key = dict(_controls_of(source.validate()))

    def described(self) -> list[dict[str, Any]]:
        groups: dict[str, list[dict[str, Any]]] = {group: [] for group in Group}
        for key, control in self._by_key.items():
            unit = _unit_of(key)
            words = {
                "key": key,
                "label": capitalised(labels.name_in(self.source.validate(), key)),
                "unit": unit,
                "placeholder": Settings.describe(key).key.null_means or "no limit",
            }
            groups[control.group].append(words | vars(control) | {"is_share": unit == _SHARE})
        return [{"title": title, "controls": own} for title, own in groups.items() if own]

    def values_in(self, settings: Settings) -> dict[str, str]:
        """Return each setting as its control shows it."""
        tree = settings.model_dump()
        weights = sum(kind.share for kind in settings.gamblers.values())
        shown = {}
        for key in self._by_key:
            value = overrides.look_up(tree, key)
            if _is_percent(key):
                value = f"{100 * value / (weights if _unit_of(key) == _SHARE else 1):.6g}"
            shown[key] = "" if value is None else str(value)
        return shown | {
            key: rules.nearest_preset()[0] for key, rules in _rules_in(settings).items()
        }

    def departures(self, settings: Settings, changes: Changes) -> dict[str, str]:
        """Say how each game's rules differ from the preset that their control names, if they do."""
        said = {}
        for key, rules in _rules_in(settings).items():
            same_as, further = rules.nearest_preset()
            preset = changes.get(key, same_as).strip()
            if own := rules.changes_from(PRESETS[preset]):
                differing = labels.phrases({f"rules.{name}": value for name, value in own.items()})
                remark = "" if further else f" That makes them {same_as}."
                said[key] = f"These differ from {preset}, with {differing}.{remark}"
        return said

    def baseline_in_words(self, pinned: Settings) -> str:
        """Describe the baseline. `pinned` has the seed and the seasons that it is run with."""
        given = self.source.validate()
        usual = self.values_in(given)
        tree = pinned.model_dump()
        phrases = [
            Settings.describe(key).phrase(str(rules))
            for key, rules in _rules_in(pinned).items()
            if rules != _rules_in(given)[key]
        ]
        for key, text in self.values_in(pinned).items():
            about = Settings.describe(key)
            is_said = about.key.kind is Kind.LUCK or self._by_key[key].group is Group.RULES
            if text != usual[key] and not is_said:
                phrases.append(
                    about.phrase(f"{text}%")
                    if _is_percent(key)
                    else labels.phrase(key, overrides.look_up(tree, key))
                )
        return (
            f"The baseline is the scenario {f'with {listed(phrases)}' if phrases else 'as given'}. "
            f"Like these settings, it is run for {counted(pinned.replications, 'season')} with "
            f"seed {pinned.seed}."
        )

    def _as_set(self, key: str, text: str) -> str:
        control = self._by_key[key]
        if not text and control.is_optional:
            return "null"
        if not _PLAIN_VALUE.fullmatch(text) or (control.choices and text not in control.choices):
            raise ValueError("choose one of those listed" if control.choices else "type a number")
        if not _is_percent(key):
            return text
        return _percentage(text) + (self.source.suffix_for(key) if _unit_of(key) == _SHARE else "%")

    def _written(self, changes: Changes) -> dict[str, str]:
        """Write the changes as `--set` would, in the controls' order: a preset before any rule."""
        if unknown := changes.keys() - self._by_key.keys():
            raise InputError(f"{brief(min(unknown))} is not one of the app's controls")
        written = {}
        faults = []
        for key in filter(changes.__contains__, self._by_key):
            try:
                written[key] = self._as_set(key, changes[key].strip())
            except ValueError as error:
                faults.append(Fault(str(error), (key,), _TYPED))
        if faults:
            raise InputError(*faults)
        return written

    def _with(self, written: Changes) -> Source:
        parsed = []
        for key, text in written.items():
            with reading(_TYPED.name, key):
                parsed.append((key, parse_value(text)))
        return self.source.with_changes(parsed, _TYPED.name)

    def _has_fault(self, written: Changes, fault: Fault) -> bool:
        try:
            self._with(written).validate()
        except InputError as error:
            return fault.key in [each.key for each in error.faults]
        return False

    def _blamed(self, fault: Fault, written: Changes) -> list[Fault]:
        """A fault may be found at another key than the changes that caused it."""
        alone = [key for key in written if self._has_fault({key: written[key]}, fault)]
        keys = alone or [
            key
            for key in written
            if not self._has_fault({own: written[own] for own in written if own != key}, fault)
        ]
        return [Fault(fault.message, (key,), _TYPED) for key in keys] or [fault]

    def applied(self, changes: Changes) -> Source:
        """Return the scenario with the changes made. An InputError names the controls at fault."""
        written = self._written(changes)
        source = self._with(written)
        try:
            source.validate()
        except InputError as error:
            faults = (own for fault in error.faults for own in self._blamed(fault, written))
            raise InputError(*faults) from None
        return source

    def without_faults(self, changes: Changes) -> tuple[Settings, Changes]:
        """Leave out the changes that are at fault. Return the settings, and the changes kept."""
        try:
            return self.applied(changes).validate(), changes
        except InputError as error:
            blamed = {".".join(fault.key) for fault in error.faults}
            kept = {key: text for key, text in changes.items() if key not in blamed}
            return self.without_faults(kept if len(kept) < len(changes) else {})

    def command(self, changes: Changes) -> str:
        options = [
            word
            for key, text in self._written(changes).items()
            for word in ("--set", f"{key}={text}")
        ]
        return command_line(["casino-sim", "run", *self._command_words, *options])
