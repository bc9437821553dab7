"""Who comes, and when. None of it depends on staffing or on how the night goes."""

import bisect
import itertools
import math
from collections.abc import Iterator

from casino_sim.basics.keyed_random import ARRIVAL, GAMBLER, draw, unit
from casino_sim.parlour.clock import HOUR, MINUTE
from casino_sim.parlour.plans import SeasonPlan
from casino_sim.parlour.visit import VisitState

_PEOPLE_A_NIGHT = 10**6  # So that person 3000012 is the twelfth newcomer of the third night.


def _arrival_times(plan: SeasonPlan, replication: int, night: int) -> Iterator[int]:
    """Gaps are drawn in expected arrivals, not in time, so that no rush can be skipped."""
    gaps = (
        -math.log(unit(draw(ARRIVAL, plan.seed, replication, night, number)[0]))
        for number in itertools.count(1)
    )
    due = next(gaps)
    for start, end, rate in plan.night.arrival_rates:
        expected = rate * (end - start) / 60
        while due < expected:
            yield min(start * MINUTE + int(due / rate * HOUR), end * MINUTE - 1)
            due += next(gaps)
        due -= expected


def crowd(plan: SeasonPlan, replication: int, night: int) -> Iterator[VisitState]:
    """The night's visits, in order of arrival."""
    shares = list(itertools.accumulate(profile.share for profile in plan.profiles))
    for number, time in enumerate(_arrival_times(plan, replication, night), 1):
        key = (plan.seed, replication, night, number)
        type_draw, bankroll_draw, patience_draw, sample_draw = draw(GAMBLER, *key)
        profile = plan.profiles[bisect.bisect_left(shares, unit(type_draw) * shares[-1])]
        patience = profile.patience_minutes
        yield VisitState(
            gambler=number,
            person=night * _PEOPLE_A_NIGHT + number,
            key=key,
            profile=profile,
            arrives=time,
            bankroll=round(profile.bankroll.sample(bankroll_draw) * 100),
            patience=round(patience.sample(patience_draw) * MINUTE) if patience else None,
            is_sampled=unit(sample_draw) < profile.sampled_share,
        )
