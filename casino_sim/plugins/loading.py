"""From a plug-in's name to its class, and to an instance that can be asked a question."""

import copy
import dataclasses
import importlib
import inspect
import sys
import time
from importlib import metadata
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from casino_sim.basics.errors import CasinoSimError, InputError, brief, suggest
from casino_sim.plugins import files as plugin_files
from casino_sim.plugins import watchdog
from casino_sim.plugins.faults import PLUGIN_FAULTS, describe_fault, shown_path, trace_fault
from casino_sim.plugins.isolation import (
    generators_for_loading,
    plugin_scope,
    seed_global_generators,
)
from casino_sim.plugins.snapshot import Snapshot
from casino_sim.plugins.spec import PluginSpec

_COSTLY_STATE_SECONDS = 0.2


class PluginKind(NamedTuple):
    noun: str
    method: str
    entry_points: str


STRATEGY = PluginKind("strategy", "choose", "casino_sim.strategies")
QUIT_POLICY = PluginKind("quit policy", "keep_playing", "casino_sim.quit_policies")
DOORMAN = PluginKind("doorman", "should_bar", "casino_sim.doormen")


def installed(kind: PluginKind) -> dict[str, str]:
    """Names that installed packages offer, and the `module:Class` of each."""
    return {point.name: point.value for point in metadata.entry_points(group=kind.entry_points)}


class Plugin:
    """A loaded class, from which instances are made and after which its state is put back."""

    def __init__(self, spec: PluginSpec) -> None:
        self.spec = spec
        self._program: plugin_files.Program | None = None
        self._working_seconds = 0.0
        self._restoring_seconds = 0.0
        watchdog.began(spec, "loading")
        with generators_for_loading():
            self.maker, modules = self._load()
        watchdog.ended()
        own = {self.maker.__module__, *(module.__name__ for module in modules)}
        self._snapshot = Snapshot([self.maker, *modules], own)

    def _load(self) -> tuple[type, list[ModuleType]]:
        if isinstance(self.spec.target, type):
            return self.spec.target, []  # A notebook's variables are not ours to reset.
        module_name, _, class_name = str(self.spec.target).rpartition(":")
        if self.spec.files:
            self._program = plugin_files.execute(self.spec.files)
        modules = self._program.modules if self._program else [importlib.import_module(module_name)]
        return _class_in(modules[0], class_name), modules

    def begin(self, task: str) -> None:
        """A game or a decision starts. `restore` must follow it."""
        watchdog.began(self.spec, task)
        self._began = time.perf_counter()

    def restore(self) -> None:
        watchdog.ended()
        ended = time.perf_counter()
        if self._program:
            self._program.restore_late_imports()
        self._snapshot.restore()
        self._working_seconds += ended - self._began
        self._restoring_seconds += time.perf_counter() - ended
        if self._restoring_seconds > max(self._working_seconds, _COSTLY_STATE_SECONDS):
            watchdog.notify(
                f"most of the time of {self.spec} goes on guarding its module's state, which is "
                "put back after every game. Build a constant table in a function marked "
                "@functools.cache, and it costs nothing; see docs/strategies.md."
            )

    def new(self) -> Any:
        parameters = self.spec.parameters
        return self.maker(**copy.deepcopy(parameters)) if parameters else self.maker()

    def place_of(self, method: str) -> str:
        code = getattr(inspect.unwrap(getattr(self.maker, method)), "__code__", None)
        return f"{shown_path(code.co_filename)}:{code.co_firstlineno}" if code else self.spec.name


def _class_in(module: Any, name: str) -> type:
    found = getattr(module, name, None)
    if isinstance(found, type):
        return found
    classes = [key for key, value in vars(module).items() if isinstance(value, type)]
    cure = suggest(name, classes) if classes else "it defines none"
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
    maker = plugin.maker
    if not callable(getattr(maker, kind.method, None)):
        raise InputError(f"a {kind.noun} needs a method `{kind.method}`; {maker.__name__} has none")
    accepted = inspect.signature(maker).parameters
    if not any(slot.kind is slot.VAR_KEYWORD for slot in accepted.values()):
        for key in plugin.spec.parameters.keys() - accepted.keys():
            cure = suggest(key, accepted) if accepted else "it takes none"
            raise InputError(f"{maker.__name__} has no parameter {brief(key)}; {cure}")
    plugin.begin("making an instance")
    try:
        plugin.new()
    finally:
        plugin.restore()


def resolve(
    kind: PluginKind,
    name: str | type,
    parameters: dict[str, Any],
    folder: Path,
    built_in: list[str],
) -> PluginSpec:
    """Find a plug-in and make one instance, so that its faults show before any work starts."""
    try:
        with plugin_scope():
            if isinstance(name, type):
                module = sys.modules.get(name.__module__)
                is_named = getattr(module, name.__name__, None) is name
                importable = (
                    is_named and getattr(module, "__spec__", None) and name.__module__ != "__main__"
                )
                label = f"{name.__module__}:{name.__name__}" if importable else name.__name__
                spec = PluginSpec(label, parameters, name)
            else:
                spec = _locate(kind, name, parameters, folder, built_in)
            plugin = Plugin(spec)
            _check(kind, plugin)
    except InputError:
        raise
    except PLUGIN_FAULTS as error:
        raise InputError(f"{name} will not load: {describe_fault(error)}") from error
    reads = kind is STRATEGY and bool(getattr(plugin.maker, "reads_paytable", False))
    return dataclasses.replace(spec, reads_paytable=reads)


class Policy:
    """One visit's instance of a policy."""

    def __init__(self, kind: PluginKind, plugin: Plugin) -> None:
        self._kind = kind
        self._plugin = plugin
        self._instance: Any = None

    def ask(self, facts: object, seed: int) -> bool:
        method = self._kind.method
        seed_global_generators(seed + 1)
        self._plugin.begin(f"in one call of {method}")
        try:
            if self._instance is None:
                self._instance = self._plugin.new()
            answer = getattr(self._instance, method)(facts)
            if answer in (True, False):
                return bool(answer)
            place = self._plugin.place_of(method)
            fault = f"{place}: {method} returned {brief(answer)}, not True or False"
        except PLUGIN_FAULTS as error:
            fault = trace_fault(error)
        finally:
            self._plugin.restore()
        raise CasinoSimError(
            f"{self._kind.noun} {self._plugin.spec} failed: {fault}\n  {brief(facts, 400)}\n"
            "The same command reproduces it."
        )
