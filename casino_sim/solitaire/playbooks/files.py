"""Playbooks as YAML files: reading them, writing them, and those that come with casino-sim."""

import functools
from pathlib import Path
from typing import Any, TypeVar

from casino_sim.basics import limits, values, yaml_tree
from casino_sim.basics.errors import Fault, FileLine, InputError, KeyPath, brief, suggest
from casino_sim.basics.yaml_tree import fold
from casino_sim.solitaire.playbooks import SHIPPED
from casino_sim.solitaire.playbooks.vocabulary import (
    Condition,
    Line,
    Order,
    Playbook,
    Source,
    Target,
    Word,
)
from casino_sim.solitaire.rules import PRESETS, Rules

_KEY = "playbook"
_EXAMPLE = "{play: any, to: foundation}"

Kind = TypeVar("Kind", bound=Word)


class _Reader:
    """Reads a parsed file, and gathers every mistake with its line."""

    def __init__(self, parsed: yaml_tree.ParsedYaml, file: str) -> None:
        self._parsed = parsed
        self._file = file
        self.faults = list(parsed.faults)

    def _refuse(self, path: KeyPath, message: str) -> None:
        lines = self._parsed.lines
        while path and path not in lines:
            path = path[:-1]
        self.faults.append(Fault(message, origin=FileLine(self._file, lines.get(path, 1))))

    def _word(self, path: KeyPath, written: Any, kind: type[Kind]) -> Kind:
        """Read one word. A wrong one is noted, and the first of its kind stands in for it."""
        words = {word.spelling: word for word in kind}
        try:
            return words[values.one_of(written, words)]
        except ValueError as error:
            self._refuse(path, f"{path[2]}: {error}")
            return next(iter(kind))

    def _conditions(self, path: KeyPath, written: Any) -> frozenset[Condition]:
        words = written.split(",") if isinstance(written, str) else written
        return frozenset(
            self._word((*path, str(index)), word, Condition)
            for index, word in enumerate(words if isinstance(words, list) else [words])
        )

    def _line(self, path: KeyPath, written: Any) -> Line | None:
        if not isinstance(written, dict):
            self._refuse(path, f"each line says what to play and where, as in {_EXAMPLE}")
            return None
        faults_before = len(self.faults)
        given = {fold(key): value for key, value in written.items()}
        for key in [key for key in given if key not in Line._fields]:
            is_condition = key.upper() in Condition.__members__
            cure = "put conditions in [brackets]" if is_condition else suggest(key, Line._fields)
            self._refuse((*path, key), f"a line has no key {brief(key)}; {cure}")
        if not given.keys() >= {"play", "to"}:
            if len(self.faults) == faults_before:
                self._refuse(path, f"a line needs both play and to, as in {_EXAMPLE}")
            return None
        line = Line(
            self._word((*path, "play"), given["play"], Source),
            self._word((*path, "to"), given["to"], Target),
            self._conditions((*path, "when"), given.get("when", [])),
            self._conditions((*path, "unless"), given.get("unless", [])),
            self._word((*path, "first"), given.get("first", Order.LEFTMOST.spelling), Order),
        )
        if len(self.faults) == faults_before and (obstacle := line.obstacle):
            self._refuse(path, f"this line could never be played, since {obstacle}")
        return line

    def playbook(self) -> Playbook:
        tree = self._parsed.tree
        given = {fold(key): value for key, value in tree.items()} if isinstance(tree, dict) else {}
        lines = given.get(_KEY)
        if not isinstance(lines, list):
            cure = f"write '{_KEY}:', and under it lines such as '- {_EXAMPLE}'"
            self._refuse((_KEY,), f"this is not a playbook; {cure}")
            return ()
        for key in [key for key in given if key != _KEY]:
            self._refuse((key,), f"{brief(key)} is outside the playbook; indent it or remove it")
        if len(lines) > limits.PLAYBOOK_LINES:
            self._refuse((_KEY,), f"this is over the limit of {limits.PLAYBOOK_LINES} lines")
            return ()
        read = [self._line((_KEY, str(index)), line) for index, line in enumerate(lines)]
        return tuple(filter(None, read))


def parse_playbook(text: str, file: str) -> Playbook:
    """Read a playbook's text. `file` is the name to give it in a message."""
    reader = _Reader(yaml_tree.parse(text, Path(), file), file)
    playbook = reader.playbook()
    if reader.faults:
        raise InputError(*reader.faults)
    return playbook


def spelled(line: Line) -> str:
    """Write a line as a file has it."""
    parts = [f"play: {line.play.spelling}", f"to: {line.to.spelling}"]
    for key, conditions in {"when": line.when, "unless": line.unless}.items():
        if conditions:
            parts.append(f"{key}: [{', '.join(word.spelling for word in sorted(conditions))}]")
    if line.first is not Order.LEFTMOST:
        parts.append(f"first: {line.first.spelling}")
    return f"{{{', '.join(parts)}}}"


def playbook_text(playbook: Playbook, rules: Rules) -> str:
    """Write a playbook as a file, with each line's English in a comment above it."""
    lines = (f"  # {line.in_words(rules)}\n  - {spelled(line)}\n" for line in playbook)
    return f"{_KEY}:\n{''.join(lines)}" if playbook else f"{_KEY}: []\n"


@functools.cache
def shipped(name: str) -> Playbook:
    path = SHIPPED / f"{name}.yaml"
    return parse_playbook(path.read_text(encoding="utf-8"), str(path))


def tips_for(rules: Rules) -> Playbook:
    return shipped(f"tips-{rules.game.lower()}")


def best_shipped_for(rules: Rules) -> Playbook:
    """Return the playbook that was searched for under these rules, or else the traditional one."""
    preset, _ = rules.nearest_preset()
    is_searched = rules == PRESETS[preset] and (SHIPPED / f"{preset}.yaml").exists()
    return shipped(preset) if is_searched else tips_for(rules)
