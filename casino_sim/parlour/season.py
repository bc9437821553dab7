"""A season: the unit of work, which owns whatever lasts from night to night."""

from casino_sim.parlour.crowd import Crowd
from casino_sim.parlour.events import Observer, Opening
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
        self._crowd = Crowd(plan, replication)

    @property
    def is_over(self) -> bool:
        return self.nights_played == len(self.plan.nights)

    def skip_to(self, night: int, balance: int) -> None:
        """Only for a scenario in which one night has no bearing on the next."""
        self.nights_played, self._till.balance = night - 1, balance

    def play_night(self, games: GameCache, report: Observer) -> None:
        plan, night, till, crowd = self.plan, self.nights_played + 1, self._till, self._crowd
        multiples = crowd.multiples(till.jackpot_grown)
        report.opened(
            Opening(night, plan.nights[night - 1], till.balance, till.jackpot_grown, multiples)
        )
        run_night(
            plan, night, crowd.arrivals(night, multiples), till, games, report, crowd.part_with
        )
        self.nights_played = night
