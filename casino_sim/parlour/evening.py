"""One gambler's evening, once they are through the door: the process at the heart of the model.

Each `yield` waits for something to happen on SimPy's clock. The floor and the house report what
happens, and the books and records are made from those reports.
"""

from casino_sim.parlour.clock import Process
from casino_sim.parlour.decisions import Decisions
from casino_sim.parlour.floor import Floor
from casino_sim.parlour.house import House
from casino_sim.parlour.visit import VisitState


def evening(visit: VisitState, floor: Floor, house: House, decisions: Decisions) -> Process:
    while True:
        # Wait for a croupier, until patience or the night runs out.
        if (croupier := visit.croupier) is None:
            croupier = yield floor.call_for(visit)
            if croupier is None:
                return floor.give_up(visit)
            if visit.wagers and (reason := visit.limit_reached(floor.now)):
                floor.release(croupier)
                return floor.leave(visit, reason)
            floor.sit(visit, croupier)

        # Pick a game, buy a deck, wait out the game, and be paid.
        wager = visit.in_play or house.sell_deck(visit, decisions.game_for(visit), croupier)
        yield floor.end_of_game(wager, croupier)
        house.pay(visit, croupier, wager)

        if reason := decisions.reason_to_leave(visit, wager):
            floor.part(visit, croupier)
            return floor.leave(visit, reason)

        # A croupier goes to rest, or home. The gambler keeps the table, and is next in line.
        if croupier in floor.due_off:
            floor.part(visit, croupier)
            floor.change_croupier(visit, croupier)
