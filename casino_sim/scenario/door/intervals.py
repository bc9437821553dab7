"""The stretch of time that each row covers: a moment, or an interval that was counted."""

import itertools
import math
from collections import Counter
from typing import NamedTuple

from casino_sim.basics.errors import brief
from casino_sim.basics.values import MINUTES_A_DAY, clock_text
from casino_sim.scenario.door import words
from casino_sim.scenario.door.entries import Log
from casino_sim.scenario.door.request import Reading, counted

_QUARTER = 15
_LONG_INTERVALS = (90, 120, 180, 240, 360)
_NEARLY_ALL = 0.75


class Interval(NamedTuple):
    start: int  # In minutes after its date's midnight.
    length: int  # 0 for an arrival, or a party's.


def find_intervals(log: Log, reading: Reading) -> list[Interval]:
    """One for each entry."""
    lengths = _lengths(log, reading)
    heading = log.heading(log.columns.time[0])
    marks_ends = bool(words.of(heading) & words.END) and any(lengths)
    if marks_ends:
        reading.notes.append(f"{brief(heading)} is taken as the end of each interval.")
    pairs = [
        (entry.moment.minute - length * (marks_ends and not entry.moment.length), length)
        for entry, length in zip(log.entries, lengths, strict=True)
    ]
    distinct = {pair: Interval(*pair) for pair in set(pairs)}
    if any(length and start % 5 == 4 and not length % 5 for start, length in distinct):
        reading.warn(
            "each time is taken as the start of its interval. If they are ends, put `end` in "
            "their heading."
        )
    reading.notes.append(_described(set(lengths), log))
    return [distinct[pair] for pair in pairs]


def _described(lengths: set[int], log: Log) -> str:
    if not log.columns.count:
        return "Each row is one arrival."
    if lengths == {0}:
        return "Each row is a party, arriving at its time."
    shortest = f"{min(lengths)} to " if len(lengths) > 1 else ""
    return f"Each row is the count of {shortest}{counted(max(lengths), 'minute')}."


def _lengths(log: Log, reading: Reading) -> list[int]:
    entries = log.entries
    given = reading.request.interval_minutes
    if not log.columns.count:
        if given:
            cure = reading.request.cure(count="HEADING")
            raise reading.refusal(f"`interval_minutes` needs a column of counts; write {cure}")
        return [0] * len(entries)
    if given is not None:
        return [given] * len(entries)
    if words.of(log.heading(log.columns.count[0])) & words.PARTY or _has_stays(log):
        return [0] * len(entries)
    if all(entry.moment.length for entry in entries):
        return [entry.moment.length or 0 for entry in entries]
    spaced = _from_spacing(log, reading)
    lengths = [spaced[entry.moment.minute % MINUTES_A_DAY] for entry in entries]
    return [
        length and (entry.moment.length or length)
        for entry, length in zip(entries, lengths, strict=True)
    ]


def _has_stays(log: Log) -> bool:
    """Intervals that overlap on one date are how long parties stayed, as in a book of bookings."""
    spans = sorted(
        {
            (entry.date, entry.night, entry.moment.minute, entry.moment.length)
            for entry in log.entries
            if entry.moment.length
        }
    )
    return any(
        one[:2] == other[:2] and one[2] + one[3] > other[2]
        for one, other in itertools.pairwise(spans)
    )


def _from_spacing(log: Log, reading: Reading) -> dict[int, int]:
    """The length of the interval that starts at each time of day."""
    starts = _in_order({entry.moment.minute % MINUTES_A_DAY for entry in log.entries})
    gaps = [(later - earlier) % MINUTES_A_DAY for earlier, later in itertools.pairwise(starts)]
    rows = Counter((e.date, e.night, e.moment.minute % MINUTES_A_DAY) for e in log.entries)
    step = math.gcd(*gaps)
    is_even = len(gaps) > 1 and max(gaps) == step
    if step > 60 and is_even:
        cure = reading.request.cure(interval_minutes=60)
        reading.warn(
            f"the rows are {step} minutes apart, so each is taken to cover that long. "
            f"If each covers an hour, write {cure}."
        )
    elif step in _LONG_INTERVALS and not starts[0] % 30 and _is_the_same_nightly(rows):
        cure = reading.request.cure(interval_minutes=step)
        raise reading.refusal(
            f"rows at {clock_text(starts[0])} and {clock_text(starts[1])} could each cover an hour "
            f"or {step} minutes; write {cure}, or 60"
        )
    elif not step % 60:
        step = 60
    elif not is_even:
        step = math.gcd(60, *starts)
    if step < _QUARTER and not _is_filled_evenly(rows, gaps, step):
        return dict.fromkeys(starts, 0)
    if step < 60 and not is_even and (lengths := _until_next(starts, gaps, rows)):
        if set(lengths) != {step}:
            reading.warn(
                "the rows are unevenly spaced, so each is taken to last until the next. If rows "
                f"of 0 were left out, write {reading.request.cure(interval_minutes=step)}."
            )
        return dict(zip(starts, lengths, strict=True))
    return dict.fromkeys(starts, step)


def _in_order(minutes: set[int]) -> list[int]:
    """From the end of the day's longest pause, so that midnight is no gap."""
    ordered = sorted(minutes)
    pauses = [(minute - ordered[i - 1]) % MINUTES_A_DAY for i, minute in enumerate(ordered)]
    first = pauses.index(max(pauses))
    return ordered[first:] + ordered[:first]


def _is_the_same_nightly(rows: Counter[tuple[str, str, int]]) -> bool:
    return len(set(Counter(minute for _, _, minute in rows).values())) == 1


def _is_filled_evenly(rows: Counter[tuple[str, str, int]], gaps: list[int], step: int) -> bool:
    """A counter writes as many rows for each interval, where parties come at random."""
    if len(gaps) < 2 or gaps.count(step) < _NEARLY_ALL * len(gaps):
        return False
    dates_with = Counter(minute for _, _, minute in rows)
    cells = max(dates_with.values()) * len(dates_with)
    ((_, alike),) = Counter(rows.values()).most_common(1)
    return alike >= _NEARLY_ALL * cells


def _until_next(
    starts: list[int], gaps: list[int], rows: Counter[tuple[str, str, int]]
) -> list[int] | None:
    """For a sheet with the same rows every night, such as half hours in the rush and hours later.

    No row may reach into another clock hour, so each hour's total is the same however it is read.
    """
    if not _is_the_same_nightly(rows):
        return None
    lengths = [
        gap if gap <= 60 or start % 60 else 60 for start, gap in zip(starts, gaps, strict=False)
    ]
    lengths.append(min(lengths[-1], 60 - starts[-1] % 60))
    within_hours = all(s % 60 + length <= 60 for s, length in zip(starts, lengths, strict=True))
    return lengths if within_hours else None
