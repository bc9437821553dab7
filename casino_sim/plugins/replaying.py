"""The command that plays a game again."""

import json
import shlex

from casino_sim.canfield.rules import Rules
from casino_sim.plugins.faults import shown_path
from casino_sim.plugins.spec import StrategySpec


def replay_command(spec: StrategySpec, rules: Rules, path: str | None = None) -> str | None:
    """All but the deal's number. None for what only Python can name, such as a notebook's class.

    `path` is that of a copy of the plug-in's file, to be named in its place.
    """
    try:
        json.dumps(spec.parameters)
    except TypeError:
        return None
    if isinstance(spec.target, type):
        return None
    preset, changes = rules.nearest_preset()
    name = f"{path or shown_path(spec.files.path)}:{spec.target}" if spec.files else spec.name
    words = ["casino-sim", "replay", "--rules", preset]
    for key, value in changes.items():
        words += ["--set", f"rules.{key}={value}".lower()]
    return shlex.join([*words, "--strategy", spec.spelled(name), "--deal"])
