"""A log that is being read, and what its reader has to tell the user."""

from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass, field
from itertools import islice
from pathlib import Path

from casino_sim.basics.errors import InputError, brief
from casino_sim.scenario.schema.house import HouseSettings

_ITEMS_LISTED = 8


@dataclass
class LogFile:
    path: Path
    hours: HouseSettings
    _: KW_ONLY
    notes: list[str] = field(default_factory=list)  # How it was read.
    warnings: list[str] = field(default_factory=list)  # Where that may not be what was meant.

    def warn(self, text: str) -> None:
        self.warnings.append(f"{self.path.name}: {text}")

    def refusal(self, cause: str, line: int | None = None) -> InputError:
        return InputError(f"{self.path}{f':{line}' if line else ''}: {cause}")


def listed(items: Collection[str]) -> str:
    """List the first few items, and count the rest."""
    rest = len(items) - _ITEMS_LISTED
    return ", ".join(islice(items, _ITEMS_LISTED)) + (f" and {rest:,} more" if rest > 0 else "")


def quoted(cells: Collection[str]) -> str:
    return listed([brief(cell) for cell in cells])
