"""Putting a finished draft's files in place of a report's, so that no mixture of the two is left.

The plan is written down before the first file moves. If a move fails, the others are undone. If the
process is killed, the next command to use the folder finds the plan and carries it out.
"""

import contextlib
import json
import os
from pathlib import Path
from typing import NamedTuple

from casino_sim.report.earlier import shelf_of
from casino_sim.report.manifest import Checksums, checksum_at, stays_inside

_PLAN = "plan.json"


class Plan(NamedTuple):
    # Each file to be added, replaced or removed, with the checksum of what is there now, if any.
    files: Checksums
    kept_as: str | None  # The name for the copy of the earlier report, if one was made.


def new_files(draft: Path) -> Path:
    return draft / "new"


def copy_of_earlier(draft: Path) -> Path:
    """Return where the earlier report is copied to, until the copy is whole and gets its name.

    That is beside its final place, which may be on another disk than the draft.
    """
    return shelf_of(draft.parent) / draft.name


def remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()


def is_under_way(draft: Path) -> bool:
    return (draft / _PLAN).exists()


def _make_moves(draft: Path, plan: Plan, undo: contextlib.ExitStack) -> None:
    """Make whichever of the plan's moves are still to be made."""

    def move(source: Path, target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        source.replace(target)
        undo.callback(target.replace, source)

    if plan.kept_as and (copy := copy_of_earlier(draft)).exists():
        move(copy, copy.with_name(plan.kept_as))
    for name, checksum in plan.files.items():
        path = draft.parent / name
        # A file that the user has written since the plan was made stays where it is.
        if checksum and checksum_at(path) == checksum:
            move(path, draft / "old" / name)
        if (new := new_files(draft) / name).exists() and not os.path.lexists(path):
            move(new, path)


def _carry_out(draft: Path, plan: Plan) -> None:
    with contextlib.ExitStack() as undo:
        _make_moves(draft, plan, undo)
        undo.pop_all()
    for subfolder in {Path(name).parent for name in plan.files} - {Path()}:
        remove_if_empty(draft.parent / subfolder)


def swap(draft: Path, plan: Plan) -> None:
    """Move the draft's files into the folder that holds it: all of them or, on an error, none."""
    unfinished = draft / f"{_PLAN}.part"
    unfinished.write_text(json.dumps(plan))
    unfinished.replace(draft / _PLAN)
    try:
        _carry_out(draft, plan)
    finally:
        (draft / _PLAN).unlink()


def finish(draft: Path) -> None:
    """Carry out the plan of a command that was killed, if it had got so far as to make one."""
    if is_under_way(draft):
        files, kept_as = json.loads((draft / _PLAN).read_text())
        _carry_out(draft, Plan({x: files[x] for x in files if stays_inside(x)}, kept_as))
        (draft / _PLAN).unlink()
