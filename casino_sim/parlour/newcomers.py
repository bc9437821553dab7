"""Who comes for the first time, and when. None of it depends on how the night goes.

Crowds are nested. Copies of the usual stream of arrivals are stacked, and each candidate has a
place in the stack: their copy's number plus a uniform number. They come if that is below their
type's multiple. So a larger multiple keeps everyone who came at a smaller one.
"""

import bisect
import itertools
import math
from collections.abc import Iterator, Sequence

from casino_sim.basics.keyed_random import ARRIVAL, GAMBLER, draw, unit
from casino_sim.parlour.clock import HOUR, MINUTE
from casino_sim.parlour.person import Person
from casino_sim.parlour.plans import GamblerProfile, SeasonPlan
from casino_sim.parlour.visit import VisitState
from casino_sim.scenario.spans import Span

# So that person 3000012 is the twelfth of the third night's usual crowd.
_PEOPLE_A_NIGHT, _PEOPLE_A_COPY = 10**6, 10**11
_KEYS_A_COPY = 2**32


def _candidates(
    rates: list[Span], night_key: tuple[int, int, int], copy: int
) -> Iterator[tuple[int, int, float]]:
    """Each one's number, time and place in the stack.

    Gaps are drawn in expected arrivals, not in time, so that no rush can be skipped.
    """
    number = 1
    words = draw(ARRIVAL, *night_key, copy * _KEYS_A_COPY + number)
    due = -math.log(unit(words[0]))
    for start, end, rate in rates:
        expected = rate * (end - start) / 60
        while due < expected:
            yield (
                number,
                min(start * MINUTE + int(due / rate * HOUR), end * MINUTE - 1),
                copy + unit(words[1]),
            )
            number += 1
            words = draw(ARRIVAL, *night_key, copy * _KEYS_A_COPY + number)
            due -= math.log(unit(words[0]))
        due -= expected


def sampled_bankroll(profile: GamblerProfile, word: int) -> int:
    return round(profile.bankroll.sample(word) * 100)


def sampled_patience(profile: GamblerProfile, word: int) -> int | None:
    patience = profile.patience_minutes
    return round(patience.sample(word) * MINUTE) if patience else None


def newcomers(
    plan: SeasonPlan, replication: int, night: int, multiples: Sequence[float], copy: int
) -> Iterator[VisitState]:
    """Those who come from one copy of the usual stream, in order of arrival."""
    shares = list(itertools.accumulate(profile.share for profile in plan.profiles))
    night_key, largest = (plan.seed, replication, night), max(multiples)
    for number, time, place in _candidates(plan.nights[night - 1].arrival_rates, night_key, copy):
        if place >= largest:
            continue
        key = (*night_key, copy * _KEYS_A_COPY + number)
        type_draw, bankroll_draw, patience_draw, sample_draw = draw(GAMBLER, *key)
        profile = plan.profiles[bisect.bisect_left(shares, unit(type_draw) * shares[-1])]
        if place < multiples[profile.index]:
            bankroll, is_sampled = (
                sampled_bankroll(profile, bankroll_draw),
                unit(sample_draw) < profile.sampled_share,
            )
            identity = copy * _PEOPLE_A_COPY + night * _PEOPLE_A_NIGHT + number
            person = Person(identity, key, profile, bankroll, is_sampled)
            yield VisitState(
                person,
                profile,
                time,
                bankroll,
                sampled_patience(profile, patience_draw),
                is_sampled,
            )
