"""What is asked of a door log, and the account that is given of reading it."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

import yaml

from casino_sim.basics.errors import InputError, brief
from casino_sim.basics.values import MINUTES_A_DAY, clock_text

_ITEMS_LISTED = 8


@dataclass(frozen=True)
class Hours:
    """The house's opening and closing times, in minutes after midnight."""

    opens: int
    closes: int

    @property
    def length(self) -> int:
        return self.since_opening(self.closes) or MINUTES_A_DAY

    def since_opening(self, minute: int) -> int:
        return (minute - self.opens) % MINUTES_A_DAY

    def __str__(self) -> str:
        return f"{clock_text(self.opens)} to {clock_text(self.closes)}"


@dataclass(frozen=True)
class LogRequest:
    """The keys of `arrivals.counts`. Whatever is left out is found from the file."""

    file: str
    time: str | None = None
    date: str | None = None
    night: str | None = None
    count: tuple[str, ...] = ()
    where: tuple[tuple[str, tuple[str, ...]], ...] = ()  # Headings, with the values to keep.
    interval_minutes: int | None = None
    date_order: str | None = None
    by_weekday: bool = False

    def cure(self, **changes: Any) -> str:
        """The whole setting with these changes, ready to paste into the scenario."""
        where = {heading: _one_or_list(kept) for heading, kept in self.where}
        keys = vars(self) | {
            "count": _one_or_list(self.count) or None,
            "by_weekday": self.by_weekday or None,
            **changes,
            "where": where | changes.get("where", {}) or None,
        }
        given = {key: value for key, value in keys.items() if value is not None}
        text = yaml.safe_dump(
            given, default_flow_style=True, sort_keys=False, allow_unicode=True, width=math.inf
        )
        return f"`counts: {text.strip()}`"


@dataclass
class Reading:
    """One reading of a log, which gathers what the user is to be told."""

    path: Path
    hours: Hours
    request: LogRequest
    notes: list[str] = field(default_factory=list)  # How it was read.
    warnings: list[str] = field(default_factory=list)  # Where that may not be what was meant.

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


def counted(number: float, noun: str) -> str:
    return f"{number:,.0f} {noun}{'' if round(number) == 1 else 's'}"
