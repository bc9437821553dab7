"""One croupier's shift: they come on, deal, rest, and go home.

While they are on the floor, gamblers take them and let them go, as `evening.py` tells.
"""

from casino_sim.parlour.clock import Process
from casino_sim.parlour.croupier import Croupier
from casino_sim.parlour.floor import Floor


def shift(croupier: Croupier, floor: Floor) -> Process:
    yield floor.wait_until(croupier.shift_starts)
    floor.clock_in(croupier)

    # Breaks go by a timetable, on which a shift may open with one.
    if croupier.first_break <= floor.now:
        floor.begin_break(croupier, until=croupier.first_break + croupier.break_length)
    else:
        floor.begin_stint(croupier)
    yield from rest_of_shift(croupier, floor)


def rest_of_shift(croupier: Croupier, floor: Floor) -> Process:
    """Deal and rest by turns. In a house that never closes, each new day takes it up here."""
    while True:
        yield floor.wait_until(min(croupier.until, croupier.shift_ends))

        has_rested = croupier.is_resting
        if has_rested:
            floor.end_break(croupier)
        elif end_of_deck := floor.come_off(croupier):
            yield end_of_deck  # Its gambler keeps the table.

        if floor.now >= croupier.shift_ends:
            return floor.go_home(croupier)
        if has_rested:
            floor.begin_stint(croupier)
        else:
            floor.begin_break(croupier, until=floor.now + croupier.break_length)
