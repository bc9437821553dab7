"""Plug-in files, read once and carried as text so that every worker runs the same code."""

import ast
import builtins
import functools
import hashlib
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from casino_sim.basics import limits
from casino_sim.basics.textfile import read_bytes
from casino_sim.plugins.isolation import generators_for_loading
from casino_sim.plugins.snapshot import Snapshot


@dataclass(frozen=True)
class PluginFiles:
    """A plug-in's file, then the files beside it that it imports."""

    folder: Path
    sources: tuple[tuple[str, bytes], ...]

    @property
    def path(self) -> Path:
        return self.folder / self.sources[0][0]


def _imported_names(source: bytes, path: Path) -> list[str]:
    names = []
    for node in ast.walk(ast.parse(source, str(path))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.append(node.module)
    return [name for name in names if name not in sys.stdlib_module_names]


def gather(path: Path) -> PluginFiles:
    sources: dict[str, bytes] = {}
    waiting = [path]
    while waiting:
        file = waiting.pop(0)
        if file.name not in sources:
            sources[file.name] = read_bytes(file, limits.PLUGIN_BYTES)
            names = _imported_names(sources[file.name], file)
            beside = (path.with_name(f"{name}.py") for name in names)
            waiting += filter(Path.is_file, beside)
    return PluginFiles(path.absolute().parent, tuple(sources.items()))


class Program:
    """A plug-in's files, run as modules whose names cannot clash with any other."""

    def __init__(self, files: PluginFiles) -> None:
        self._folder = files.folder
        self._sources = {Path(name).stem: source for name, source in files.sources}
        self._prefix = f"casino_sim_plugin_{hashlib.sha256(repr(files).encode()).hexdigest()[:12]}_"
        self._modules: dict[str, ModuleType] = {}
        self._imported_late: list[Snapshot] = []
        self._is_loaded = False
        self._run(files.path.stem)
        self.modules = list(self._modules.values())  # The plug-in's own comes first.
        self._is_loaded = True

    def restore_late_imports(self) -> None:
        """Put the modules that were first imported during a game back as they were then."""
        for snapshot in reversed(self._imported_late):
            snapshot.restore()

    def _import(self, name: str, *args: Any, **kwargs: Any) -> ModuleType:
        if name not in self._sources or name in sys.stdlib_module_names:
            return builtins.__import__(name, *args, **kwargs)
        if name not in self._modules:
            with generators_for_loading():
                module = self._run(name)
            if self._is_loaded:
                self._imported_late.append(Snapshot([module], {module.__name__}))
        return self._modules[name]

    def _run(self, name: str) -> ModuleType:
        module = ModuleType(self._prefix + name)
        self._modules[name] = module
        sys.modules[module.__name__] = module
        module.__file__ = str(self._folder / f"{name}.py")
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        try:
            exec(compile(self._sources[name], module.__file__, "exec"), vars(module))
        except BaseException:
            del self._modules[name]  # So that a second import fails too, as Python's would.
            raise
        return module


execute = functools.lru_cache(maxsize=128)(Program)
