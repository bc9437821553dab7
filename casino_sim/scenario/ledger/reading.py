"""A ledger as numbers, with an account of how it was read. Money is in cents."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from casino_sim.basics import values
from casino_sim.basics.values import counted
from casino_sim.scenario.ledger.cells import Sheet, read_sheet
from casino_sim.scenario.ledger.times import Times, read_times
from casino_sim.scenario.logs.file import LogFile, listed
from casino_sim.scenario.logs.table import has_decimal_commas
from casino_sim.scenario.schema.settings import Settings
from casino_sim.solitaire.cards import DECK_SIZE

NOBODY = -1  # In place of a person's number, where the ledger names none.
_NOTHING = {"", "-", "\u2013", "\u2014", "$-", "$ -"}  # As spreadsheets show an amount of 0.
_NO_NAME = _NOTHING | {"?", "n/a", "#n/a", "unknown", "anonymous", "unrated"}

Whole = NDArray[np.int64]


@dataclass(frozen=True)
class Ledger:
    """A ledger's columns, each with an entry for every deck. One that it lacks is None."""

    log: LogFile
    lines: NDArray[np.int32]
    seasons: Whole  # From 0. Only casino-sim's own ledgers have more than one.
    times: Times
    persons: Whole
    names: list[str]  # By the person's number.
    games: Whole | None  # Places among the scenario's games.
    prices: Whole | None
    cards: Whole | None
    paid: Whole | None
    columns: dict[str, str]  # Headings, by role.
    unused_columns: list[str]
    rows_skipped: dict[str, int]  # By the reason.

    @property
    def nights(self) -> int:
        """Count the nights on which a deck was sold."""
        return len(np.unique(self.seasons * (self.times.nights.max() + 1) + self.times.nights))

    @property
    def account(self) -> str:
        """Say what was read, in sentences."""
        skipped = [f"{rows:,} {reason}" for reason, rows in self.rows_skipped.items()]
        roles = [f"{role} = {heading}" for role, heading in self.columns.items()]
        period = f" ({self.times.period})" if self.times.period else ""
        return (
            f"Read {counted(len(self.lines), 'row')} of {self.log.path.name}, over "
            f"{counted(self.nights, 'night')}{period}; skipped {', '.join(skipped) or 'none'}. "
            f"Columns used: {'; '.join(roles)}. Not used: {listed(self.unused_columns) or 'none'}. "
            + " ".join(self.log.notes)
        ).strip()


def _money(sheet: Sheet, role: str) -> Callable[[str], int]:
    commas_are_points = has_decimal_commas(sheet.cells[role].texts)

    def read(cell: str) -> int:
        if cell in _NOTHING and role == "paid":
            return 0
        return values.cents(
            cell.replace(".", "").replace(",", ".") if commas_are_points and "," in cell else cell
        )

    return read


def _people(sheet: Sheet, seasons: Whole) -> tuple[Whole, list[str]]:
    """Number the people. Letter case does not tell two apart, but the season does."""
    if "person" not in sheet.cells:
        return np.full(len(seasons), NOBODY), []
    spellings: dict[str, tuple[int, str]] = {}

    def number(name: str) -> int:
        if name.casefold() in _NO_NAME:
            return NOBODY
        return spellings.setdefault(name.casefold(), (len(spellings), name))[0]

    persons = sheet.read("person", number)
    names = [name for _, name in spellings.values()]
    if not seasons.any():
        return persons, names
    is_named = persons != NOBODY
    pairs = seasons[is_named] * len(names) + persons[is_named]
    keys, persons[is_named] = np.unique(pairs, return_inverse=True)
    labels = sheet.cells["season"].texts
    places = (divmod(key, len(names)) for key in keys.tolist())
    return persons, [f"{names[name]} (season {labels[season]})" for season, name in places]


def read_ledger(path: Path, settings: Settings, named: Mapping[str, str]) -> Ledger:
    """Read a ledger's file. `named` has the headings that the user gave, by role."""
    sheet = read_sheet(LogFile(path, settings.house), named)
    cells = sheet.cells

    def optional(role: str, reader: Callable[[str], Any]) -> Whole | None:
        return sheet.read(role, reader) if role in cells else None

    def game(name: str) -> int:
        return settings.game_names.index(settings.read_game(name))

    # With one game there is nothing to tell apart, whatever the house calls it.
    is_one_game = not settings.games and len(cells.get("game", cells["time"]).texts) == 1
    seasons = (
        cells["season"].codes.astype(int) if "season" in cells else np.zeros(len(sheet.lines), int)
    )
    amounts = {
        role: sheet.read(role, _money(sheet, role)) for role in ("price", "paid") if role in cells
    }
    return Ledger(
        sheet.log,
        sheet.lines,
        seasons,
        read_times(sheet, needs_weekdays=bool(settings.calendar)),
        *_people(sheet, seasons),
        games=None if is_one_game else optional("game", game),
        prices=amounts.get("price"),
        cards=optional("cards", lambda cell: values.whole(cell or None, 0, DECK_SIZE)),
        paid=amounts.get("paid"),
        columns={role: own.column.heading for role, own in cells.items()},
        unused_columns=sheet.unused,
        rows_skipped=dict(sheet.skipped),
    )
