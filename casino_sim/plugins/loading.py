"""From a strategy's or quit policy's name to the class behind it."""

import copy
import importlib
import inspect
import os
import sys
import sysconfig
import traceback
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

from casino_sim.basics.errors import InputError, brief, suggest
from casino_sim.plugins import files as plugin_files
from casino_sim.plugins.isolation import plugin_scope
from casino_sim.plugins.snapshot import Snapshot
from casino_sim.plugins.spec import StrategySpec

PLUGIN_FAULTS = (Exception, SystemExit)
_OUR_FOLDER = str(Path(__file__).parents[1]) + os.sep
_LIBRARIES = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib"))


class Kind(NamedTuple):
    noun: str
    method: str
    entry_points: str


STRATEGY = Kind("strategy", "choose", "casino_sim.strategies")
QUIT_POLICY = Kind("quit policy", "keep_playing", "casino_sim.quit_policies")


def shown_path(path: str | Path) -> str:
    """Relative to the current folder, if it lies within."""
    file = Path(path)
    return str(file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file)


def describe_fault(error: BaseException) -> str:
    """An exception in a line, with the place in the user's own code that it came from."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{shown_path(error.filename)}:{error.lineno}: SyntaxError: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith((_OUR_FOLDER, "<"))]
    own = [frame for frame in theirs if not frame.filename.startswith(_LIBRARIES)] or theirs
    place = f"{shown_path(own[-1].filename)}:{own[-1].lineno}: " if own else ""
    return f"{place}{type(error).__name__}: {str(error)[:300]}"


def installed(kind: Kind) -> dict[str, str]:
    """Names that installed packages offer, and the `module:Class` of each."""
    return {point.name: point.value for point in metadata.entry_points(group=kind.entry_points)}


class Plugin:
    """A loaded class, from which instances are made and after which its state is put back."""

    def __init__(self, spec: StrategySpec) -> None:
        self.spec = spec
        modules: list[Any]
        if isinstance(spec.target, type):
            self.maker, modules = spec.target, []  # A notebook's variables are not ours to reset.
        else:
            module_name, _, class_name = str(spec.target).rpartition(":")
            if spec.files:
                modules = plugin_files.execute(spec.files)
            else:
                modules = [importlib.import_module(module_name)]
            self.maker = _class_in(modules[0], class_name)
        own = {self.maker.__module__, *(module.__name__ for module in modules)}
        self.restore = Snapshot([self.maker, *modules], own).restore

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
    kind: Kind, name: str, parameters: dict[str, Any], folder: Path, built_in: list[str]
) -> StrategySpec:
    place, _, class_name = name.rpartition(":")
    if name.lower().endswith(".py"):
        raise InputError(f"name the class too, as in {name}:MyClass")
    if place.endswith(".py"):
        return StrategySpec(name, parameters, class_name, plugin_files.gather(folder / place))
    if place:
        return StrategySpec(name, parameters, name)
    offered = installed(kind)
    if name not in offered:
        cure = suggest(name, [*built_in, *offered, "file.py:Class"])
        raise InputError(f"there is no {kind.noun} {brief(name)}; {cure}")
    return StrategySpec(name, parameters, offered[name])


def _check(kind: Kind, plugin: Plugin) -> None:
    maker = plugin.maker
    if not callable(getattr(maker, kind.method, None)):
        raise InputError(f"a {kind.noun} needs a method `{kind.method}`; {maker.__name__} has none")
    accepted = inspect.signature(maker).parameters
    if not any(slot.kind is slot.VAR_KEYWORD for slot in accepted.values()):
        for key in plugin.spec.parameters.keys() - accepted.keys():
            cure = suggest(key, accepted) if accepted else "it takes none"
            raise InputError(f"{maker.__name__} has no parameter {brief(key)}; {cure}")
    try:
        plugin.new()
    finally:
        plugin.restore()


def resolve(
    kind: Kind, name: str | type, parameters: dict[str, Any], folder: Path, built_in: list[str]
) -> StrategySpec:
    """Find a plug-in and make one instance, so that its faults show before any work starts."""
    try:
        with plugin_scope():
            if isinstance(name, type):
                module = sys.modules.get(name.__module__)
                importable = getattr(module, "__spec__", None) and name.__module__ != "__main__"
                label = f"{name.__module__}:{name.__name__}" if importable else name.__name__
                spec = StrategySpec(label, parameters, name)
            else:
                spec = _locate(kind, name, parameters, folder, built_in)
            _check(kind, Plugin(spec))
    except InputError:
        raise
    except PLUGIN_FAULTS as error:
        raise InputError(f"{name} will not load: {describe_fault(error)}") from error
    return spec
