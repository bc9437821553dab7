"""The settings that a browser may change. None of them can name a plug-in, module or file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from casino_sim.basics.errors import (
    Argument,
    Fault,
    InputError,
    brief,
    reading,
)
from casino_sim.basics.shell import command_line
from casino_sim.report import labels
from casino_sim.report.wording import capitalised
from casino_sim.scenario.loading import overrides
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.schema.keys import Control, Group, Scale
from casino_sim.scenario.schema.settings import Settings
from casino_sim.scenario.yaml_tree import parse_value

_PLAIN_VALUE = re.compile(r"[\w$%.,+ -]{1,40}")


def _fitted(control: Control, scale: Scale, value: Any, settings: Settings) -> Control:
    """With a slider that suits the value."""
    if scale.is_weight:
        most = 2 * max(kind.share for kind in settings.gamblers.values())
        return replace(control, step=1 if most > 20 else 0.01, most=most)
    if scale.unit == "$" and not control.is_optional:
        cents = round(100 * value)
        step = 10 ** max(len(str(cents)) - 2, 0) if cents else 100
        return replace(control, step=step / 100, most=max(2 * cents, 50 * step) / 100)
    return replace(control, most=2 * value) if control.most and value > control.most else control


def _controls_of(settings: Settings) -> Iterator[tuple[str, Control]]:
    for key, value, about in settings.described():
        control = about.key.control
        # A strategy's name is text, and tiers have a control each.
        is_single = not isinstance(value, dict | str if about.is_parameter else dict)
        if control and not about.qualifier and (is_single or control.choices):
            yield key, _fitted(control, about.scale, value, settings)


class Controls:
    def __init__(self, source: Source, command_words: Sequence[str]) -> None:
        """`command_words` are those that give `run` this source."""
        self.source = source
        self._command_words = command_words
        self._by_key = dict(_controls_of(source.validate()))

    def described(self) -> list[dict[str, Any]]:
        groups: dict[str, list[dict[str, Any]]] = {group: [] for group in Group}
        for key, control in self._by_key.items():
            words = {"label": capitalised(labels.name_of(key)), "unit": labels.unit_of(key)}
            groups[control.group].append({"key": key} | words | vars(control))
        return [{"title": title, "controls": own} for title, own in groups.items() if own]

    def values_in(self, settings: Settings) -> dict[str, str]:
        tree = settings.model_dump()
        found = {key: overrides.look_up(tree, key) for key in self._by_key}
        found["rules"] = settings.rules.nearest_preset()[0]
        return {key: "" if value is None else str(value) for key, value in found.items()}

    def _written(self, changes: Mapping[str, str]) -> dict[str, str]:
        """As `--set` would have them, in the controls' order: a preset before any one rule."""
        if unknown := changes.keys() - self._by_key.keys():
            raise InputError(f"{brief(min(unknown))} is not one of the app's controls")
        written = {}
        faults = []
        for key, control in self._by_key.items():
            if key not in changes:
                continue
            text = changes[key].strip()
            if not text and control.is_optional:
                written[key] = "null"
            elif _PLAIN_VALUE.fullmatch(text) and (not control.choices or text in control.choices):
                suffix = self.source.suffix_for(key)
                written[key] = text.removesuffix(suffix) + suffix
            else:
                cure = "choose one of those listed" if control.choices else "type a number"
                faults.append(Fault(cure, (key,), Argument("changes")))
        if faults:
            raise InputError(*faults)
        return written

    def applied(self, changes: Mapping[str, str]) -> Source:
        values = []
        for key, text in self._written(changes).items():
            with reading("changes", key):
                values.append((key, parse_value(text)))
        return self.source.with_changes(values, "changes")

    def command(self, changes: Mapping[str, str]) -> str:
        options = [
            word
            for key, text in self._written(changes).items()
            for word in ("--set", f"{key}={text}")
        ]
        return command_line(["casino-sim", "run", *self._command_words, *options])
