"""Which column serves as what: as the user named them, or else by heading and content."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from casino_sim.basics.errors import brief
from casino_sim.scenario.door import dates, words
from casino_sim.scenario.door.request import Reading, listed
from casino_sim.scenario.door.table import Table, is_clock
from casino_sim.scenario.door.times import read_moment

# Spreadsheets and databases put one of these days on a time that has none.
_NO_REAL_DATE = re.compile(r"1899|\b(1900|1904|1970)\b")
_WORDS_OF_A_PLAIN_HEADING = 3


@dataclass(frozen=True)
class Columns:
    """Several columns are read as one: an hour and its minute; a year, month and day; doors."""

    time: list[int]
    end: list[int]
    date: list[int]
    night: list[int]
    count: list[int]
    where: dict[int, tuple[str, ...]]

    @property
    def roles(self) -> dict[str, list[int]]:
        return {role: list(columns) for role, columns in vars(self).items() if columns}

    @property
    def used(self) -> set[int]:
        return {column for columns in self.roles.values() for column in columns}


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[+-]?[\d.,' ]{1,30}", cell))


def _is_surely_a_date(cell: str) -> bool:
    """Six digits might be one, but are more often a ticket's number."""
    return dates.is_date(cell) and not (cell.isdecimal() and len(cell) < 8)


class _Finder:
    def __init__(self, table: Table, reading: Reading) -> None:
        self._table = table
        self._reading = reading
        self._words = [words.of(heading) for heading in table.headings]
        self._free = list(range(len(table.headings)))

    def find(self) -> Columns:
        request = self._reading.request
        time = self._take(self._named("time", request.time))
        date = self._take(self._named("date", request.date))
        night = self._take(self._named("night", request.night))
        count = self._take(self._named("count", *request.count))
        where = {self._named("where", heading)[0]: kept for heading, kept in request.where}
        time = time or self._take(self._time() or date)
        if self._holds(time[0], str.isdecimal):
            time = time + self._take(self._exactly("minute") or self._exactly("min"))
        count = count or self._take(self._count())
        end = self._take(self._end(time[0])) if count else []
        if not date and not night:
            night = self._take(self._headed(words.NIGHT)[:1])
        if not date and not request.night:
            date = self._take(self._date(time[0], has_night=bool(night)))
        return Columns(time, end, date if date != time else [], night, count, where)

    def _take(self, columns: list[int]) -> list[int]:
        self._free = [column for column in self._free if column not in columns]
        return columns

    def _named(self, key: str, *names: str | None) -> list[int]:
        headings = [words.folded(heading) for heading in self._table.headings]
        wanted = [name for name in names if name]
        for name in wanted:
            if words.folded(name) not in headings:
                raise self._reading.refusal(
                    f"`{key}` names {brief(name)}, but there is no such column; "
                    f"choose from {listed(self._table.headings)}"
                )
        return list(dict.fromkeys(headings.index(words.folded(name)) for name in wanted))

    def _headed(self, wanted: frozenset[str], unless: frozenset[str] = frozenset()) -> list[int]:
        return [
            column
            for column in self._free
            if self._words[column] & wanted and not self._words[column] & unless
        ]

    def _exactly(self, word: str) -> list[int]:
        return [column for column in self._free if self._words[column] == {word}][:1]

    def _holds(self, column: int, is_such: Callable[[str], object]) -> bool:
        """Whether half its cells are such, since some are totals, notes or slips."""
        cells = self._table.sample(column)
        return bool(cells) and 2 * sum(bool(is_such(cell)) for cell in cells) >= len(cells)

    def _minutes(self, column: int) -> set[int]:
        moments = map(read_moment, self._table.sample(column))
        return {moment.minute for moment in moments if moment}

    def _time(self) -> list[int]:
        headed = [
            column
            for column in self._headed(words.TIME)
            if not (self._words[column] & words.COUNT and self._holds(column, is_number))
        ]
        found = [column for column in headed if self._holds(column, read_moment)]
        found += [c for c in self._free if c not in found and self._holds(c, is_clock)]
        arriving = [column for column in found if not self._words[column] & words.OUTWARD]
        if found and not arriving:
            heading = self._table.headings[found[0]]
            raise self._reading.refusal(
                f"its only times, {brief(heading)}, seem to be of leaving; if they are arrivals, "
                f"write {self._reading.request.cure(time=heading)}"
            )
        # A date column may carry midnight on every row.
        arriving.sort(key=lambda c: (bool(self._words[c] & words.END), self._minutes(c) == {0}))
        if not arriving and not headed and not self._reading.request.date:
            raise self._reading.refusal(
                f"none of its columns ({listed(self._table.headings)}) holds times; "
                f"name one, as in {self._reading.request.cure(time='HEADING')}"
            )
        return (arriving or headed)[:1]

    def _end(self, time: int) -> list[int]:
        ends = [] if self._words[time] & words.END else self._headed(words.END)
        return [column for column in ends if self._holds(column, read_moment)][:1]

    def _count(self) -> list[int]:
        unless = words.OUTWARD | words.STOCK | {"id", "staff"}
        found = [
            column
            for column in self._headed(words.COUNT | words.INWARD, unless)
            if self._may_be_counts(column)
        ]
        inward = [column for column in found if self._words[column] & words.INWARD]
        plain = [column for column in found if self._words[column] <= words.COUNT]
        for best in (found, inward, plain):
            if len(best) == 1:
                return best
        if not found:
            return []
        names = [self._table.headings[column] for column in inward or found]
        cure = self._reading.request.cure
        raise self._reading.refusal(
            f"{listed(names)} could each be the count; write {cure(count=names[0])} for one, "
            f"or {cure(count=names)} to add them up"
        )

    def _may_be_counts(self, column: int) -> bool:
        if self._words[column] <= {"count", "counts"}:
            return True  # Whatever it holds, so that a bad count is refused and not passed over.
        if not self._words[column] & words.COUNT and self._words[column] & words.NO_HEADCOUNT:
            return False
        is_plain = len(self._words[column] - {"of", "per"}) <= _WORDS_OF_A_PLAIN_HEADING
        cells = self._table.sample(column)
        return is_plain and any(cell[0].isdigit() and not is_clock(cell) for cell in cells)

    def _date(self, time: int, has_night: bool) -> list[int]:
        moments = map(read_moment, self._table.sample(time))
        stamped = [moment.date for moment in moments if moment and re.search(r"\d", moment.date)]
        if any(not _NO_REAL_DATE.search(date) for date in stamped):
            return []
        headed = self._headed(words.DATE | {"weekday"}, frozenset({"birth"}))
        others = [c for c in self._free if not self._words[c] & {"birth", "born", "dob", "id"}]
        whole = [column for column in headed if self._holds(column, dates.is_date)] or [
            column for column in others if self._holds(column, _is_surely_a_date)
        ]
        if whole:
            return whole[:1]
        numbered = [column for column in headed if self._holds(column, str.isdecimal)]
        if numbered and (month := self._exactly("month")):
            return self._exactly("year") + month + numbered[:1]
        weekdays = [
            column
            for column in self._free
            if self._holds(column, lambda cell: dates.named_weekday(cell) is not None)
            and (column in headed or (not has_night and self._holds(column, lambda c: len(c) > 2)))
        ]
        labelled = [column for column in headed if column not in weekdays]
        labelled.sort(key=lambda column: "date" not in self._words[column])
        return ([column for column in labelled if self._table.sample(column)] + weekdays)[:1]


def find_columns(table: Table, reading: Reading) -> Columns:
    return _Finder(table, reading).find()
