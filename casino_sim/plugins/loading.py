"""From a plug-in's name to its code, and to a fresh player or policy that can be asked."""

import copy
import dataclasses
import functools
import importlib
import inspect
import time
from collections.abc import Callable
from importlib import metadata
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from casino_sim.basics.errors import InputError, brief, suggest
from casino_sim.plugins import files as plugin_files
from casino_sim.plugins import watchdog
from casino_sim.plugins.faults import PLUGIN_FAULTS, describe_fault, shown_path
from casino_sim.plugins.isolation import (
    generators_for_loading,
    plugin_scope,
)
from casino_sim.plugins.objects import Parameters, PluginObject, import_path, name_of
from casino_sim.plugins.snapshot import Snapshot
from casino_sim.plugins.spec import PluginSpec

_COSTLY_STATE_SECONDS = 0.2
_USUAL_GUARDING_SECONDS = 1e-4  # Even a plug-in with no state may take so long to put back.


class PluginKind(NamedTuple):
    noun: str
    method: str
    arguments: tuple[str, ...]
    entry_points: str


STRATEGY = PluginKind("strategy", "choose", ("view", "moves"), "casino_sim.strategies")
QUIT_POLICY = PluginKind("quit policy", "keep_playing", ("visit",), "casino_sim.quit_policies")
DOORMAN = PluginKind("doorman", "should_bar", ("guest",), "casino_sim.doormen")
BETTING_SYSTEM = PluginKind(
    "betting system", "choose_game", ("visit", "games"), "casino_sim.betting_systems"
)
_KINDS = (STRATEGY, QUIT_POLICY, DOORMAN, BETTING_SYSTEM)


def installed(kind: PluginKind) -> dict[str, str]:
    """Names that installed packages offer, and the `module:Class` of each."""
    return {point.name: point.value for point in metadata.entry_points(group=kind.entry_points)}


def is_plugin_object(value: Any) -> bool:
    """Whether this is a class, function or instance, and not a name or a setting."""
    is_array = hasattr(value, "ndim")  # NumPy's have a `choose` of their own.
    has_method = any(hasattr(value, kind.method) for kind in _KINDS)
    return callable(value) or (has_method and not is_array)


def _code_of(value: Any) -> Any:
    """Find the class or function that defines what a plug-in does."""
    if isinstance(value, functools.partial):
        return _code_of(value.func)
    if inspect.ismethod(value):
        return type(value.__self__)
    return value if hasattr(value, "__name__") else type(value)


class Plugin:
    """A loaded class, instance or function. Each use starts afresh, and its state is put back."""

    def __init__(self, spec: PluginSpec) -> None:
        self.spec = spec
        self._program: plugin_files.Program | None = None
        self._working_seconds = 0.0
        self._guarding_seconds = 0.0
        watchdog.began(spec, "loading")
        with generators_for_loading():
            self.original, modules = self._load()
        watchdog.ended()
        code = _code_of(self.original)
        own = {code.__module__, *(module.__name__ for module in modules)}
        self._snapshot = Snapshot([code, *modules], own)

    def _load(self) -> tuple[Any, list[ModuleType]]:
        if isinstance(self.spec.target, PluginObject):
            return self.spec.target.value, []  # A notebook's variables are not ours to reset.
        module_name, _, name = str(self.spec.target).rpartition(":")
        if self.spec.files:
            self._program = plugin_files.execute(self.spec.files)
        modules = self._program.modules if self._program else [importlib.import_module(module_name)]
        return _found_in(modules[0], name), modules

    def begin(self, task: str) -> None:
        """Note the start of a game or a decision. Call `restore` when it ends."""
        watchdog.began(self.spec, task)
        self._began = time.perf_counter()

    def restore(self) -> None:
        watchdog.ended()
        ended = time.perf_counter()
        if self._program:
            self._program.restore_late_imports()
        self._snapshot.restore()
        self._working_seconds += ended - self._began
        self._guarding_seconds += max(0, time.perf_counter() - ended - _USUAL_GUARDING_SECONDS)
        if self._guarding_seconds > max(self._working_seconds, _COSTLY_STATE_SECONDS):
            watchdog.notify(
                f"most of the time of {self.spec} goes on guarding its state, which is copied or "
                "put back for every game. Get a constant table or model from a function marked "
                "@functools.cache, and it costs nothing; see docs/strategies.md."
            )

    def new(self, kind: PluginKind) -> Callable[..., Any]:
        """Make a fresh player or policy, and return what to call for its answers."""
        parameters = copy.deepcopy(dict(self.spec.parameters)) if self.spec.parameters else {}
        if isinstance(self.original, type):
            method: Callable[..., Any] = getattr(self.original(**parameters), kind.method)
            return method
        fresh = copy.deepcopy(self.original)  # A function comes back as it is.
        copying = time.perf_counter() - self._began
        self._guarding_seconds += copying
        self._began += copying
        return functools.partial(getattr(fresh, kind.method, fresh), **parameters)

    def place_of(self, kind: PluginKind) -> str:
        method = getattr(self.original, kind.method, self.original)
        code = getattr(inspect.unwrap(method), "__code__", None)
        return f"{shown_path(code.co_filename)}:{code.co_firstlineno}" if code else self.spec.name


