"""The command line. Commands import what they need when called, so that `--help` is quick."""

import atexit
import gc
import io
import os
import signal
import sys
from types import FrameType
from typing import NoReturn

from casino_sim.basics.defaults import OBJECTS_BETWEEN_COLLECTIONS
from casino_sim.basics.errors import CasinoSimError, InputError

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130


class _Interrupted(BaseException):
    """Not a KeyboardInterrupt, which Typer would swallow."""


def _interrupt(_number: int, _frame: FrameType | None) -> None:
    raise _Interrupted


def _fail(message: object, status: int) -> NoReturn:
    text = "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in str(message))
    print(text, file=sys.stderr, flush=True)
    if status == INTERRUPTED:
        os._exit(status)  # Without waiting for a thread that is still compiling.
    sys.exit(status)


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Sifting every object at exit would take a fifth of a second.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _interrupt)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A name in any script, on any terminal.
    try:
        from casino_sim.cli.app import app

        app(prog_name="casino-sim")
    except InputError as error:
        _fail(f"Error: {error}".replace("\n", "\nError: "), BAD_INPUT)
    except (CasinoSimError, OSError) as error:
        _fail(f"Error: {error}", FAILED)
    except MemoryError:
        _fail("Error: out of memory; try fewer --jobs or a smaller study", FAILED)
    except _Interrupted:
        _fail("Interrupted. No report was left half written.", INTERRUPTED)
