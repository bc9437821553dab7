"""Notices on standard error about a plug-in that seems to hang, or whose state is costly."""

import contextlib
import functools
import sys
import threading
import time
from collections.abc import Iterator

PATIENCE_SECONDS = 10.0
_LOOK_SECONDS = 0.5

# Who is at work, on what, and since when. Only one plug-in runs at a time in a process.
_at_work: tuple[object, str, float] | None = None


def began(plugin: object, task: str) -> None:
    global _at_work
    _at_work = plugin, task, time.monotonic()


def ended() -> None:
    global _at_work
    _at_work = None


@functools.cache  # Once is enough.
def notify(text: str) -> None:
    print(f"Notice: {text}", file=sys.stderr, flush=True)


def _watch(is_over: threading.Event) -> None:
    while not is_over.wait(_LOOK_SECONDS):
        work = _at_work
        if work and time.monotonic() - work[2] > PATIENCE_SECONDS:
            notify(
                f"{work[0]} has spent over {PATIENCE_SECONDS:g} s {work[1]}, and may be stuck. "
                "Ctrl-C stops the run; press it twice if the plug-in catches it."
            )
            return


@contextlib.contextmanager
def on_watch() -> Iterator[None]:
    is_over = threading.Event()
    threading.Thread(target=_watch, args=[is_over], daemon=True).start()
    try:
        yield
    finally:
        is_over.set()
        ended()
