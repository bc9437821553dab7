"""Small runs and games, written out as the releases gave them.

The files in data/golden were made by calling `write_all` with release 1.0.0 (commit 81cbf50) on
the import path or, for the runs that need it, 1.1.0 (bce6a7a). They are a promise to users: never
make them again from later code.
"""

import hashlib
import json

import casino_sim
from tests.helpers import DATA, ROOT

GOLDEN = DATA / "golden"
MINE = "casino_sim.examples.mine"
SHORT = {"nights": 3, "replications": 2}

# Whole seconds a game, and croupiers who start together, so that many games end at one instant.
TIES = {
    "pace": {"shuffle_seconds": 60, "move_seconds": 0},
    "arrivals.per_hour": 90,
    "staff.shifts": [
        {"from": "20:30", "to": "21:30", "croupiers": 4},
        {"from": "21:00", "to": "22:00", "croupiers": 3},
        {"from": "22:10", "to": "22:30", "croupiers": 5},
    ],
    "house.closes": "22:30",
}
RUNS = {
    "1890s": ("1890s", {}),
    "one-pass": ("one-pass", {}),
    "sharps": ("sharps", {}),
    "shifts": ("shifts", {}),
    "plug-ins": (
        "shifts",
        {
            "gamblers.regular.strategy": f"{MINE}:Mine,depth=3",
            "gamblers.tourist.quit": f"{MINE}:MyPolicy,losses=2",
        },
    ),
    "ties": ("1890s", TIES),
    "uneven-ties": ("1890s", TIES | {"pace": {"shuffle_seconds": 0, "move_seconds": 3}}),
    # From 1.1.0.
    "regulars": ("regulars", {"nights": 9}),
    "progressive": ("progressive", {}),
    "demand": ("1890s", {"payouts.per_card": {1: 4, 11: 8}, "payouts.bonus": {26: 50}}),
}
PLAYERS = ["casual", "greedy", "tips", "expert,effort=low", "expert", "expert,effort=high"]
DEALS = [("classic", 1894), ("classic", 7), ("one-pass", 2), ("selective", 3), ("open-runs", 4)]

DECK_COLUMNS = (
    "replication night gambler type croupier start_minute end_minute deal cards price payout moves "
    "strategy"
)
NIGHT_COLUMNS = (
    "replication night arrivals waited played walked_out walked_out_full_queue "
    "walked_out_patience walked_out_closing walked_out_no_money decks_sold takings payouts wages "
    "overhead profit balance lowest_balance wait_minutes busy_minutes paid_minutes"
)


def lines(rows, columns):
    return [",".join(str(row[column]) for column in columns.split()) for row in rows]


def run(name):
    file, changes = RUNS[name]
    scenario = casino_sim.Scenario.load(ROOT / "scenarios" / f"{file}.yaml")
    tables = casino_sim.run(scenario.with_settings(SHORT | changes), ledger=True, jobs=1).tables
    decks = lines(tables["decks"], DECK_COLUMNS)
    return {
        "nights": lines(tables["nights"], NIGHT_COLUMNS),
        "first_decks": decks[:10],
        "checksum_of_all_decks": hashlib.sha256("\n".join(decks).encode()).hexdigest(),
    }


def moves(player):
    games = {}
    for rules, deal in DEALS:
        scenario = casino_sim.Scenario({"rules": rules, "gamblers": {"any": {}}})
        [game] = casino_sim.replay(player, scenario, deal=deal, jobs=1).summary["games"]
        games[f"{rules} {deal}"] = " ".join(game["moves"])
    return games


def stored(name):
    return json.loads((GOLDEN / f"{name}.json").read_text())


def write_all():
    files = {name: run(name) for name in RUNS} | {"moves": {each: moves(each) for each in PLAYERS}}
    for name, content in files.items():
        (GOLDEN / f"{name}.json").write_text(json.dumps(content, indent=1) + "\n")
