"""Which column serves as what, and whether one that is not used could change the count."""

import re
from dataclasses import dataclass

from casino_sim.basics.errors import brief
from casino_sim.scenario.door.request import Reading
from casino_sim.scenario.door.table import COUNT, LogTable
from casino_sim.scenario.logs.dates import is_clock, is_date, is_weekday, read_moment
from casino_sim.scenario.logs.file import listed, quoted
from casino_sim.scenario.logs.table import DATE, TIME, Column, column_named, folded, words_of


def _set(words: str) -> set[str]:
    return set(words.split())


# Any other heading can be named in `counts`.
END = _set("end ends ending ended until to")
PARTY = _set("party size pax covers quantity qty")
DOOR = _set("door gate entrance turnstile lane sensor counter device camera reader")
BLANK = _set("- -- \u2013 \u2014 ? na n/a #n/a nan null none") | {""}
_IN = _set("in ins inbound entries entered enters arrivals admissions footfall")
_OUT = _set("out outs outbound exit exits exited left leaving departure departures departed")
_GOING_IN = _IN | _set("entry enter entrance arrival arrive arrived checkin ein eingang entrada")
_GOING_OUT = _OUT | _set("leave depart checkout egress aus ausgang sortie salida uscita uit")
_STOCK = _set("occupancy inside cumulative running net")
_KIND = _set("type event status result action category entering entry valid way flow")
_NO_ARRIVAL = _GOING_OUT | _set(
    "denied rejected refused invalid void voided refund refunded cancelled canceled noshow "
    "duplicate reentry staff employee test"
)
SERIAL = _set(
    "id no number ref ticket badge card transaction txn receipt order check bill invoice booking"
)
# A heading is plainly of a count if it has one of COUNT or _IN, and no word but those and these.
_BESIDE_A_COUNT = DOOR | _set(
    "of per hour hourly number no num total new check head front back main side entry arrival "
    "person persons guest visitor gambler customer customers player players patron patrons"
)
_NONE = "none"  # As the `count`, it says that each row is one arrival.
# Spreadsheets and databases put one of these years on a time that has no date.
_NO_REAL_DATE = re.compile(r"1899|\b(1900|1904|1970)\b")
_MOST_KINDS = 20  # A column with more values than this holds names or notes.


@dataclass(frozen=True)
class Roles:
    time: Column
    end: Column | None
    date: list[Column]  # This is one column, or three: the year, the month and the day.
    night: Column | None
    count: list[Column]  # These columns are added up.
    where: dict[Column, tuple[str, ...]]
    once_per: Column | None = None

    @property
    def by_name(self) -> dict[str, list[Column]]:
        return {
            role: [columns] if isinstance(columns, Column) else list(columns)
            for role, columns in vars(self).items()
            if columns
        }


def find_roles(table: LogTable, reading: Reading) -> Roles:
    """Find each column's role, as the user named it or else by its heading and content."""
    request = reading.request

    def named(key: str, *names: str | None) -> list[Column]:
        found = (column_named(name, key, table.columns, reading) for name in names if name)
        return list(dict.fromkeys(found))

    def without(columns: list[Column], taken: list[Column]) -> list[Column]:
        return [column for column in columns if column not in taken]

    date = named("date", request.date)
    night = named("night", request.night)
    has_no_count = list(map(folded, request.count)) == [_NONE]
    count = [] if has_no_count else named("count", *request.count)
    where = {named("where", heading)[0]: kept for heading, kept in request.where}
    once_per = named("once_per", request.once_per)
    free = without(table.columns, night + count + once_per)
    [time] = named("time", request.time) or [_time(free, date, reading)]
    free = without(free, [time, *date])
    count = count if request.count else _count(free, reading)
    free = without(free, count)
    ends = [column for column in free if count and column.words & END and column.holds(read_moment)]
    if not date and not night:
        night = [column for column in free if "night" in column.words][:1]
        date = _date(without(free, night + ends), time)
    end = ends[0] if ends and not time.words & END else None
    date = without(date, [time])
    return Roles(time, end, date, night[0] if night else None, count, where, *once_per)


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(r"[+-]?[\d.,' ]{1,30}", cell))


def _minutes(column: Column) -> set[int]:
    """Collect a column's times of day. Midnight is left out, since a date may come with it."""
    return {moment.minute for moment in map(read_moment, column.sample) if moment} - {0}


def _time(free: list[Column], date: list[Column], reading: Reading) -> Column:
    def rank(c: Column) -> tuple[bool, ...]:
        return bool(c.words & _OUT), c in date, bool(c.words & END), not _minutes(c)

    headed = [c for c in free if c.words & TIME and not (c.words & COUNT and c.holds(is_number))]
    found = [c for c in headed if c.holds(read_moment)] + [c for c in free if c.holds(is_clock)]
    time = min(found or headed or date, key=rank, default=None)
    if not time or time.words & _OUT:
        cure = reading.cure(time=time.heading if time else "HEADING")
        raise reading.refusal(f"no column seems to hold times of arrival; name one, as in {cure}")
    return time


def _count(free: list[Column], reading: Reading) -> list[Column]:
    found = [column for column in free if _is_plainly_a_count(column)]
    inward = [column for column in found if column.words & _IN]
    plain = [column for column in found if column.words <= COUNT]
    for best in (found, inward, plain):
        if len(best) == 1 or not found:
            return best
    names = [column.heading for column in inward or found]
    cures = f"{reading.cure(count=names[0])} for one, or {reading.cure(count=names)} to add them up"
    raise reading.refusal(f"{listed(names)} could each be the count; write {cures}")


