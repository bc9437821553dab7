"""Changes of one line to a playbook, and drawing them at random for a search."""

import random
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from casino_sim.solitaire.playbooks.vocabulary import (
    Condition,
    Line,
    Order,
    Playbook,
    Source,
    Target,
)
from casino_sim.solitaire.rules import Rules

_MOST_CONDITIONS = 3  # In a line that a search writes. More are hard to keep in mind.

Item = TypeVar("Item")


class Edit(NamedTuple):
    """A line taken out, a line put in, or both.

    It names lines and not their places, so that it still applies after edits to other lines.
    """

    removed: Line | None = None
    added: Line | None = None
    after: Line | None = None  # The line that the new one follows. With None, it comes first.

    def applies_to(self, playbook: Playbook) -> bool:
        """Say whether the playbook has the lines that are named, and would be changed."""
        kept = [line for line in playbook if line != self.removed]
        return (
            self.removed in (None, *playbook)
            and self.after in (None, *kept)
            and self.added not in kept
            and self.applied_to(playbook) != playbook
        )

    def applied_to(self, playbook: Playbook) -> Playbook:
        lines = [line for line in playbook if line != self.removed]
        if self.added:
            lines.insert(lines.index(self.after) + 1 if self.after else 0, self.added)
        return tuple(lines)


class Editor:
    """Draws edits at random. The same seed gives the same edits in every version of Python."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self._chance = random.Random(seed).random
        lacking = {Source.RESERVE: not rules.reserve, Source.PART: rules.moves != "any-run"}
        self._sources = [source for source in Source if not lacking.get(source)]
        self._orders = list(Order) if rules.face_down else [Order.LEFTMOST]

    def _one_of(self, items: Sequence[Item]) -> Item:
        return items[int(self._chance() * len(items))]

    def _with_a_condition(self, line: Line) -> Line:
        condition = self._one_of(list(Condition))
        if self._chance() < 0.5:
            return line._replace(when=line.when | {condition})
        return line._replace(unless=line.unless | {condition})

    def _without_a_condition(self, line: Line) -> Line:
        gone = {self._one_of(line.conditions)} if line.conditions else set()
        return line._replace(when=line.when - gone, unless=line.unless - gone)

    def _with_another_condition(self, line: Line) -> Line:
        return self._with_a_condition(self._without_a_condition(line))

    def _with_another_move(self, line: Line) -> Line:
        changed = [
            line._replace(play=self._one_of(self._sources)),
            line._replace(to=self._one_of(list(Target))),
            line._replace(first=self._one_of(self._orders)),
        ]
        return self._one_of(changed)

    def _new_line(self) -> Line:
        line = Line(self._one_of(self._sources), self._one_of([Target.FOUNDATION, Target.TABLEAU]))
        for _ in range(self._one_of([1, 1, 2, 2, 3])):
            line = self._with_a_condition(line)
        return line

    def _insertion(self, playbook: Playbook) -> Edit:
        return Edit(None, self._new_line(), self._one_of([None, *playbook]))

    def _variant(self, playbook: Playbook) -> Edit:
        """Add a line that is much like one of those that are there."""
        change = self._one_of([self._with_a_condition, self._with_another_condition])
        return Edit(None, change(self._one_of(playbook)), self._one_of([None, *playbook]))

    def _rewording(self, playbook: Playbook) -> Edit:
        line = self._one_of(playbook)
        of_conditions = [self._with_a_condition, self._with_another_condition]
        change = self._one_of(
            [*of_conditions * 4, self._without_a_condition, self._with_another_move]
        )
        return Edit(line, change(line), (None, *playbook)[playbook.index(line)])

    def _reordering(self, playbook: Playbook) -> Edit:
        line = self._one_of(playbook)
        return Edit(line, line, self._one_of([None, *playbook]))

    def _removal(self, playbook: Playbook) -> Edit:
        return Edit(self._one_of(playbook))

    def draw(self, playbook: Playbook, most_lines: int) -> Edit:
        """Return an edit that gives a different playbook, whose lines all make sense."""
        kinds = [
            *[self._rewording] * 14,
            *[self._insertion] * 12,
            *[self._variant] * 5,
            *[self._reordering] * 3,
            self._removal,
        ]
        while True:
            edit = self._one_of(kinds)(playbook) if playbook else self._insertion(playbook)
            if len(playbook) >= most_lines and not edit.removed:
                edit = edit._replace(removed=self._one_of(playbook))
            line = edit.added
            makes_sense = not line or (
                not line.obstacle and len(line.conditions) <= _MOST_CONDITIONS
            )
            if makes_sense and edit.applies_to(playbook):
                return edit
