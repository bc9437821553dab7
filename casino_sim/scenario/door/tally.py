"""The arrivals of each night in each period, and how often each was watched."""

import bisect
import itertools
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from casino_sim.basics import limits
from casino_sim.basics.errors import InputError, brief
from casino_sim.basics.values import MINUTES_A_DAY, clock_text
from casino_sim.scenario.door import dates, words
from casino_sim.scenario.door.columns import is_number
from casino_sim.scenario.door.entries import Entry, Log
from casino_sim.scenario.door.nights import Nights, Place
from casino_sim.scenario.door.request import Reading, counted, listed

_CLOCKS_CHANGE = range(4 * 60)  # The minutes after midnight in which they do.
_MONTHS_OF_CHANGE = ("03", "04", "09", "10")  # In which they go forward, north or south.
_DAYS_BETWEEN_CHANGES = 300
_RISES_OF_A_RUNNING_TOTAL = 5

Slot = tuple[int, int, int]  # A night, and an interval's start after opening and its length.


@dataclass(frozen=True)
class Tally:
    edges: list[int]  # Of the periods, in minutes after opening.
    nights: list[int]
    arrivals: NDArray[np.float64]  # By night and period.
    exposure: NDArray[np.int8]  # 1; or 0 if it went unwatched, or 2 if the clocks repeated it.


