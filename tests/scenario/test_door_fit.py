"""Door logs as counters, turnstiles, tills and spreadsheets write them."""

# Each log is on one line, beside its rates.
# ruff: noqa: E501

import re
from pathlib import Path

import pytest
import yaml

from casino_sim.basics import limits
from casino_sim.basics.errors import InputError
from casino_sim.scenario.door.fit import fit_door_log
from casino_sim.scenario.door.request import Reading
from casino_sim.scenario.schema.arrivals import Counts
from casino_sim.scenario.schema.house import HouseSettings

SAMPLES = Path(__file__).parents[1] / "data/door"
EVENING = HouseSettings(opens="20:00", closes="04:00")


@pytest.fixture
def fit(tmp_path):
    """Fits a sample, or a text in which ` / ` ends a line."""

    def fit(text, hours=EVENING, file="door.csv", **keys):
        path = SAMPLES / text if text.endswith(".csv") else tmp_path / file
        if not text.endswith(".csv"):
            path.write_text(text.replace(" / ", "\n"), encoding="utf-8")
        return fit_door_log(Reading(path, hours, Counts(file=path.name, **keys)))

    return fit


def hourly(rates):
    """The mean rate in each hour from opening, without the zeros at the end."""
    minutes = [
        rate
        for start, end, rate in zip(rates.edges, rates.edges[1:], rates.rates, strict=False)
        for _ in range(start, end)
    ]
    means = [round(sum(minutes[at : at + 60]) / 60, 9) for at in range(0, len(minutes), 60)]
    while means and not means[-1]:
        means.pop()
    return means


def cures(message):
    return [yaml.safe_load(cure) for cure in re.findall(r"`counts: (\{.*?\})`", message)]


