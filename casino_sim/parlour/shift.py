"""One croupier's shift: they come on, deal and rest by turns, and go home.

While they are on the floor, gamblers take them and let them go, as `evening.py` tells.
"""

from casino_sim.parlour.clock import Process
from casino_sim.parlour.croupier import Croupier, Duty
from casino_sim.parlour.floor import Floor


def shift(croupier: Croupier, floor: Floor) -> Process:
    while True:
        # Wait for the present duty to end.
        yield floor.wait_until(min(croupier.until, croupier.shift_ends))
        duty = croupier.duty
        if duty is Duty.AT_HOME:
            floor.clock_in(croupier)
        elif duty is Duty.RESTING:
            floor.end_break(croupier)
        elif end_of_deck := floor.come_off(croupier):
            yield end_of_deck  # Its gambler keeps the table.

        # Take up the next. Breaks go by a timetable, on which a shift may open with one.
        if floor.now >= croupier.shift_ends:
            return floor.go_home(croupier)
        if duty is Duty.ON_THE_FLOOR:
            floor.begin_break(croupier, until=floor.now + croupier.break_length)
        elif duty is Duty.AT_HOME and croupier.first_break <= floor.now:
            floor.begin_break(croupier, until=croupier.first_break + croupier.break_length)
        else:
            floor.begin_stint(croupier)
