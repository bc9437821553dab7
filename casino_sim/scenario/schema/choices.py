"""Reading the rules, a strategy or a policy: each is a name, or a name with settings."""

import dataclasses
import re
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import PlainValidator

from casino_sim.basics import limits, values
from casino_sim.basics.errors import brief, suggest
from casino_sim.basics.textfile import decoded, read_bytes
from casino_sim.basics.yaml_tree import fold, parse_value
from casino_sim.plugins import loading
from casino_sim.plugins.faults import shown_path
from casino_sim.plugins.files import PluginFiles
from casino_sim.plugins.spec import PlaybookSpec, PluginSpec
from casino_sim.scenario.betting import BETTING_SYSTEMS, FLAT
from casino_sim.scenario.schema.fields import (
    WHOLE,
    Cents,
    Count,
    Flag,
    Minutes,
    SettingsModel,
    VaryingCount,
    fault_at,
    read_by,
    refuse,
    written_by,
)
from casino_sim.scenario.schema.keys import Control, Group, Key, Kind, ReadThrough, Shorthand
from casino_sim.solitaire import rules
from casino_sim.solitaire.playbooks.files import parse_playbook
from casino_sim.solitaire.strategies.registry import BUILT_IN

_BAR = Control(Group.DOORMAN, is_optional=True)
Limits = TypeVar("Limits", bound=SettingsModel)


def _passes(value: Any) -> int | str:
    if fold(value) == "unlimited":
        return "unlimited"
    try:
        return values.whole(value, 1, rules.MAX_PASSES)
    except ValueError:
        cure = f"write 1 to {rules.MAX_PASSES}, or unlimited"
        raise ValueError(f"{brief(value)} is not a number of passes; {cure}") from None


def _unless_none(reader: Callable[..., Any], *arguments: Any) -> PlainValidator:
    return read_by(lambda value: None if value is None else reader(value, *arguments))


class RuleSettings(SettingsModel):
    preset: Annotated[str, read_by(values.one_of, rules.PRESETS), Key("rules", "{value} rules")] = (
        "classic"
    )
    piles: Annotated[
        int | None,
        _unless_none(values.whole, 1, rules.MAX_PILES),
        WHOLE,
        Key("piles", "{value} piles"),
    ] = None
    reserve: Annotated[
        int | None,
        _unless_none(values.whole, 0, rules.MAX_RESERVE),
        WHOLE,
        Key("cards in the reserve", "{value} {label}"),
    ] = None
    draw: Annotated[
        int | None,
        _unless_none(values.whole, 1, rules.MAX_DRAW),
        WHOLE,
        Key(
            "cards to a turn", "{value} {label}", control=Control(Group.RULES, 1, rules.MAX_DRAW, 1)
        ),
    ] = None
    passes: Annotated[
        int | Literal["unlimited"] | None,
        _unless_none(_passes),
        WHOLE,
        Key("passes", "{value} passes", control=Control(Group.RULES)),
    ] = None
    build: Annotated[
        str | None, _unless_none(values.one_of, get_args(rules.Build)), Key("rule on build")
    ] = None
    moves: Annotated[
        str | None, _unless_none(values.one_of, get_args(rules.Moves)), Key("rule on moves")
    ] = None
    spaces: Annotated[
        str | None, _unless_none(values.one_of, get_args(rules.Spaces)), Key("rule on spaces")
    ] = None
    base: Annotated[
        str | None, _unless_none(values.one_of, get_args(rules.Base)), Key("rule on base")
    ] = None
    open_reserve: Annotated[Flag | None, Key("rule on an open reserve")] = None
    face_down: Annotated[Flag | None, Key("rule on cards face down")] = None


def read_rules(value: Any) -> rules.Rules:
    if not isinstance(value, dict):
        return rules.PRESETS[values.one_of(value, rules.PRESETS)]
    settings = {key: item for key, item in RuleSettings.model_validate(value) if item is not None}
    return dataclasses.replace(rules.PRESETS[settings.pop("preset")], **settings)


def write_rules(chosen: rules.Rules) -> dict[str, Any]:
    return {"preset": chosen.nearest_preset()[0], **dataclasses.asdict(chosen)}


def _name(text: Any, within: Any = None) -> Any:
    if not isinstance(text, str):
        return text
    name = values.Scalar(values.unquoted(text))
    name.folder = getattr(within or text, "folder", Path())
    return name


def spread_out(value: Any) -> dict[str, Any]:
    """Read `casual,attention=0.2` as `{name: casual, attention: 0.2}`."""
    if isinstance(value, dict):
        given = {"name" if fold(key) == "name" else key: item for key, item in value.items()}
        return given | {"name": _name(given["name"])} if "name" in given else given
    if isinstance(value, PurePath):
        return {"name": str(value)}
    if not isinstance(value, str):
        return {} if value is None else {"name": value}
    first, *settings = re.split(r",\s*(?=[\w-]+\s*=)", values.unquoted(value))
    name = _name(first, value)
    pairs = (setting.partition("=") for setting in settings)
    return {"name": name} | {key.strip(): parse_value(text) for key, _, text in pairs}


def folded_name(name: Any) -> str:
    """Fold a name. An object has none, even if it prints as a built-in one's."""
    return fold(name) if isinstance(name, str) else ""


