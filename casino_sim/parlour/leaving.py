"""Whether a gambler who has just been paid is barred, quits, or plays on."""

from casino_sim.basics.keyed_random import DOORMAN, draw
from casino_sim.parlour.clock import MINUTE
from casino_sim.parlour.plans import Bars, SeasonPlan
from casino_sim.parlour.visit import Deck, VisitState
from casino_sim.plugins import loading
from casino_sim.plugins.games import GameCache
from casino_sim.plugins.loading import QUIT_POLICY
from casino_sim.plugins.policies import Policy
from casino_sim.plugins.protocols import Guest, Visit
from casino_sim.plugins.spec import StrategySpec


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


class Leaving:
    def __init__(self, plan: SeasonPlan, night: int, games: GameCache) -> None:
        self._closing, self._deck_price = plan.closing, plan.paytable.deck_price
        self._games = games
        self._doorman = Doorman(plan.bars, night, games) if plan.bars else None

    def reason_after(self, visit: VisitState, deck: Deck) -> str | None:
        """Why the gambler leaves now; None if they want another deck and may have it."""
        if self._doorman and self._doorman.bars(visit, deck):
            visit.person.is_barred = True
            return "barred"
        if reason := visit.limit_reached(deck.ends, self._deck_price):
            return reason
        if deck.ends >= self._closing:
            return "closing"
        policy = visit.profile.quit_policy
        if policy and not self._keeps_playing(policy, visit, deck):
            return "policy"
        return None

    def _keeps_playing(self, policy: StrategySpec, visit: VisitState, deck: Deck) -> bool:
        visit.quit_policy = visit.quit_policy or Policy(QUIT_POLICY, self._games.plugin(policy))
        facts = Visit(
            cards=tuple([each.cards for each in visit.decks]),
            bankroll=visit.purse / 100,
            net=visit.net / 100,
            deck_price=self._deck_price / 100,
            minutes=(deck.ends - visit.decks[0].starts) / MINUTE,
            minutes_to_closing=(self._closing - deck.ends) / MINUTE,
            _seed=deck.quit_seed,
        )
        return visit.quit_policy.ask(facts, deck.quit_seed)
