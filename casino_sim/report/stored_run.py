"""A run's books as its folder keeps them, so that the next run can be compared with it.

Reading them plays no game and runs no plug-in.
"""

import contextlib
import csv
import dataclasses
import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from casino_sim.basics import values
from casino_sim.basics.errors import KeyPath
from casino_sim.parlour.books import NIGHT_FIELDS, NIGHT_MONEY
from casino_sim.plugins.spec import PluginSpec
from casino_sim.report.manifest import Checksums, Manifest, checksum_of
from casino_sim.scenario.loading.writing import SCENARIO, copied_paths, scenario_files
from casino_sim.scenario.schema.keys import walk
from casino_sim.scenario.schema.settings import Settings
from casino_sim.scenario.yaml_tree import parse
from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.strategies.registry import BUILT_IN
from casino_sim.stats.results import RunResults
from casino_sim.studies.compare import SinceLastRun, since
from casino_sim.studies.run import Run

BOOKS = ".casino-sim-books.npz"


class _Stored(NamedTuple):
    scenario: str
    checksums: Checksums  # Of its plug-ins' files.
    nights: Mapping[str, NDArray[Any]]  # Each total, by season and night.
    cards: NDArray[np.int32]


def books_of(run: Run) -> bytes:
    """The content of the folder's BOOKS. It differs if the settings or options of two runs do."""
    files = scenario_files(run.results.settings)
    about = {
        "scenario": files.pop(SCENARIO).decode(),
        "checksums": {name: checksum_of(content) for name, content in files.items()},
        "precision": run.precision and vars(run.precision),
    }
    packed = io.BytesIO()
    np.savez_compressed(
        packed, about=json.dumps(about).encode(), nights=run.results.nights, cards=run.results.cards
    )
    return packed.getvalue()


def _from_books(folder: Path) -> _Stored:
    with np.load(folder / BOOKS) as books:
        about = json.loads(books["about"].item())
        nights = books["nights"]
        totals = {name: nights[name] for name in nights.dtype.names}
        return _Stored(about["scenario"], about["checksums"], totals, books["cards"])


def _from_tables(folder: Path, checksums: Checksums) -> _Stored:
    """Read a folder of release 1.2.0 or earlier, which keeps no count of cards by season.

    Each type's jackpots and mean cards stand in for that, so a difference's interval is wider.
    """
    table = np.atleast_1d(np.genfromtxt(folder / "nights.csv", delimiter=",", names=True))
    table = table.reshape(int(table["replication"][-1]), -1)
    totals = {
        name.removeprefix("walked_out_").removesuffix("_sold"): table[name]
        for name in table.dtype.names or ()
    }
    for name in totals.keys() & NIGHT_MONEY:
        totals[name] = np.round(100 * totals[name])
    with (folder / "gamblers.csv").open(encoding="utf-8", newline="") as file:
        types = list(csv.DictReader(file))
    cards = np.zeros((len(table), len(types), DECK_SIZE + 1), np.int32)
    for counts, row in zip(cards[0], types, strict=True):
        counts[round(float(row["mean_cards"] or 0))] = int(row["decks_sold"]) - int(row["jackpots"])
        counts[DECK_SIZE] += int(row["jackpots"])
    return _Stored((folder / SCENARIO).read_text(encoding="utf-8"), checksums, totals, cards)


def _edited_code(stored: _Stored, now: Settings) -> dict[KeyPath, list[str]]:
    """The start of the old and new checksums, for each plug-in whose files have been edited."""
    copies = copied_paths(now)
    edited = {}
    for path, spec in now.plugins.items():
        for name, source in spec.files.sources if spec.files else ():
            copy = Path(copies[spec.paths[0]]).with_name(name).as_posix()
            if (old := stored.checksums.get(copy)) not in (None, checksum_of(source)):
                edited[path] = [str(old)[:8], checksum_of(source)[:8]]
    return edited


def _settings_of(stored: _Stored, now: Settings, edited: Mapping[KeyPath, object]) -> Settings:
    """The earlier settings, with each plug-in named but not loaded."""
    tree = parse(stored.scenario, Path(), SCENARIO).tree
    nodes = dict(walk(tree))
    copies = copied_paths(now)
    for path, node in nodes.items():
        is_named = path[-1:] == ("name",) and Settings.describe(path).is_parameter
        if not is_named or Settings.describe(path[:-1]).is_parameter or node in BUILT_IN:
            continue
        place = path[:-1]
        parameters = values.natural({key: x for key, x in nodes[place].items() if key != "name"})
        spec = PluginSpec(str(node), parameters, str(node))
        if own := now.plugins.get(place):
            saved_name = f"{copies[own.files.path]}:{own.target}" if own.files else own.name
            if saved_name == node:
                files = None if place in edited else own.files
                spec = dataclasses.replace(own, parameters=parameters, files=files)
        nodes[place[:-1]][place[-1]] = spec
    return Settings.model_validate(tree)


def since_the_run_in(folder: Path, results: RunResults) -> SinceLastRun | None:
    """What changed from the run in that folder, or None if it holds no run of other settings."""
    manifest = Manifest(folder)
    # The new run must not be lost to a folder that is damaged, or from a later release.
    with contextlib.suppress(OSError, ValueError, LookupError, zipfile.BadZipFile):
        if manifest.is_intact(BOOKS, "run"):
            stored = _from_books(folder)
        elif all(manifest.is_intact(x, "run") for x in (SCENARIO, "nights.csv", "gamblers.csv")):
            stored = _from_tables(folder, manifest.by_command["run"])
        else:
            return None
        edited = _edited_code(stored, results.settings)
        settings = _settings_of(stored, results.settings, edited)
        nights = np.zeros((settings.replications, settings.nights), NIGHT_FIELDS)
        nights["jackpot"] = settings.payouts.jackpot
        for name in stored.nights.keys() & dict(NIGHT_FIELDS).keys():
            nights[name] = stored.nights[name]
        code = {".".join([*path, "code"]): sums for path, sums in edited.items()}
        return since(RunResults.of_books(settings, nights, stored.cards), results, code)
    return None
