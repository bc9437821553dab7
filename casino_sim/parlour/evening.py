"""One gambler's evening: the process at the heart of the model.

Each `yield` waits for something to happen on SimPy's clock. Nothing is counted here: the floor
and the house report what happens, and the books and records are made from those reports.
"""

from casino_sim.parlour.clock import Process
from casino_sim.parlour.floor import Floor
from casino_sim.parlour.house import House
from casino_sim.parlour.leaving import Leaving
from casino_sim.parlour.visit import VisitState


def evening(visit: VisitState, floor: Floor, house: House, leaving: Leaving) -> Process:
    floor.enter(visit)
    if visit.purse < visit.deck_price:
        return floor.leave(visit, "no_money")

    if croupier := floor.take_table():
        floor.sit(visit, croupier)
    elif floor.queue_is_full:
        return floor.leave(visit, "full_queue")
    else:
        floor.join_queue(visit)
    yield from rest_of_evening(visit, floor, house, leaving)


def rest_of_evening(visit: VisitState, floor: Floor, house: House, leaving: Leaving) -> Process:
    """Wait and play by turns. In a house that never closes, each new day takes it up here."""
    while True:
        # Wait for a croupier, until patience or the night runs out.
        if (croupier := visit.croupier) is None:
            croupier = yield floor.call_for(visit)
            if croupier is None:
                return floor.leave(visit, "patience" if floor.is_open else "closing")
            if visit.wagers and (reason := visit.limit_reached(floor.now)):
                floor.release(croupier)
                return floor.leave(visit, reason)
            floor.sit(visit, croupier)

        # Buy a deck, wait out the game, and be paid.
        wager = visit.in_play or house.sell_deck(visit, croupier)
        yield floor.end_of_game(wager, croupier)
        house.pay(visit, croupier, wager)

        if reason := leaving.reason_after(visit, wager):
            floor.part(visit, croupier)
            return floor.leave(visit, reason)

        # A croupier goes to rest, or home. The gambler keeps the table, and is next in line.
        if croupier.relief:
            floor.part(visit, croupier)
            if other := floor.free_croupier():
                floor.sit(visit, other)
            else:
                floor.wait_at_table(visit, croupier)
