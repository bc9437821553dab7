"""When breaks are due, in minutes since opening.

A shift's croupiers are spaced evenly round the cycle of work and rest, so that the number resting
never varies by more than one. Each shift is then moved round that cycle to where its breaks
overlap least with those of the shifts that began before it.
"""

import functools
import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence

from casino_sim.basics.values import MINUTES_A_DAY
from casino_sim.scenario.quantities import BreakRule, ShiftPeriod


def breaks_from(first: int, period: ShiftPeriod, rule: BreakRule) -> Iterator[tuple[int, int]]:
    """The start and end of each of one croupier's breaks, cut to the shift."""
    for start in range(first, period.end, rule.cycle):
        yield max(start, period.start), min(start + rule.minutes, period.end)


def _timetables(period: ShiftPeriod, rule: BreakRule) -> Iterator[list[int]]:
    """The latest first. None is moved so far that one more would begin the shift at rest."""
    step = math.gcd(rule.every, rule.minutes)
    leads = [
        seat * (rule.cycle // step) // period.croupiers * step for seat in range(period.croupiers)
    ]
    for earlier in range(0, max(1, rule.every - max(leads, default=0)), step):
        yield [period.start + rule.every - earlier - lead for lead in leads]


def _resting(firsts: Sequence[int], period: ShiftPeriod, rule: BreakRule) -> list[int]:
    """How many, in each minute of the day."""
    changes = [0] * (MINUTES_A_DAY + 1)
    for first, croupiers in Counter(firsts).items():
        for start, end in breaks_from(first, period, rule):
            changes[start] += croupiers
            changes[end] -= croupiers
    return list(itertools.accumulate(changes))


def _least_overlap(period: ShiftPeriod, rule: BreakRule, resting: list[int]) -> list[int]:
    rested = list(itertools.accumulate(resting, initial=0))

    def overlap(firsts: list[int]) -> int:
        return sum(
            croupiers * (rested[end] - rested[start])
            for first, croupiers in Counter(firsts).items()
            for start, end in breaks_from(first, period, rule)
        )

    return min(_timetables(period, rule), key=overlap)


@functools.lru_cache(maxsize=64)
def first_breaks(roster: tuple[ShiftPeriod, ...], rule: BreakRule) -> Sequence[Sequence[int]]:
    """Time the first break of each period's croupiers. It may be under way as a shift begins."""
    if not rule.minutes:
        return [[period.end] * period.croupiers for period in roster]
    resting = [0] * (MINUTES_A_DAY + 1)
    chosen = {}
    for period in sorted(roster, key=lambda period: (period.start, -period.croupiers)):
        chosen[period] = _least_overlap(period, rule, resting)
        own = _resting(chosen[period], period, rule)
        resting = [others + more for others, more in zip(resting, own, strict=True)]
    return [chosen[period] for period in roster]
