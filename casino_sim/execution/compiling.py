"""Making the first calls to compiled code, so that each piece is compiled only once."""

import contextlib
import contextvars
import threading
from collections.abc import Callable, Sequence

from casino_sim.execution import progress
from casino_sim.execution.pool import WAIT_SECONDS, Pool

FirstCall = Callable[[], object]


class _NotCachedError(Exception):
    pass


class _RefusesToCompile(progress.Listener):
    def compiling(self) -> None:
        raise _NotCachedError


def _attempt(call: FirstCall) -> None:
    with contextlib.suppress(Exception):  # The real work will raise it where it belongs.
        call()


def _is_missing(call: FirstCall) -> bool:
    try:
        with progress.reporting_to(_RefusesToCompile()):
            call()
    except Exception as error:
        return isinstance(error, _NotCachedError)
    return False


def compile_here(calls: Sequence[FirstCall]) -> None:
    """Make the calls in a thread, since LLVM would delay or swallow Ctrl-C."""
    for call in calls:
        context = contextvars.copy_context()
        thread = threading.Thread(target=context.run, args=[_attempt, call], daemon=True)
        thread.start()
        while thread.is_alive():
            thread.join(WAIT_SECONDS)


def compile_in(pool: Pool, calls: Sequence[FirstCall]) -> None:
    """Share out what the cache lacks. The other workers then load it from there."""
    checks = [pool.submit(_is_missing, call) for call in calls]
    missing = [call for call, check in zip(calls, checks, strict=True) if pool.result(check)]
    if missing:
        progress.announce_compiling()
    for future in [pool.submit(_attempt, call) for call in missing]:
        pool.result(future)