class Tallier:
    def __init__(
        self, log: Log, unused: dict[int, list[str]], nights: Nights, reading: Reading
    ) -> None:
        self._log = log
        self._unused = unused
        self._nights = nights
        self._reading = reading
        self._hours = reading.hours
        self.doors: list[int] = []  # The columns whose rows were added up.

    def tally(self, places: list[Place], lengths: list[int]) -> Tally:
        slots: dict[Slot, list[Entry]] = defaultdict(list)
        rows = zip(self._log.entries, self._nights.of_entries, places, lengths, strict=True)
        for entry, night, place, length in rows:
            if place.is_open:
                slots[night, place.minute, length].append(entry)
        tally = self._of_intervals(slots) if any(lengths) else self._of_moments(slots)
        if self._nights.whole_dates:
            self._reading.notes.append(
                "The log runs from midnight to midnight, so some nights are cut."
            )
        return tally

    def _empty(self, edges: set[int], nights: list[int]) -> Tally:
        ordered = sorted({0, self._hours.length, *edges})
        shape = (len(nights), len(ordered) - 1)
        if shape[0] * shape[1] > limits.DOOR_LOG_CELLS:
            raise self._reading.refusal(
                f"{shape[0]:,} nights of {shape[1]:,} periods are over the limit of "
                f"{limits.DOOR_LOG_CELLS:,} in all; use a shorter log"
            )
        tally = Tally(ordered, nights, np.zeros(shape), np.ones(shape, np.int8))
        if self._nights.whole_dates:
            days_late = (self._hours.opens + np.array(ordered[:-1])) // MINUTES_A_DAY
            dated = np.add.outer(nights, days_late)
            tally.exposure[:] = np.isin(dated, list(self._nights.whole_dates))
        return tally

    def _of_moments(self, slots: dict[Slot, list[Entry]]) -> Tally:
        clock_hours = range(-self._hours.opens % 60, self._hours.length, 60)
        tally = self._empty(set(clock_hours), self._nights.covered)
        row_of = {night: row for row, night in enumerate(tally.nights)}
        for (night, minute, _), entries in slots.items():
            for entry in entries:
                if entry.arrivals is None:
                    raise self._reading.refusal(
                        "the count is empty; write the party's size, or 0", entry.row.line
                    )
            period = bisect.bisect(tally.edges, minute) - 1
            tally.exposure[row_of[night], period] = 1
            tally.arrivals[row_of[night], period] += sum(entry.arrivals or 0 for entry in entries)
        minutes = {entry.moment.minute for entry in self._log.entries}
        if not self._log.columns.count and len(minutes) > 2 and not any(m % 60 for m in minutes):
            self._reading.warn(
                "every time is on the hour, and each is taken as one arrival. If the rows are "
                "hours, add a `count` column."
            )
        return tally

    def _of_intervals(self, slots: dict[Slot, list[Entry]]) -> Tally:
        spans = {(start, length): self._clipped(start, length) for _, start, length in slots}
        # A counter's rows before its first night or after its last are no sign of another.
        first = min(night for night, _, _ in slots)
        last = max(night for night, _, _ in slots)
        nights = [night for night in self._nights.covered if first <= night <= last]
        if not self._nights.whole_dates and not any(e.arrivals == 0 for e in self._log.entries):
            nights = self._nights.covered
        tally = self._empty(set(itertools.chain(*spans.values())), nights)
        row_of = {night: row for row, night in enumerate(nights)}
        period_of = {edge: period for period, edge in enumerate(tally.edges)}
        widths = np.diff(tally.edges)
        has_row = np.zeros(tally.arrivals.shape, bool)
        is_blank = np.zeros(tally.arrivals.shape, bool)
        repeated = self._repeated_by_the_clocks(slots)
        is_rate = {"per", "hour"} <= words.of(self._log.heading(self._log.columns.count[0]))
        for slot, entries in slots.items():
            night, start, length = slot
            begins, ends = spans[start, length]
            periods = slice(period_of[begins], period_of[ends])
            cells = (row_of[night], periods)
            count = sum(entry.arrivals or 0 for entry in entries) * (length / 60 if is_rate else 1)
            # Nobody gets in before opening, so an hour's count is of its open part alone.
            spread_over = ends - begins if length <= 60 else length
            tally.arrivals[cells] += count * (widths[periods] / spread_over)
            has_row[cells] = True
            tally.exposure[cells] = 2 if slot in repeated else 1
            if any(entry.arrivals is None for entry in entries):
                is_blank[cells] = True
        self._warn_of_cut_intervals(spans)
        self._warn_of_running_totals(slots)
        self._account_for_missing(tally, has_row)
        self._account_for_blanks(tally, is_blank, slots)
        return tally

    def _clipped(self, start: int, length: int) -> tuple[int, int]:
        return max(start, 0), min(start + length, self._hours.length)

    def _clock(self, minute: int) -> str:
        return clock_text(self._hours.opens + minute)

    def _repeated_by_the_clocks(self, slots: dict[Slot, list[Entry]]) -> set[Slot]:
        """Rows for one interval are of several doors or of the hour that autumn has twice."""
        shared = {slot: entries for slot, entries in slots.items() if len(entries) > 1}
        if not shared:
            return set()
        self.doors = self._find_doors(shared, len(slots))
        repeats = {
            slot: max(Counter(map(self._door_of, entries)).values())
            for slot, entries in shared.items()
        }
        twice = sorted(slot for slot, times in repeats.items() if times > 1)
        hours = sorted({(night, (self._hours.opens + start) // 60) for night, start, _ in twice})
        is_rare = len(twice) < len(slots) and all(
            other[0] - one[0] > _DAYS_BETWEEN_CHANGES for one, other in itertools.pairwise(hours)
        )
        for slot in twice:
            at_night = (self._hours.opens + slot[1]) % MINUTES_A_DAY in _CLOCKS_CHANGE
            if not (
                is_rare and at_night and repeats[slot] == 2 and self._nights.days.kind == "dates"
            ):
                raise self._counted_twice(slots[slot])
        for night, hour in hours:
            self._reading.warn(
                f"the hour from {clock_text(hour * 60)} comes twice in the night of "
                f"{self._nights.days.name(night)}, as when the clocks go back. "
                "Both are used, as two hours."
            )
        rows_a_slot = Counter(
            len(entries) for slot, entries in slots.items() if repeats.get(slot, 1) == 1
        )
        if short := rows_a_slot.total() - rows_a_slot[max(rows_a_slot)]:
            self._reading.warn(
                f"a door has no row in {counted(short, 'interval')}; it counts as 0 there."
            )
        return set(twice)

    def _door_of(self, entry: Entry) -> tuple[str, ...]:
        return tuple(entry.row.cell(column).casefold() for column in self.doors)

    def _varying(self, entries: list[Entry]) -> list[int]:
        columns = [*self._unused, *self._log.columns.where]
        return [c for c in columns if len({entry.row.cell(c).casefold() for entry in entries}) > 1]

    def _find_doors(self, shared: dict[Slot, list[Entry]], slots: int) -> list[int]:
        varying = self._varying(max(shared.values(), key=len))
        doors = [
            column
            for column in varying
            if column in self._log.columns.where or words.of(self._log.heading(column)) & words.DOOR
        ]
        # Without dates, what tells the rows apart may as well be the night.
        is_dated = len(self._nights.days.of) > 1 or self._nights.days.kind != "names"
        most = max(map(len, shared.values()))
        named = [
            column
            for column in varying
            if not is_number((cells := self._unused.get(column, [""]))[0])
            or (len(cells) == most and len(shared) > most)
        ]
        for column in doors or (named[:1] if is_dated and 2 * len(shared) > slots else []):
            heading = self._log.heading(column)
            cells = self._unused.get(column) or list(self._log.columns.where[column])
            sums = [c for c in cells if words.letters(c) in words.ALL_DOORS or words.TOTAL.match(c)]
            cure = self._reading.request.cure(where={heading: (sums or cells)[0]})
            if sums and column in self._unused:
                cause = (
                    f"{brief(sums[0])} in {brief(heading)} seems to be the sum of the other rows"
                )
                raise self._reading.refusal(f"{cause}; write {cure}")
            added = (
                f"rows for each {brief(heading)} ({listed([brief(c) for c in cells])}) are added up"
            )
            if doors:
                self._reading.notes.append(f"The {added}.")
            else:
                self._reading.warn(f"the {added}. To keep one, write {cure}.")
                return [column]
        return doors

    def _counted_twice(self, entries: list[Entry]) -> InputError:
        cure = self._reading.request.cure
        cures = [f"if each row is a party, write {cure(interval_minutes=0)}"]
        for column in [c for c in self._varying(entries) if c not in self.doors][:1]:
            heading = self._log.heading(column)
            doors = {heading: self._unused.get(column, [])[:20]}
            cures = [
                f"if {brief(heading)} names the night, write {cure(night=heading)}",
                f"if it names doors to add up, {cure(where=doors)}",
                *cures,
            ]
        if not entries[0].date and not entries[0].night:
            cures.insert(0, "give each night its own `date` or `night`")
        else:
            cures.insert(0, "remove one, or add a `door` column")
        time = clock_text(entries[0].moment.minute)
        cause = f"{time} is counted twice, here and on line {entries[0].row.line}"
        return self._reading.refusal(f"{cause}; {'; '.join(cures)}", entries[1].row.line)

    def _warn_of_cut_intervals(self, spans: dict[tuple[int, int], tuple[int, int]]) -> None:
        for (start, length), (begins, ends) in sorted(spans.items()):
            if ends - begins < length:
                treated = "all of it is" if length <= 60 else "only its share is"
                self._reading.warn(
                    f"the count from {self._clock(start)} to {self._clock(start + length)} reaches "
                    f"outside the opening hours; {treated} put between {self._clock(begins)} and "
                    f"{self._clock(ends)}."
                )
                if ends == self._hours.length:
                    return

    def _warn_of_running_totals(self, slots: dict[Slot, list[Entry]]) -> None:
        totals = [(slot[0], sum(e.arrivals or 0 for e in slots[slot])) for slot in sorted(slots)]
        steps = [b - a for (one, a), (other, b) in itertools.pairwise(totals) if one == other]
        if sum(step > 0 for step in steps) >= _RISES_OF_A_RUNNING_TOTAL and min(steps) >= 0:
            self._reading.warn(
                "the counts never fall during a night, but each is taken as new arrivals. If they "
                "are a running total, give the differences instead."
            )

    def _account_for_missing(self, tally: Tally, has_row: NDArray[np.bool_]) -> None:
        """A period with no row had nobody, unless the clocks skipped it or the export ended."""
        missing = ~has_row & has_row.any(axis=0) & (tally.exposure > 0)
        rows = np.flatnonzero(missing.any(axis=1))
        reasons = [self._why_unwatched(tally, row, missing[row]) for row in rows[:4]]
        if reasons and len(rows) < 4 and all(reasons):
            tally.exposure[missing] = 0
            for reason in reasons:
                self._reading.warn(f"{reason}. That time is left out of the mean.")
        elif len(rows):
            self._reading.warn(
                f"there is no row for {missing.sum():,} of its nights' intervals; they count as 0. "
                "If nothing was recorded then, add them with an empty count."
            )

    def _why_unwatched(self, tally: Tally, row: int, missing: NDArray[np.bool_]) -> str | None:
        if self._nights.days.kind != "dates":
            return None
        periods = np.flatnonzero(missing)
        begins = self._hours.opens + tally.edges[periods[0]]
        ends = self._hours.opens + tally.edges[periods[-1] + 1]
        next_day = tally.nights[row] + 1
        date = self._nights.days.name(next_day)
        if periods[-1] - periods[0] >= len(periods):
            return None
        if row == 0 and ends == MINUTES_A_DAY and ends - begins > 60 and periods[0] == 0:
            return "it starts at midnight, in the middle of a night"
        is_last = row == len(tally.nights) - 1 and periods[-1] == len(missing) - 1
        if is_last and begins == MINUTES_A_DAY and ends - begins > 60:
            return "it ends at midnight, in the middle of a night"
        could_change = dates.weekday_of(next_day) == "sunday" and date[5:7] in _MONTHS_OF_CHANGE
        if could_change and ends - begins == 60 and begins - MINUTES_A_DAY in (60, 120):
            return f"{date} has no hour from {clock_text(begins)}, as when the clocks go forward"
        return None

    def _account_for_blanks(
        self, tally: Tally, is_blank: NDArray[np.bool_], slots: dict[Slot, list[Entry]]
    ) -> None:
        blanks = [
            (slot, e.row.line) for slot, rows in slots.items() for e in rows if e.arrivals is None
        ]
        if not blanks:
            return
        tally.arrivals[is_blank] = 0
        tally.exposure[is_blank] = 0
        for period in np.flatnonzero(~tally.exposure.any(axis=0) & is_blank.any(axis=0)):
            minute = tally.edges[period]
            line = next(
                line for (_, start, length), line in blanks if start <= minute < start + length
            )
            raise self._reading.refusal(
                f"the count is empty, and no night has a whole one for {self._clock(minute)}; "
                "write an estimate, or 0 if nobody came",
                line,
            )
        self._reading.warn(
            f"the count is blank in {counted(len(blanks), 'row')} (line "
            f"{listed([str(line) for _, line in blanks])}). A blank is not a zero: "
            "that interval of that night is left out of the mean."
        )
