"""Keeping what one game or visit stores in a plug-in's module out of the next."""

import contextlib
import copy
import operator
import random
from collections import deque
from collections.abc import Callable, Collection, Iterable
from functools import partial
from types import CellType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

_CONTAINERS = (list, dict, set, deque, bytearray)


class Snapshot:
    """The state that some modules and classes hold, to be put back after a plug-in has run.

    Classes and functions are followed only if they come from `own_modules`: a library's state is
    not ours to reset. All is put back in place, because other code may hold the same objects.
    """

    def __init__(self, roots: Iterable[object], own_modules: Collection[str]) -> None:
        self._own_modules = own_modules
        self._resets: list[Callable[[], object]] = []
        met: dict[int, object] = {}
        waiting: list[object] = list(roots)
        while waiting:
            value = waiting.pop()
            if id(value) not in met:
                met[id(value)] = value
                waiting += self._note(value)
        self.restore()  # So that the first game finds its sets in the same order as the rest do.

    def restore(self) -> None:
        for reset in self._resets:
            reset()

    def _note(self, value: Any) -> Iterable[object]:
        """Note how to reset one object, and return the objects in it that may hold more state."""
        if isinstance(value, _CONTAINERS):
            self._resets.append(partial(_refill, value, copy.copy(value)))
            return value.values() if isinstance(value, dict) else value
        if isinstance(value, random.Random) and not isinstance(value, random.SystemRandom):
            self._resets.append(partial(value.setstate, value.getstate()))
        elif isinstance(value, np.random.Generator):
            source = value.bit_generator
            self._resets.append(partial(setattr, source, "state", source.state))
        elif type(value) is np.ndarray and value.flags.writeable:
            self._resets.append(partial(np.copyto, value, value.copy()))
        elif isinstance(value, tuple):
            return value
        elif isinstance(value, staticmethod | classmethod):
            return [value.__func__]
        elif isinstance(value, CellType):
            with contextlib.suppress(ValueError):  # Not yet assigned.
                self._resets.append(partial(setattr, value, "cell_contents", value.cell_contents))
                return [value.cell_contents]
        elif self._is_own(value):
            return self._note_variables(value)
        return ()

    def _is_own(self, value: Any) -> bool:
        if isinstance(value, ModuleType):
            return value.__name__ in self._own_modules
        maker = value if isinstance(value, type | FunctionType) else type(value)
        is_own = maker is SimpleNamespace or maker.__module__ in self._own_modules
        return is_own and hasattr(value, "__dict__")

    def _note_variables(self, owner: Any) -> list[object]:
        variables = _variables(owner)
        if variables or not isinstance(owner, FunctionType):  # Few functions have any.
            self._resets.append(partial(_rebind, owner, variables))
        inside: list[object] = list(variables.values())
        if isinstance(owner, FunctionType):
            inside += owner.__defaults__, owner.__closure__, *(owner.__kwdefaults__ or {}).values()
        elif isinstance(owner, type):
            inside += owner.__bases__
        return inside


def _variables(owner: object) -> dict[str, Any]:
    """Return an object's own variables and special methods, which may hold a plug-in's state."""
    return {
        name: value
        for name, value in vars(owner).items()
        if not name.startswith("__") or isinstance(value, FunctionType)
    }


def _rebind(owner: Any, variables: dict[str, Any]) -> None:
    kind: Any = type if isinstance(owner, type) else object  # Gets past a frozen class's guard.
    current = _variables(owner)
    for name in current.keys() - variables.keys():
        kind.__delattr__(owner, name)
    for name, value in variables.items():
        if name not in current or current[name] is not value:
            kind.__setattr__(owner, name, value)


def _are_the_same(first: Collection[Any], second: Collection[Any]) -> bool:
    """The same objects in the same order. Equality would miss a change of order, or 1 to 1.0."""
    return len(first) == len(second) and all(map(operator.is_, first, second))


def _refill(container: Any, original: Any) -> None:
    # A set's order also depends on what it once held, so only emptying it will do.
    unchanged = not isinstance(container, set) and _are_the_same(container, original)
    if unchanged and isinstance(container, dict):
        unchanged = _are_the_same(container.values(), original.values())
    if unchanged:
        return
    container.clear()
    refill = container.update if isinstance(container, dict | set) else container.extend
    refill(original)
