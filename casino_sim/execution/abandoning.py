"""Telling a task in another process that nobody wants its result any more.

Killing the worker would lose other callers' tasks, and the seconds that it took to warm up. So the
caller leaves an empty file under the task's name, and a long task looks for it now and then.
"""

import contextlib
import pickle
import tempfile
import time
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from casino_sim.execution.pool import perform

_SECONDS_BETWEEN_LOOKS = 0.05


class AbandonedError(Exception):
    pass


class _Task:
    """The one that this process is working on, if it is a worker."""

    name = ""
    next_look = 0.0


def _notice(name: str) -> Path:
    return Path(tempfile.gettempdir(), f"casino-sim-abandoned-{name}")


def abandon(name: str, future: Future[Any]) -> None:
    with contextlib.suppress(OSError):  # Where nothing can be written, it runs to its end.
        notice = _notice(name)
        notice.touch()
        future.add_done_callback(lambda _: notice.unlink(missing_ok=True))


def stop_if_abandoned() -> None:
    """Raise an error if nobody wants this task any more. It is cheap enough for every deck."""
    if _Task.name and (now := time.monotonic()) >= _Task.next_look:
        _Task.next_look = now + _SECONDS_BETWEEN_LOOKS
        with contextlib.suppress(OSError):
            if _notice(_Task.name).exists():
                raise AbandonedError


def perform_unless_abandoned(name: str, payload: bytes) -> Any:
    _Task.name = name
    _Task.next_look = 0.0
    stop_if_abandoned()
    return perform(*pickle.loads(payload))
