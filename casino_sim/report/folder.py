"""Writing a report's folder whole or not at all, losing no result, input or file of the user's.

Files are written to a draft, and moved into place only when all are done. A `Draft` replaces the
command's own files, one by one. A `KeepingDraft` first sets the whole earlier report aside.
"""

import contextlib
import itertools
import os
import shutil
import signal
import sys
import threading
import uuid
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Self

from casino_sim.basics.errors import CasinoSimError, InputError
from casino_sim.report.manifest import (
    MANIFEST,
    Checksums,
    Manifest,
    checksum_at,
    checksum_of,
    manifest_text,
)

EARLIER = "earlier"
_DRAFT = ".casino-sim-draft-"

_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextlib.contextmanager
def _lock(folder: Path, wait: bool = True) -> Iterator[bool]:
    """Whether the folder's lock was had. The system releases it if the process dies."""
    if sys.platform == "win32":
        yield wait
        return
    import fcntl  # Locking libraries lock a file, which would have to be left in the user's folder.

    handle = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
            held = True
        except OSError:  # Someone else has it, or this file system has no locks.
            held = False
        yield held
    finally:
        os.close(handle)


@contextlib.contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back until the block is done."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    caught: list[int] = []
    before = {
        number: signal.signal(number, lambda number, _: caught.append(number))
        for number in _STOP_SIGNALS
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    if caught:
        signal.raise_signal(caught[0])


def _move_all(moves: Iterable[tuple[Path, Path]]) -> None:
    """Make every move or, if one fails, none."""
    with contextlib.ExitStack() as undo:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.replace(target)
            undo.callback(target.replace, source)
        undo.pop_all()


def _remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()


class Draft:
    """A report being written. Entering checks that it can be, so do that before the work."""

    def __init__(
        self,
        folder: Path,
        command: str,
        names: Iterable[str],
        known: Mapping[str, bytes] = {},
        inputs: Collection[Path] = (),
    ) -> None:
        """`names` are the files to come, and `known` those whose content is already fixed.

        `inputs` are the files that the command reads, which must stay as they are.
        """
        self.folder = folder
        self.set_aside: Path | None = None  # Where the earlier report went, if anywhere.
        self._home = folder  # Of the draft.
        self._command = command
        self._expected = dict.fromkeys(names) | {name: checksum_of(known[name]) for name in known}
        self._inputs = inputs
        self._written: dict[str, None] = {}
        self._cleanup = contextlib.ExitStack()

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as cleanup:
            try:
                for parent in reversed([self._home, *self._home.parents]):
                    if not parent.is_dir():
                        parent.mkdir(exist_ok=True)
                        cleanup.callback(_remove_if_empty, parent)
                with _lock(self._home):
                    self._clear_dead_drafts()
                    self._check(self._expected, Manifest(self.folder))
                    # Not `mkdtemp`, whose owner-only permissions the files would keep on Windows.
                    self._draft = self._home / f"{_DRAFT}{uuid.uuid4().hex[:12]}"
                    self._draft.mkdir()
                    cleanup.callback(shutil.rmtree, self._draft, ignore_errors=True)
                    cleanup.enter_context(_lock(self._draft))
                (self._draft / MANIFEST).write_text("{}")  # Finds a disk that is already full.
            except OSError as error:
                cause = "a file is in the way" if isinstance(error, FileExistsError) else None
                raise InputError(
                    f"cannot write to {self.folder}: {cause or error.strerror}; use another folder"
                ) from None
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with _uninterrupted():
            self._cleanup.close()

    def discard(self) -> None:
        """Remove the draft. Any thread may call this, if the process must end at once."""
        self._cleanup.close()

    def append(self, name: str, data: bytes) -> None:
        path = self._draft / "new" / name
        with self._explained():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("ab") as file:
                file.write(data)
        self._written[name] = None

    @property
    def names(self) -> list[str]:
        """The files written so far."""
        return list(self._written)

    def commit(self, derived: Collection[str] = ()) -> None:
        """Move the files into place. `derived` ones hold nothing that the others do not."""
        with self._explained():
            new = {name: checksum_at(self._draft / "new" / name) for name in self._written}
            with _lock(self._home):
                manifest = Manifest(self.folder)
                self._check(new, manifest)
                self._place(new, manifest, derived)

    def _displaced(self, new: Checksums, manifest: Manifest) -> set[str]:
        """The files of earlier reports that this one replaces or removes."""
        own = manifest.by_command.get(self._command, {}).keys() - new.keys()
        stale = {
            name
            for name in own
            if manifest.is_intact(name, self._command)
            and not manifest.is_shared(name, self._command)
        }
        needed = manifest.needed_by_others(self._command, new)
        return stale | set(filter(manifest.is_intact, new.keys() - needed))

    def _check(self, new: Checksums, manifest: Manifest) -> None:
        """Refuse to change an input, or any file that is not ours to replace."""
        displaced = self._displaced(new, manifest)
        changing = [
            name
            for name in sorted({*displaced, *new})
            if os.path.lexists(path := self.folder / name)
            and (new.get(name) is None or new[name] != checksum_at(path))
        ]
        for name, given in itertools.product(changing, self._inputs):
            with contextlib.suppress(FileNotFoundError):
                if given.samefile(self.folder / name):
                    raise InputError(
                        f"writing to {self.folder} would {'replace' if name in new else 'remove'} "
                        f"{given}, which this command reads; use another folder, with `out`"
                    )
        if in_the_way := [name for name in changing if name not in displaced]:
            why = "casino-sim did not write or which was edited since"
            if all(map(manifest.is_intact, in_the_way)):
                why = "another report there needs as it is"
            raise InputError(
                f"{self.folder} holds {', '.join(in_the_way)}, which {why}; move or delete that, "
                "or use another folder"
            )

    def _place(self, new: Checksums, manifest: Manifest, derived: Collection[str]) -> None:
        # A file of the user's own that happens to be the same stays theirs.
        ours = {
            name: checksum
            for name, checksum in new.items()
            if manifest.is_intact(name) or not (self.folder / name).exists()
        }
        self._write_manifest(manifest.by_command | {self._command: ours})
        old = [*sorted({*self._displaced(new, manifest), *ours}), MANIFEST]
        out = [(self.folder / name, self._draft / "old" / name) for name in old]
        into = [(self._draft / "new" / name, self.folder / name) for name in (*ours, MANIFEST)]
        with _uninterrupted():
            _move_all([*(move for move in out if move[0].exists()), *into])
        for name in old:
            _remove_if_empty((self.folder / name).parent)

    def _write_manifest(self, by_command: Mapping[str, Checksums]) -> None:
        (self._draft / "new" / MANIFEST).write_text(manifest_text(by_command))

    def _clear_dead_drafts(self) -> None:
        """Remove the drafts of commands that were killed, putting back what one had moved out."""
        for draft in self._home.glob(f"{_DRAFT}*"):
            with contextlib.suppress(OSError), _lock(draft, wait=False) as abandoned:
                if abandoned:
                    if self._home == self.folder and (draft / "new" / MANIFEST).exists():
                        old = draft / "old"
                        files = filter(Path.is_file, list(old.rglob("*")))
                        _move_all((path, self.folder / path.relative_to(old)) for path in files)
                    shutil.rmtree(draft)

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise CasinoSimError(
                f"could not write to {self.folder}: {error.strerror}; nothing there was changed"
            ) from error


class KeepingDraft(Draft):
    """A report for a folder that the user did not name, and so did not ask to have replaced.

    The earlier report is moved in one step, so that it is whole wherever the process is killed.
    """

    def __enter__(self) -> Self:
        if self.folder.is_symlink():
            self.folder = self.folder.resolve()
        if self.folder.is_dir() and not Manifest(self.folder).names:
            return super().__enter__()  # The folder is the user's own, with no report to keep.
        self._home = self.folder if self.folder.is_file() else self.folder.parent
        return super().__enter__()

    def _displaced(self, new: Checksums, manifest: Manifest) -> set[str]:
        return manifest.names

    def _place(self, new: Checksums, manifest: Manifest, derived: Collection[str]) -> None:
        if self.folder.exists() and not manifest.names:
            return super()._place(new, manifest, derived)
        earlier = manifest.by_command.get(self._command, {})
        is_repeat = manifest.names == new.keys() and all(
            manifest.is_intact(name, self._command) and (name in derived or earlier[name] == own)
            for name, own in new.items()
        )
        if is_repeat and earlier == new:
            return None
        self._write_manifest({self._command: new})
        moves = [(self._draft / "new", self.folder)]
        if manifest.names:
            aside = self._place_aside()
            reports = {Path(name).parts[0] for name in (*manifest.names, *new, MANIFEST)}
            theirs = sorted({path.name for path in self.folder.iterdir()} - reports)
            moves = [(self.folder, aside), *moves, *((aside / x, self.folder / x) for x in theirs)]
        with _uninterrupted():
            _move_all(moves)
            if is_repeat:
                _move_all([(aside, self._draft / "old")])
                _remove_if_empty(aside.parent)
            elif manifest.names:
                self.set_aside = aside
        return None

    def _place_aside(self) -> Path:
        """The next free place, numbered so that a later report always has a higher number."""
        earlier = self.folder.parent / EARLIER
        names = (path.name.rpartition("-") for path in earlier.glob("*"))
        taken = (int(n) for name, _, n in names if name == self.folder.name and n.isdecimal())
        return earlier / f"{self.folder.name}-{max(taken, default=0) + 1}"


def usual_folder(name: str) -> Path:
    """Return the folder for the report of that name, for when the user names none."""
    is_taken = name.casefold() in (EARLIER, ".", "..")
    return Path("reports", f"{name}-run" if is_taken else name)
