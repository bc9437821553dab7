"""The two decorators behind all compiled code, and its cache on disk.

Numba's own cache misses edits to a helper in another file, trusts damaged files and fails
where it cannot write. This one is keyed on every kernel source and is never fatal.
"""

import contextlib
import contextvars
import functools
import hashlib
import os
import pickle
import sys
import threading
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import caching, compiler, serialize

from casino_sim.execution import progress

Function = TypeVar("Function", bound=Callable[..., Any])

_KERNEL_PACKAGES = ("engine", "search", "strategies")
# Inlining short kernels makes the search faster; inlining long ones only slows compiling.
_INLINE_BYTES = 700
_DIGEST_BYTES = hashlib.sha256().digest_size
# Kernels fill their callers' buffers and never allocate, so reference counting (_nrt) is waste.
_FLAGS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function that only other compiled functions call."""
    inline = len(function.__code__.co_code) < _INLINE_BYTES
    dispatcher = numba.njit(no_cpython_wrapper=True, forceinline=inline, **_FLAGS)(function)
    specialise = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, kws: specialise([_widen(arg) for arg in args], kws)
    return cast(Function, dispatcher)


def _widen(kind: Any) -> Any:
    """Numba would compile a kernel again for each constant and each width of integer passed."""
    kind = numba.types.unliteral(kind)
    return numba.int64 if kind in numba.types.signed_domain else kind


def entry(function: Function) -> Function:
    """Compile a function that Python calls, and cache it with the kernels that it uses."""
    dispatcher = numba.njit(nogil=True, **_FLAGS)(function)
    dispatcher._cache = _CheckedCache(f"{function.__module__}.{function.__name__}")
    return cast(Function, dispatcher)


def prepare(first_call: Callable[[], object]) -> None:
    """Make a call that may compile, in a thread: LLVM would delay or swallow Ctrl-C."""

    def attempt() -> None:
        with contextlib.suppress(Exception):  # The real call will raise it where it belongs.
            first_call()

    thread = threading.Thread(target=contextvars.copy_context().run, args=[attempt], daemon=True)
    thread.start()
    while thread.is_alive():
        thread.join(0.1)


@functools.cache
def _cache_folder() -> Path:
    here = Path(__file__)
    digest = hashlib.sha256(here.read_bytes())
    for package in _KERNEL_PACKAGES:
        for source in sorted((here.parents[1] / package).glob("*.py")):
            digest.update(source.read_bytes())
    flags = (sys.version, numba.__version__, numba.config.BOUNDSCHECK, numba.config.OPT)
    digest.update(repr(flags).encode())
    root = os.environ.get("CASINO_SIM_CACHE") or os.environ.get("NUMBA_CACHE_DIR")
    return Path(root or platformdirs.user_cache_dir("casino-sim")) / digest.hexdigest()[:16]


class _CheckedCache(caching.NullCache):  # type: ignore[misc]
    """One checksummed file for each signature, written whole or not at all."""

    def __init__(self, name: str) -> None:
        self._name = name

    def _path(self, signature: Any, codegen: Any) -> Path:
        key = hashlib.sha256(repr((signature, codegen.magic_tuple())).encode())
        return _cache_folder() / f"{self._name}-{key.hexdigest()[:16]}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        with contextlib.suppress(OSError):
            stored = self._path(signature, context.codegen()).read_bytes()
            checksum, payload = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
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
