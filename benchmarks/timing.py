"""Timing that allows for a noisy machine."""

import time
from collections.abc import Callable

# Far from the deals that the players and the solver were tuned on.
FIRST_DEAL = 1_000_000


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best_of(rounds: int, *works: Callable[[], object]) -> list[float]:
    """The least time of each, taken in turn so that a slow spell hits them alike."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]
