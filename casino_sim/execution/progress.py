"""How long work reports on itself. Nothing is shown unless a listener is installed."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar


class Listener:
    """Hears about long work. This one ignores it; the command line draws a bar."""

    def compiling(self) -> None:
        """Kernels are missing from the cache and are being compiled."""

    def begin(self, label: str, total: int) -> None:
        """A stage of `total` steps starts."""

    def advance(self, steps: int) -> None:
        """So many more steps are done."""


_SILENT = Listener()
_listener: ContextVar[Listener] = ContextVar("listener", default=_SILENT)


@contextlib.contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def announce_compiling() -> None:
    _listener.get().compiling()


def begin(label: str, total: int) -> None:
    _listener.get().begin(label, total)


def advance(steps: int = 1) -> None:
    _listener.get().advance(steps)
