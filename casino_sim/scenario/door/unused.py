"""Columns that were not used, and whether they could change the count."""

import itertools
from collections import defaultdict

from casino_sim.basics.errors import brief
from casino_sim.scenario.door import words
from casino_sim.scenario.door.columns import is_number
from casino_sim.scenario.door.entries import Log
from casino_sim.scenario.door.request import Reading, listed
from casino_sim.scenario.door.table import is_clock
from casino_sim.scenario.door.times import read_moment

_KINDS_NAMED = 20  # A column with more values than this holds names or notes.


def unused_cells(log: Log) -> dict[int, list[str]]:
    """The different values of each unused column that has any, in the rows that were kept."""
    used = log.columns.used
    found: dict[int, dict[str, None]] = defaultdict(dict)
    for entry in log.entries:
        for column, cell in enumerate(entry.row.cells):
            if cell and column not in used:
                found[column][cell] = None
    return {column: list(found[column]) for column in sorted(found)}


def check_unused(log: Log, unused: dict[int, list[str]], reading: Reading) -> None:
    """Refuses a column that surely changes the count, and warns of one that may."""
    for column, cells in unused.items():
        _check_direction(log.heading(column), cells, reading)
    for column, cells in unused.items():
        numbers = [cell for cell in cells if cell.lower() not in words.NOT_COUNTED]
        if numbers and all(map(is_number, numbers)):
            _check_numbers(log, column, numbers, reading)
        elif is_clock(cells[0]):
            _check_times(log, column, reading)
        else:
            _check_kinds(log.heading(column), cells, reading)


def _check_direction(heading: str, cells: list[str], reading: Reading) -> None:
    if len(cells) > _KINDS_NAMED:
        return
    going_out = [cell for cell in cells if words.of(cell) & words.GOING_OUT]
    going_in = [cell for cell in cells if words.of(cell) & words.GOING_IN]
    # `Lobby in` and `Lobby out` are a pair, where `Main entrance` and `Fire exit` are two doors.
    is_paired = any(
        words.of(one) - words.GOING_IN == words.of(other) - words.GOING_OUT
        for one, other in itertools.product(going_in, going_out)
    )
    kinds = set(map(words.folded, cells))
    in_heading = words.of(heading)
    is_headed = bool(in_heading & words.DIRECTION) or {"in", "out"} <= in_heading
    is_signed = {"-1"} < kinds <= {"-1", "1", "+1"}
    if is_paired or (is_headed and (len(kinds) > 1 or going_out)) or is_signed:
        kept = (going_in or sorted(cells, key=lambda cell: cell not in ("1", "+1")))[0]
        raise reading.refusal(
            f"{brief(heading)} holds {listed([brief(cell) for cell in cells])}, so exits would be "
            f"counted as arrivals; keep the rows of those coming in, as in "
            f"{reading.request.cure(where={heading: kept})}"
        )


def _check_numbers(log: Log, column: int, cells: list[str], reading: Reading) -> None:
    heading = log.heading(column)
    in_heading = words.of(heading)
    cure = reading.request.cure(count=heading)
    is_no_count = words.NO_HEADCOUNT | words.DOOR | words.OUTWARD | words.STOCK
    if log.columns.count:
        if not in_heading & is_no_count and not reading.request.count:
            reading.warn(
                f"the numbers in {brief(heading)} were not used. To count them, write {cure}."
            )
        return
    if cells == ["1"]:
        return
    if in_heading & words.STOCK and _has_even_times(log):
        raise reading.refusal(
            f"{brief(heading)} seems to be a running total, or the number inside; give the new "
            f"arrivals a `count` column or, if that is what it holds, write {cure}"
        )
    if in_heading & words.PARTY and "id" not in in_heading:
        raise reading.refusal(f"{brief(heading)} seems to say how many came; write {cure}")
    # A heading such as `Number` says nothing, where `Ticket number` and `Gate no` do.
    telling = in_heading - {"number", "no", "of"}
    if "id" in in_heading or (telling and telling <= words.NO_HEADCOUNT | words.DOOR):
        return
    is_on_the_clock = not any(entry.moment.minute % 5 for entry in log.entries)
    if (is_on_the_clock or "0" in cells) and _has_even_times(log):
        raise reading.refusal(
            f"the times are evenly spaced, as those of counts are; if {brief(heading)} holds the "
            f"arrivals, name their column `count`, or write {cure}"
        )
    reading.warn(
        f"each row is taken as one arrival, and the numbers in {brief(heading)} were not used. "
        f"If they say how many came, write {cure}."
    )


def _has_even_times(log: Log) -> bool:
    minutes = sorted({entry.moment.minute for entry in log.entries})
    gaps = [later - earlier for earlier, later in itertools.pairwise(minutes)]
    is_hourly = not any(minute % 60 for minute in minutes)
    return is_hourly or (len(gaps) > 1 and gaps.count(min(gaps)) >= max(2, len(gaps) - 1))


def _check_times(log: Log, column: int, reading: Reading) -> None:
    heading = log.heading(column)
    if reading.request.time or words.of(heading) & (words.OUTWARD | words.END):
        return
    for entry in log.entries:
        other = read_moment(entry.row.cell(column))
        if other and other.minute and other.minute // 60 != entry.moment.minute // 60:
            reading.warn(
                f"the times are taken from {brief(log.heading(log.columns.time[0]))}. If people "
                f"arrived at {brief(heading)}, write {reading.request.cure(time=heading)}."
            )
            return


def _check_kinds(heading: str, cells: list[str], reading: Reading) -> None:
    no_arrival = words.NO_GUEST | words.GOING_OUT
    doubtful = dict.fromkeys(c for c in cells if {*words.of(c), words.letters(c)} & no_arrival)
    is_kind = words.of(heading) & words.KIND and 1 < len(cells) <= _KINDS_NAMED
    if doubtful or is_kind or set(map(words.letters, cells)) == {"i", "o"}:
        kept = [cell for cell in cells if cell not in doubtful] or cells
        reading.warn(
            f"rows are counted whatever their {brief(heading)}, which may be "
            f"{listed([brief(cell) for cell in doubtful or cells])}. To keep only some, write "
            f"{reading.request.cure(where={heading: kept[0]})}, or a list of values."
        )
