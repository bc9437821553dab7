"""Writing a report's folder whole or not at all, losing no result, input or file of the user's.

Files are written to a draft within the folder, and moved into place only when all are done. Only
files that the folder's manifest lists are ever copied, replaced or removed.
"""

import contextlib
import functools
import itertools
import os
import shutil
import signal
import stat
import sys
import threading
import uuid
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Self

from casino_sim.basics.errors import CasinoSimError, InputError
from casino_sim.report import swap
from casino_sim.report.earlier import next_place, shelf_of
from casino_sim.report.manifest import (
    MANIFEST,
    Checksums,
    Manifest,
    checksum_at,
    checksum_of,
    manifest_text,
)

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


@contextlib.contextmanager
def _refusing(place: Path) -> Iterator[None]:
    """Turn an obstacle that is met before the work into a message that names it."""
    try:
        yield
    except OSError as error:
        cause = "a file is in the way" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"cannot write to {place}: {cause}; use another folder") from None


def _remove_draft(draft: Path) -> None:
    # The draft goes last, since it is the only sign that the copy is ours to remove.
    for folder in (swap.copy_of_earlier(draft), draft):
        shutil.rmtree(folder, ignore_errors=True)


class Draft:
    """A report being written. Entering checks that it can be, so do that before the work."""

    def __init__(
        self,
        folder: Path,
        command: str,
        names: Iterable[str],
        known: Mapping[str, bytes] = {},
        inputs: Collection[Path] = (),
        keeps_earlier: bool = False,
    ) -> None:
        """Describe the report that is to come.

        Args:
            names: The files that it will have.
            known: Those whose content is already fixed.
            inputs: The files that the command reads, which must stay as they are.
            keeps_earlier: Whether a different report in the folder is first copied aside.
        """
        self.folder = folder
        self.keeps_earlier = keeps_earlier
        self.aside: Path | None = None  # Where that copy goes, if not to the next free place.
        self.was_set_aside = False
        self._command = command
        self._expected = dict.fromkeys(names) | {name: checksum_of(known[name]) for name in known}
        self._inputs = inputs
        self._written: dict[str, None] = {}
        self._failure: OSError | None = None
        self._cleanup = contextlib.ExitStack()
        # Not from `mkdtemp`, whose owner-only permissions the files would keep on Windows.
        self._draft = folder / f"{_DRAFT}{uuid.uuid4().hex[:12]}"
        self._new = swap.new_files(self._draft)

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as cleanup, _refusing(self.folder):
            for parent in reversed([self.folder, *self.folder.parents]):
                self._make(parent, cleanup)
            with _lock(self.folder):
                self._clear_dead_drafts()
                manifest = Manifest(self.folder)
                self._check(self._expected, manifest)
                if self.keeps_earlier and manifest.names:
                    with _refusing(shelf := shelf_of(self.folder)):
                        self._make(shelf, cleanup)
                self._draft.mkdir()
                cleanup.callback(_remove_draft, self._draft)
                cleanup.enter_context(_lock(self._draft))
            self._try_writing(manifest)
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with _uninterrupted():
            self._cleanup.close()

    def discard(self) -> None:
        """Remove the draft. Any thread may call this, if the process must end at once."""
        if not swap.is_under_way(self._draft):
            self._cleanup.close()

    def append(self, name: str, data: bytes) -> None:
        """Add to a file. An error waits for `commit`, so that the work still gets its figures."""
        self._written[name] = None
        if self._failure:
            return
        try:
            (self._new / name).parent.mkdir(parents=True, exist_ok=True)
            with (self._new / name).open("ab") as file:
                file.write(data)
        except OSError as error:
            self._failure = error
            shutil.rmtree(self._new, ignore_errors=True)  # It may be what has filled the disk.

    @property
    def names(self) -> list[str]:
        """List the files that have been written so far."""
        return list(self._written)

    @functools.cached_property
    def earlier(self) -> Manifest:
        """Find the report that this one follows, and lock the folder against other commands."""
        with self._explained():
            self._cleanup.enter_context(_lock(self.folder))
            self._clear_dead_drafts()
            return Manifest(self.folder)

    def commit(self, derived: Collection[str] = ()) -> None:
        """Move the files into place. `derived` ones hold nothing that the others do not."""
        manifest = self.earlier
        with self._explained():
            if self._failure:
                raise self._failure
            new = {name: checksum_at(self._new / name) for name in self._written}
            self._check(new, manifest)
            plan = self._plan(new, manifest)
            if self.keeps_earlier and not self._is_repeat(new, manifest, derived):
                self.aside = self.aside or next_place(self.folder)
                self._copy_aside(manifest)
                plan = plan._replace(kept_as=self.aside.name)
            with _uninterrupted():
                swap.swap(self._draft, plan)
        self.was_set_aside = bool(plan.kept_as)

    @staticmethod
    def _make(folder: Path, cleanup: contextlib.ExitStack) -> None:
        if not folder.is_dir():
            folder.mkdir(exist_ok=True)
            cleanup.callback(swap.remove_if_empty, folder)

    def _try_writing(self, manifest: Manifest) -> None:
        """Meet now whatever would stop the report at the end, such as a disk that is full."""
        (self._draft / MANIFEST).write_text("{}")
        if self.keeps_earlier and manifest.names:
            with _refusing(shelf_of(self.folder)):
                self._copy_aside(manifest, [MANIFEST])
        for name in self._displaced(self._expected, manifest):
            # This changes nothing, but Windows refuses it if another program has the file open.
            with _refusing(path := self.folder / name):
                path.replace(path)

    def _displaced(self, new: Checksums, manifest: Manifest) -> set[str]:
        """List the files of earlier reports that this one replaces or removes."""
        if self.keeps_earlier:  # An edited file is safe in the copy, but goes only if it must.
            present = filter(manifest.checksum, manifest.names)
            return {name for name in present if name in new or manifest.is_intact(name)}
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
            if os.path.lexists(self.folder / name)
            and (new.get(name) is None or new[name] != manifest.checksum(name))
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

    def _plan(self, new: Checksums, manifest: Manifest) -> swap.Plan:
        """Write the new manifest, and list the files that differ. The manifest is the last."""
        displaced = self._displaced(new, manifest)
        # A file of the user's own that happens to be the same stays theirs.
        ours = {
            name: checksum
            for name, checksum in new.items()
            if name in displaced or manifest.is_intact(name) or not manifest.checksum(name)
        }
        others = {} if self.keeps_earlier else manifest.by_command
        text = manifest_text(others | {self._command: ours}).encode()
        self._new.mkdir(exist_ok=True)
        (self._new / MANIFEST).write_bytes(text)
        wanted = {**dict.fromkeys(sorted(displaced)), **ours, MANIFEST: checksum_of(text)}
        now = {name: manifest.checksum(name) for name in wanted}
        return swap.Plan({name: now[name] for name in now if now[name] != wanted[name]}, None)

    def _is_repeat(self, new: Checksums, manifest: Manifest, derived: Collection[str]) -> bool:
        """Whether the new report is the earlier one again, or there is no earlier one."""
        if manifest.names and new.keys() - manifest.names - set(derived):
            return False
        return all(
            checksum == new.get(name)
            or (name in derived and manifest.is_intact(name, self._command))
            for name in manifest.names
            if (checksum := manifest.checksum(name))
        )

    def _copy_aside(self, manifest: Manifest, names: Iterable[str] = ()) -> None:
        """Copy the earlier report's files to another folder: those named, or all if none are.

        That folder gets the same permissions, so a private report stays private.
        """
        copy = swap.copy_of_earlier(self._draft)
        copy.mkdir(stat.S_IMODE(self.folder.stat().st_mode), parents=True, exist_ok=True)
        wanted = list(names) or [*manifest.names, MANIFEST]
        for name in filter(manifest.checksum, wanted):
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(self.folder / name, copy / name)

    def _clear_dead_drafts(self) -> None:
        """Remove the drafts of commands that were killed, once their moves are finished."""
        for draft in set(self.folder.glob(f"{_DRAFT}*/")) - {self._draft}:
            # It may be a colleague's, or go as we look.
            passing_over = contextlib.suppress(FileNotFoundError, PermissionError)
            with passing_over, _lock(draft, wait=False) as is_abandoned:
                if is_abandoned:
                    swap.finish(draft)
                    _remove_draft(draft)

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            shelf = shelf_of(self.folder)
            is_on_shelf = error.filename and shelf in Path(error.filename).parents
            raise CasinoSimError(
                f"could not write to {shelf if is_on_shelf else self.folder}: {error.strerror}; "
                "nothing there was changed"
            ) from error
