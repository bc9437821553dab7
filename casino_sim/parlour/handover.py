"""The turn of the day in a house that never closes, where a season may go to another process.

A running story cannot be pickled. So each keeps all that it knows in the room, and is told afresh
every day, from the state in which the day before left it. No time is changed on the way.
"""

from collections.abc import Iterable, Iterator

from casino_sim.parlour.croupier import Croupier, Duty
from casino_sim.parlour.events import Observer
from casino_sim.parlour.floor import Floor


def end_day(floor: Floor, report: Observer) -> None:
    """Report the day's share of each wait, game and break that is still going on."""
    for visit in floor.room.visitors:
        if visit.croupier:
            report.stood_up(visit.croupier, floor.now)
        else:
            report.left_queue(visit, floor.now)
    for croupier in floor.room.croupiers:
        floor.owe_wages(croupier)
        if croupier.duty is Duty.RESTING:
            report.break_ended(croupier, floor.now)


def begin_day(floor: Floor, roster: Iterable[Croupier], report: Observer) -> list[Croupier]:
    """Return the day's croupiers: those who are still there, and then those who are to come."""
    still_there = floor.room.croupiers
    for croupier in still_there:
        if croupier.duty is Duty.RESTING:
            report.break_began(croupier, floor.now)
    return [*still_there, *_places_left(still_there, list(roster), floor.now)]


def _places_left(
    still_there: Iterable[Croupier], roster: list[Croupier], now: int
) -> Iterator[Croupier]:
    """Give those who work on their places in the new roster, and yield the other places.

    They work on if their shift runs into this day, or if their seat is rostered on both sides of
    the day's end. The first of those has the better claim.
    """
    staying = {(each.shift, each.seat): each for each in still_there if each.shift_ends == now}
    taken = set()
    for place in sorted(roster, key=lambda each: not each.shift_yesterday):
        seat = (place.shift_yesterday or place.shift, place.seat)
        if place.shift_starts == now and seat in staying:
            staying.pop(seat).work_on_as(place)
            taken.add(place)
    return (place for place in roster if place not in taken)
