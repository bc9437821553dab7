"""From a scenario's settings to the plan of its seasons."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from casino_sim.basics import limits
from casino_sim.parlour.books import BANKROLL_PATHS
from casino_sim.parlour.clock import MINUTE
from casino_sim.parlour.demand import Response
from casino_sim.parlour.paytable import Paytable
from casino_sim.parlour.plans import Bars, GamblerProfile, NightPlan, ReturnHabit, SeasonPlan
from casino_sim.plugins.spec import StrategySpec
from casino_sim.scenario.schema.choices import BarLimits, QuitLimits
from casino_sim.scenario.schema.gamblers import Returns
from casino_sim.scenario.schema.payouts import Payouts
from casino_sim.scenario.schema.settings import Settings

_SAMPLED_SEASONS = 20  # The visits that are kept for the charts come from about so many.


def _bound(limit: float | None, unit: int = 1) -> float:
    return math.inf if limit is None else round(limit * unit)


def paytable_of(payouts: Payouts) -> Paytable:
    steps: dict[str, Any] = {
        "per_card": tuple(payouts.tiers.items()),
        "bonus": tuple(payouts.bonus.items()),
    }
    return Paytable(**(vars(payouts) | steps))


def _return_habit(habit: Returns) -> ReturnHabit | None:
    chances = habit.after_gain, habit.after_loss, habit.after_walk_out
    return ReturnHabit(*chances, habit.nights_later, habit.purse == "kept") if habit.ever else None


def _bars(rule: BarLimits | StrategySpec) -> Bars:
    if isinstance(rule, StrategySpec):
        return Bars(math.inf, math.inf, rule)
    return Bars(_bound(rule.net_win), _bound(rule.jackpots), None)


def _profiles(settings: Settings, responses: Mapping[str, Response]) -> Iterator[GamblerProfile]:
    nights = settings.nights * min(settings.replications, _SAMPLED_SEASONS)
    newcomers = nights * settings.arrivals_a_night
    for index, (name, kind) in enumerate(settings.gamblers.items()):
        policy = kind.quit if isinstance(kind.quit, StrategySpec) else None
        own_limits = QuitLimits() if policy else kind.quit
        yield GamblerProfile(
            name=name,
            index=index,
            share=kind.share,
            response=responses.get(name),
            returns=_return_habit(kind.returns),
            strategies=kind.strategies,
            learns_after=[lesson.after_decks for lesson in kind.learns],
            bankroll=kind.bankroll,
            patience_minutes=kind.patience_minutes,
            max_decks=_bound(own_limits.max_decks),
            max_time=_bound(own_limits.max_minutes, MINUTE),
            stop_loss=_bound(own_limits.stop_loss),
            win_goal=_bound(own_limits.win_goal),
            quit_policy=policy,
            sampled_share=BANKROLL_PATHS / max(newcomers * settings.share_of(kind), 1),
        )


def plan_season(settings: Settings, responses: Mapping[str, Response]) -> SeasonPlan:
    """`responses` are those of the types whose arrivals the terms change."""
    house, schedule = settings.house, settings.schedule
    kinds = {id(night): night for night in schedule}
    plans = {key: NightPlan(**night._asdict()) for key, night in kinds.items()}
    return SeasonPlan(
        seed=settings.seed,
        nights=[plans[id(night)] for night in schedule],
        rules=settings.rules,
        paytable=paytable_of(settings.payouts),
        bankroll=house.bankroll,
        opens=house.opens,
        closing=house.minutes_open * MINUTE,
        max_queue=_bound(house.max_queue),
        bars=_bars(house.bars) if settings.has_doorman else None,
        overhead=house.overhead_per_night,
        shuffle_seconds=settings.pace.shuffle_seconds,
        move_seconds=settings.pace.move_seconds,
        profiles=list(_profiles(settings, responses)),
        most_visits=limits.TOTAL_DECKS // settings.replications,
    )
