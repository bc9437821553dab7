"""Ctrl-C, and the other signals that ask a command to stop."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import NoReturn

STATUS = 130
_GRACE_SECONDS = 1.5


class Interrupted(BaseException):
    """The user asked to stop. It is no KeyboardInterrupt, since Typer would swallow that."""


class _State:
    signals_heard = 0
    tidy_up: Callable[[], None] | None = None


def listen() -> None:
    _State.signals_heard = 0
    _State.tidy_up = None
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):  # nohup.
            signal.signal(number, _on_signal)


def if_forced_out(tidy_up: Callable[[], None]) -> None:
    _State.tidy_up = tidy_up


def check() -> None:
    """Raise the interruption again, in case a plug-in has swallowed it."""
    if _State.signals_heard:
        raise Interrupted


def leave(message: str = "Interrupted. No report was left half written.") -> NoReturn:
    with contextlib.suppress(OSError):  # After a hang-up there is nobody to tell.
        print(message, file=sys.stderr, flush=True)
    os._exit(STATUS)  # Without waiting for a thread that is still compiling.


def _on_signal(_number: int, _frame: FrameType | None) -> None:
    _State.signals_heard += 1
    if _State.signals_heard == 1:
        raise Interrupted
    # Raising again would cut short the tidying that the first began. But if a plug-in caught
    # that one, no tidying is under way.
    timer = threading.Timer(_GRACE_SECONDS, _force_out)
    timer.daemon = True
    timer.start()


def _force_out() -> None:
    if _State.tidy_up:
        _State.tidy_up()
    leave()
