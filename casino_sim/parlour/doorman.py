"""Whether a gambler who has just been paid is barred."""

from casino_sim.basics.keyed_random import DOORMAN, draw
from casino_sim.parlour.game_cache import GameCache
from casino_sim.parlour.plans import Bars
from casino_sim.parlour.visit import Deck, VisitState
from casino_sim.plugins import loading
from casino_sim.plugins.policies import Policy
from casino_sim.plugins.protocols import Guest


class Doorman:
    def __init__(self, bars: Bars, night: int, games: GameCache) -> None:
        self._bars, self._night, self._games = bars, night, games

    def bars(self, visit: VisitState, deck: Deck) -> bool:
        person, bars = visit.person, self._bars
        if bars.doorman is None:
            return person.net >= bars.net_win or person.jackpots >= bars.jackpots
        visit.doorman = visit.doorman or Policy(loading.DOORMAN, self._games.plugin(bars.doorman))
        seed = draw(DOORMAN, deck.quit_seed)[0]
        guest = Guest(
            visits=person.visits,
            decks=person.decks,
            cards=person.cards,
            jackpots=person.jackpots,
            net_win=person.net / 100,
            last_cards=deck.cards,
            night=self._night,
            _seed=seed,
        )
        return visit.doorman.ask(guest, seed)