def _found_in(module: Any, name: str) -> Any:
    if is_plugin_object(found := getattr(module, name, None)):
        return found
    known = [key for key, value in vars(module).items() if is_plugin_object(value)]
    cure = suggest(name, known) if known else "it defines none"
    raise InputError(f"{shown_path(module.__file__)} has no class {brief(name)}; {cure}")


def _locate(
    kind: PluginKind, name: str, parameters: dict[str, Any], folder: Path, built_in: list[str]
) -> PluginSpec:
    place, _, class_name = name.rpartition(":")
    if name.lower().endswith(".py"):
        raise InputError(f"name the class too, as in {name}:MyClass")
    if place.endswith(".py"):
        return PluginSpec(name, parameters, class_name, plugin_files.gather(folder / place))
    if place:
        return PluginSpec(name, parameters, name)
    offered = installed(kind)
    if name not in offered:
        cure = suggest(name, [*built_in, *offered, "file.py:Class"])
        raise InputError(f"there is no {kind.noun} {brief(name)}; {cure}")
    return PluginSpec(name, parameters, offered[name])


def _check(kind: PluginKind, plugin: Plugin) -> None:
    original = plugin.original
    name = name_of(original)
    is_class = isinstance(original, type)
    method = getattr(original, kind.method, None if is_class else original)
    if not callable(method):
        raise InputError(f"a {kind.noun} needs a method `{kind.method}`; {name} has none")
    signature = inspect.signature(original if is_class else method)
    accepted = signature.parameters
    if not any(slot.kind is slot.VAR_KEYWORD for slot in accepted.values()):
        for key in plugin.spec.parameters.keys() - accepted.keys():
            cure = suggest(key, accepted) if accepted else "it takes none"
            raise InputError(f"{name} has no parameter {brief(key)}; {cure}")
    if not is_class:
        try:
            signature.bind(*kind.arguments, **plugin.spec.parameters)
        except TypeError as error:
            given = ", ".join(kind.arguments)
            raise InputError(f"a {kind.noun} is called with ({given}); {name}: {error}") from None
    plugin.begin("making an instance")
    try:
        plugin.new(kind)
    except PLUGIN_FAULTS as error:
        if is_class:
            raise
        raise InputError(
            f"{name} must be copied to start afresh, and cannot be: {describe_fault(error)}. "
            "Give a function that calls it, which is not copied"
        ) from error
    finally:
        plugin.restore()


def _of_object(value: Any, parameters: dict[str, Any], built_in: list[str]) -> PluginSpec:
    name = import_path(value) or name_of(value)
    # A saved scenario would take that name for the built-in one.
    name += " (your own)" if name.strip().casefold() in built_in else ""
    return PluginSpec(name, parameters, PluginObject(value))


def resolve(
    kind: PluginKind, given: Any, parameters: dict[str, Any], folder: Path, built_in: list[str]
) -> PluginSpec:
    """Find a plug-in by name, or take an object, and try it so that its faults show at once."""
    parameters = Parameters(parameters) if parameters else parameters
    try:
        with plugin_scope():
            if isinstance(given, str):
                spec = _locate(kind, given, parameters, folder, built_in)
            else:
                spec = _of_object(given, parameters, built_in)
            plugin = Plugin(spec)
            _check(kind, plugin)
    except InputError:
        raise
    except PLUGIN_FAULTS as error:
        name = given if isinstance(given, str) else name_of(given)
        raise InputError(f"{name} will not load: {describe_fault(error)}") from error
    holders = (plugin.original, _code_of(plugin.original))
    reads = kind is STRATEGY and any(getattr(each, "reads_paytable", False) for each in holders)
    return dataclasses.replace(spec, reads_paytable=reads)
