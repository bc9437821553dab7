"""One croupier's shift: they come on, deal, rest, and go home.

While they are on the floor, gamblers take them and let them go, as `evening.py` tells.
"""

from casino_sim.parlour.clock import Process
from casino_sim.parlour.croupier import Croupier
from casino_sim.parlour.floor import Floor


def shift(croupier: Croupier, floor: Floor) -> Process:
    yield floor.wait_until(croupier.shift_starts)

    # Breaks go by a timetable, on which a shift may open with one.
    if croupier.first_break <= floor.now:
        yield from _rest(croupier, floor, croupier.first_break + croupier.break_length)

    while floor.now < croupier.shift_ends:
        # Deal to whoever comes, until the next break or the end of the shift.
        floor.come_on(croupier)
        yield floor.wait_until(croupier.due_off(floor.now))

        # Finish any deck that is under way. Its gambler keeps the table.
        if end_of_deck := floor.come_off(croupier):
            yield end_of_deck

        if floor.now < croupier.shift_ends:
            yield from _rest(croupier, floor, floor.now + croupier.break_length)

    floor.go_home(croupier)


def _rest(croupier: Croupier, floor: Floor, until: int) -> Process:
    floor.begin_break(croupier)
    yield floor.wait_until(min(until, croupier.shift_ends))
    floor.end_break(croupier)
