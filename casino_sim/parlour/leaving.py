"""Whether a gambler who has just been paid is barred, quits, or plays on."""

from collections.abc import Callable

from casino_sim.basics.keyed_random import DOORMAN, draw
from casino_sim.parlour.clock import DAY, MINUTE
from casino_sim.parlour.plans import BarringPolicy, SeasonPlan
from casino_sim.parlour.visit import VisitState, Wager
from casino_sim.plugins import loading
from casino_sim.plugins.games import GameCache
from casino_sim.plugins.loading import Policy
from casino_sim.plugins.protocols import Guest, Visit
from casino_sim.plugins.spec import PluginSpec
from casino_sim.solitaire.cards import DECK_SIZE


class Leaving:
    def __init__(self, plan: SeasonPlan, night: int, games: GameCache) -> None:
        self._closing = plan.next_closings[night - 1]
        self._games = games
        self._bars = plan.bars
        self._night = night

    def reason_after(self, visit: VisitState, wager: Wager) -> str | None:
        """Why the gambler leaves now; None if they want another deck and may have it."""
        if self._bars and self._is_barred(self._bars, visit):
            visit.person.is_barred = True
            return "barred"
        if reason := visit.limit_reached(wager.ends):
            return reason
        if wager.ends >= self._closing:
            return "closing"
        policy = visit.profile.quit_policy
        if policy and not self._keeps_playing(policy, visit):
            return "policy"
        return None

    def _is_barred(self, bars: BarringPolicy, visit: VisitState) -> bool:
        person = visit.person
        if bars.doorman is None:
            return person.net >= bars.net_win or person.jackpots >= bars.jackpots
        if visit.doorman is None:
            visit.doorman = Policy(loading.DOORMAN, self._games.plugin(bars.doorman))
            _catch_up(visit.doorman, self._ask_doorman, visit)
        return self._ask_doorman(visit.doorman, visit, len(visit.wagers))

    def _keeps_playing(self, policy: PluginSpec, visit: VisitState) -> bool:
        if visit.quit_policy is None:
            visit.quit_policy = Policy(loading.QUIT_POLICY, self._games.plugin(policy))
            _catch_up(visit.quit_policy, self._ask_quit_policy, visit)
        return self._ask_quit_policy(visit.quit_policy, visit, len(visit.wagers))

    def _ask_doorman(self, doorman: Policy, visit: VisitState, decks: int) -> bool:
        """Ask as things stood after so many decks of the visit."""
        person = visit.person
        wager, *later = visit.wagers[decks - 1 :]
        seed = draw(DOORMAN, wager.quit_seed)[0]
        guest = Guest(
            visits=person.visits,
            decks=person.decks - len(later),
            cards=person.cards - sum(each.cards for each in later),
            jackpots=person.jackpots - sum(each.cards == DECK_SIZE for each in later),
            net_win=(person.net - _net_of(later)) / 100,
            last_cards=wager.cards,
            night=self._night + min(wager.ends // DAY, 0),
            _seed=seed,
        )
        return doorman.ask(guest, seed)

    def _ask_quit_policy(self, policy: Policy, visit: VisitState, decks: int) -> bool:
        """Ask as things stood after so many decks of the visit."""
        wager, *later = visit.wagers[decks - 1 :]
        net = visit.net - _net_of(later)
        facts = Visit(
            cards=tuple([each.cards for each in visit.wagers[:decks]]),
            bankroll=(visit.bankroll + net) / 100,
            net=net / 100,
            deck_price=visit.deck_price / 100,
            minutes=(wager.ends - visit.wagers[0].starts) / MINUTE,
            minutes_to_closing=(self._closing - wager.ends) / MINUTE,
            _seed=wager.quit_seed,
        )
        return policy.ask(facts, wager.quit_seed)


def _net_of(wagers: list[Wager]) -> int:
    return sum(wager.payout - wager.price for wager in wagers)


def _catch_up(
    policy: Policy, ask: Callable[[Policy, VisitState, int], bool], visit: VisitState
) -> None:
    """Repeat an earlier day's questions to a new instance, since it may keep notes of them."""
    for decks in range(1, len(visit.wagers)):
        ask(policy, visit, decks)