@pytest.mark.parametrize(
    ("text", "rates", "warning"),
    [
        ("quiet_nights.csv", [1], "4 of the arrivals were left out"),
        ("day_before_date.csv", [2], None),
        ("summer_rows.csv", [4], None),
        ("two_hours.csv", [5, 5, 10, 10], None),
        ("missing_nights.csv", [0, 1], r"2 nights \(2 to 3\).*left out of the mean"),
        ("weekdays.csv", [0, 25.5], "by_weekday: true"),
        ("joined_heading.csv", [4, 9, 7], None),
        ("two_doors.csv", [7, 11], None),
        ("clock_change.csv", [0, 0, 0, 0, 8, 6, 2], "01:00 comes twice"),
        ("mean_counts.csv", [2.5, 7.25, 11.4], None),
        ("sensor_off.csv", [7, 10], "A blank is not a zero"),
        ("offsets.csv", [5, 9], None),
        ("unpadded_times.csv", [2, 3, 1], None),
        ("time / 2026-5-7 8:5:9 PM / 2026-5-7 21:7 / 2026-5-7 21:7:3.25", [1, 2], None),
        ("time,count / 2026-05-07 20:0:0-04:00,5 / 2026-05-07 21:0:0-04:00,6", [5, 6], None),
        # The ends of a log.
        ("copied_next_morning.csv", [3, 6, 3], "1 of the arrivals"),
        ("stops_mid_night.csv", [4, 10, 6], "part of the night of 2026-05-09 seems to be cut off"),
        ("date,time / 2024-08-01,05:10 / 2024-08-01,20:10 / 2024-08-02,20:10", [1], "left out"),
        ("date,time / 2024-08-01,10:00 / 2024-08-02,20:10 / 2024-08-03,10:00 / 2024-08-04,10:00", [1 / 3], "left out"),
        ("date,time / 2024-08-03,10:00 / 2024-08-02,20:10 / 2024-08-01,20:10", [1], "left out"),
        ("date,time,count / 2024-08-01,20:00,4 / 2024-08-01,21:00,6 / 2024-08-02,10:00,1", [4, 6], "left out"),
        ("date,time,count / 2024-08-01,21:00,6 / 2024-08-02,20:00,4 / 2024-08-02,21:00,8", [4, 7], "2024-08-01 seems to be cut"),
        ("night,time,count / 1,20:00,4 / 1,21:00,6 / 2,20:00,2", [3, 6], "night of 2 seems to be cut"),
        ("night,time,count / 1,20:00,4 / 1,21:00,6 / 2,21:00,3 / 3,20:00,2", [2, 3], "count as 0"),
        ("night,time,count / 1,20:00,0 / 1,21:00,6 / 2,21:00,2 / 3,20:00,3", [1, 4], "night of 3 seems to be cut"),
        # Tickets.
        ("ticket_lines.csv", [4, 8, 2], "'Ticket no' repeats within a night.*once_per: Ticket no"),
        ("time,Transaction / 20:05,401 / 20:10,402", [2], None),
        ("time,Check ins / 20:00,4 / 21:00,5", [4, 5], None),
        ("time,Ticket / 20:05,Adult / 20:10,Adult", [2], None),
        ("date,time,ticket / 2024-08-01,20:05,1 / 2024-08-02,20:10,1", [1], None),
        # Quiet and missing nights.
        ("date,time / 2024-08-02,20:10 / 2024-08-03,09:00 / 2024-08-04,20:10 / 2024-08-04,20:20", [1], "left out"),
        ("date,time / 2024-08-02,20:10 / 2024-08-03,04:10", [1], "left out"),
        ("date,time,count / 2024-08-02,20:00,6 / 2024-08-03,15:00,1 / 2024-08-04,20:00,3", [3], "count as 0"),
        ("date,time / 2024-08-01,20:10 / 2024-08-05,20:10", [1], "2024-08-02 to 2024-08-04"),
        ("date,time / 2024-08-03,21:00 / 2024-08-04,01:10 / 2024-08-04,21:00 / 2024-08-06,01:10 / 2024-08-06,21:00", [0, 0.75, 0, 0, 0, 0.5], "4 nights.*in doubt"),
        # What names the night.
        ("Night,Date,Time / Friday,2024-08-02,20:10 / Friday,2024-08-09,20:20", [1], None),
        ("Night,Date,Time / Ladies,2024-08-02,20:10 / Ladies,2024-08-09,20:20", [1], None),
        ("Day,Timestamp / Fri,2024-08-02 20:10 / Fri,2024-08-09 20:20", [1], None),
        ("Day of week,When,Time / 5,2024-08-02,20:10 / 5,2024-08-09,20:20", [1], None),
        ("Year,Month,Day,Hour,Count / 2024,8,2,20,4 / 2024,9,2,20,6", [5], "no rows for 30"),
        ("Date,Time / 2024-08-02,1899-12-30 20:10 / 2024-08-03,1899-12-30 20:20", [1], None),
        ("Date,Hour,Count / 2024-08-02 00:00:00,20,4 / 2024-08-03 00:00:00,20,6", [5], None),
        ("Date,Count / 2024-08-02 20:00,4 / 2024-08-03 20:00,6", [5], None),
        ("Date,Time / 2024-08-02,20:10 / ,20:20 / 2024-08-03,20:30 / ,20:40", [2], None),
        ("Date of birth,Time / 1970-01-05,20:10 / 1981-03-09,20:20", [2], None),
        ("day,time / Fri,20:10 / Sat,00:20 / Sat,20:10 / Sun,00:20", [1, 0, 0, 0, 1], None),
        ("day,time / Sun,20:10 / Mon,00:20 / Mon,20:10 / Tue,00:20", [1, 0, 0, 0, 1], None),
        ("date,time / 03. Okt 2026,20:10 / 04. Okt 2026,00:20 / 10. Okt 2026,20:10 / 11. Okt 2026,00:20", [1, 0, 0, 0, 1], "2 nights.*in doubt"),
        ("date,time / 26-10-03,20:10 / 26-10-04,00:20 / 26-10-10,20:10 / 26-10-11,00:20", [1, 0, 0, 0, 1], "2 nights.*in doubt"),
        ("date,time / 31 Dec,20:10 / 1 Jan,00:20 / 1 Jan,20:10 / 2 Jan,00:20", [1, 0, 0, 0, 1], None),
        ("date,time / 3 août 2024,20:10 / 4 août 2024,00:20", [1, 0, 0, 0, 1], "1 night.*in doubt"),
        ("date,time / 2024-08-02,20:10 / 2024-08-02,24:20 / 2024-08-03,20:10 / 2024-08-03,24:20", [1, 0, 0, 0, 1], None),
        # Rows that are, and are not, totals and comments.
        ("name,time / Sumner,20:05 / #12,20:10 / Total Wine,20:15 / Sum Ting,20:20", [4], None),
        ("time / 20:05 / # 20:10 / 20:15 / Total: 2", [2], None),
        ("date,time,count / 2024-08-02,20:00,4 / #2024-08-02,21:00,9 / 2024-08-02,Subtotal,4", [4], None),
        ("door,time,count / front,20:00,4 / back,20:00,1 / Total,20:00,5", [5], None),
        ("time,count / # a / # b / # c / 20:00,4 / Totale,4", [4], None),
        ("time / Gala 20:05 / Derby 20:15", [1], None),
        ("time,count / 20:00,4 / time,count / 21:00,5", [4, 5], None),
        ("Opening time,20:00 / Printed,2024-08-05 09:12 /  / time,count / 20:00,4", [4], None),
        ("sep=; / Datum;Uhrzeit;Count / 02.08.2024;20:00 Uhr;4 / 03.08.2024;20:00 Uhr;6", [5], None),
        # Intervals.
        ("time,count / 20:00,1 / 20:15,2 / 20:30,3 / 20:45,4", [10], None),
        ("time,count / 19:30,9 / 19:45,9 / 20:00,1 / 20:15,2", [3], "18 of the arrivals"),
        ("time,count / 20:00,10 / 22:00,20 / 00:00,4", [5, 5, 10, 10, 2, 2], "120 minutes apart"),
        ("time,count / 20:00,10 / 00:00,20", [2.5] * 4 + [5] * 4, "interval_minutes: 60"),
        ("time,count / 21:00,1 / 23:00,2", [0, 1, 0, 2], "interval_minutes: 120"),
        ("time,count / 20:00,3 / 21:30,6 / 23:00,0", [2, 3, 4], "90 minutes apart"),
        ("time,count / 20:00,4 / 22:00,5 / 23:00,6", [4, 0, 5, 6], None),
        ("time,count / 20:00,1 / 20:30,2 / 21:00,4 / 22:00,5", [3, 4, 5], "unevenly"),
        ("time,count / 20:00-20:59,4 / 21:00 - 21:59,5", [4, 5], None),
        ("time,count / 8-10pm,4 / 10pm to midnight,6 / 12-1am,1", [2, 2, 3, 3, 1], None),
        ("hour,count / 20-21,4 / 21-23,6", [4, 3, 3], None),
        ("time,count / 20:00-04:00,16", [2] * 8, None),
        ("time,count / 18:00-22:00,8", [2, 2], "only its share"),
        ("From,To,Visitors / 20:00,22:00,10 / 22:00,22:30,3", [5, 5, 3], None),
        ("End time,Start time,Count / 21:00,20:00,4 / 22:00,21:00,5", [4, 5], None),
        ("Hour ending,Count / 21:00,4 / 22:00,5", [4, 5], None),
        ("time,arrivals per hour / 20:00,4 / 20:30,8", [6], None),
        # Parties.
        ("time,guests / 20:05,2 / 20:25,4 / 20:25,1 / 21:15,3", [7, 3], None),
        ("time,people / 20:10,2 / 21:47,3", [2, 3], None),
        ("Start time,End time,Guests / 20:00,23:00,2 / 21:00,23:30,4", [2, 4], None),
        ("time,Anzahl / 20:05,2 / 20:27,4", [2], "count: Anzahl"),
        ("time,ticket id,age / 20:05,1001,34 / 20:27,1002,51", [2], "'age' was not used.*count: none"),
        ("time,ticket id / 20:05,1001 / 20:27,1002", [2], None),
        # Columns in and out.
        ("time,door / 20:05,Main entrance / 20:10,Fire exit", [2], "door: Main entrance"),
        ("time,entering / 20:05,TRUE / 20:10,FALSE", [2], "whatever their 'entering'"),
        ("time,OutCount,InCount / 20:00,9,4", [4], None),
        ("Time,In,Out,Occupancy / 20:00,4,1,3 / 21:00,5,2,6", [4, 5], None),
        ("Time,People out,People in,Total count / 20:00,1,4,5", [4], "Total count"),
        ("Time out,Time in / 23:00,20:05 / 23:10,20:10", [2], None),
        ("Purchase time,Scan time / 20:05,21:10 / 20:10,21:20", [2], "time: Scan time"),
        ("Bought,Scan time / 2024-08-01 09:05,2024-08-02 21:10", [0, 1], "time: Bought"),
        ("time,result / 20:05,granted / 20:10,denied", [2], "result: granted"),
        ("time,direction / 20:05,in / 20:10,IN", [2], None),
        ("time,count / 20:00,1 / 21:00,3 / 22:00,7 / 23:00,9 / 00:00,12 / 01:00,13", [1, 3, 7, 9, 12, 13], "running total"),
        # Doors.
        ("hour,Gate No,count / 20,1,4 / 20,2,5 / 21,1,3", [9, 3], "a door has no row"),
        ("date,hour,Ort,count / 2024-08-02,20,Nord,4 / 2024-08-02,20,Süd,5", [9], "added up"),
        # Counts.
        ("time;count / 20:00;2,5 / 21:00;7,125", [2.5, 7.125], None),
        ('time,count / 20:00,"1,270" / 21:00,4.0', [1270, 4], None),
        ("time,count / 20:00,7.333 / 21:00,2.667", [7.333, 2.667], None),
        ("night,time,count / 1,20:00,N/A / 2,20:00,6", [6], "not a zero"),
        ("night,time,door,count / 1,20:00,a,4 / 1,20:00,b, / 2,20:00,a,4 / 2,20:00,b,2", [6], "not a zero"),
        # Clocks.
        ("time,count / 2024-08-02T20:00:00Z,5", [5], "UTC"),
        ("time,count / 2024-08-02 20:00:00+00,5", [5], "UTC"),
        ("time,count / 2024-08-02T20:00-04:00,5 / 2024-08-02 21:00:00 -0400,6", [5, 6], None),
        ("time,count / 2024-08-02 8:00 PM EDT,5", [5], None),
        ("time,count / 45506.833333,5 / 45506.875,6 / 45507,7", [5, 6, 0, 0, 7], None),
        ("time,count / 2024-03-09 01:00,4 / 2024-03-09 02:00,6 / 2024-03-09 03:00,2 / 2024-03-10 01:00,4 / 2024-03-10 03:00,2", [0, 0, 0, 0, 0, 4, 6, 2], "clocks go forward"),
        ("time,door,count / 2024-10-27 01:00,a,1 / 2024-10-27 01:00,b,1 / 2024-10-27 02:00,a,1 / 2024-10-27 02:00,b,2 / 2024-10-27 02:00,a,3 / 2024-10-27 02:00,b,4", [0, 0, 0, 0, 0, 2, 5], "comes twice"),
    ],
)  # fmt: skip
def test_a_log_gives_its_rates_and_only_the_warning_that_it_earns(fit, text, rates, warning):
    fitted = fit(text)
    assert hourly(fitted.overall) == pytest.approx(rates)
    if warning:
        assert re.search(warning, " ".join(fitted.warnings))
    else:
        assert not fitted.warnings


