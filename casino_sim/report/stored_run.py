"""A run's books as its folder keeps them, so that later runs can be compared with it.

Reading them plays no game and runs no plug-in.
"""

import contextlib
import dataclasses
import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from casino_sim.basics import values
from casino_sim.basics.errors import KeyPath
from casino_sim.basics.yaml_tree import parse
from casino_sim.parlour.books import NIGHT_FIELDS
from casino_sim.plugins.spec import PluginSpec
from casino_sim.report.manifest import Checksums, checksum_of
from casino_sim.scenario.loading.writing import SCENARIO, copied_paths, scenario_files
from casino_sim.scenario.schema.keys import walk
from casino_sim.scenario.schema.settings import Settings
from casino_sim.solitaire.strategies.registry import BUILT_IN
from casino_sim.stats.results import RunResults
from casino_sim.studies.run import Run

BOOKS = ".casino-sim-books.npz"


class StoredRun(NamedTuple):
    results: RunResults
    # For each plug-in that has been edited since, the start of its old and its new checksum.
    edited_code: dict[str, list[str]]


def books_of(run: Run) -> bytes:
    """Return the content of a folder's BOOKS file.

    It differs between two runs if their settings or their options do.
    """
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


def _edited_code(checksums: Checksums, now: Settings) -> dict[KeyPath, list[str]]:
    """The start of the old and new checksums, for each plug-in whose files have been edited."""
    copies = copied_paths(now)
    edited = {}
    for path, spec in now.plugins.items():
        for name, source in spec.files.sources if spec.files else ():
            copy = Path(copies[spec.paths[0]]).with_name(name).as_posix()
            if (old := checksums.get(copy)) not in (None, checksum_of(source)):
                edited[path] = [str(old)[:8], checksum_of(source)[:8]]
    return edited


def _settings_of(scenario: str, now: Settings, edited: Mapping[KeyPath, object]) -> Settings:
    """The earlier settings, with each plug-in named but not loaded."""
    tree = parse(scenario, Path(), SCENARIO).tree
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
            saved_name = own.named_by(copies[own.files.path]) if own.files else own.name
            if saved_name == node:
                files = None if place in edited else own.files
                spec = dataclasses.replace(own, parameters=parameters, files=files)
        nodes[place[:-1]][place[-1]] = spec
    return Settings.model_validate(tree)


def read_books(content: bytes | None, now: Settings) -> StoredRun | None:
    """Read what `books_of` wrote, or return None if it cannot be read.

    `now` are the settings of the run that it is to be compared with.
    """
    # The new run must not be lost to books that are damaged, or from a later release.
    with contextlib.suppress(OSError, EOFError, ValueError, LookupError, zipfile.BadZipFile):
        with np.load(io.BytesIO(content or b"")) as books:
            about, stored, cards = (
                json.loads(books["about"].item()),
                books["nights"],
                books["cards"],
            )
        edited = _edited_code(about["checksums"], now)
        settings = _settings_of(about["scenario"], now, edited)
        nights = np.zeros(stored.shape, NIGHT_FIELDS)
        for name in set(stored.dtype.names) & dict(NIGHT_FIELDS).keys():
            nights[name] = stored[name]
        code = {".".join([*path, "code"]): sums for path, sums in edited.items()}
        return StoredRun(RunResults.of_books(settings, nights, cards), code)
    return None
