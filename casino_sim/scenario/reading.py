"""YAML as a tree of maps, lists and scalars, with the line of every key.

Only PyYAML's parser is used. It constructs no object, so a file cannot run code through a tag.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

import yaml

from casino_sim.basics import limits
from casino_sim.basics.errors import InputError, brief
from casino_sim.basics.values import Scalar

KeyPath = tuple[str, ...]

_TAG = "tag:yaml.org,2002:"
_PLAIN_TAGS = "str int float bool null map seq merge timestamp value"
_ALLOWED_TAGS = {_TAG + name for name in _PLAIN_TAGS.split()}


def fold(key: object) -> str:
    """Keys are the same whatever their letter case."""
    return str(key).strip().casefold()


@dataclass
class ParsedYaml:
    tree: Any = None
    lines: dict[KeyPath, int] = field(default_factory=dict)
    faults: list[tuple[int, str]] = field(default_factory=list)  # Those that reading survives.


class _Unreadable(Exception):  # noqa: N818
    def __init__(self, line: int, cause: str) -> None:
        self.line, self.cause = line, cause


def _refuse(mark: Any, cause: str) -> NoReturn:
    raise _Unreadable(mark.line + 1, cause)


def _check_size(mark: Any, depth: int, values: int) -> None:
    if depth > limits.NESTING:
        _refuse(mark, f"nesting is over the limit of {limits.NESTING} levels; does an alias loop?")
    if values > limits.YAML_VALUES:
        _refuse(mark, f"with aliases expanded, this is over the limit of {values - 1:,} values")


class _Composer(yaml.SafeLoader):
    depth = values = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.depth += 1
        self.values += 1
        _check_size(self.get_mark(), self.depth, self.values)
        node = super().compose_node(parent, index)
        self.depth -= 1
        return node


def _rejoin_numbers(pairs: list[tuple[Any, Any]]) -> list[tuple[Any, Any]]:
    """In braces, YAML reads `mean: 1,270` as `mean: 1` and then a key `270`."""
    joined: list[tuple[Any, Any]] = []
    for key, value in pairs:
        last = joined[-1][1] if joined else None
        if (
            isinstance(last, yaml.ScalarNode)
            and value.value == ""
            and key.start_mark.index == last.end_mark.index + 1
            and re.fullmatch(r"[\d.]+%?", str(key.value))
        ):
            text = f"{last.value},{key.value}"
            whole = yaml.ScalarNode(_TAG + "str", text, last.start_mark, key.end_mark)
            joined[-1] = (joined[-1][0], whole)
        else:
            joined.append((key, value))
    return joined


class _Builder:
    def __init__(self, folder: Path) -> None:
        self.document = ParsedYaml()
        self._folder = folder
        self._values = 0

    def build(self, node: Any, path: KeyPath, depth: int) -> Any:
        self._values += 1
        _check_size(node.start_mark, depth, self._values)
        if node.tag not in _ALLOWED_TAGS:
            _refuse(node.start_mark, f"the tag {brief(node.tag)} is not allowed; remove it")
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, path, depth + 1)
        if isinstance(node, yaml.SequenceNode):
            items = []
            for index, item in enumerate(node.value):
                self.document.lines[*path, str(index)] = item.start_mark.line + 1
                items.append(self.build(item, (*path, str(index)), depth + 1))
            return items
        if node.tag == _TAG + "null":
            return None
        scalar = Scalar(node.value)
        scalar.quoted, scalar.folder = bool(node.style), self._folder
        return scalar

    def _mapping(self, node: Any, path: KeyPath, depth: int) -> dict[str, Any]:
        pairs = _rejoin_numbers(node.value)
        entries: dict[str, tuple[str, Any]] = {}
        for key, value in pairs:
            if key.tag == _TAG + "merge":
                sources = value.value if isinstance(value, yaml.SequenceNode) else [value]
                for source in reversed(sources):  # The first named wins.
                    merged = self.build(source, path, depth)
                    if not isinstance(merged, dict):
                        _refuse(key.start_mark, "`<<` needs an alias of a map, as in `<<: *name`")
                    entries |= {fold(name): (name, item) for name, item in merged.items()}
        first_lines: dict[str, int] = {}
        for key, value in pairs:
            if not isinstance(key, yaml.ScalarNode):
                _refuse(key.start_mark, "a key must be plain text")
            name, line = fold(key.value), key.start_mark.line + 1
            if name in first_lines:
                fault = f"duplicate key, on line {first_lines[name]} and line {line}; keep one"
                self.document.faults.append((line, f"{'.'.join([*path, name])}: {fault}"))
            elif key.tag != _TAG + "merge":
                first_lines[name] = self.document.lines[*path, name] = line
                entries[name] = (key.value, self.build(value, (*path, name), depth))
        return dict(entries.values())


def _compose(text: str) -> Any:
    for number, line in enumerate(text.split("\n"), 1):
        content = line.lstrip()
        if content and not content.startswith("#") and "\t" in line[: -len(content)]:
            raise _Unreadable(number, "this line is indented with a tab; indent with spaces")
    try:
        return yaml.compose(text.replace("\t", " "), _Composer)
    except yaml.MarkedYAMLError as error:
        opened = error.context_mark
        context = f" ({error.context}, from line {opened.line + 1})" if opened else ""
        cure = "check the indentation, brackets and quotes, and quote text that has a colon"
        _refuse(error.problem_mark, f"not valid YAML: {error.problem}{context}; {cure}")
    except yaml.reader.ReaderError as error:
        number = text.count("\n", 0, error.position) + 1
        raise _Unreadable(number, "this line holds a control character; remove it") from None


def parse(text: str, folder: Path, source: str, *, name_lines: bool = True) -> ParsedYaml:
    builder = _Builder(folder)
    try:
        root = _compose(text)
        builder.document.tree = None if root is None else builder.build(root, (), 1)
    except _Unreadable as error:
        place = f"{source}:{error.line}" if name_lines else source
        raise InputError(f"{place}: {error.cause}") from None
    return builder.document


def parse_value(text: str, source: str) -> Any:
    """A value from the command line, read as it would be in a file in the current folder."""
    document = parse(text, Path(), source, name_lines=False)
    if document.faults:
        raise InputError(f"{source}: {document.faults[0][1]}")
    return document.tree