def _folder_of(name: Any) -> Path:
    return name.folder if isinstance(name, values.Scalar) else Path()


def read_playbook(name: str) -> PlaybookSpec:
    path = _folder_of(name) / name
    content = read_bytes(path, limits.SCENARIO_BYTES)
    playbook = parse_playbook(decoded(content, path), shown_path(path))
    files = PluginFiles(path.absolute().parent, ((path.name, content),))
    return PlaybookSpec(str(name), files=files, playbook=playbook)


def _plugin(kind: loading.PluginKind, given: dict[str, Any], built_in: list[str]) -> PluginSpec:
    name = given.pop("name", None)
    if not isinstance(name, str) and not loading.is_plugin_object(name):
        raise ValueError(f"needs the name of a {kind.noun}, such as {built_in[0]} or file.py:Class")
    folder = _folder_of(name)
    name = str(name) if isinstance(name, str) else name
    return loading.resolve(kind, name, values.natural(given), folder, built_in)


def read_strategy(value: Any) -> PluginSpec:
    given = spread_out(value)
    name = folded_name(given.get("name"))
    if name.endswith((".yaml", ".yml")):
        for key in given.keys() - {"name"}:
            raise ValueError(f"a playbook has no parameter {brief(key)}; it takes none")
        return read_playbook(given["name"])
    if name not in BUILT_IN:
        return _plugin(loading.STRATEGY, given, list(BUILT_IN))
    accepted = BUILT_IN[name].parameters
    parameters = {key: default for key, (default, _) in accepted.items()}
    for key, item in given.items():
        if fold(key) in accepted:
            try:
                parameters[fold(key)] = accepted[fold(key)].read(item)
            except ValueError as error:
                refuse([fault_at((key,), str(error))])
        elif key != "name":
            cure = suggest(key, accepted) if accepted else "it takes none"
            raise ValueError(f"{name} has no parameter {brief(key)}; {cure}")
    return PluginSpec(name, parameters, reads_paytable=BUILT_IN[name].reads_paytable)


def write_spec(choice: PluginSpec) -> dict[str, Any]:
    return {"name": choice.name, **choice.parameters}


class QuitLimits(SettingsModel):
    """These are the settings of the built-in quit policy, `limits`."""

    max_decks: Annotated[VaryingCount | None, Key("{0}'s limit on decks", kind=Kind.ASSUMPTION)] = (
        None
    )
    max_minutes: Annotated[Minutes | None, Key("{0}'s limit on minutes", kind=Kind.ASSUMPTION)] = (
        None
    )
    stop_loss: Annotated[Cents | None, Key("{0}'s limit on losses", kind=Kind.ASSUMPTION)] = None
    win_goal: Annotated[Cents | None, Key("{0}'s goal in winnings", kind=Kind.ASSUMPTION)] = None


def _limits_or_plugin(
    value: Any, limits: type[Limits], kind: loading.PluginKind
) -> Limits | PluginSpec:
    given = spread_out(value)
    if folded_name(given.get("name", "limits")) == "limits":
        return limits.model_validate({key: given[key] for key in given if key != "name"})
    return _plugin(kind, given, ["limits"])


def write_policy(rule: SettingsModel | PluginSpec) -> dict[str, Any]:
    return write_spec(rule) if isinstance(rule, PluginSpec) else rule.model_dump()


class BarLimits(SettingsModel):
    """These are the settings of the built-in doorman, `limits`."""

    net_win: Annotated[
        Cents | None, Key("doorman's limit on winnings", "barring at {value} won", control=_BAR)
    ] = None
    jackpots: Annotated[
        Count | None,
        Key("doorman's limit on jackpots", "barring at {value} jackpots", control=_BAR),
    ] = None


def read_betting(value: Any) -> str | PluginSpec:
    given = spread_out(value) or {"name": FLAT}
    name = folded_name(given.get("name"))
    if name not in BETTING_SYSTEMS:
        return _plugin(loading.BETTING_SYSTEM, given, list(BETTING_SYSTEMS))
    for key in given.keys() - {"name"}:
        raise ValueError(f"{name} has no parameter {brief(key)}; it takes none")
    return name


def _write_betting(system: str | PluginSpec) -> Any:
    return system if isinstance(system, str) else write_spec(system)


RulesField = Annotated[
    rules.Rules,
    ReadThrough(RuleSettings),
    read_by(read_rules),
    written_by(write_rules),
    Shorthand(lambda preset: {} if preset is None else {"preset": preset}),
]
_NAMED = Shorthand(spread_out)
StrategyField = Annotated[PluginSpec, read_by(read_strategy), written_by(write_spec), _NAMED]
BettingField = Annotated[
    str | PluginSpec, read_by(read_betting), written_by(_write_betting), _NAMED
]
QuitField = Annotated[
    QuitLimits | PluginSpec,
    read_by(_limits_or_plugin, QuitLimits, loading.QUIT_POLICY),
    written_by(write_policy),
    _NAMED,
]
BarsField = Annotated[
    BarLimits | PluginSpec,
    read_by(_limits_or_plugin, BarLimits, loading.DOORMAN),
    written_by(write_policy),
    _NAMED,
]
