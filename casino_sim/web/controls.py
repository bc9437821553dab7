"""The settings that a browser may change. None of them can name a plug-in, module or file."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from casino_sim.basics import values
from casino_sim.basics.errors import (
    Argument,
    Fault,
    InputError,
    brief,
    reading,
)
from casino_sim.canfield.rules import PRESETS
from casino_sim.parlour.plans import paytable_of
from casino_sim.plugins.spec import PluginSpec
from casino_sim.report import labels
from casino_sim.report.wording import capitalised
from casino_sim.scenario.loading import overrides
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.schema.settings import Settings
from casino_sim.scenario.yaml_tree import parse_value

_PLAIN_VALUE = re.compile(r"[\w$%.,+ -]{1,40}")


@dataclass(frozen=True)
class Control:
    key: str
    step: float = 1
    most: float | None = None  # Of its slider, if it has one. A larger value can still be typed.
    least: float = 0
    choices: Sequence[str] = ()
    is_optional: bool = False
    suffix: str = ""  # A share among others written as percentages must be one too.


def _amount(key: str, cents: int) -> Control:
    step = 10 ** max(len(str(cents)) - 2, 0) if cents else 100
    return Control(key, step / 100, max(2 * cents, 50 * step) / 100)


def _staff(settings: Settings) -> Iterator[Control]:
    staff = settings.staff
    counts = {
        f"staff.shifts.{i}.croupiers": shift.croupiers for i, shift in enumerate(staff.shifts or [])
    }
    for key, count in (counts or {"staff.croupiers": staff.croupiers}).items():
        yield Control(key, 1, max(20, 2 * count))
    yield _amount("staff.wage_per_hour", staff.wage_per_hour)
    yield _amount("house.bankroll", settings.house.bankroll)
    yield _amount("house.overhead_per_night", settings.house.overhead_per_night)
    yield Control("house.max_queue", is_optional=True)


def _crowd(source: Source) -> Iterator[Control]:
    settings = source.validate()
    most = 2 * max(kind.share for kind in settings.gamblers.values())
    yield Control("arrivals.scale", 0.1, 4)
    for name, kind in settings.gamblers.items():
        written = overrides.look_up(source.document.tree, f"gamblers.{name}.share")
        suffix = "%" if values.is_percent(written) else ""
        yield Control(f"gamblers.{name}.share", 1 if most > 20 else 0.01, most, suffix=suffix)
        if not kind.strategy.is_plugin and "attention" in kind.strategy.parameters:
            yield Control(f"gamblers.{name}.strategy.attention", 0.01, 1)


def _demand(settings: Settings) -> Iterator[Control]:
    for name in settings.gamblers:
        yield Control(f"gamblers.{name}.elasticity", 0.1, 4)
        yield Control(f"gamblers.{name}.returns.after_gain", 0.05, 1)
        yield Control(f"gamblers.{name}.returns.after_loss", 0.05, 1)


def _groups(source: Source) -> dict[str, list[Control]]:
    settings = source.validate()
    levers = paytable_of(settings.payouts).levers
    doorman = [
        Control(f"house.bars.{limit}", is_optional=True) for limit in ("net_win", "jackpots")
    ]
    return {
        "Payouts": [
            *(_amount(f"payouts.{lever}", cents) for lever, cents in levers.items()),
            Control("payouts.progressive", 0.005, 0.2),
        ],
        "Rules": [
            Control("rules", choices=list(PRESETS)),
            Control("rules.draw", 1, 5, 1),
            Control("rules.passes"),
        ],
        "Staff and house": list(_staff(settings)),
        "Crowd": list(_crowd(source)),
        "Demand and returns": list(_demand(settings)),
        "Doorman": [] if isinstance(settings.house.bars, PluginSpec) else doorman,
        "The run": [Control(key) for key in ("nights", "replications", "seed")],
    }


class Controls:
    def __init__(self, source: Source, command_words: Sequence[str]) -> None:
        """`command_words` are those that give `run` this source."""
        self.source = source
        self._command_words = command_words
        self._groups = _groups(source)
        self._by_key = {
            control.key: control for group in self._groups.values() for control in group
        }

    def described(self) -> list[dict[str, Any]]:
        return [
            {
                "title": title,
                "controls": [
                    vars(control)
                    | {
                        "label": capitalised(labels.name_of(control.key)),
                        "unit": labels.unit_of(control.key),
                    }
                    for control in group
                ],
            }
            for title, group in self._groups.items()
            if group
        ]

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
                written[key] = text.removesuffix(control.suffix) + control.suffix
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
        return shlex.join(["casino-sim", "run", *self._command_words, *options])
