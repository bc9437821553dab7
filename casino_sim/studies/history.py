"""The runs that were made in one folder, each measured against the first."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from casino_sim.stats.estimates import Estimate
from casino_sim.stats.metrics import HOUSE_EDGE, PROFIT, RUIN, WALKED_OUT
from casino_sim.stats.plain import Row, flat

FIGURES = (PROFIT, HOUSE_EDGE, RUIN, WALKED_OUT)


@dataclass(frozen=True)
class PastRun:
    figures: dict[str, Estimate]  # The estimates that this run's report gave, by the metric's key.
    changes: str  # How it differs from the first run, in words.
    profit_since_first: Estimate
    kept_as: str | None = None  # The name of its folder among the earlier reports, once it has one.


@dataclass(frozen=True)
class History:
    runs: Sequence[PastRun]  # Oldest first.
    # The number of the run that later ones are measured against. That is the first one whose books
    # can be read, which those from before release 1.3.0 cannot.
    first: int
    folder: Path  # The folder of the latest run.
    shelf: Path  # The folder that holds the earlier ones.
    # The names of those that are still there. The user may have deleted others.
    on_shelf: Collection[str]

    def folder_of(self, run: PastRun) -> Path:
        return self.shelf / run.kept_as if run.kept_as else self.folder

    def rows(self) -> Iterator[Row]:
        for number, run in enumerate(self.runs, 1):
            # Without the path above the reports, which may be private and may move.
            folder = self.folder_of(run).relative_to(self.shelf.parent.parent).as_posix()
            about = {"run": number, "folder": folder, "changes": run.changes}
            yield about | flat(run.figures | {"profit_since_first": run.profit_since_first})
