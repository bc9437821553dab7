"""A season: the unit of work, which owns whatever lasts from night to night."""

from casino_sim.parlour.crowd import crowd
from casino_sim.parlour.events import Observer
from casino_sim.parlour.game_cache import GameCache
from casino_sim.parlour.house import Till
from casino_sim.parlour.night import run_night
from casino_sim.parlour.plans import SeasonPlan


class Season:
    """Between nights it can be pickled, and go on in another process."""

    def __init__(self, plan: SeasonPlan, replication: int) -> None:
        self.plan, self.replication = plan, replication
        self.nights_played = 0
        self._till = Till(plan.bankroll)

    @property
    def is_over(self) -> bool:
        return self.nights_played == self.plan.nights

    def play_night(self, games: GameCache, report: Observer) -> None:
        plan, night = self.plan, self.nights_played + 1
        report.opened(night, plan.night, self._till.balance)
        run_night(plan, plan.night, crowd(plan, self.replication, night), self._till, games, report)
        self.nights_played = night
