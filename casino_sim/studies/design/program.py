"""The integer program: round amounts, as near a sketch as some bounds on returns allow.

A return is linear in the amounts, but the margin for its error is not. So each bound enters as
tangent planes, one more whenever a solution breaks it (Kelley's cutting planes).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from casino_sim.plugins.isolation import prints_to_stderr
from casino_sim.stats.estimates import Floats
from casino_sim.stats.outcomes import CARD_COUNTS, MOST_CENTS, Outcomes
from casino_sim.studies.bench import MARGIN

Amounts = dict[int, int]  # Cents, from so many cards on.

_TOLERANCE = 1e-6  # This is the solver's own tolerance.
_MOST_CUTS = 60
_MOST_NODES = 20_000  # A limit on time would make the answer depend on the machine.


def paid_by_cards(table: Amounts) -> Floats:
    bands = np.searchsorted(list(table), CARD_COUNTS, side="right")
    return np.array([0, *table.values()], float)[bands]


@dataclass(frozen=True)
class Bound:
    """A bound on what a player is paid for a deck, in cents."""

    outcomes: Outcomes
    cents: float
    is_most: bool
    margin: float = MARGIN

    def reach(self, pays: Floats) -> float:
        """Return the payout plus its margin for error, negated if this is a lower bound.

        The result is in proportion to the amounts, which is what lets tangent planes stand for it.
        """
        values = pays if self.is_most else -pays
        paid = self.outcomes.mean(values)
        mean = paid.mean or 0
        return mean + self.margin * ((values.max() if paid.high is None else paid.high) - mean)

    @property
    def most_reach(self) -> float:
        return self.cents if self.is_most else -self.cents

    def holds(self, table: Amounts) -> bool:
        slack = _TOLERANCE * max(abs(self.cents), 1)
        return self.reach(paid_by_cards(table)) <= self.most_reach + slack

    def tangent(self, table: Amounts) -> Floats:
        """Return how `reach` changes with each band's amount."""
        pays = paid_by_cards(table)
        here = self.reach(pays)
        slopes = []
        for cards, cents in table.items():
            nudge = _TOLERANCE * max(cents, 100)
            more = nudge * paid_by_cards(dict.fromkeys(table, 0) | {cards: 1})
            slopes.append((self.reach(pays + more) - here) / nudge)
        return np.array(slopes)


@dataclass(frozen=True)
class Sketch:
    table: Amounts
    step: int  # Each amount that may change is a multiple of it.
    kept: frozenset[int] = frozenset()

    def changes(self, table: Amounts) -> list[float]:
        """Return each band's change, as a share of the amount that was sketched."""
        return [table[cards] / cents - 1 if cents else 0 for cards, cents in self.table.items()]

    def allows(self, bounds: Sequence[Bound]) -> bool:
        return _Program(self, bounds).solved(nearest=False) is not None

    def nearest(self, bounds: Sequence[Bound]) -> Amounts | None:
        """Find the table whose largest change is least. Ties go to the least sum of changes."""
        return _Program(self, bounds).solved(nearest=True)


class _Program:
    """The integer program. Its variables are the bands' steps, their changes, and the largest."""

    def __init__(self, sketch: Sketch, bounds: Sequence[Bound]) -> None:
        self._sketch = sketch
        self._bounds = bounds
        self._sketched = np.array(list(sketch.table.values()), float)
        self._size = len(self._sketched)
        is_free = [cents > 0 and cards not in sketch.kept for cards, cents in sketch.table.items()]
        self._is_free = np.array(is_free)
        # A vast award moves several steps at a time, since the solver cannot tell finer ones apart.
        together = 10 ** np.ceil(np.log10(np.maximum(_TOLERANCE * self._sketched / sketch.step, 1)))
        self._cents_a_step = np.where(is_free, together * sketch.step, self._sketched)
        self._rows: list[Floats] = []
        self._most: list[float] = []
        each = np.eye(self._size)
        for band in range(1, self._size):
            self._require(0, amounts=each[band - 1] - each[band])
        for band in np.flatnonzero(self._is_free).tolist():
            for sign in (1, -1):
                self._require(sign, sign * each[band] / self._sketched[band], -each[band])
            self._require(0, changes=each[band], largest=-1)
        for bound in bounds:
            self._require(bound.most_reach, bound.tangent(sketch.table))

    def _require(
        self,
        most: float,
        amounts: Floats | float = 0,
        changes: Floats | float = 0,
        largest: float = 0,
    ) -> None:
        """Require that the sum of these multiples of the variables be at most so much."""
        self._rows.append(self._row(amounts * self._cents_a_step, changes, largest))
        self._most.append(most)

    def _row(self, steps: Floats | float, changes: Floats | float, largest: float) -> Floats:
        return np.concatenate([np.full(self._size, steps), np.full(self._size, changes), [largest]])

    def _least(self, cost: Floats, largest_change: float = math.inf) -> Amounts | None:
        most_steps = np.where(self._is_free, MOST_CENTS // np.maximum(self._cents_a_step, 1), 1)
        with prints_to_stderr():  # HiGHS prints a line of its own now and then.
            found = scipy.optimize.milp(
                cost,
                integrality=self._row(1, 0, 0),
                bounds=(
                    self._row(~self._is_free * 1.0, 0, 0),
                    self._row(most_steps, math.inf, largest_change),
                ),
                constraints=(np.array(self._rows or [cost * 0]), -math.inf, self._most or 0),
                options={"mip_rel_gap": 0, "node_limit": _MOST_NODES, "presolve": False},
            )
        if found.x is None:
            return None
        cents = np.round(found.x[: self._size]) * self._cents_a_step
        return dict(zip(self._sketch.table, map(int, cents), strict=True))

    def solved(self, nearest: bool) -> Amounts | None:
        for _ in range(_MOST_CUTS):
            table = self._least(self._row(0, 0, nearest))
            if table and nearest:
                largest = max(map(abs, self._sketch.changes(table)))
                table = self._least(self._row(0, 1, 0), largest + _TOLERANCE) or table
            if table is None:
                return None
            broken = [bound for bound in self._bounds if not bound.holds(table)]
            if not broken:
                return table
            for bound in broken:
                tangent = bound.tangent(table)
                error = bound.reach(paid_by_cards(table)) - tangent @ list(table.values())
                self._require(bound.most_reach - float(error), tangent)
        return None
