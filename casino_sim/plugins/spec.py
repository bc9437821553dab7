"""A strategy or policy as the user named it, and the command that replays its games."""

import itertools
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any

from casino_sim.basics.shell import command_line
from casino_sim.basics.values import dollars, numbered
from casino_sim.plugins.faults import shown_path
from casino_sim.plugins.files import PluginFiles
from casino_sim.plugins.objects import PluginObject
from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.playbooks.vocabulary import Playbook
from casino_sim.solitaire.rules import Rules
from casino_sim.solitaire.strategies.registry import BUILT_IN, PLAYBOOK_COST, PLUGIN_COST, Cost

_SECONDS_WITH_MANY_MOVES = 0.4  # The solver then spends its whole budget on many deals.


@dataclass(frozen=True)
class PluginSpec:
    """A strategy or policy with its parameters, in a form that can be sent to a worker."""

    name: str  # Without the parameters.
    parameters: dict[str, Any] = field(default_factory=dict)
    target: str | PluginObject | None = None  # `module:Class`, a name in `files`, or the object.
    files: PluginFiles | None = None
    label: str | None = None  # The whole of what was typed, for results to be listed under.
    reads_paytable: bool = False
    pays: tuple[int, ...] = ()  # If so, the cents that it plays for, by cards placed. See `at`.

    def __str__(self) -> str:
        return self.spelled(self.name)

    @property
    def is_plugin(self) -> bool:
        return self.target is not None

    @property
    def is_object(self) -> bool:
        """Whether it was given as a Python object, which no command line can name."""
        return isinstance(self.target, PluginObject)

    @property
    def paths(self) -> list[Path]:
        """The files that its code was read from, if it was named by a file."""
        return [self.files.folder / name for name, _ in self.files.sources] if self.files else []

    @property
    def identity(self) -> object:
        """A hashable value that is equal for two specs that play alike."""
        return str(self), self.target, self.files, self.pays

    def at(self, pays: tuple[int, ...]) -> "PluginSpec":
        """Seat this player at a paytable. One who ignores it is unchanged, and so shares games."""
        return replace(self, pays=pays) if self.reads_paytable else self

    @property
    def cost(self) -> Cost:
        return PLUGIN_COST if self.is_plugin else BUILT_IN[self.name].cost(**self.parameters)

    def seconds_under(self, rules: Rules) -> float:
        return self.cost.under(rules)

    @property
    def short_name(self) -> str:
        """The name as it was typed, or else without the parameters that are at their default."""
        accepted = {} if self.is_plugin else BUILT_IN[self.name].parameters
        changed = {
            key: value
            for key, value in self.parameters.items()
            if key not in accepted or value != accepted[key].default
        }
        return self.label or str(PluginSpec(self.name, changed))

    def spelled(self, name: str) -> str:
        """The form that `--strategy` takes."""
        settings = (f"{key}={_spell(value)}" for key, value in self.parameters.items())
        return ",".join([name, *settings])

    def named_by(self, path: str) -> str:
        """Return the name that finds it in the file at this path."""
        return f"{path}:{self.target}"

    def as_argument(self, copies: Mapping[Path, str]) -> str:
        """Spell it for a command that is shown. `copies` stand in for some files' paths."""
        name = self.name
        if self.files:
            shown = PurePath(shown_path(self.files.path)).as_posix()
            name = self.named_by(copies.get(self.files.path, shown))
        return name + _in_single_quotes(self.spelled(""))


@dataclass(frozen=True)
class Ceiling(PluginSpec):
    """No real player: the solver, which sees every card. It cannot sit in a parlour."""

    most_cards: int = DECK_SIZE

    @property
    def identity(self) -> object:
        return Ceiling, self.most_cards

    def at(self, pays: tuple[int, ...]) -> "Ceiling":
        return replace(self, most_cards=DECK_SIZE - (pays[-2] > pays[-1]))

    @property
    def cost(self) -> Cost:
        return Cost((0.3, 8, 4), (8, 10, 17), demand_deals=0)

    def seconds_under(self, rules: Rules) -> float:
        has_many_moves = rules.build == "any" or rules.spaces == "free"
        return _SECONDS_WITH_MANY_MOVES if has_many_moves else self.cost.under(rules)

    @property
    def short_name(self) -> str:
        return self.name


CEILING = Ceiling("ceiling")


@dataclass(frozen=True)
class PlaybookSpec(PluginSpec):
    """A playbook's file. It travels as a plug-in's does, but it is data, and runs no code."""

    playbook: Playbook = ()

    @property
    def cost(self) -> Cost:
        return PLAYBOOK_COST

    @property
    def short_name(self) -> str:
        return self.label or self.name

    def named_by(self, path: str) -> str:
        return path


def distinct(specs: Iterable[PluginSpec]) -> list[PluginSpec]:
    """Leave out those that play as an earlier one does."""
    return list({spec.identity: spec for spec in specs}.values())


def distinct_names(specs: Iterable[PluginSpec]) -> list[str]:
    return numbered([spec.short_name for spec in specs])


def _spell(value: Any) -> str:
    reads_as_itself = isinstance(value, str) and value.isalpha()
    if reads_as_itself and value.lower() not in ("true", "false", "null", "yes", "no", "on", "off"):
        return str(value)
    return json.dumps(value, default=str, ensure_ascii=False)


def _in_single_quotes(spelled: str) -> str:
    """Requote text with single quotes, since no way of passing a double one suits all shells."""

    def requoted(text: re.Match[str]) -> str:
        return text[0] if "\\" in text[0] else "'" + text[1].replace("'", "''") + "'"

    return re.sub(r'"((?:[^"\\]|\\.)*)"', requoted, spelled)


def _payout_settings(pays: tuple[int, ...]) -> list[str]:
    """Return settings of tiers and a jackpot that pay the same, however the scenario put it."""
    gains = [after - before for before, after in itertools.pairwise(pays[:-1])]
    amounts = {
        f"per_card.{card}": gain
        for card, gain in enumerate(gains, 1)
        if card == 1 or gain != gains[card - 2]
    }
    if pays[0]:  # Only a table of bands can pay for no cards.
        amounts = {f"table.{pays.index(cents)}": cents for cents in pays[:-1]}
    amounts["jackpot"] = pays[-1]
    settings = [f"payouts.{key}={dollars(cents)}" for key, cents in amounts.items()]
    return [*settings, "payouts.jackpot_adds_to_cards=false"]  # Some presets would add it.


def replay_words(spec: PluginSpec, rules: Rules, path: str | None = None) -> list[str] | None:
    """Return the words of the command that replays a game, up to the deal's number.

    Returns None for a player that only Python can name, such as a class in a notebook.

    `path` is that of a copy of the plug-in's file, to be named in its place.
    """
    try:
        json.dumps(spec.parameters)
    except TypeError:
        return None
    if spec.is_object:
        return None
    preset, changes = rules.nearest_preset()
    copies = {spec.files.path: path} if spec.files and path else {}
    words = ["casino-sim", "replay", "--rules", preset]
    for key, value in changes.items():
        words += ["--set", f"rules.{key}={value}".lower()]
    for setting in _payout_settings(spec.pays) if spec.pays else []:
        words += ["--set", setting]
    return [*words, "--strategy", spec.as_argument(copies), "--deal"]


def replay_command(spec: PluginSpec, rules: Rules) -> str | None:
    words = replay_words(spec, rules)
    return command_line(words) if words else None