def _is_plainly_a_count(column: Column) -> bool:
    words = column.words
    if words in ({"count"}, {"counts"}):
        # It is the count whatever it holds, so that a bad cell is refused and not ignored.
        return True
    is_plain = words & (COUNT | _IN) and words <= COUNT | _IN | _BESIDE_A_COUNT
    return bool(is_plain) and any(x[0].isdigit() and not is_clock(x) for x in column.sample)


def _date(free: list[Column], time: Column) -> list[Column]:
    """Rank the columns that may hold the date: whole dates first, and a weekday's name last."""
    stamps = [moment.date for moment in map(read_moment, time.sample) if moment]
    if any(re.search(r"\d", date) and not _NO_REAL_DATE.search(date) for date in stamps):
        return []
    free = [c for c in free if c.sample and not c.words & {"birth", "born", "dob"}]
    headed = [column for column in free if column.words & DATE]
    headed.sort(key=lambda column: (column.holds(is_weekday), "date" not in column.words))
    whole = [c for c in headed + free if "id" not in c.words and c.holds(is_date)]
    parts = [c for word in ("year", "month") for c in free if c.words == {word}]
    if not whole and headed and headed[0].holds(str.isdecimal) and parts:
        return [*parts, headed[0]]
    weekdays = [c for c in free if c.holds(lambda cell: len(cell) > 2 and is_weekday(cell))]
    return (whole + headed + weekdays)[:1]


def check_unused(
    unused: dict[Column, list[str]], roles: Roles, are_times_even: bool, reading: Reading
) -> None:
    """Refuse a log if an unused column surely changes the count, and warn if one may."""
    for column, cells in unused.items():
        if len(cells) <= _MOST_KINDS:
            _refuse_exits(column, cells, reading)
    for column, cells in unused.items():
        filled = [cell for cell in cells if cell.lower() not in BLANK]
        if filled and all(map(is_number, filled)):
            _check_numbers(column, filled, roles, are_times_even, reading)
        elif not is_clock(cells[0]):
            _warn_of_kinds(column, cells, reading)
        elif reading.request.time or column.words & (_OUT | END):
            continue
        elif _minutes(column) - _minutes(roles.time):
            reading.warn(
                f"the times are taken from {brief(roles.time.heading)}. If people arrived at "
                f"{brief(column.heading)}, write {reading.cure(time=column.heading)}."
            )


def _refuse_exits(column: Column, cells: list[str], reading: Reading) -> None:
    going_in = [cell for cell in cells if words_of(cell) & _GOING_IN]
    going_out = [cell for cell in cells if words_of(cell) & _GOING_OUT]
    # `Lobby in` and `Lobby out` are a pair, where `Main entrance` and `Fire exit` are two doors.
    is_paired = any(
        words_of(one) - _GOING_IN == words_of(other) - _GOING_OUT
        for one in going_in
        for other in going_out
    )
    kinds = set(map(folded, cells))
    is_headed = column.words & {"direction", "dir"} or {"in", "out"} <= column.words
    is_coded = kinds in ({"i", "o"}, {"1", "-1"}, {"+1", "-1"})
    if is_paired or is_coded or (is_headed and (len(kinds) > 1 or going_out)):
        kept = (going_in or sorted(cells, key=lambda cell: cell not in ("1", "+1", "I", "i")))[0]
        raise reading.refusal(
            f"{brief(column.heading)} holds {quoted(cells)}, so exits would be counted as "
            "arrivals; keep the rows of those coming in, as in "
            + reading.cure(where={column.heading: kept})
        )


def _check_numbers(
    column: Column, cells: list[str], roles: Roles, are_times_even: bool, reading: Reading
) -> None:
    """Check an unused column of numbers, which may be a count that is not plainly headed."""
    is_of_items = roles.once_per and column.words & {"quantity", "qty"}
    is_label = column.words & (SERIAL | DOOR | DATE) - {"number", "no"} and not are_times_even
    if is_of_items or reading.request.count or cells == ["1"]:
        return
    name = brief(column.heading)
    speaks_of_people = column.words & (COUNT | _IN | PARTY) and "id" not in column.words
    as_count = reading.cure(count=column.heading)
    if roles.count:
        if speaks_of_people and not column.words & (_OUT | _STOCK):
            reading.warn(f"{name} was not used. If it says how many came, write {as_count}.")
        return
    cures = (
        f"if it says how many came, write {as_count}; if each row is one arrival, "
        f"write {reading.cure(count=_NONE)}"
    )
    if column.words & _STOCK and are_times_even:
        cause = "seems to be a running total, or the number inside; give the new arrivals a column"
        raise reading.refusal(f"{name} {cause} or, {cures}")
    if speaks_of_people or (are_times_even and "id" not in column.words):
        raise reading.refusal(f"{name} is not plainly a count; {cures}")
    if not is_label:
        reading.warn(f"{name} was not used; {cures}.")


def _warn_of_kinds(column: Column, cells: list[str], reading: Reading) -> None:
    is_kind = column.words & _KIND and 1 < len(cells) <= _MOST_KINDS
    if is_kind or words_of(" ".join(cells)) & _NO_ARRIVAL:
        doubtful = dict.fromkeys(cell for cell in cells if words_of(cell) & _NO_ARRIVAL)
        kept = next((cell for cell in cells if cell not in doubtful), cells[0])
        reading.warn(
            f"rows are counted whatever their {brief(column.heading)}, which may be "
            f"{quoted(doubtful or cells)}. To keep only some, write "
            f"{reading.cure(where={column.heading: kept})}, or a list of values."
        )