@pytest.mark.parametrize(
    ("text", "rates"),
    [
        ("in_and_out.csv", [3]),
        ("parties.csv", [7, 3]),
        ("time,Event / 20:05,Entry / 20:10,Exit", [1]),
        ("time,Reader / 20:05,Lobby In / 20:10,Lobby Out", [1]),
        ("time,Dir / 20:05,A / 20:10,B / 20:15,A", [2]),
        ("time,change / 20:05,-1 / 20:10,1 / 20:15,1", [2]),
        ("time,type,count / 20:00,out,9 / 20:00,in,4", [4]),
        ("time,Qty / 20:05,2 / 20:10,3", [5]),
        ("time,heads / 22:00,4 / 23:00,5", [0, 0, 4, 5]),
        ("time,Transaction / 20:00,4 / 20:15,5 / 20:30,1", [10]),
        ("time,Zahl / 20:00,4 / 20:15,5 / 20:30,1", [10]),
        ("hour,heads / 20,4 / 21,5", [4, 5]),
        ("time,Front count,Back count / 20:00,4,5", [4]),
        ("time,guests / 20:00,2 / 20:00,3", [5]),
        ("time,door,count / 20:00,front,4 / 20:00,back,1 / 20:00,All,5", [5]),
        ("time,door,count / 20:00,front,4 / 20:00,back,1 / 20:00,Total,5", [5]),
        ("Exit time / 20:05", [1]),
        ("date,time / Gala,00:20 / Gala,20:10 / Derby,20:10 / Derby,00:20", [1, 0, 0, 0, 1]),
    ],
)
def test_the_first_cure_that_a_refusal_offers_works(fit, text, rates):
    with pytest.raises(InputError) as refusal:
        fit(text)
    try:
        fitted = fit(text, **cures(str(refusal.value))[0])
    except InputError as second:
        fitted = fit(text, **cures(str(second))[0])
    assert hourly(fitted.overall) == rates


