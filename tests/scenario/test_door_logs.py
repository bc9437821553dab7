import datetime
from collections import Counter

import pytest

from casino_sim import InputError, Scenario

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
        ("time,heads\n22:00,4\n23:00,5", "name their column `count`"),
        ("time\n10:15", "are they missing am or pm"),
        ("time", "no rows"),
    ],
)
def test_a_log_that_cannot_be_read_names_the_cause(folder, text, message):
    with pytest.raises(InputError, match=message):
        fitted(folder, text)


def test_counts_that_vary_far_more_than_poisson_get_a_warning(folder, recwarn):
    def nights(*counts):
        return "night,time,count\n" + "".join(
            f"{n},22:00,{count}\n" for n, count in enumerate(counts)
        )

    fitted(folder, nights(95, 110, 88, 104, 101))
    assert not recwarn
    with pytest.warns(UserWarning, match="vary 25.0 times as much"):
        fitted(folder, nights(50, 150, 50, 150, 100))


def test_hours_that_have_lost_their_counts_get_a_warning(folder):
    with pytest.warns(UserWarning, match="each is taken as one arrival"):
        fitted(folder, "time\n22:00\n23:00\n00:00")


def test_arrivals_outside_the_hours_are_left_out_with_a_warning(folder):
    with pytest.warns(UserWarning, match="5 of the arrivals"):
        rates = fitted(folder, HOURLY, closes="00:00").to_dict()["arrivals"]["per_hour"]
    assert rates == pytest.approx({"22:00": 1, "23:00": 1 / 3})


def test_the_report_shows_the_fit_and_its_scenario_needs_no_log(cli, folder):
    fitted(folder, HOURLY)
    summary = cli("run logs/s.yaml --replications 2 --jobs 1 --out out --json").json
    assert (folder / "out/door_counts.png").exists()
    (folder / "logs/door.csv").unlink()
    assert cli("run out/scenario.yaml --jobs 1 --json").json == summary
