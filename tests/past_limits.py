"""For each row of the manual's table of limits, a command that asks for a given amount of it."""

from pathlib import Path

RUN = "run small.yaml --jobs 1"
ONE_TYPE = "--set gamblers='{a: {quit: {max_decks: %d}}}' --set staff.croupiers=10000"


def file_of(name, size):
    with Path(name).open("wb") as file:
        file.truncate(size)
    return name


def scenario_of(text):
    Path("past.yaml").write_text(text)
    return "run past.yaml --jobs 1"


def door_log_of(lines):
    Path("door.csv").write_text("\n".join(lines))
    return f"{RUN} --set 'arrivals.counts={{file: door.csv, interval_minutes: 1}}'"


def listed(item, count):
    return ", ".join(item.replace("#", str(number + 1)) for number in range(count))


def playbook_of(lines):
    Path("long.yaml").write_text(f"playbook: [{listed('{play: any, to: tableau}', lines)}]")
    return "odds --strategy long.yaml"


def ledger_of(lines):
    Path("long.csv").write_text("time,cards\n" + "20:00,1\n" * (lines - 1))
    return "audit small.yaml long.csv --jobs 1"


def varying(count):
    return " ".join(f"--vary calendar.{night + 1}.arrivals.scale=1..2" for night in range(count))


def nights_of(arrivals, decks_each=1):
    """Of one hour, with croupiers enough."""
    hour = f"--set house.closes=21:00 --set arrivals.per_hour={arrivals}"
    pace = "--set pace.shuffle_seconds=1 --set pace.move_seconds=0"
    return f"{RUN} {hour} {pace} {ONE_TYPE % decks_each}"


PAST_THE_LIMIT = {
    "a scenario file, in bytes": lambda n: f"run {file_of('big.yaml', n)} --jobs 1",
    "a plug-in file, in bytes": lambda n: f"odds --strategy {file_of('big.py', n)}:Big",
    "a decks file, in bytes": lambda n: f"odds --decks {file_of('big.txt', n)}",
    "a door log, in bytes": lambda n: f"{RUN} --set arrivals.counts={file_of('big.csv', n)}",
    "columns in either": lambda n: door_log_of([f"time,{listed('c#', n - 1)}", "20:00"]),
    "its nights times the periods of a night": lambda n: door_log_of(
        # 240 periods of a minute, in each of as many nights as it takes.
        ["night,time,count"]
        + [f"1,{20 + minute // 60}:{minute % 60:02},1" for minute in range(240)]
        + [f"{night},20:00,1" for night in range(2, n // 240 + 2)]
    ),
    "a ledger, in bytes": lambda n: f"audit small.yaml {file_of('big.csv', n)} --jobs 1",
    "lines in a ledger": ledger_of,
    "levels of nesting": lambda n: scenario_of(f"name: {'[' * n}1{']' * n}"),
    "YAML values, with aliases expanded": lambda n: scenario_of(f"name: [{listed('1', n)}]"),
    "characters in a name": lambda n: f"{RUN} --set name={'x' * n}",
    "gambler types": lambda n: f"{RUN} --set 'gamblers={{{listed('t#: {}', n)}}}'",
    "games besides the main one": lambda n: f"{RUN} --set 'games={{{listed('g#: {}', n)}}}'",
    "shifts": lambda n: f"{RUN} --set 'staff.shifts=[{listed('{}', n)}]'",
    "steps in `learns": lambda n: (
        f"{RUN} --set 'gamblers.tourist.learns=[{listed('{after_decks: #, strategy: tips}', n)}]'"
    ),
    "lines in a playbook": playbook_of,
    "arrivals.scale` and `demand.max_multiple": lambda n: f"{RUN} --set demand.max_multiple={n}",
    "croupiers on a shift": lambda n: f"{RUN} --set staff.croupiers={n}",
    "any amount, in dollars": lambda n: f"{RUN} --set payouts.jackpot={n}",
    "expected arrivals a night": nights_of,
    "decks a night": lambda n: nights_of(n / 100, 100),
    "nights in a season": lambda n: f"{RUN} --set nights={n}",
    "replications": lambda n: f"{RUN} --replications {n}",
    "nights in one command": lambda n: f"{RUN} --set nights=100 --replications {n // 100 + 1}",
    "decks, arrivals or deals in one command": lambda n: (
        f"{nights_of(n / 100_000)} --set nights=1 --replications 100000"
    ),
    "points in a sweep": lambda n: f"sweep small.yaml --vary seed=1..{n}",
    "keys in `optimise": lambda n: f"optimise small.yaml --jobs 1 {varying(n)}",
    "keys in `sensitivity": lambda n: f"sensitivity small.yaml --jobs 1 {varying(n)}",
    "samples in `sensitivity --global": lambda n: (
        f"sensitivity small.yaml --jobs 1 {varying(1)} --global --samples {n}"
    ),
    "the solver's budget, in nodes": lambda n: f"solve --deal 1 --budget {n}",
    "jobs": lambda n: f"run small.yaml --jobs {n}",
}

# The first two refuse nothing, and tests/web/ has the server.
TRIED_ELSEWHERE = (
    "arrivals and decks in a night that is played back",
    "croupiers in such a night",
    "a request to the app, in bytes",
)
