"""Every name that a program may rely on: fields, columns, charts, files, options and arguments.

The files data/golden/names*.json were each made by calling `write_all` with a release on the import
path: 1.1.0 (commit bce6a7a) and, for what it added, 1.2.0 (c8ac2d1). They are a promise to users:
never make them again from later code.
"""

import csv
import inspect
import json
import tempfile
from pathlib import Path

import typer.main

import casino_sim
from casino_sim.cli.app import app
from tests.helpers import DATA, SKETCH, small

STORED = [DATA / "golden/names.json", DATA / "golden/names-1.2.0.json"]
STAFF = {"staff.croupiers": [6, 2, 1]}

# Between them, these fill every field that may be null.
EVERYTHING = {
    "nights": 14,
    "todays_dollars_factor": 25,
    "payouts.jackpot": 100,
    "payouts.progressive": "2%",
    "gamblers.regular.returns.after_loss": 0.8,
}


def run_with_everything(folder):
    (folder / "door.csv").write_text("time,count\n20:00,4\n21:00,4\n22:00,9\n23:00,9\n")
    scenario = small(EVERYTHING | {"arrivals.counts": folder / "door.csv"})
    records = {"ledger": True, "visits": True, "events": True}
    return casino_sim.run(scenario, precision=1, max_replications=3, jobs=1, **records)


STUDIES = {
    "run": run_with_everything,
    "odds": lambda _: casino_sim.odds(["greedy", "tips"], deals=300, jobs=1),
    "replay": lambda _: casino_sim.replay("greedy", deal=7, against="tips", budget=1000, jobs=1),
    "solve a deal": lambda _: casino_sim.solve(deal=1, budget=100, jobs=1),
    "solve deals": lambda _: casino_sim.solve(deals=3, goal="cards", budget=100, jobs=1),
    "sweep": lambda _: casino_sim.sweep(small(), {"payouts.per_card": [1, 30], **STAFF}, jobs=1),
    "compare": lambda _: casino_sim.compare({"a": small(), "b": small({"nights": 3})}, jobs=1),
    "price": lambda _: casino_sim.price(small(), edge=0.1, jobs=1),
    "optimise": lambda _: casino_sim.optimise(
        small(), {"house.max_queue": [50, 60]}, require="utilisation>=1%", budget=40, jobs=1
    ),
    "optimise in vain": lambda _: casino_sim.optimise(
        small(), STAFF, require="house_edge>=200%", budget=16, jobs=1
    ),
    "sensitivity": lambda _: casino_sim.sensitivity(
        small(), {"arrivals.scale": [1, 2]}, global_=True, samples=4, jobs=1
    ),
    # From 1.2.0.
    "par": lambda _: casino_sim.par(SKETCH | {"payouts": {"deck_price": 1}}, deals=3, jobs=1),
    "design": lambda _: casino_sim.design(SKETCH, edge=0.1, against="greedy", deals=3, jobs=1),
    "design in vain": lambda _: casino_sim.design(
        SKETCH, edge=0.5, against="greedy", least_return=0.9, deals=3, jobs=1
    ),
    "roster": lambda _: casino_sim.roster(small(), seated=0.8, within=5, jobs=1),
    "run a week": lambda _: casino_sim.run(small({"calendar.tuesday": "closed"}), jobs=1),
    "optimise service": lambda _: casino_sim.optimise(
        small(), STAFF, require="share_waited<=99%", budget=16, jobs=1
    ),
}


def fields_in(value, path=""):
    if isinstance(value, list):
        return {field for item in value for field in fields_in(item, f"{path}[]")}
    if not isinstance(value, dict):
        return set()
    paths = {f"{path}.{key}".lstrip("."): item for key, item in value.items()}
    return set(paths).union(*(fields_in(item, own) for own, item in paths.items()))


def outputs(study, folder):
    result = STUDIES[study](folder)
    result.save(folder / "out")
    files = sorted((folder / "out").iterdir())
    names = {"files": [path.name for path in files], "charts": sorted(result.charts)}
    for path in files:
        if path.suffix == ".csv":
            names[path.name] = next(csv.reader(path.read_text(encoding="utf-8").splitlines()))
        elif path.suffix == ".json" and not path.name.startswith("."):
            names[path.name] = sorted(fields_in(json.loads(path.read_text(encoding="utf-8"))))
    return names


def inputs():
    commands = typer.main.get_command(app).commands
    options = {
        f"casino-sim {name}": sorted(
            word for option in command.params for word in option.opts if word.startswith("--")
        )
        for name, command in commands.items()
    }
    exported = {name: getattr(casino_sim, name) for name in casino_sim.__all__}
    arguments = {
        name: list(inspect.signature(value).parameters)
        for name, value in exported.items()
        if inspect.isfunction(value)
    }
    return {"__all__": list(exported)} | options | arguments


def write_all(path, studies):
    names = {"inputs": inputs()}
    for study in studies:
        with tempfile.TemporaryDirectory() as folder:
            names[study] = outputs(study, Path(folder))
    path.write_text(json.dumps(names, indent=1) + "\n")
