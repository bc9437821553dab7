"""From a scenario's settings to the plan of its seasons."""

import math

from casino_sim.parlour.books import BANKROLL_PATHS
from casino_sim.parlour.clock import MINUTE
from casino_sim.parlour.paytable import Paytable
from casino_sim.parlour.plans import GamblerProfile, NightPlan, SeasonPlan
from casino_sim.plugins.spec import StrategySpec
from casino_sim.scenario.choices import QuitLimits
from casino_sim.scenario.model import Settings
from casino_sim.scenario.payouts import Payouts

_SAMPLED_SEASONS = 20  # The visits that are kept for the charts come from about so many.


def _bound(limit: float | None, unit: int = 1) -> float:
    return math.inf if limit is None else round(limit * unit)


def paytable_of(payouts: Payouts) -> Paytable:
    return Paytable(**vars(payouts))


def _profile(settings: Settings, index: int, name: str) -> GamblerProfile:
    kind = settings.gamblers[name]
    policy = kind.quit if isinstance(kind.quit, StrategySpec) else None
    limits = QuitLimits() if policy else kind.quit
    nights = settings.nights * min(settings.replications, _SAMPLED_SEASONS)
    expected_visits = nights * settings.arrivals_a_night * settings.share_of(kind)
    return GamblerProfile(
        name=name,
        index=index,
        share=kind.share,
        strategy=kind.strategy,
        bankroll=kind.bankroll,
        patience_minutes=kind.patience_minutes,
        max_decks=_bound(limits.max_decks),
        max_time=_bound(limits.max_minutes, MINUTE),
        stop_loss=_bound(limits.stop_loss),
        win_goal=_bound(limits.win_goal),
        quit_policy=policy,
        sampled_share=BANKROLL_PATHS / max(expected_visits, 1),
    )


def plan_season(settings: Settings) -> SeasonPlan:
    house = settings.house
    return SeasonPlan(
        seed=settings.seed,
        nights=settings.nights,
        rules=settings.rules,
        paytable=paytable_of(settings.payouts),
        bankroll=house.bankroll,
        opens=house.opens,
        closing=house.minutes_open * MINUTE,
        max_queue=_bound(house.max_queue),
        wage_per_hour=settings.staff.wage_per_hour,
        overhead=house.overhead_per_night,
        shuffle_seconds=settings.pace.shuffle_seconds,
        move_seconds=settings.pace.move_seconds,
        profiles=[_profile(settings, index, name) for index, name in enumerate(settings.gamblers)],
        night=NightPlan(settings.arrival_rates, settings.roster),
    )
