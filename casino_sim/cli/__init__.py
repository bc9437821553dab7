"""The command line. Commands import what they need when called, so that `--help` is quick."""

import atexit
import gc
import io
import os
import sys
from typing import NoReturn

from casino_sim.basics.constants import OBJECTS_BETWEEN_COLLECTIONS
from casino_sim.basics.errors import CasinoSimError, InputError
from casino_sim.cli import interrupts
from casino_sim.cli.messages import say

FAILED = 1
BAD_INPUT = 2


def _fail(message: str, status: int) -> NoReturn:
    say(message)
    sys.exit(status)


def _flags() -> dict[str, str]:
    """Map each argument's name to its flag on the command line."""
    from typer.main import get_group

    from casino_sim.cli.app import app

    options = (option for command in get_group(app).commands.values() for option in command.params)
    return {option.name: option.opts[0] for option in options if option.name}


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # Sifting every object at exit would take a fifth of a second.
    interrupts.listen()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its threads would spin on workers' cores.
    os.environ.pop("MPLBACKEND", None)  # Jupyter names its own, which may not be installed here.
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: PTH123, SIM115
    if sys.stdout is None:
        _fail("Error: standard output is closed; to discard it, send it to /dev/null", FAILED)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A name in any script, on any terminal.
    try:
        from casino_sim.cli.app import app

        app(prog_name="casino-sim")
    except InputError as error:
        _fail(f"Error: {error.worded(_flags())}".replace("\n", "\nError: "), BAD_INPUT)
    except CasinoSimError as error:
        _fail(f"Error: {error.worded({})}", FAILED)
    except OSError as error:
        _fail(f"Error: {error}", FAILED)
    except MemoryError:
        _fail("Error: out of memory; try fewer --jobs or a smaller study", FAILED)
    except interrupts.Interrupted:
        interrupts.leave()
