"""One reading of a door log: what is asked of it, and the account that is given."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import yaml

from casino_sim.basics.errors import InputError, brief
from casino_sim.basics.values import unquoted
from casino_sim.scenario.schema.arrivals import Counts
from casino_sim.scenario.schema.house import HouseSettings

_ITEMS_LISTED = 8


@dataclass
class Reading:
    """One reading of a log, which gathers what the user is to be told."""

    path: Path
    hours: HouseSettings
    request: Counts
    notes: list[str] = field(default_factory=list)  # How it was read.
    warnings: list[str] = field(default_factory=list)  # Where that may not be what was meant.

    def cure(self, **changes: Any) -> str:
        """Write the whole setting with these changes, ready to paste into the scenario."""
        where = {heading: _one_or_list(kept) for heading, kept in self.request.where}
        keys = vars(self.request) | {
            "file": unquoted(str(self.request.file)),
            "count": _one_or_list(self.request.count) or None,
            "by_weekday": self.request.by_weekday or None,
            **changes,
            "where": where | changes.get("where", {}) or None,
        }
        given = {key: value for key, value in keys.items() if value is not None}
        text = yaml.safe_dump(
            given, default_flow_style=True, sort_keys=False, allow_unicode=True, width=math.inf
        )
        return f"`counts: {text.strip()}`"

    def warn(self, text: str) -> None:
        self.warnings.append(f"{self.path.name}: {text}")

    def refusal(self, cause: str, line: int | None = None) -> InputError:
        return InputError(f"{self.path}{f':{line}' if line else ''}: {cause}")


def _one_or_list(items: tuple[str, ...]) -> str | list[str]:
    return items[0] if len(items) == 1 else list(items)


def listed(items: Collection[str]) -> str:
    """The first few."""
    rest = len(items) - _ITEMS_LISTED
    return ", ".join(islice(items, _ITEMS_LISTED)) + (f" and {rest:,} more" if rest > 0 else "")


def quoted(cells: Collection[str]) -> str:
    return listed([brief(cell) for cell in cells])
