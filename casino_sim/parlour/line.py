"""Gamblers who are waiting: the highest priority first, and then in the order that they came."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator

from casino_sim.parlour.visit import VisitState


class Line:
    def __init__(self, priorities: Iterable[int]) -> None:
        self._by_priority: dict[int, OrderedDict[VisitState, None]] = {
            priority: OrderedDict() for priority in sorted(set(priorities), reverse=True)
        }
        self.length = 0

    def __iter__(self) -> Iterator[VisitState]:
        for equals in self._by_priority.values():
            yield from equals

    def first(self) -> VisitState:
        for equals in self._by_priority.values():
            for visit in equals:
                return visit
        raise LookupError("nobody is waiting")

    def join(self, visit: VisitState, ahead_of_equals: bool = False) -> None:
        equals = self._by_priority[visit.profile.priority]
        equals[visit] = None
        if ahead_of_equals:
            equals.move_to_end(visit, last=False)
        self.length += 1

    def remove(self, visit: VisitState) -> None:
        del self._by_priority[visit.profile.priority][visit]
        self.length -= 1
