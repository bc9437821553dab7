"""Keeping a plug-in away from what the whole process shares: its output and its generators."""

import contextlib
import os
import sys
import threading
from collections.abc import Iterable, Iterator

from casino_sim.plugins import watchdog
from casino_sim.plugins.generators import generators_given_back
from casino_sim.plugins.spec import StrategySpec

_one_at_a_time = threading.RLock()  # Plug-ins share a process's modules and its `random`.


@contextlib.contextmanager
def _descriptor_1_to_2() -> Iterator[None]:
    """Catches what compiled libraries and child processes print."""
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
        os.dup2(saved, 1)
        os.close(saved)


@contextlib.contextmanager
def plugin_scope() -> Iterator[None]:
    """Send prints to standard error, and give the caller's generators back as they were."""
    with (
        _one_at_a_time,
        generators_given_back(),
        contextlib.redirect_stdout(sys.stderr),
        _descriptor_1_to_2(),
        watchdog.on_watch(),
    ):
        yield


def scope_for(specs: Iterable[StrategySpec]) -> contextlib.AbstractContextManager[None]:
    """Built-in strategies touch nothing that the process shares, so for them nothing is done."""
    return plugin_scope() if any(spec.is_plugin for spec in specs) else contextlib.nullcontext()
