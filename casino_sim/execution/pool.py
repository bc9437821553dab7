"""What the local pool and the cluster have in common."""

import threading
from collections.abc import Callable, Collection
from typing import Any, Protocol

_one_at_a_time = threading.Lock()  # A worker's tasks share buffers, even if it has many threads.


def perform(function: Callable[[Any], Any], task: Any) -> Any:
    with _one_at_a_time:
        return function(task)


class Pool(Protocol):
    size: int

    def submit(self, function: Callable[[Any], Any], task: Any) -> Any:
        """Start a task, and return its future."""

    def finished(self, running: Collection[Any]) -> list[Any]:
        """Wait until at least one is done, and return those that are."""

    def result(self, future: Any) -> Any: ...

    def close(self) -> None: ...
