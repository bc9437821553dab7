"""Keeping a plug-in away from what the whole process shares: its output and its generators."""

import contextlib
import ctypes
import os
import random
import sys
import threading
from collections.abc import Iterator

import numpy as np

from casino_sim.plugins import watchdog

_one_at_a_time = threading.RLock()  # Plug-ins share a process's modules and its `random`.


_C_LIBRARY = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)


@contextlib.contextmanager
def _descriptor_1_to_2() -> Iterator[None]:
    """Send what compiled libraries and child processes print to standard error."""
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
        _C_LIBRARY.fflush(None)  # C has a buffer of its own, which it would empty only at exit.
        os.dup2(saved, 1)
        os.close(saved)


@contextlib.contextmanager
def prints_to_stderr() -> Iterator[None]:
    with _one_at_a_time, contextlib.redirect_stdout(sys.stderr), _descriptor_1_to_2():
        yield


@contextlib.contextmanager
def plugin_scope() -> Iterator[None]:
    """Send prints to standard error, and give the caller's generators back as they were."""
    with prints_to_stderr(), generators_given_back(), watchdog.on_watch():
        yield


def seed_global_generators(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed % 2**32)


@contextlib.contextmanager
def generators_given_back() -> Iterator[None]:
    pythons = random.getstate()
    numpys = np.random.get_state(legacy=False)
    try:
        yield
    finally:
        random.setstate(pythons)
        np.random.set_state(numpys)


@contextlib.contextmanager
def generators_for_loading() -> Iterator[None]:
    """Seed the generators, so that a module draws alike in every process that imports it."""
    with generators_given_back():
        seed_global_generators(0)
        yield
