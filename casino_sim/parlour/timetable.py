"""When breaks are due, in minutes since opening.

A shift's croupiers are spaced evenly round the cycle of work and rest, so that the number resting
never varies by more than one. Each shift is then moved round that cycle to where its breaks
overlap least with those of the shifts that began before it.
"""

import functools
import itertools
import math
import operator
from collections import Counter
from collections.abc import Iterator, Sequence

from casino_sim.basics.values import MINUTES_A_DAY
from casino_sim.scenario.quantities import BreakRule, ShiftPeriod


def breaks_from(first: int, period: ShiftPeriod, rule: BreakRule) -> Iterator[tuple[int, int]]:
    """The start and end of each of one croupier's breaks, cut to the shift."""
    for start in range(first, period.end, rule.cycle):
        yield max(start, period.start), min(start + rule.minutes, period.end)


def _earliest_first(period: ShiftPeriod, rule: BreakRule) -> int:
    """Return the earliest first break that gives no more than the shift earns: one a stint."""
    length = period.end - period.start
    earned = length // rule.every if length > rule.every else 0
    return period.end - earned * rule.cycle


def _timetables(period: ShiftPeriod, rule: BreakRule) -> Iterator[list[int]]:
    """Yield them, the latest first. None is moved so far that one more would begin at rest."""
    step = math.gcd(rule.every, rule.minutes)
    leads = [
        seat * (rule.cycle // step) // period.croupiers * step for seat in range(period.croupiers)
    ]
    widest = max(leads, default=0)
    latest = period.start + rule.every
    room = latest - _earliest_first(period, rule)
    if widest > room:  # A shift too short for the whole cycle packs its breaks closer.
        yield [latest - lead * room // widest for lead in leads]
        return
    for earlier in range(0, min(max(1, rule.every - widest), room - widest + 1), step):
        yield [latest - earlier - lead for lead in leads]


def _resting(firsts: Sequence[int], period: ShiftPeriod, rule: BreakRule) -> list[int]:
    """Count those at rest in each minute of the day. A shift may run into the next one."""
    changes = [0] * (2 * MINUTES_A_DAY)
    for first, croupiers in Counter(firsts).items():
        for start, end in breaks_from(first, period, rule):
            changes[start] += croupiers
            changes[end] -= croupiers
    resting = list(itertools.accumulate(changes))
    return list(map(operator.add, resting[:MINUTES_A_DAY], resting[MINUTES_A_DAY:]))


def _least_overlap(period: ShiftPeriod, rule: BreakRule, resting: list[int]) -> list[int]:
    rested = list(itertools.accumulate(2 * resting, initial=0))

    def overlap(firsts: list[int]) -> int:
        return sum(
            croupiers * (rested[end] - rested[start])
            for first, croupiers in Counter(firsts).items()
            for start, end in breaks_from(first, period, rule)
        )

    return min(_timetables(period, rule), key=overlap)


def _next_day(first: int, rule: BreakRule) -> int:
    """Return the first break that is not over when the day ends, by the next day's clock."""
    over = max(0, (MINUTES_A_DAY - first - rule.minutes) // rule.cycle + 1)
    return first + over * rule.cycle - MINUTES_A_DAY


@functools.lru_cache(maxsize=64)
def first_breaks(roster: tuple[ShiftPeriod, ...], rule: BreakRule) -> Sequence[Sequence[int]]:
    """Time the first break of each period's croupiers. It may be under way as a shift begins."""
    if not rule.minutes:
        return [[period.end] * period.croupiers for period in roster]
    # A shift that began the day before is timetabled by that day's clock.
    shifts = [
        period.days_later(-1)._replace(shift_yesterday=0) if period.shift_yesterday else period
        for period in roster
    ]
    resting = [0] * MINUTES_A_DAY
    chosen = {}
    for shift in sorted(dict.fromkeys(shifts), key=lambda each: (each.start, -each.croupiers)):
        chosen[shift] = _least_overlap(shift, rule, resting)
        resting = list(map(operator.add, resting, _resting(chosen[shift], shift, rule)))
    return [
        [_next_day(first, rule) if period.shift_yesterday else first for first in chosen[shift]]
        for period, shift in zip(roster, shifts, strict=True)
    ]
