"""Where reports go when the user names no folder, and where earlier ones are kept."""

import os
import unicodedata
from collections.abc import Iterable
from pathlib import Path

EARLIER = "earlier"


def usual_folder(name: str) -> Path:
    """Return the folder for the report of that name, for when the user names none."""
    is_taken = name.casefold() in (EARLIER, ".", "..")
    return Path("reports", f"{name}-run" if is_taken else name)


def named(folder: Path) -> Path:
    """Give a path such as `.` a name. Links are not followed, since the user chose their place."""
    return Path(os.path.abspath(folder)) if folder.name in ("", "..") else folder  # noqa: PTH100


def shelf_of(folder: Path) -> Path:
    """Return the folder that holds this folder's earlier reports, and those of its neighbours."""
    return named(folder).parent / EARLIER


def _numbered(names: Iterable[str]) -> list[tuple[int, str, str]]:
    """Pick the names of the form NAME-N, and return each as its N, its NAME and itself."""
    parts = ((name, *name.rpartition("-")) for name in names)
    return sorted((int(n), stem, name) for name, stem, _, n in parts if n.isdecimal())


def _names_on(shelf: Path) -> list[str]:
    return [path.name for path in shelf.glob("*")]


def earlier_reports(folder: Path) -> list[Path]:
    """List the reports that were set aside from this folder, oldest first."""
    shelf = shelf_of(folder)
    own = named(folder).name
    return [shelf / name for _, stem, name in _numbered(_names_on(shelf)) if stem == own]


def _as_any_disk_has_it(name: str) -> str:
    """Windows and macOS take names for the same if they differ only in case or in encoding."""
    return unicodedata.normalize("NFC", name).casefold()


def next_place(folder: Path, once_used: Iterable[str] = ()) -> Path:
    """Choose where the folder's report is to be set aside, under a number higher than any before.

    `once_used` are names that must not be given again, even if the user has deleted those reports.
    """
    shelf = shelf_of(folder)
    own = named(folder).name
    taken = [
        number
        for number, stem, _ in _numbered([*_names_on(shelf), *once_used])
        if _as_any_disk_has_it(stem) == _as_any_disk_has_it(own)
    ]
    return shelf / f"{own}-{max(taken, default=0) + 1}"
