"""Whether a gambler who has just been paid is barred, quits, or plays on."""

from casino_sim.basics.keyed_random import DOORMAN, draw
from casino_sim.parlour.clock import MINUTE
from casino_sim.parlour.plans import BarringPolicy, SeasonPlan
from casino_sim.parlour.visit import VisitState, Wager
from casino_sim.plugins import loading
from casino_sim.plugins.games import GameCache
from casino_sim.plugins.loading import Policy
from casino_sim.plugins.protocols import Guest, Visit
from casino_sim.plugins.spec import PluginSpec


class Leaving:
    def __init__(self, plan: SeasonPlan, night: int, games: GameCache) -> None:
        self._closing = plan.closing
        self._games = games
        self._bars = plan.bars
        self._night = night

    def reason_after(self, visit: VisitState, wager: Wager) -> str | None:
        """Why the gambler leaves now; None if they want another deck and may have it."""
        if self._bars and self._is_barred(self._bars, visit, wager):
            visit.person.is_barred = True
            return "barred"
        if reason := visit.limit_reached(wager.ends):
            return reason
        if wager.ends >= self._closing:
            return "closing"
        policy = visit.profile.quit_policy
        if policy and not self._keeps_playing(policy, visit, wager):
            return "policy"
        return None

    def _is_barred(self, bars: BarringPolicy, visit: VisitState, wager: Wager) -> bool:
        person = visit.person
        if bars.doorman is None:
            return person.net >= bars.net_win or person.jackpots >= bars.jackpots
        visit.doorman = visit.doorman or Policy(loading.DOORMAN, self._games.plugin(bars.doorman))
        seed = draw(DOORMAN, wager.quit_seed)[0]
        guest = Guest(
            visits=person.visits,
            decks=person.decks,
            cards=person.cards,
            jackpots=person.jackpots,
            net_win=person.net / 100,
            last_cards=wager.cards,
            night=self._night,
            _seed=seed,
        )
        return visit.doorman.ask(guest, seed)

    def _keeps_playing(self, policy: PluginSpec, visit: VisitState, wager: Wager) -> bool:
        visit.quit_policy = visit.quit_policy or Policy(
            loading.QUIT_POLICY, self._games.plugin(policy)
        )
        facts = Visit(
            cards=tuple([each.cards for each in visit.wagers]),
            bankroll=visit.purse / 100,
            net=visit.net / 100,
            deck_price=visit.deck_price / 100,
            minutes=(wager.ends - visit.wagers[0].starts) / MINUTE,
            minutes_to_closing=(self._closing - wager.ends) / MINUTE,
            _seed=wager.quit_seed,
        )
        return visit.quit_policy.ask(facts, wager.quit_seed)
