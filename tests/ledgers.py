"""Ledgers to audit: some from our own parlour, and some from a model that is nothing like it."""

import csv
import datetime
import random

import casino_sim
from casino_sim.plugins.games import new_player
from casino_sim.scenario.schema.choices import read_strategy
from casino_sim.solitaire.rules import Rules
from tests.helpers import ROOT

SARATOGA = ROOT / "scenarios/1890s.yaml"
FIRST_MONDAY = datetime.datetime(1894, 8, 6)
THREE_TIMES_THE_SHARPS = {"gamblers.sharp.share": 6, "gamblers.tourist.share": 85}


def save(path, rows, title=""):
    with path.open("w", newline="", encoding="utf-8") as file:
        file.write(title)
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    return path


def decks_of(scenario):
    return casino_sim.run(scenario, replications=1, ledger=True, jobs=1).tables["decks"]


def as_a_house_writes(decks, opens=20):
    """Give our own rows dates and clock times, in the order that they were sold."""
    rows = []
    numbers = {}
    for deck in sorted(decks, key=lambda deck: (deck["night"], deck["start_minute"])):
        opening = FIRST_MONDAY + datetime.timedelta(days=deck["night"] - 1, hours=opens)
        start, end = (
            opening + datetime.timedelta(minutes=deck[key])
            for key in ("start_minute", "end_minute")
        )
        number = numbers.setdefault(deck["person"], len(numbers) + 1)
        rows.append(
            {
                "date": f"{start:%Y-%m-%d}",
                "time": f"{start:%H:%M:%S}",
                "end": f"{end:%H:%M:%S}",
                "player": f"P{number:04}",
                "game": deck["game"],
                "price": deck["price"],
                "cards": deck["cards"],
                "paid": deck["payout"],
            }
        )
    return rows


def keeping(rows, *columns):
    return [{column: row[column] for column in columns} for row in rows]


def write_example(path):
    """Make scenarios/ledger.csv: twelve nights with three times the sharps, and two slips."""
    changes = THREE_TIMES_THE_SHARPS | {"nights": 12}
    rows = as_a_house_writes(decks_of(casino_sim.Scenario.load(SARATOGA).with_settings(changes)))
    rows[700]["paid"] += 5
    rows[2100]["paid"] *= 10
    title = "# SIMULATED by casino-sim. This is no real house, and these are no real people.\n"
    return save(path, keeping(rows, "date", "time", "player", "cards", "paid"), title)


# The strategy, the share of people, the chance of another deck, and the seconds a move.
FOREIGN_TYPES = [
    ("casual,attention=0.2", 80, 0.8, 4),
    ("tips", 17, 0.9, 8),
    ("expert,effort=low", 3, 0.7, 5),
]


def from_another_model(nights, seed):
    """People come in parties, never queue, have no limits, and toss a coin for each new deck."""
    luck = random.Random(seed)
    players = [new_player(read_strategy(kind[0]), Rules()) for kind in FOREIGN_TYPES]
    rows = []
    for night in range(nights):
        opening = FIRST_MONDAY + datetime.timedelta(days=night, hours=20)
        for party in range(luck.randint(12, 20)):
            arrives = luck.triangular(0, 420, 150)
            for guest in range(luck.randint(1, 3)):
                [kind] = luck.choices(range(3), [kind[1] for kind in FOREIGN_TYPES])
                _, _, stays, pace = FOREIGN_TYPES[kind]
                minute = arrives
                while minute < 480:
                    cards, moves = players[kind].play_number(luck.randrange(10**15))
                    time = opening + datetime.timedelta(minutes=minute)
                    rows.append(
                        {
                            "Timestamp": f"{time:%m/%d/%Y %I:%M %p}",
                            "Member No": f"{night}-{party}-{guest}",
                            "Payout": f"${500 if cards == 52 else 5 * cards}.00",
                        }
                    )
                    minute += 1 + moves * pace * luck.uniform(0.5, 1.5) / 60
                    if luck.random() > stays:
                        break
    return rows
