"""A command whose arguments have been checked: its work, and the report that follows from it."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, Protocol, Self, TypeVar

from casino_sim.execution.workers import Workers
from casino_sim.report import files
from casino_sim.report.charts.canvas import warm_up
from casino_sim.report.document import Document
from casino_sim.report.folder import Draft
from casino_sim.report.history import ABOUT_OTHER_RUNS, HISTORY
from casino_sim.report.manifest import Manifest
from casino_sim.scenario.loading.source import Source
from casino_sim.stats.plain import Row


class Findings(Protocol):
    """What a study found. It gives its own data, and a page only shows it."""

    def json(self) -> dict[str, Any]: ...

    def tables(self) -> Mapping[str, Iterable[Row]]: ...


Found = TypeVar("Found", bound=Findings)


@dataclass(frozen=True)
class Job(Generic[Found]):
    source: Source | Mapping[str, Source]  # Several go by their labels.
    study: Callable[
        [Workers, Draft | None], Found
    ]  # Long records go to the draft, if there is one.
    page: Callable[[Found], Document]
    own_warnings: Sequence[str] = ()  # About the arguments, beyond those of the scenario.
    variants: Sequence[Source] = ()  # The scenario with each other setting that is tried.
    own_inputs: Sequence[Path] = ()  # Files that it reads, beyond those of the scenario.
    names: Sequence[str] = ()  # Of the files that it may write, so that a clash is found at once.
    known_files: Mapping[str, bytes] = field(default_factory=dict)  # Fixed before the work.
    is_of_parlour: bool = True  # If not, the scenario's door logs have no bearing on it.
    # Adds what only a report's folder has, such as the nights to play back and the runs before.
    for_folder: Callable[[Found, Draft, Workers], Found] | None = None
    own_notes: Sequence[str] = ()  # On how the arguments were read.
    command: str = ""

    def of_command(self, name: str, names: Sequence[str]) -> Self:
        return dataclasses.replace(self, command=name, names=[*names, *self.names])

    @property
    def _sources(self) -> Mapping[str, Source]:
        """Each scenario, by the words that go before whatever is said of it."""
        if isinstance(self.source, Source):
            return {"": self.source}
        return {f"{label}: ": source for label, source in self.source.items()}

    @property
    def warnings(self) -> list[str]:
        """Warnings about the input, which are known before the work."""
        said = (label + text for label, own in self._sources.items() for text in own.warnings)
        return list(dict.fromkeys([*said, *self.own_warnings]))

    @property
    def _carried_terms(self) -> list[str]:
        sources = [*self._sources.items(), *(("", variant) for variant in self.variants)]
        return list(dict.fromkeys(label + x for label, own in sources for x in own.carried_terms))

    def draft(self, folder: Path, is_usual: bool = False) -> Draft:
        """Begin the report. `is_usual` says that the user did not name the folder.

        Such a folder keeps its earlier reports, and so does a folder that has a history of runs.
        """
        names = [files.PAGE, files.summary_name(self.command), *self.names]
        sources = [*self._sources.values(), *self.variants]
        inputs = {*self.own_inputs, *(path for source in sources for path in source.files)}
        keeps_earlier = is_usual
        if self.command == "run":
            manifest = Manifest(folder)
            keeps_earlier = is_usual or HISTORY in manifest.names
            names += [HISTORY] if keeps_earlier else []
            if keeps_earlier and not is_usual:  # The saved scenario will be safe in the copy.
                saved = {(folder / x).resolve() for x in manifest.names if manifest.is_intact(x)}
                inputs = {path for path in inputs if path.resolve() not in saved}
        return Draft(folder, self.command, names, self.known_files, inputs, keeps_earlier)

    def report(self, findings: Found) -> files.Report:
        document = self.page(findings)
        sources = self._sources.items() if self.is_of_parlour else ()
        logs = {label + key: fit for label, own in sources for key, fit in own.door_logs.items()}
        summary = findings.json() | document.said
        carried = self._carried_terms
        found = summary.get("warnings", document.warnings)
        summary["warnings"] = [*carried, *self.warnings, *found]
        if logs:
            summary["door_logs"] = [{"key": key} | fit.fields() for key, fit in logs.items()]
        accounts = (fit.account for fit in logs.values())
        document = dataclasses.replace(
            document,
            caveats=carried,
            notes=list(dict.fromkeys([*document.notes, *self.own_notes, *accounts])),
            input_warnings=self.warnings,
            attachments={**self.known_files, **document.attachments},
        )
        return files.Report(document, summary, findings.tables)

    def ready_for(self, draft: Draft, findings: Found, workers: Workers) -> files.Report:
        """Make the report as the draft's folder is to have it."""
        if self.for_folder:
            findings = self.for_folder(findings, draft, workers)
        workers.when_idle(warm_up)
        return self.report(findings)

    def publish(self, report: files.Report, draft: Draft, workers: Workers) -> None:
        """Write the report's files, and move them into the draft's folder."""
        files.write(self.command, report, draft, workers)
        # A run's page and JSON also tell of other runs, so they may differ in a mere repeat.
        about_others = [files.PAGE, files.summary_name("run"), *ABOUT_OTHER_RUNS]
        draft.commit(derived=about_others if self.command == "run" else [])
