"""The decorators behind all compiled code, and its cache on disk.

Numba's own cache misses edits to a helper in another file, trusts damaged files and fails
where it cannot write. This one is keyed on all of the card game's source and is never fatal.
"""

import contextlib
import functools
import hashlib
import os
import pickle
import sys
import uuid
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import caching, codegen, compiler, runtime, serialize

from casino_sim.basics.errors import CasinoSimError
from casino_sim.execution import progress

if numba.config.DISABLE_JIT:
    raise CasinoSimError("the card engine works only when compiled; unset NUMBA_DISABLE_JIT")

Function = TypeVar("Function", bound=Callable[..., Any])

KERNEL_FOLDER = Path(__file__).parents[1]  # No kernel may be defined outside it.
# Inlining short kernels makes the search faster; inlining long ones only slows compiling.
_INLINE_BYTES = 800
_DIGEST_BYTES = hashlib.sha256().digest_size
# Kernels fill their callers' buffers and never allocate, so reference counting (_nrt) is waste.
# Nor have they array expressions for Numba to rewrite.
_FLAGS = {"_nrt": False, "no_rewrites": True, "error_model": "numpy", "no_cfunc_wrapper": True}


class _LinkOnlyLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Leaves a kernel's code for the entry that links it to optimise and turn into machine code.

    Numba would do both for every kernel along with all that it calls, which trebles the time.
    """

    # Numba's last step would look for the function in the machine code that was never made.
    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_functions(self, module: Any) -> None:
        """Tidy what is defined here. Numba would set up its passes for each declaration too."""
        module.data_layout = self._codegen._data_layout
        for function in module.functions:
            if not function.is_declaration:
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _EntryLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Optimises an entry's code. Loops here are so short that vectorising only slows them down."""

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager(loop_vectorize=False)
        passes.run(self._final_module, builder)


class _KernelCompiler(compiler.Compiler):  # type: ignore[misc]
    library_class: Any = _LinkOnlyLibrary

    def compile_extra(self, function: Any) -> Any:
        library = self.library_class(self.state.targetctx.codegen(), function.__qualname__)
        library.enable_object_caching()
        self.state.library = library
        return super().compile_extra(function)


class _EntryCompiler(_KernelCompiler):
    library_class = _EntryLibrary


def kernel(function: Function) -> Function:
    """Compile a function that only other compiled functions call."""
    return _kernel(function, len(function.__code__.co_code) < _INLINE_BYTES)


def kernel_apart(function: Function) -> Function:
    """Compile a kernel once, however short, rather than into each of its callers."""
    return _kernel(function, False)


def _kernel(function: Function, inline: bool) -> Function:
    dispatcher = numba.njit(
        pipeline_class=_KernelCompiler, no_cpython_wrapper=True, forceinline=inline, **_FLAGS
    )(function)
    specialise = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kws: specialise([_widen(arg) for arg in args], kws)
    return cast(Function, dispatcher)


def _widen(kind: Any) -> Any:
    """Numba would compile a kernel again for each constant and each width of integer passed."""
    kind = numba.types.unliteral(kind)
    return numba.int64 if kind in numba.types.integer_domain - {numba.uint64} else kind


def entry(function: Function) -> Function:
    """Compile a function that Python calls, and cache it with the kernels that it uses."""
    dispatcher = numba.njit(pipeline_class=_EntryCompiler, nogil=True, **_FLAGS)(function)
    dispatcher._cache = _CheckedCache(f"{function.__module__}.{function.__name__}")
    return cast(Function, dispatcher)


def cache_key(folder: Path) -> str:
    digest = hashlib.sha256()
    for source in sorted(folder.rglob("*.py")):
        digest.update(source.read_bytes())
    flags = (sys.version, numba.__version__, numba.config.BOUNDSCHECK, numba.config.OPT)
    digest.update(repr(flags).encode())
    return digest.hexdigest()[:16]


@functools.cache
def _cache_folder() -> Path:
    root = os.environ.get("CASINO_SIM_CACHE") or os.environ.get("NUMBA_CACHE_DIR")
    return Path(root or platformdirs.user_cache_dir("casino-sim")) / cache_key(KERNEL_FOLDER)


class _CheckedCache(caching.NullCache):  # type: ignore[misc]
    """Keeps one checksummed file for each signature, written whole or not at all."""

    def __init__(self, name: str) -> None:
        self._name = name

    def _path(self, signature: Any, codegen: Any) -> Path:
        key = hashlib.sha256(repr((signature, codegen.magic_tuple())).encode())
        return _cache_folder() / f"{self._name}-{key.hexdigest()[:16]}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        runtime.rtsys.initialize(context)  # All that stored code needs of Numba's slow start-up.
        with contextlib.suppress(OSError):
            stored = self._path(signature, context.codegen()).read_bytes()
            checksum = stored[:_DIGEST_BYTES]
            payload = stored[_DIGEST_BYTES:]
            if hashlib.sha256(payload).digest() == checksum:
                return compiler.CompileResult._rebuild(context, *pickle.loads(payload))
        progress.announce_compiling()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        path = self._path(signature, result.codegen)
        draft = path.with_name(f"{uuid.uuid4().hex}.tmp")
        payload = serialize.dumps(result._reduce())
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(hashlib.sha256(payload).digest() + payload)
            draft.replace(path)
        except OSError:  # No room or no permission: compile again next time.
            with contextlib.suppress(OSError):
                draft.unlink()
