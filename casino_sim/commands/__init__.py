"""Each command from its arguments to its report, shared by the command line and the API.

A command checks all its arguments, however they were spelt, and returns the Job that does the work.
"""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from casino_sim.execution.workers import Workers
from casino_sim.report.document import Document
from casino_sim.report.files import file_names
from casino_sim.report.folder import Draft
from casino_sim.scenario.door.fit import DoorFit


@dataclass(frozen=True)
class Job:
    command: str
    study: Callable[[Workers, Draft | None], Any]  # Long records go to the draft, if there is one.
    page: Callable[[Any], Document]  # Of what the study found.
    warnings: Sequence[str]  # About the input, and so known before the work.
    extra_names: Sequence[str] = ()  # Of files beyond those that the command always writes.
    known_files: Mapping[str, bytes] = field(default_factory=dict)  # Fixed before the work.
    # Adds to the findings whatever only the page shows.
    for_page: Callable[[Any, Workers], Any] = lambda findings, workers: findings
    door_logs: Mapping[str, DoorFit] = field(default_factory=dict)  # By the key that names each.
    inputs: Sequence[Path] = ()  # The files that it reads, which its report must leave alone.

    def draft(self, folder: Path, kind: type[Draft] = Draft) -> Draft:
        names = [*file_names(self.command), *self.extra_names]
        return kind(folder, self.command, names, self.known_files, self.inputs)

    def report(self, findings: Any) -> Document:
        document = self.page(findings)
        warnings = list(dict.fromkeys(self.warnings))
        listed = {"warnings": [*warnings, *document.summary.get("warnings", document.warnings)]}
        logs = [{"key": key} | fit.fields() for key, fit in self.door_logs.items()]
        accounts = [fit.account for fit in self.door_logs.values()]
        return dataclasses.replace(
            document,
            summary=document.summary | listed | ({"door_logs": logs} if logs else {}),
            notes=list(dict.fromkeys(document.notes + accounts)),
            input_warnings=warnings,
            attachments={**self.known_files, **document.attachments},
        )
