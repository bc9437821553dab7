"""YAML as a tree of maps, lists and scalars, with the line of every key.

Only PyYAML's parser is used. It constructs no object, so a file cannot run code through a tag.
"""

import math
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn

import yaml

from casino_sim.basics import limits
from casino_sim.basics.errors import Fault, FileLine, InputError, KeyPath, brief
from casino_sim.basics.values import Scalar

_TAG = "tag:yaml.org,2002:"
_PLAIN_TAGS = "str int float bool null map seq merge timestamp value"
_ALLOWED_TAGS = {_TAG + name for name in _PLAIN_TAGS.split()}


_CRAMPED = re.compile(r"\s*(?:- )?([A-Za-z_]\w*|\"[\d:]+\"):(\S.*)")
_HASH = "\ue000"  # A private character, which stands in for # while a value is parsed.


def fold(key: object) -> str:
    """Fold a key, since keys are the same whatever their letter case."""
    return str(key).strip().casefold()


@dataclass
class ParsedYaml:
    tree: Any = None
    lines: dict[KeyPath, int] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)  # Those that reading survives.


class _UnreadableError(Exception):
    """The text is not YAML that we can read. The arguments are the line and the cause."""


def _refuse(mark: Any, cause: str) -> NoReturn:
    raise _UnreadableError(mark.line + 1, cause)


def _check_size(mark: Any, depth: int, values: int) -> None:
    if depth > limits.NESTING:
        _refuse(mark, f"nesting is over the limit of {limits.NESTING} levels; does an alias loop?")
    if values > limits.YAML_VALUES:
        _refuse(mark, f"with aliases expanded, this is over the limit of {values - 1:,} values")


class _Composer(yaml.SafeLoader):
    depth = 0
    values = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.depth += 1
        self.values += 1
        _check_size(self.get_mark(), self.depth, self.values)
        tag = getattr(self.peek_event(), "tag", None)  # type: ignore[no-untyped-call]
        node: Any = super().compose_node(parent, index)
        if tag == _TAG + "str":
            node.style = '"'  # `!!str 5` is text, as "5" is.
        self.depth -= 1
        return node

    def scan_flow_scalar_non_spaces(self, double: bool, start_mark: Any) -> Any:
        try:
            pieces = super().scan_flow_scalar_non_spaces(double, start_mark)
            "".join(pieces).encode()
        except (ValueError, OverflowError):
            cure = "correct it, or use single quotes, in which a backslash is just a backslash"
            _refuse(start_mark, f"a backslash here stands for no character; {cure}")
        return pieces


def _rejoin_numbers(pairs: list[tuple[Any, Any]]) -> list[tuple[Any, Any]]:
    """Rejoin `mean: 1,270`, which in braces YAML reads as `mean: 1` and then a key `270`."""
    joined: list[tuple[Any, Any]] = []
    for key, value in pairs:
        last = joined[-1][1] if joined else None
        if (
            isinstance(last, yaml.ScalarNode)
            and value.value == ""
            and key.start_mark.line == last.end_mark.line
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
    def __init__(self, folder: Path, file: str) -> None:
        self._file = file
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
        # A line of its own that is one word. It may be `module:Class`, but not `per_card:5`.
        on_own_line = node.start_mark.line + 1 > self.document.lines.get(path, math.inf)
        cramped = _CRAMPED.match(node.value) if on_own_line and not node.style else None
        if cramped and path != ("name",) and not cramped[2][0].isidentifier():
            _refuse(node.start_mark, _needs_space(cramped))
        scalar = Scalar(node.value.replace(_HASH, "#"))
        scalar.quoted = bool(node.style)
        scalar.folder = self._folder
        return scalar

    def _mapping(self, node: Any, path: KeyPath, depth: int) -> dict[str, Any]:
        pairs = _rejoin_numbers(node.value) if node.flow_style else node.value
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
            name = fold(key.value)
            line = key.start_mark.line + 1
            if name in first_lines:
                fault = f"duplicate key, on line {first_lines[name]} and line {line}; keep one"
                self.document.faults.append(Fault(fault, (*path, name), FileLine(self._file, line)))
            elif key.tag != _TAG + "merge":
                first_lines[name] = line
                self.document.lines[*path, name] = line
                entries[name] = (
                    key.value.replace(_HASH, "#"),
                    self.build(value, (*path, name), depth),
                )
        return dict(entries.values())


def _refuse_cramped_colon(text: str, mark: Any) -> None:
    """Refuse `per_card:5`, which YAML takes for one word, tripping only on a line nearby."""
    lines = list(enumerate(text.split("\n")[: mark.line + 1], 1))
    written = [pair for pair in lines if pair[1].strip() and not pair[1].strip().startswith("#")]
    for number, line in written[-2:]:
        if cramped := _CRAMPED.match(line):
            raise _UnreadableError(number, _needs_space(cramped))


def _needs_space(cramped: re.Match[str]) -> str:
    return f"put a space after the colon, as in {brief(f'{cramped[1]}: {cramped[2]}')}"


def _compose(text: str) -> Any:
    for number, line in enumerate(text.split("\n"), 1):
        content = line.lstrip()
        if content and not content.startswith("#") and "\t" in line[: -len(content)]:
            raise _UnreadableError(number, "this line is indented with a tab; indent with spaces")
    try:
        return yaml.compose(text.replace("\t", " "), _Composer)
    except yaml.MarkedYAMLError as error:
        _refuse_cramped_colon(text, error.problem_mark)
        opened = error.context_mark
        context = f" ({error.context}, from line {opened.line + 1})" if opened else ""
        cure = "check the indentation, brackets and quotes, and quote text that has a colon"
        _refuse(error.problem_mark, f"not valid YAML: {error.problem}{context}; {cure}")
    except yaml.reader.ReaderError as error:
        number = text.count("\n", 0, error.position) + 1
        raise _UnreadableError(number, "this line holds a control character; remove it") from None


def parse(text: str, folder: Path, file: str) -> ParsedYaml:
    builder = _Builder(folder, file)
    try:
        root = _compose(text)
        builder.document.tree = None if root is None else builder.build(root, (), 1)
    except _UnreadableError as error:
        raise InputError(Fault(error.args[1], origin=FileLine(file, error.args[0]))) from None
    return builder.document


def parse_value(text: str) -> Any:
    """Read a value from the command line as YAML, in which `#` does not start a comment."""
    try:
        document = parse(text.replace("#", _HASH), Path(), "")
    except InputError as error:
        raise ValueError(error.faults[0].message) from None
    if document.faults:
        raise ValueError(f"{'.'.join(document.faults[0].key)}: {document.faults[0].message}")
    return document.tree
