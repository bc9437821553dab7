"""Decks sold, in one form for a house's ledger and for the simulated ones that it is held against.

Money is in cents, and times are minutes since a night's opening.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from casino_sim.basics.values import MINUTES_A_DAY
from casino_sim.scenario.ledger.reading import NOBODY
from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.stats.estimates import Counts, Floats

# Stands for the cards of a deck whose payout matches no number of cards.
UNKNOWN_CARDS = DECK_SIZE + 1
DECK = np.dtype(
    [
        ("season", "i4"),
        ("night", "i4"),
        ("start", "f8"),
        ("end", "f8"),  # NaN if it is not known.
        ("person", "i8"),
        ("game", "i1"),
        ("cards", "i1"),
        ("price", "i8"),
        ("paid", "i8"),
        # What the house kept. What a deck feeds a progressive jackpot counts as paid.
        ("kept", "i8"),
        ("type", "i1"),  # Known only in a simulation.
    ]
)
# A pause of more minutes than this between a person's decks starts a new visit.
_LONGEST_PAUSE = 120
_EARLIER_SHARE = 2 / 3


def _places_in_runs(begins: NDArray[np.bool_]) -> Counts:
    """Number the entries of each run from 0, where `begins` marks the first of a run."""
    indexes = np.arange(len(begins))
    return np.asarray(indexes - np.maximum.accumulate(indexes * begins))


class Visits(NamedTuple):
    """Where each deck stands in its player's visit. A deck with no name is a visit by itself."""

    place: Counts  # The deck's place in its visit, from 0.
    is_last: NDArray[np.bool_]
    decks_before: Counts  # The decks that this person had played before it, in all their visits.
    net: Counts  # The player's gain in this visit, after this deck.
    minutes_in: Floats  # From the start of the visit's first deck to the start of this one.


@dataclass(frozen=True)
class Decks:
    rows: NDArray[np.void]  # By person, and then by time.

    @classmethod
    def of(cls, rows: NDArray[np.void]) -> Self:
        return cls(rows[np.lexsort([rows[key] for key in ("start", "night", "person", "season")])])

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, field: str) -> NDArray[Any]:
        return self.rows[field]

    def only(self, wanted: NDArray[np.bool_]) -> "Decks":
        return Decks(self.rows[wanted])

    @property
    def is_named(self) -> NDArray[np.bool_]:
        return np.asarray(self["person"] != NOBODY)

    @cached_property
    def begins_person(self) -> NDArray[np.bool_]:
        is_new = (np.diff(self["person"], prepend=-2) != 0) | (
            np.diff(self["season"], prepend=-1) != 0
        )
        return np.asarray(is_new | ~self.is_named)

    @property
    def owners(self) -> Counts:
        """Number each deck's player from 0, in the order of the rows."""
        return np.cumsum(self.begins_person) - 1

    @property
    def clock(self) -> Floats:
        """The minutes from the start of the season to the start of each deck."""
        return np.asarray(self["night"] * float(MINUTES_A_DAY) + self["start"])

    @cached_property
    def visits(self) -> Visits:
        clock = self.clock
        begins = self.begins_person | (np.diff(clock, prepend=0) > _LONGEST_PAUSE)
        place = _places_in_runs(begins)
        first = np.arange(len(self)) - place
        gains = self["paid"] - self["price"]
        totals = gains.cumsum()
        net = totals - (totals - gains)[first]
        is_last = np.roll(begins, -1)
        return Visits(
            place, is_last, _places_in_runs(self.begins_person), net, clock - clock[first]
        )

    @property
    def minutes(self) -> Floats:
        """Return how long each deck took, by its end or else the next deck's start, or NaN."""
        until_next = np.where(self.visits.is_last, np.nan, np.roll(self.clock, -1) - self.clock)
        lengths = self["end"] - self["start"]
        return np.where(np.isnan(lengths).all(), until_next, lengths)

    def sold_nights(self) -> Counts:
        """Return the number of each night, in each season, on which a deck was sold."""
        keys = self["season"].astype(np.int64) << 32 | self["night"]
        return np.asarray(np.unique(keys) & 0xFFFFFFFF)

    def split(self) -> tuple["Decks", "Decks"]:
        """Part the earlier two thirds of a season's nights from the later."""
        nights = np.unique(self["night"])
        is_earlier = np.isin(self["night"], nights[: round(_EARLIER_SHARE * len(nights))])
        return self.only(is_earlier), self.only(~is_earlier)

    @property
    def edge(self) -> float | None:
        takings = int(self["price"].sum())
        return int(self["kept"].sum()) / takings if takings else None
