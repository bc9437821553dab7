"""The search: in each round, many edits race against the playbook, and clear winners are made.

A race is by successive halving. All the edits meet the same deals as the playbook, so that most of
the luck cancels. After each heat the best third go on, to three times as many deals.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from casino_sim.execution import progress
from casino_sim.scenario.paytable import Paytable
from casino_sim.solitaire.playbooks.edits import Edit, Editor
from casino_sim.solitaire.playbooks.vocabulary import Line, Order, Playbook
from casino_sim.stats.estimates import Floats
from casino_sim.studies.playbook.trials import Trials

_EDITS = 400
_HEATS = 5
_CUT = 3
_REJOINS_AT = 2  # The heat in which the near misses of the last round come in.
# The deals of a first heat, early and late in the search. Later gains are harder to see.
_FIRST_DEALS = (700, 2100)
_CLEAR = 2  # An edit is made if it leads by this many standard errors.
_NEAR = 1
# About how many games a round takes. A small budget gets smaller rounds.
_GAMES_IN_A_ROUND = 300_000
_FEWEST_ROUNDS = 4
# A line must earn this share of a game's standard deviation, or the card would fill with lines
# that won by luck. Under Las Vegas rules it is two cents a deck.
_PRICE_OF_A_LINE = 0.0004


class _Standing(NamedTuple):
    edit: Edit
    gain: float  # In cents a deck, less the price of what the edit adds to the card.
    error: float


def _length(line: Line | None) -> float:
    """Say how much of a card a line takes up. Three conditions count as much as its move."""
    return 1 + (len(line.conditions) + (line.first is not Order.LEFTMOST)) / 3 if line else 0


def _moves_touched(edit: Edit) -> set[tuple[int, int]]:
    return {(line.play, line.to) for line in (edit.removed, edit.added) if line}


class Search:
    def __init__(
        self, start: Playbook, most_lines: int, paytable: Paytable, editor: Editor, trials: Trials
    ) -> None:
        self.playbook = start
        self._most_lines = most_lines
        self._pays = np.array(paytable.pays, float)
        self._editor = editor
        self._trials = trials
        self._near_misses: list[Edit] = []

    def rounds(self, budget: int) -> Iterator[Floats]:
        """Improve the playbook until the games are spent. Yield its payouts in each last heat."""
        progress.begin("Games", budget)
        size = min(1, budget / _FEWEST_ROUNDS / _GAMES_IN_A_ROUND)
        early, late = _FIRST_DEALS
        start = self._trials.games
        while (spent := self._trials.games - start) < budget:
            deals = early + (late - early) * spent / budget
            edits = math.ceil(_EDITS * math.sqrt(size))
            standings, payouts = self._race(edits, math.ceil(deals * math.sqrt(size)))
            self._make_winners(standings)
            progress.advance(min(self._trials.games - start, budget) - spent)
            yield payouts

    def _may_make(self, edit: Edit) -> bool:
        playbook = self.playbook
        return edit.applies_to(playbook) and len(edit.applied_to(playbook)) <= self._most_lines

    def _race(self, entrants: int, deals: int) -> tuple[list[_Standing], Floats]:
        drawn = (self._editor.draw(self.playbook, self._most_lines) for _ in range(entrants))
        # For each edit: its deals, and the sums of its gains and of their squares.
        totals = {edit: np.zeros(3) for edit in drawn}
        for heat in range(_HEATS):
            if heat == _REJOINS_AT:
                rejoining = filter(self._may_make, self._near_misses)
                totals = {edit: np.zeros(3) for edit in rejoining} | totals
            paid = self._pays[self._trials.play(self.playbook, list(totals), deals * _CUT**heat)]
            gains = paid[:, :-1] - paid[:, -1:]
            sums = zip(totals.values(), gains.sum(axis=0), (gains**2).sum(axis=0), strict=True)
            for total, gain, square in sums:
                total += len(paid), gain, square
            spread = max(float(paid[:, -1].std()), 1)
            standings = [_standing(edit, total, spread) for edit, total in totals.items()]
            standings.sort(key=lambda each: -each.gain / each.error)
            going_on = standings[: math.ceil(len(standings) / _CUT)]
            totals = {each.edit: totals[each.edit] for each in going_on}
        return standings, paid[:, -1]

    def _make_winners(self, standings: list[_Standing]) -> None:
        """Make the winning edits.

        Two edits to one kind of move may mend the same fault, so the lesser must race again.
        """
        self._near_misses = []
        touched: set[tuple[int, int]] = set()
        for edit, gain, error in sorted(standings, key=lambda each: each.error - each.gain):
            is_apart = not touched & _moves_touched(edit)
            if gain > _CLEAR * error and is_apart and self._may_make(edit):
                self.playbook = edit.applied_to(self.playbook)
                touched |= _moves_touched(edit)
            elif gain > _NEAR * error:
                self._near_misses.append(edit)


def _standing(edit: Edit, total: Floats, spread: float) -> _Standing:
    """Estimate an edit's gain. Its error allows for one large swing that has not been seen."""
    deals, gains, squares = total.tolist()
    price = _PRICE_OF_A_LINE * spread * (_length(edit.added) - _length(edit.removed))
    return _Standing(edit, gains / deals - price, math.sqrt(squares + (2 * spread) ** 2) / deals)
