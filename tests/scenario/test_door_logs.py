"""Door logs in a scenario: the keys of `arrivals.counts`, the calendar and the report."""

import datetime
import shutil
from collections import Counter

import pytest

from casino_sim import InputError, Scenario
from tests.helpers import ROOT

SAMPLES = ROOT / "tests/data/door"

# Three nights, by their evening's date and the minutes after 22:00.
ARRIVALS = [
    (11, 5),
    (11, 50),
    (11, 130),
    (12, 70),
    (12, 125),
    (12, 170),
    (13, 0),
    (13, 150),
    (13, 179),
]
RATES = {"22:00": 1, "23:00": 1 / 3, "00:00": 5 / 3}


def moments():
    for day, minutes in ARRIVALS:
        evening = datetime.datetime(1894, 8, day, 22)
        yield evening, evening + datetime.timedelta(minutes=minutes)


def log(header, row):
    return "\n".join([header, *(row.format(evening=evening, at=at) for evening, at in moments())])


def fitted(folder, text, closes="01:00"):
    (folder / "logs").mkdir(exist_ok=True)
    (folder / "logs/door.csv").write_text(text, encoding="utf-8-sig")
    house = f"house: {{opens: 22:00, closes: {closes}}}"
    (folder / "logs/s.yaml").write_text(
        f"{house}\narrivals:\n  counts: door.csv\ngamblers: {{a: }}"
    )
    return Scenario.load("logs/s.yaml")


