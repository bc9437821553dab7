"""A scenario written back with every setting resolved, and the plug-in files that it needs."""

import math
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import yaml

from casino_sim.basics import values
from casino_sim.basics.errors import KeyPath
from casino_sim.basics.yaml_tree import fold, parse
from casino_sim.plugins.files import PluginFiles
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.loading.python_values import as_json
from casino_sim.scenario.schema.keys import walk
from casino_sim.scenario.schema.settings import Settings

SCENARIO = "scenario.yaml"
_HEADER = "# Every setting of the run. `casino-sim run` on this file repeats it.\n"
_MARKS_AT = 36  # The column.


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        # Text such as `10%` or `1e5` must not come back as a number.
        is_text = values.natural(values.Scalar(text)) == text and not re.match(r"\d", text)
        return self.represent_scalar("tag:yaml.org,2002:str", text, None if is_text else '"')

    def represent_items(self, items: list[Any]) -> yaml.Node:
        on_one_line = bool(items) and values.is_numeric(items)
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=on_one_line)

    def represent_other(self, value: Any) -> yaml.Node:
        return self.represent_data(as_json(value))


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(list, _Dumper.represent_items)
_Dumper.add_multi_representer(object, _Dumper.represent_other)


def _place(plugin: PluginFiles, files: dict[str, bytes]) -> str:
    """Add a plug-in's files, in a folder of their own if a name is taken. Returns the main one."""
    # A playbook has a folder from the start, since a report has YAML files of its own.
    folder = "" if plugin.path.suffix == ".py" else "playbooks/"
    attempt = 1
    while any(files.get(folder + name, source) != source for name, source in plugin.sources):
        attempt += 1
        folder = f"plugins-{attempt}/"
    files |= {folder + name: source for name, source in plugin.sources}
    return folder + plugin.path.name


def copied_paths(settings: Settings, others: Sequence[PluginSpec] = ()) -> dict[Path, str]:
    """Map each plug-in's file to the place where `scenario_files` puts its copy."""
    files: dict[str, bytes] = {}
    specs = [*settings.plugins.values(), *others]
    return {spec.files.path: _place(spec.files, files) for spec in specs if spec.files}


def scenario_files(
    settings: Settings,
    name: str = SCENARIO,
    header: str = _HEADER,
    others: Sequence[PluginSpec] = (),
    mark: Callable[[KeyPath], str] | None = None,
) -> dict[str, bytes]:
    """Return the scenario's file, and copies of its plug-ins' files.

    `others` are plug-ins that only a command names, to be copied too. `mark` gives a comment for
    the value at each key.
    """
    tree = settings.model_dump()
    files: dict[str, bytes] = {}
    written = dict(walk(tree))
    for path, spec in settings.plugins.items():
        if spec.files:
            written[path]["name"] = spec.named_by(_place(spec.files, files))
    for other in others:
        if other.files:
            _place(other.files, files)
    text = yaml.dump(tree, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=math.inf)
    return {name: (header + (_marked(text, mark) if mark else text)).encode(), **files}


def _marked(text: str, mark: Callable[[KeyPath], str]) -> str:
    parsed = parse(text, Path(), "")
    lines = text.split("\n")
    marks = {
        parsed.lines[key]: mark(key)
        for path, value in walk(parsed.tree)
        # A comment would land inside text that runs over several lines.
        if not isinstance(value, dict | list) and "\n" not in str(value)
        if (key := tuple(map(fold, path))) in parsed.lines
    }
    for number, comment in marks.items():
        lines[number - 1] = f"{lines[number - 1]:<{_MARKS_AT}} # {comment}"
    return "\n".join(lines)


def plugin_files(settings: Settings) -> dict[str, bytes]:
    """The copies of the plug-ins' files, which go beside a saved scenario."""
    return {name: content for name, content in scenario_files(settings).items() if name != SCENARIO}
