"""The list of checksums by which a report's folder says which of its files are ours."""

import functools
import hashlib
import json
from collections.abc import Callable, Mapping
from pathlib import Path

MANIFEST = ".casino-sim.json"

Checksums = Mapping[str, str | None]  # By the file's name. None stands for one not yet known.


def checksum_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def checksum_at(path: Path) -> str | None:
    """The checksum of a plain file, or None if there is none at that path."""
    if path.is_symlink() or not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def stays_inside(name: str) -> bool:
    return bool(Path(name).parts) and not Path(name).is_absolute() and ".." not in Path(name).parts


class Manifest:
    """The files that each command wrote in a folder. It is empty if the folder holds no report."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # A ledger may be gigabytes long, so each file is read once.
        self.checksum: Callable[[str], str | None] = functools.cache(
            lambda name: checksum_at(folder / name)
        )
        try:
            stored = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
            self.by_command: dict[str, Checksums] = {
                command: {name: str(files[name]) for name in files if stays_inside(name)}
                for command, files in stored.items()
            }
        except (FileNotFoundError, NotADirectoryError, ValueError, TypeError, AttributeError):
            self.by_command = {}

    @property
    def names(self) -> set[str]:
        return {name for files in self.by_command.values() for name in files}

    def is_intact(self, name: str, command: str | None = None) -> bool:
        """Whether a file is still as it was written, by that command or else by any."""
        listed = [
            files[name]
            for writer, files in self.by_command.items()
            if name in files and command in (None, writer)
        ]
        return bool(listed) and self.checksum(name) in listed

    def read(self, name: str) -> bytes | None:
        """Return a file's content, unless it is missing or has been edited."""
        return (self._folder / name).read_bytes() if self.is_intact(name) else None

    def needed_by_others(self, command: str, replaced: Checksums) -> set[str]:
        """List the plug-in files that other commands' reports in this folder still need."""
        return {
            name
            for writer, files in self.by_command.items()
            if writer != command
            and any(
                name.endswith(".yaml") and name not in replaced and (self._folder / name).exists()
                for name in files
            )
            for name in files
            if name.endswith(".py")
        }

    def is_shared(self, name: str, command: str) -> bool:
        """Whether another command wrote the very same file."""
        return any(self.is_intact(name, writer) for writer in self.by_command.keys() - {command})


def manifest_text(by_command: Mapping[str, Checksums]) -> str:
    return json.dumps(by_command, indent=1, sort_keys=True) + "\n"
