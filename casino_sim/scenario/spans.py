"""Stretches of a night."""

from typing import NamedTuple


class Span(NamedTuple):
    """A level (croupiers, or arrivals an hour) that holds between two minutes of the night."""

    start: int
    end: int
    level: float

    @property
    def area(self) -> float:
        return (self.end - self.start) * self.level
