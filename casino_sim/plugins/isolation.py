"""Keeping one game's or visit's doings out of the next, and out of the results."""

import contextlib
import copy
import os
import random
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

_CONTAINERS = (list, dict, set, deque, bytearray, random.Random)


@contextlib.contextmanager
def _descriptor_1_to_2() -> Iterator[None]:
    """Catches what compiled libraries and child processes print."""
    if sys.__stdout__ is None or sys.__stderr__ is None:
        yield
        return
    sys.__stdout__.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        sys.__stdout__.flush()
        os.dup2(saved, 1)
        os.close(saved)


@contextlib.contextmanager
def plugin_scope() -> Iterator[None]:
    """Send prints to standard error, and give the caller's `random` back as it was."""
    generator = random.getstate()
    try:
        with contextlib.redirect_stdout(sys.stderr), _descriptor_1_to_2():
            yield
    finally:
        random.setstate(generator)


def _variables(owner: object) -> dict[str, Any]:
    return {name: value for name, value in vars(owner).items() if not name.startswith("__")}


def _unchanged(value: Any, original: Any) -> bool:
    if isinstance(value, random.Random):
        return bool(value.getstate() == original.getstate())
    try:
        return bool(value == original)
    except ValueError:  # Arrays inside it do not compare to one answer.
        return False


class Snapshot:
    """The variables of some classes and modules, to be put back after a plug-in has run."""

    def __init__(self, owners: Iterable[object]) -> None:
        self._bindings = [(owner, _variables(owner)) for owner in owners]
        self._contents: list[tuple[Any, Any]] = []
        for _, variables in self._bindings:
            for value in variables.values():
                if isinstance(value, _CONTAINERS):
                    with contextlib.suppress(TypeError, NotImplementedError):  # Not copyable.
                        self._contents.append((value, copy.deepcopy(value)))

    def restore(self) -> None:
        for owner, variables in self._bindings:
            current = _variables(owner)
            for name in current.keys() - variables.keys():
                delattr(owner, name)
            for name, value in variables.items():
                if name not in current or current[name] is not value:
                    setattr(owner, name, value)
        for value, original in self._contents:
            if _unchanged(value, original):
                continue
            # In place, because other modules may hold the same object.
            if isinstance(value, random.Random):
                value.setstate(original.getstate())
            else:
                value.clear()
                refill = value.update if isinstance(value, dict | set) else value.extend
                refill(copy.deepcopy(original))
