"""A person, who lasts from visit to visit. Money is in cents."""

from dataclasses import dataclass

from casino_sim.parlour.plans import GamblerProfile


@dataclass(slots=True)
class Person:
    """The totals are for the season so far."""

    number: int
    key: tuple[int, int, int, int]  # Of their random numbers.
    profile: GamblerProfile
    first_bankroll: int
    is_sampled: bool  # For the chart of bankrolls over a season.
    left_with: int = 0  # After their last visit.
    visits: int = 1
    decks: int = 0
    cards: int = 0
    jackpots: int = 0
    net: int = 0
    is_barred: bool = False
