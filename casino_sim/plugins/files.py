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
            sources[file.name] = source = read_bytes(file, limits.PLUGIN_BYTES)
            beside = (path.with_name(f"{name}.py") for name in _imported_names(source, file))
            waiting += filter(Path.is_file, beside)
    return PluginFiles(path.absolute().parent, tuple(sources.items()))


@functools.lru_cache(maxsize=128)
def execute(files: PluginFiles) -> list[ModuleType]:
    """Run the files as modules that cannot clash with any other. The plug-in's comes first."""
    sources = {Path(name).stem: source for name, source in files.sources}
    prefix = f"casino_sim_plugin_{hashlib.sha256(repr(files).encode()).hexdigest()[:12]}_"
    modules: dict[str, ModuleType] = {}

    def import_beside(name: str, *args: Any, **kwargs: Any) -> ModuleType:
        if name not in sources or name in sys.stdlib_module_names:
            return builtins.__import__(name, *args, **kwargs)
        return modules.get(name) or run(name)

    def run(name: str) -> ModuleType:
        module = modules[name] = sys.modules[prefix + name] = ModuleType(prefix + name)
        module.__file__ = str(files.folder / f"{name}.py")
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": import_beside}
        exec(compile(sources[name], module.__file__, "exec"), vars(module))
        return module

    run(files.path.stem)
    return list(modules.values())
