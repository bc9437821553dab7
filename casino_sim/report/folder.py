"""Writing a report's folder whole or not at all, without touching anyone else's files.

Files are written to a draft inside the folder, and moved into place only when all are done. A
manifest of checksums says which files in the folder are ours to replace or remove.
"""

import contextlib
import hashlib
import json
import os
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Self

from casino_sim.basics.errors import CasinoSimError, InputError

MANIFEST = ".casino-sim.json"
_DRAFT = ".casino-sim-draft-"

_STOP_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]

Manifest = dict[str, dict[str, str]]  # For each command, the checksum of each file.


def _checksum(path: Path) -> str | None:
    if path.is_symlink() or not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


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


class Draft:
    """Entering checks that the report can be written, so do that before the work."""

    def __init__(
        self, folder: Path, command: str, names: Iterable[str], known: Mapping[str, bytes] = {}
    ) -> None:
        """`names` are the files to come; `known`, those whose content is already fixed."""
        self.folder = folder
        self._command = command
        self._expected: dict[str, str | None] = dict.fromkeys(names)
        self._expected |= {name: hashlib.sha256(data).hexdigest() for name, data in known.items()}
        self._written: dict[str, None] = {}
        self._cleanup = contextlib.ExitStack()

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as cleanup:
            try:
                for parent in reversed([self.folder, *self.folder.parents]):
                    if not parent.is_dir():
                        parent.mkdir(exist_ok=True)
                        cleanup.callback(_remove_if_empty, parent)
                with _lock(self.folder):
                    self._remove_dead_drafts()
                    self._files_to_place(self._expected, self._manifest())
                    self._draft = Path(tempfile.mkdtemp(prefix=_DRAFT, dir=self.folder))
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
        """For any thread to call, if the process must end at once."""
        self._cleanup.close()

    def append(self, name: str, data: bytes) -> None:
        path = self._draft / "new" / name
        with self._explained():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("ab") as file:
                file.write(data)
        self._written[name] = None

    def commit(self) -> None:
        new = self._draft / "new"
        with self._explained():
            checksums = {name: _checksum(new / name) for name in self._written}
            with _lock(self.folder):
                manifest = self._manifest()
                names = self._files_to_place(checksums, manifest)
                stale = [
                    name
                    for name, checksum in manifest.get(self._command, {}).items()
                    if name not in checksums and _checksum(self.folder / name) == checksum
                ]
                manifest[self._command] = {name: str(checksums[name]) for name in names}
                (new / MANIFEST).write_text(json.dumps(manifest, indent=1, sort_keys=True) + "\n")
                with _uninterrupted():
                    self._swap([*names, MANIFEST], stale)

    def _swap(self, names: list[str], stale: list[str]) -> None:
        old = [name for name in names + stale if (self.folder / name).exists()]
        moves = [(self.folder / name, self._draft / "old" / name) for name in old]
        moves += [(self._draft / "new" / name, self.folder / name) for name in names]
        with contextlib.ExitStack() as undo:
            for source, target in moves:
                target.parent.mkdir(parents=True, exist_ok=True)
                source.replace(target)
                undo.callback(target.replace, source)
            undo.pop_all()
        for name in stale:
            _remove_if_empty((self.folder / name).parent)

    def _manifest(self) -> Manifest:
        try:
            stored = json.loads((self.folder / MANIFEST).read_text(encoding="utf-8"))
            return {
                command: {name: str(files[name]) for name in files if _stays_inside(name)}
                for command, files in stored.items()
            }
        except (FileNotFoundError, ValueError, TypeError, AttributeError):
            return {}

    def _files_to_place(self, new: Mapping[str, str | None], manifest: Manifest) -> list[str]:
        names = []
        in_the_way = []
        for name, checksum in new.items():
            present = _checksum(self.folder / name)
            ours = present is not None and any(
                present == own.get(name) for own in manifest.values()
            )
            if ours or not os.path.lexists(self.folder / name):
                names.append(name)
            elif present is None or present != checksum:
                in_the_way.append(name)
        if in_the_way:
            raise InputError(
                f"{self.folder} holds {', '.join(in_the_way)}, which casino-sim did not write or "
                "which was edited since; move or delete that, or use another folder"
            )
        return names

    def _remove_dead_drafts(self) -> None:
        for draft in self.folder.glob(f"{_DRAFT}*"):
            with contextlib.suppress(OSError), _lock(draft, wait=False) as abandoned:
                if abandoned:
                    shutil.rmtree(draft)

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise CasinoSimError(
                f"could not write to {self.folder}: {error.strerror}; nothing there was changed"
            ) from error


def _stays_inside(name: str) -> bool:
    return not Path(name).is_absolute() and ".." not in Path(name).parts


def _remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()
