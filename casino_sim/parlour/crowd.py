"""Who comes, and when. None of it depends on payouts, staffing or how the night goes."""

import bisect
import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from casino_sim.basics import keyed_random
from casino_sim.parlour.clock import HOUR, MINUTE
from casino_sim.scenario.model import Settings


class Gambler(NamedTuple):
    number: int  # In order of arrival, from 1.
    arrives: int
    kind: int  # An index into the scenario's types.
    bankroll: int
    patience: int | None
    sample_draw: float  # Uniform; decides whether the visit is sampled for the charts.


def _arrival_times(settings: Settings, replication: int, night: int) -> Iterator[int]:
    """Gaps are drawn in expected arrivals, not in time, so that no rush can be skipped."""
    gaps = (
        -math.log(
            keyed_random.unit(
                keyed_random.draw(keyed_random.ARRIVAL, settings.seed, replication, night, n)[0]
            )
        )
        for n in itertools.count(1)
    )
    due = next(gaps)
    for start, end, rate in settings.arrival_rates:
        expected = rate * (end - start) / 60
        while due < expected:
            yield min(start * MINUTE + int(due / rate * HOUR), end * MINUTE - 1)
            due += next(gaps)
        due -= expected


def crowd(settings: Settings, replication: int, night: int) -> Iterator[Gambler]:
    kinds = list(settings.gamblers.values())
    shares = list(itertools.accumulate(kind.share for kind in kinds))
    bankrolls = [kind.bankroll.sampler() for kind in kinds]
    waits = [kind.patience_minutes.sampler() if kind.patience_minutes else None for kind in kinds]
    for number, time in enumerate(_arrival_times(settings, replication, night), 1):
        words = keyed_random.draw(keyed_random.GAMBLER, settings.seed, replication, night, number)
        which, wealth, patience_draw, sample_draw = words
        kind = bisect.bisect_left(shares, keyed_random.unit(which) * shares[-1])
        wait = waits[kind]
        patience = round(wait(patience_draw) * MINUTE) if wait else None
        bankroll = round(bankrolls[kind](wealth) * 100)
        yield Gambler(number, time, kind, bankroll, patience, keyed_random.unit(sample_draw))
