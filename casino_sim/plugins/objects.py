"""Plug-ins that were given as Python objects, and how they travel to the workers."""

import functools
import gc
import inspect
import io
import pickle
import sys
import uuid
from collections.abc import Callable
from typing import Any

import cloudpickle

from casino_sim.basics.errors import CasinoSimError
from casino_sim.plugins.faults import PLUGIN_FAULTS

_THIS_PROCESS = uuid.uuid4().hex
_CACHED_FUNCTION = type(functools.cache(bool))
_LONGEST_NAME = 40


def import_path(value: Any) -> str | None:
    """Return `module:name`, if another process can import this very object by that."""
    home, name = getattr(value, "__module__", ""), getattr(value, "__name__", "")
    module = sys.modules.get(home)
    is_importable = home != "__main__" and getattr(module, "__spec__", None)
    return f"{home}:{name}" if is_importable and getattr(module, name, None) is value else None


def name_of(value: Any) -> str:
    """Name a class or function as it was defined, and an instance by its repr if that is short."""
    if isinstance(value, functools.partial):
        return name_of(value.func)
    if inspect.ismethod(value):
        return name_of(value.__self__)
    if hasattr(value, "__name__"):
        return str(value.__name__).strip("<>")
    text = repr(value)
    is_readable = len(text) <= _LONGEST_NAME and text.isprintable() and " at 0x" not in text
    return text if is_readable else type(value).__name__


def _cached_again(function: Callable[..., Any], settings: dict[str, Any]) -> Any:
    return functools.lru_cache(**settings)(function)


class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Also sends a cached function, which cloudpickle would leave for the worker to import."""

    latest: object  # After a failure, this is what caused it.

    def reducer_override(self, value: Any) -> Any:
        self.latest = value
        if isinstance(value, _CACHED_FUNCTION) and not import_path(value):
            return _cached_again, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _variable_holding(value: object) -> str:
    for holder in gc.get_referrers(value):
        variables = holder if isinstance(holder, dict) else getattr(holder, "__dict__", {})
        for name, item in variables.items():
            if item is value and isinstance(name, str):
                return f"`{name}`, "
    return ""


def _pack(value: object, name: str) -> bytes:
    packed = io.BytesIO()
    pickler = Pickler(packed)
    try:
        pickler.dump(value)
    except PLUGIN_FAULTS as error:
        cause = pickler.latest
        del pickler.latest  # Or it would be taken for the user's variable.
        culprit = f"{_variable_holding(cause)}a {type(cause).__name__}"
        raise CasinoSimError(
            f"{name} cannot be sent to a worker, since it uses {culprit} ({error}). Make that "
            "in a function marked @functools.cache, so that each worker has its own, or use one job"
        ) from error
    return packed.getvalue()


def _unpack(packed: bytes, name: str) -> Any:
    try:
        return pickle.loads(packed)
    except PLUGIN_FAULTS as error:
        raise CasinoSimError(
            f"a worker could not load {name} ({type(error).__name__}: {error}); every worker "
            "needs the packages that it uses"
        ) from error


class PluginObject:
    """A class, function or instance, which keeps its identity in whichever process it goes to.

    A worker is sent it with every task, but unpickles it only to make a player.
    """

    def __init__(self, value: Any) -> None:
        self.value = value
        self._name = name_of(value)
        self._identity = _THIS_PROCESS, id(value)
        self._packed: bytes | None = None

    @functools.cached_property
    def value(self) -> Any:
        assert self._packed is not None
        return _unpack(self._packed, self._name)

    def __getstate__(self) -> dict[str, Any]:
        packed = self._packed or _pack(self.value, self._name)
        return {"_name": self._name, "_identity": self._identity, "_packed": packed}

    def __deepcopy__(self, memo: object) -> "PluginObject":
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PluginObject) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)


class Parameters(dict[str, Any]):
    """A plug-in's parameters, which from Python may be any objects, and travel as it does."""

    def __reduce__(self) -> tuple[Any, ...]:
        name = f"a plug-in's {' or '.join(self)}"
        return _parameters_from, (_pack(dict(self), name), name)


def _parameters_from(packed: bytes, name: str) -> Parameters:
    return Parameters(_unpack(packed, name))