COUNTS = Counter((day, 22 + minutes // 60) for day, minutes in ARRIVALS)
HOURLY = "night,time,count\n" + "".join(
    f"{day},{hour}:00,{COUNTS[day, hour]}\n" for day in (11, 12, 13) for hour in (22, 23, 24)
)


@pytest.mark.parametrize(
    "text",
    [
        log("date,time", "{at:%Y-%m-%d},{at:%H:%M}"),
        log("date,time", "{evening:%Y-%m-%d},{at:%H:%M:%S}"),
        log("Door log, August\n\nDate;Time;Name", "{at:%d.%m.%Y};{at:%H.%M};x"),
        log("Arrival time\tDate", "{at:%I:%M %p}\t{at:%m/%d/%Y}"),
        log("date,time", "{at:%d/%m/%y},{at:%H%M}"),
        log("date,time", '"{at:%b %d, %Y}",{at:%I:%M%p}'),
        log("time", "{at:%Y-%m-%dT%H:%M:%S}"),
        log("Timestamp", "{at:%m/%d/%Y %I:%M:%S %p}"),
        log("night,time", "{evening:%A},{at:%H:%M}") + "\n,\nTotal,9",
        HOURLY,
        HOURLY.replace(",", ";").replace("24:00", "00:00-01:00").replace("22:00", "10pm"),
    ],
    ids=range(11),
)
def test_a_door_log_in_any_ordinary_form_gives_the_same_rates(folder, text):
    assert fitted(folder, text).to_dict()["arrivals"] == {
        "per_hour": pytest.approx(RATES),
        "scale": 1,
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("22:05\n22:10", "no header with a column of times"),
        ("time\n22:05\nlate", r"s.yaml:3: arrivals.counts: .*door.csv:3: 'late' is not a time"),
        ("time,count\n22:00,4\n22:00,5", "door.csv:3: 22:00 is counted twice"),
        ("time,count\n22:00,", "the count is empty"),
        ("time,count\n22:00,-4", "is negative"),
        ("time,heads\n22:00,4\n23:00,5", "count: heads.*count: none"),
        ("time\n10:15", "are they missing am or pm"),
        ("time", "no rows"),
    ],
)
def test_a_log_that_cannot_be_read_names_the_cause(folder, text, message):
    with pytest.raises(InputError, match=message):
        fitted(folder, text)


def test_arrivals_outside_the_hours_are_left_out_with_a_warning(folder):
    with pytest.warns(UserWarning, match="5 of the arrivals"):
        rates = fitted(folder, HOURLY, closes="00:00").to_dict()["arrivals"]["per_hour"]
    assert rates == pytest.approx({"22:00": 1, "23:00": 1 / 3})


def with_counts(counts, **settings):
    return Scenario({"gamblers": {"a": {}}, "arrivals": {"counts": counts}} | settings)


def test_keys_can_be_set_on_a_bare_name_or_in_place_of_rates():
    keys = {"arrivals.counts.where.Direction": "in", "arrivals.counts.count": "Party Size"}
    for start, file in [
        (with_counts(SAMPLES / "two_doors.csv"), {"arrivals.counts": SAMPLES / "parties.csv"}),
        (
            with_counts(None, arrivals={"per_hour": 9}),
            {"arrivals.counts.file": SAMPLES / "parties.csv"},
        ),
    ]:
        rates = start.with_settings(file | keys).to_dict()["arrivals"]["per_hour"]
        assert list(rates.values())[:3] == [7, 3, 0]


@pytest.mark.parametrize(
    ("counts", "message"),
    [
        ({"by_weekday": True}, "arrivals.counts.file: is missing; name the door log"),
        ({"file": "a.csv", "were": {}}, "arrivals.counts.were: unknown key; did you mean 'where'"),
        ({"file": "a.csv", "where": "IN"}, "arrivals.counts.where: must be a map"),
        ({"file": "a.csv", "date_order": "dym"}, "arrivals.counts.date_order: 'dym' is not known"),
        ([4, 9], "must be the name of a CSV file"),
    ],
)
def test_a_bad_key_is_named(counts, message):
    with pytest.raises(InputError, match=message):
        with_counts(counts)


def test_weekdays_join_the_calendar_that_the_user_wrote():
    calendar = {
        "Sat": {"staff": {"croupiers": 9}, "arrivals": {"scale": 2}},
        "sunday": "closed",
        "tuesday": {"arrivals": {"per_hour": 3}},
        "wednesday": {"arrivals": {"counts": {"file": SAMPLES / "two_doors.csv"}}},
        "thursday": "open",
        8: {"staff": {"croupiers": 1}},
    }
    counts = {"file": SAMPLES / "weekdays.csv", "by_weekday": True}
    with pytest.warns(UserWarning, match="it has no Thursdays, Fridays, so they get the rates of"):
        settings = with_counts(counts, calendar=calendar).to_dict()

    def at_nine(rate):
        return {"20:00": 0, "21:00": rate, "22:00": 0}

    assert settings["arrivals"]["per_hour"] == at_nine(25.5)
    assert settings["calendar"] == {
        "saturday": {"arrivals": {"per_hour": at_nine(42), "scale": 2}, "staff": {"croupiers": 9}},
        "sunday": "closed",
        "monday": {"arrivals": {"per_hour": at_nine(9)}},
        "tuesday": {"arrivals": {"per_hour": 3}},
        "wednesday": {"arrivals": {"per_hour": {"20:00": 7, "21:00": 11, "22:00": 0}}},
        "thursday": {},
        "8": {"arrivals": {"per_hour": at_nine(9)}, "staff": {"croupiers": 1}},
    }


def test_an_entry_of_the_calendar_takes_its_own_weekday_from_a_log():
    entry = {"arrivals": {"counts": {"file": SAMPLES / "weekdays.csv", "by_weekday": True}}}
    calendar = with_counts(None, calendar={"saturday": entry}).to_dict()["calendar"]
    assert calendar == {
        "saturday": {"arrivals": {"per_hour": {"20:00": 0, "21:00": 42, "22:00": 0}}}
    }


def test_the_report_says_what_was_read_and_its_scenario_needs_no_log(cli, folder):
    shutil.copy(SAMPLES / "weekdays.csv", folder)
    (folder / "s.yaml").write_text("nights: 7\narrivals: {counts: weekdays.csv}\ngamblers: {a: }")
    command = "run s.yaml --set arrivals.counts.by_weekday=true --replications 2 --jobs 1"
    account = "Read 4 rows of weekdays.csv, over 4 nights"
    assert account in cli(command).out
    summary = cli(f"{command} --out out --json").json
    assert account in (folder / "out/report.html").read_text(encoding="utf-8")
    assert (folder / "out/door_counts.png").exists()
    [log] = summary.pop("door_logs")
    assert log["columns"] == {"time": ["time"], "date": ["date"], "count": ["count"]}

    (folder / "weekdays.csv").unlink()
    assert "it has no Tuesdays" in summary["warnings"].pop(0)
    assert cli("run out/scenario.yaml --jobs 1 --json").json == summary
