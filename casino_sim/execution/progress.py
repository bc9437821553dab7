"""How long work reports on itself. Nothing is shown unless a listener is installed."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from typing import Any

Figures = Callable[[], Mapping[str, Any]]


class Listener:
    """Hears about long work. This one ignores it; the command line draws a bar."""

    def compiling(self) -> None:
        """Kernels are missing from the cache and are being compiled."""

    def begin(self, label: str, total: int) -> None:
        """A stage of `total` steps starts."""

    def advance(self, steps: int) -> None:
        """Hear that so many more steps are done."""

    def offer(self, figures: Figures) -> None:
        """The answer so far has changed. It is worked out only if `figures` is called."""

    def keep(self, findings: Callable[[], Any]) -> None:
        """Keep a way to get the findings so far, in case the study is interrupted."""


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


def offer(figures: Figures) -> None:
    _listener.get().offer(figures)


def keep(findings: Callable[[], Any]) -> None:
    _listener.get().keep(findings)


class _WithinStage(Listener):
    def __init__(self, outer: Listener) -> None:
        self._outer = outer

    def compiling(self) -> None:
        self._outer.compiling()

    def advance(self, steps: int) -> None:
        self._outer.advance(steps)

    def keep(self, findings: Callable[[], Any]) -> None:
        self._outer.keep(findings)


def as_one_stage(label: str, total: int) -> contextlib.AbstractContextManager[None]:
    """Show many small stages as one, since each would otherwise start the bar again."""
    begin(label, total)
    return reporting_to(_WithinStage(_listener.get()))


class _Aside(_WithinStage):
    def advance(self, steps: int) -> None:
        super().advance(0)  # Still a chance for whoever listens to stop the work.


def aside() -> contextlib.AbstractContextManager[None]:
    """Keep the steps of some work out of the count of the present stage."""
    return reporting_to(_Aside(_listener.get()))
