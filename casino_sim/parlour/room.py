"""Who is in the house, and where.

This is plain data, which lasts from the opening to the closing, though that may be days later.
"""

from collections import OrderedDict

from casino_sim.parlour.croupier import Croupier
from casino_sim.parlour.line import Line
from casino_sim.parlour.plans import SeasonPlan
from casino_sim.parlour.visit import VisitState


class Room:
    def __init__(self, plan: SeasonPlan) -> None:
        priorities = [profile.priority for profile in plan.profiles]
        # Each of these two is in the order that they came.
        self.visitors: dict[VisitState, None] = {}
        self.croupiers: dict[Croupier, None] = {}
        self.idle: OrderedDict[Croupier, None] = OrderedDict()  # Longest idle first.
        self.queue = Line(priorities)
        self.unattended = Line(priorities)  # At a table, whose croupier has come off.
        self.max_queue = plan.max_queue
        self.free_tables = plan.tables
        self.arrivals = 0
        self.turns = 0  # The times that a croupier has sat down with a gambler.
