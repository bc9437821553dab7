"""A command whose arguments have been checked, ready to run."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from casino_sim.execution.workers import Workers
from casino_sim.report.document import Document
from casino_sim.report.folder import Draft


@dataclass(frozen=True)
class Job:
    command: str
    work: Callable[[Workers, Draft | None], Document]  # Long records go to the draft, if any.
    extra_names: Sequence[str] = ()  # Of files beyond those that the command always writes.
    known_files: Mapping[str, bytes] = field(default_factory=dict)  # Fixed before the work.
