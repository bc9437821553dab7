"""Stretches of a night."""

from typing import NamedTuple


class Span(NamedTuple):
    """A rate of arrivals, an hour, that holds between two minutes of the night."""

    start: int
    end: int
    level: float

    @property
    def area(self) -> float:
        return (self.end - self.start) * self.level


class Duty(NamedTuple):
    """Croupiers who are on duty between two minutes of the night."""

    start: int
    end: int
    croupiers: int
    shift: int = 1  # Its place in the scenario's list.
    listed_before: int = 0  # Croupiers, on the shifts above it in that list.

    @property
    def minutes(self) -> int:
        return (self.end - self.start) * self.croupiers
