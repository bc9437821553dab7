"""Arrivals drawn from known rates, and the many ways in which a log of them might be written."""

import csv
import datetime
import io
from collections import Counter
from typing import NamedTuple

import numpy as np

from casino_sim.scenario.schema.house import HouseSettings

DATES = [
    "%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m/%d/%y", "%y-%m-%d", "%Y%m%d", "%d-%b-%y",
    "%b %d, %Y", "%A %d %B %Y", "%a %m/%d/%Y", "%d %b",
]  # fmt: skip
TIMES = ["%H:%M", "%H:%M:%S", "%I:%M %p", "%I:%M:%S%p", "%H.%M", "%Hh%M"]
HEADINGS = {
    "time": ["time", "Time", "Arrival time", "TIMESTAMP", "start_time", "Stamp"],
    "date": ["date", "Date", "Day", "business_date", "Datum"],
    "count": ["count", "Visitors", "InCount", "People In", "entries", "Besucher"],
    "door": ["door", "Gate", "sensor_id", "Location"],
}


class Shape(NamedTuple):
    text: str
    hours: HouseSettings
    hourly: list[float]  # The mean of the arrivals that were drawn, in each hour from opening.


def draw(random):
    """`random` is a `random.Random`."""
    opens = random.choice([10, 18, 20, 22])
    length = random.choice([4, 6, 8])
    first = datetime.datetime(2024, 1, 1, opens) + datetime.timedelta(days=random.randrange(700))
    apart = random.choice([1, 1, 7])
    evenings = [first + datetime.timedelta(days=n * apart) for n in range(random.randint(1, 9))]
    interval = random.choice([0, 0, 5, 15, 30, 60, 60, 120])
    rates = [random.uniform(3, 12) for _ in range(length)]
    generator = np.random.default_rng(random.randrange(2**32))
    doors = random.choice([["front"], ["front"], ["front", "garden"], ["1", "2", "3"]])
    arrivals = [
        (evening, 60 * hour + int(generator.integers(60)), str(generator.choice(doors)))
        for evening in evenings
        for hour, rate in enumerate(rates)
        for _ in range(generator.poisson(rate))
    ]
    width = max(1, interval // 60)
    totals = Counter(minute // (60 * width) for _, minute, _ in arrivals)
    hourly = [totals[hour // width] / width / len(evenings) for hour in range(length)]
    if interval:
        counts = Counter((night, at - at % interval, door) for night, at, door in arrivals)
        starts = range(0, 60 * length, interval)
        slots = [(night, at, door) for night in evenings for at in starts for door in doors]
        records = [(*slot, counts[slot]) for slot in slots]
    else:
        records = [(*arrival, 1) for arrival in sorted(arrivals)]
    hours = HouseSettings(opens=f"{opens}:00", closes=f"{(opens + length) % 24}:00")
    return Shape(_written(records, interval, len(doors) > 1, random), hours, hourly)


def _written(records, interval, has_doors, random):
    date_form = random.choice(DATES)
    time_form = random.choice(TIMES)
    is_one_stamp = random.random() < 0.3
    keeps_evening = not is_one_stamp and random.random() < 0.3
    has_ranges = interval and ":" in time_form and not is_one_stamp and random.random() < 0.3
    extras = [name for name in ("Weekday", "Out", "id", "Note") if random.random() < 0.2]
    names = {role: random.choice(choices) for role, choices in HEADINGS.items()}
    rows = []
    for number, (evening, minute, door, count) in enumerate(records):
        at = evening + datetime.timedelta(minutes=minute)
        dated = evening if keeps_evening else at
        time = f"{at:{time_form}}"
        if has_ranges:
            time += f" - {at + datetime.timedelta(minutes=interval):{time_form}}"
        row = {names["time"]: f"{dated:{date_form}} {time}" if is_one_stamp else time}
        row |= {} if is_one_stamp else {names["date"]: f"{dated:{date_form}}"}
        row |= {names["count"]: count} if interval else {}
        row |= {names["door"]: door} if has_doors else {}
        others = {"Weekday": f"{dated:%A}", "Out": number % 7, "id": number, "Note": "Summer, dry"}
        rows.append(row | {name: others[name] for name in extras if interval or name != "Out"})
    headings = random.sample(list(rows[0]), len(rows[0]))
    text = io.StringIO()
    text.write(random.choice(["", "", "Door report\n\n"]))
    writer = csv.DictWriter(text, headings, delimiter=random.choice(",,;\t|"))
    writer.writeheader()
    writer.writerows(random.choice([rows, rows, rows[::-1]]))
    text.write(random.choice(["", "", "Total\n"]))
    return text.getvalue()