@pytest.mark.parametrize(
    ("text", "keys", "message"),
    [
        ("22:05 / 22:10", {}, "no header with a column of times"),
        ("time", {}, "no rows"),
        ("hours_across.csv", {}, "hours run across the columns; write a row for each hour"),
        ("Count by time / Day;8pm;9pm / Fri;4;5 / Sat;1;2", {}, "hours run across"),
        ("Date,H20,H21,H22,Total / 2026-05-07,4,10,6,20", {}, "hours run across"),
        ("Date,Hour 20,Hour 21 / 2026-05-07,4,10", {}, "hours run across"),
        ("time,count / 20:00,4\0 / 21:00,5", {}, "line 2 holds a NUL byte"),
        ("time,count / 20:00,4 / 21:00,15 / \0\0\0\0", {}, "line 4 holds a NUL byte"),
        ("Date,20,21,22,Total / 2026-05-07,4,10,6,20", {}, "hours run across"),
        (",20:00-21:00,21:00-22:00 / Gala,4,10", {}, "hours run across"),
        ("Hour,2026-05-07,2026-05-08 / 20:00,4,6 / 21:00,10,14", {}, "days run across"),
        ("Hour,Mon,Tue / 20,4,6 / 21,10,14", {}, "days run across"),
        ("time / 20:75", {}, "is not a time"),
        ("ticket_lines.csv", {"once_per": "Ticket"}, "`once_per` names 'Ticket', but there is no"),
        ("date,time / ,20:05 / 2024-08-02,20:15", {}, "door.csv:2: the first row has no date"),
        ("time,Arrivals (cumulative) / 20:00,4 / 21:00,9", {}, "seems to be a running total"),
        ("time / 22:05 / late", {}, "door.csv:3: 'late' is not a time"),
        ("time / 22:05 / " + "9" * 400 + ".123", {}, "door.csv:3: .* is not a time"),
        ("time / 22:05 / 1" + " " * 8000 + "x", {}, "door.csv:3: '1 x' is not a time"),
        ("name,time / Al,22:05 / Bo, / Cy,22:10", {}, "door.csv:3: there is no time"),
        ("time,count / 22:00,4 / 22:00,5", {}, "door.csv:3: 22:00 is counted twice"),
        ("day,hour,count / Fri,22:00,4 / Sat,22:00,4 / Fri,22:00,5", {}, "its own `date`"),
        ("hour,minute / 20,3 / 20,17", {}, "write it as 20:15 or 8:15pm$"),
        ("week,time,count / 1,22:00,4 / 2,22:00,5", {}, "night: week"),
        ("id,date,time,count / 1,2024-08-02,22:00,4 / 2,2024-08-02,22:00,4", {}, "counted twice"),
        ("time,count / 22:00,", {}, "door.csv:2: the count is empty"),
        ("time,count / 22:00,-4", {}, "is negative"),
        ("time,count / 22:00,many", {}, "'many' is not a number"),
        ("time,count / 22:00,2,5", {}, "more cells than the header"),
        ("time;count / 22:00;1.234", {}, "could be in thousands; write 1234"),
        ("Date,Time / 2024-08-02,20:10 / 2024-08-03, / ,20:30", {}, "door.csv:3: there is no time"),
        ("time,count / 20:00,4 / ,4 / Page 1 of 1", {}, "door.csv:3: there is no time"),
        ("time,count / hh:mm,people / 20:00,4", {}, "door.csv:2: 'hh:mm' is not a time"),
        ("time,count / 2300,4 / 0,5 / 100,6", {}, "'100' is not a time"),
        ("time / 20:05 03/10/2026", {}, "is not a time"),
        ("time / Sat Oct  3 20:05:00 2026", {}, "is not a time"),
        ("time / 1722629100", {}, "is not a time"),
        ("Hour,Minute,Count / 20,0,4 / 20,30,5", {}, "add up, .*where: {Minute: "),
        (
            "day,time / Fri,20:10 / Fri,20:50 / Sat,20:10 / Sat,20:50 / Fri,20:05 / Fri,20:15",
            {},
            "comes round again; add a `date`",
        ),
        ("time / 10:15", {}, "are they missing am or pm"),
        ('time,name / 20:05,"Al / 20:10,Bo / 20:15,Cy"', {}, "line 2 runs on"),
        ("time / 20:05" + ",x" * 1000, {}, "over the limit of 1,000 columns"),
        ("parties.csv", {"count": "Size"}, "no such column; choose from Date, Time, Direction"),
        ("parties.csv", {"where": {"Direction": "entry"}}, "no row has; choose from 'IN', 'OUT'"),
        ("mean_counts.csv", {"by_weekday": True}, "needs each night's weekday"),
        ("date,time / 3 Aug,20:10", {"by_weekday": True}, "'3 Aug' gives none"),
        ("joined_heading.csv", {"by_weekday": True}, "date_order: dmy.* for 1894-08-03"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_log_that_cannot_be_read_names_the_cause(fit, text, keys, message):
    with pytest.raises(InputError, match=message):
        fit(text, **keys)


@pytest.mark.parametrize(
    ("text", "nights"),
    [
        ("date,time / 2024-07-06,00:58 / 2024-07-06,01:11 / 2024-07-06,22:54", 1),
        ("date,time / 2024-07-06,22:25 / 2024-07-06,03:32 / 2024-07-06,03:25", 1),
        ("date,time / 2024-07-06,22:25 / 2024-07-07,01:10 / 2024-07-08,02:10", 3),
    ],
)
def test_dates_that_leave_the_nights_in_doubt_get_a_warning_whose_cure_works(fit, text, nights):
    [warning] = fit(text).warnings
    cured = fit(text, **cures(warning)[0])
    assert cured.nights == nights
    assert not cured.warnings


@pytest.mark.parametrize("heading", ["Ticket no", "Transaction", "receipt_id", "Bon"])
@pytest.mark.parametrize("prefix", ["", "T-"])
def test_tickets_with_several_rows_get_one_warning_whose_cure_works(fit, heading, prefix):
    text = (SAMPLES / "ticket_lines.csv").read_text().replace("Ticket no", heading)
    text = text.replace(",4", f",{prefix}4")
    [warning] = fit(text).warnings
    [cure] = cures(warning)
    cured = fit(text, **cure)
    assert (hourly(cured.overall), cured.warnings) == ([2, 4, 1], [])
    assert cured.rows_skipped == {"repeating a value of `once_per`": 14}


@pytest.mark.parametrize(
    ("text", "rates"),
    [
        ("time,card / 21:40,b2 / 21:30,a7 / 20:05,A7", [1, 1]),
        ("time,card / 2024-08-01 23:50,1 / 2024-08-02 00:10,1 / 2024-08-02 23:05,1 / 2024-08-03 00:10,1", [0, 0, 0, 1]),
        ("time,card,guests / 20:00,1,4 / 20:00,1,4 / 21:00,2,3", [4, 3]),
        ("time,card,qty / 20:05,1,4 / 20:05,1,2 / 21:10,2,3", [1, 1]),
    ],
)  # fmt: skip
def test_once_per_counts_a_value_once_a_night_at_its_first_time(fit, text, rates):
    fitted = fit(text, once_per="card")
    assert (hourly(fitted.overall), fitted.warnings) == (rates, [])


def test_rows_without_a_ticket_are_each_counted_with_a_warning(fit):
    fitted = fit("time,card / 20:05,1 / 20:06, / 20:07,", once_per="card")
    assert hourly(fitted.overall) == [3]
    assert "nothing under `once_per`" in fitted.warnings[0]


@pytest.mark.parametrize(
    ("hours", "each_hour", "rates"),
    [([20], 9, [9, 9, 9]), ([22], 9, [9, 9, 9]), ([20], 3, [7, 6, 6])],
    ids=["stops early", "starts late", "may be quiet"],
)
def test_arrivals_are_cut_off_only_where_the_silence_is_too_long(fit, hours, each_hour, rates):
    partial = 4 if hours == [20] else 1
    rows = [(day, hour, 9) for day in (2, 3) for hour in (20, 21, 22)]
    rows += [(partial, hour, each_hour) for hour in hours]
    times = [
        f"2024-08-0{day} {hour}:{n}7" for day, hour, size in rows for n in ("012345" * 2)[:size]
    ]
    fitted = fit(" / ".join(["time", *sorted(times)]))
    assert hourly(fitted.overall) == rates
    assert ("cut off" in " ".join(fitted.warnings)) == (each_hour == 9)


@pytest.mark.parametrize(
    "heading", ["buy_in", "Cash In", "chip count", "coin-in", "Guests paid", "CardCount", "Size"]
)
def test_a_column_that_is_not_plainly_a_count_is_refused_with_both_cures(fit, heading):
    text = f"arrived,{heading} / 2025-08-01 20:10,200 / 2025-08-01 21:25,300"
    with pytest.raises(InputError) as refusal:
        fit(text)
    as_count, as_none = (fit(text, **cure) for cure in cures(str(refusal.value)))
    assert (hourly(as_count.overall), hourly(as_none.overall)) == ([200, 300], [1, 1])
    assert not as_none.warnings


@pytest.mark.parametrize("heading", ["Door count", "Number of guests", "Visitor_Count", "Entries"])
def test_a_plainly_headed_count_needs_no_setting(fit, heading):
    assert hourly(fit(f"time,{heading} / 20:00,4 / 21:00,5").overall) == [4, 5]


def test_one_of_several_days_across_may_still_be_named(fit):
    assert hourly(fit("Hour,Mon,Tue / 20:00,4,6 / 21:00,10,14", count="Tue").overall) == [6, 14]


def test_a_log_past_the_limit_is_refused_unread(fit):
    with pytest.raises(InputError, match="over the limit of 5 MB"):
        fit("no header" + " " * limits.DOOR_LOG_BYTES)


def test_the_account_says_what_was_read(fit):
    fitted = fit("parties.csv", count="party size", where={"direction": "in"})
    assert fitted.account == (
        "Read 4 rows of parties.csv, over 1 night (1894-08-03); skipped 1 left out by `where`. "
        "Columns used: time = Time; date = Date; count = Party Size; where = Direction. "
        "Not used: none. Each row is a party, arriving at its time."
    )
    assert fit("day_before_date.csv").unused_columns == ["Day"]


def test_several_columns_and_values_are_added_up(fit):
    assert hourly(fit("time,A,B,C / 20:00,4,5,9", count=["A", "B"]).overall) == [9]
    text = "time,Place,count / 20:00,A,4 / 20:00,B,5 / 20:00,C,9"
    assert hourly(fit(text, where={"Place": ["a", "b"]}).overall) == [9]


def test_a_night_with_only_exits_is_quiet_but_one_on_another_weekday_is_not_counted(fit):
    text = (
        "Day,Date,Time,Way / Fri,2024-08-02,20:05,in / Fri,2024-08-02,20:30,out / "
        "Sat,2024-08-03,20:05,in / Fri,2024-08-09,20:10,out"
    )
    assert fit(text, where={"Way": "in"}).nights == 3
    assert hourly(fit(text, where={"Way": "in", "Day": "Fri"}).overall) == [0.5]


def test_each_weekday_is_fitted_by_itself(fit):
    fitted = fit("weekdays.csv", by_weekday=True)
    assert {day: hourly(rates) for day, rates in fitted.weekdays.items()} == {
        "monday": [0, 9],
        "saturday": [0, 42],
    }
    assert not fitted.warnings
    assert list(fit("joined_heading.csv", by_weekday=True, date_order="dmy").weekdays) == ["friday"]


@pytest.mark.parametrize(
    ("first", "last"), [(0, 14 * 24), (0, 14 * 24 + 4), (20, 14 * 24), (12, 14 * 24 + 12)]
)
def test_an_export_that_cuts_its_first_or_last_night_gives_true_weekdays(fit, first, last):
    # From Thursday 1 August. Each hour has 10 on a Saturday night and 2 on any other.
    rows = [
        f"2024-08-{1 + hour // 24:02} {hour % 24:02}:00,"
        f"{0 if 4 <= hour % 24 < 20 else 10 if (hour - 12) // 24 % 7 == 2 else 2}"
        for hour in range(first, last)
    ]
    weekdays = fit(" / ".join(["time,count", *rows]), by_weekday=True).weekdays
    assert [hourly(rates) for rates in weekdays.values()] == [[2] * 8] * 5 + [[10] * 8, [2] * 8]


def test_a_count_that_starts_before_opening_is_of_its_open_part(fit):
    fitted = fit("time,count / 20:00,4 / 21:00,5", HouseSettings(opens="20:30", closes="22:00"))
    assert fitted.overall.per_hour == {"20:30": 8, "21:00": 5}
    assert "all of it is put between 20:30 and 21:00" in fitted.warnings[0]


def test_counts_that_vary_far_more_than_poisson_get_a_warning(fit):
    def warnings(*counts):
        rows = [f"{night},22:00,{count}" for night, count in enumerate(counts)]
        return fit(" / ".join(["night,time,count", *rows])).warnings

    assert not warnings(95, 110, 88, 104, 101)
    assert "vary 25.0 times as much" in warnings(50, 150, 50, 150, 100)[0]


def test_hours_that_have_lost_their_counts_get_a_warning(fit):
    assert "each is taken as one arrival" in fit("time / 22:00 / 23:00 / 00:00").warnings[0]
