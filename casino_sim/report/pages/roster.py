"""The report of `roster`."""

from functools import partial

from casino_sim.basics.values import clock_text
from casino_sim.report.charts import roster as charts
from casino_sim.report.document import Chart, Document, Headline, Picture, Section, Table
from casino_sim.report.pages import roster_verdict as words
from casino_sim.report.pages.assumptions import assumptions
from casino_sim.report.wording import INTERVALS, counted, nights_counted
from casino_sim.scenario.loading.writing import scenario_files
from casino_sim.stats.metrics import PROFIT, WAGES
from casino_sim.stats.units import DOLLARS
from casino_sim.studies.roster.problem import own_shifts
from casino_sim.studies.roster.study import Findings

SCENARIO = "roster.yaml"
_HEADER = (
    "# The scenario with the shifts that `roster` wrote. `casino-sim run` repeats its summary.\n"
)
_FALLS_SHORT = "# They fall short of the target; the report says why.\n"
_FILES = (
    "In the report's folder, roster.csv has each croupier's shift and breaks, and "
    f"{SCENARIO} is the scenario with these shifts."
)
_KINDS_CHARTED = 8


class _Night:
    """One kind of night's part of the report."""

    def __init__(self, findings: Findings, index: int) -> None:
        self._problem = findings.problem
        self._house = self._problem.settings.house
        self._kind = self._problem.kinds[index]
        self._load = findings.loads[index]
        self._name = self._problem.name_of(self._kind)
        self._findings = findings
        self._croupiers = list(findings.croupiers(index))
        self.ours = findings.rosters[index]
        self._all = {
            name: staff[index]
            for name, staff in (
                (charts.OURS, findings.rosters),
                (charts.TEXTBOOK, findings.textbook),
                (charts.AS_GIVEN, findings.as_given),
            )
            if staff
        }
        self.shifts_chart = f"shifts:{self._kind.key}"
        self._service_chart = f"service:{self._kind.key}"

    def charts(self) -> dict[str, Chart]:
        opens = self._house.opens
        target = self._problem.target
        textbook = self._all.get(charts.TEXTBOOK)
        shifts = partial(
            charts.shifts_over_load,
            f"{self._name}: {words.hours_text(self.ours.rostered_hours)} hours",
            (opens + self._problem.period_edges).tolist(),
            [(opens + each.start, opens + each.end, each.croupiers) for each in self.ours.shifts],
            self._load,
            self._problem.on_duty(textbook.shifts).tolist() if textbook else None,
        )
        service = partial(
            charts.seated_by_hour,
            f"{self._name}: service",
            self._house.hour_edges,
            {name: [hour.seated_in_time for hour in own.hours] for name, own in self._all.items()},
            target.share if target else None,
        )
        return {
            self.shifts_chart: Chart(
                shifts,
                "Each colour is a shift. The load is the tables that would be in use, on average, "
                "if nobody had to wait.",
            ),
            self._service_chart: Chart(
                service, "How those who came in each hour fared, with 95% intervals."
            ),
        }

    def section(self, shown: set[str]) -> Section:
        """Make the night's section, with those of its charts that are among the `shown`."""
        hours = (
            f"{name.lower()}, {words.hours_text(own.rostered_hours)}"
            for name, own in self._all.items()
        )
        shifts = [
            [self._problem.span(shift.start, shift.end), f"{shift.croupiers:,}"]
            for shift in own_shifts(self.ours.shifts)
        ]
        return Section(
            self._name,
            f"Rostered hours: {'; '.join(hours)}.",
            [name for name in (self.shifts_chart, self._service_chart) if name in shown],
            [
                Table(f"{self._name}: shifts", ["Shift", "Croupiers"], shifts or [["None", "0"]]),
                self._hours_table(),
                *([self._croupiers_table()] if self._croupiers else []),
            ],
        )

    def _croupiers_table(self) -> Table:
        rests = any(row["breaks"] for row in self._croupiers)
        columns = ["croupier", "from", "to", *["breaks"] * rests]
        rows = [[str(row[column]) for column in columns] for row in self._croupiers]
        header = list(map(str.title, columns))
        return Table(f"{self._name}: who works when", header, rows, len(header), in_terminal=False)

    def _hours_table(self) -> Table:
        target = self._problem.target
        columns = {"Hour": [clock_text(hour.starts) for hour in self.ours.hours]}
        if target and self._findings.is_confirmed:
            columns["Target"] = [hour.verdict or "nobody came" for hour in self.ours.hours]
        labels = len(columns)
        for name, own in self._all.items():
            columns[name] = [words.share_text(self._findings, x.seated_in_time) for x in own.hours]
        title = f"{self._name}: share {words.in_time(target) if target else 'seated'}"
        return Table(
            title, list(columns), [*map(list, zip(*columns.values(), strict=True))], labels
        )


def _headlines(findings: Findings) -> list[Headline]:
    hours = words.hours_a_night(findings, findings.rosters)
    if findings.as_given:
        hours += f" ({words.hours_a_night(findings, findings.as_given)} as given)"
    money = [(metric.heading, findings.summary[metric]) for metric in (WAGES, PROFIT)]
    is_dearer = (findings.more_wages.mean or 0) > 0
    money += [
        (
            f"Wages {'added to' if is_dearer else 'saved on'} the staff as given",
            findings.more_wages.scaled(1 if is_dearer else -1),
        ),
        ("Gain over the staff as given", findings.gain),
    ]
    worst = words.worst_hour(findings)
    return [
        Headline("Rostered hours per open night", hours),
        *([Headline(*worst)] if worst else []),
        *(Headline(label, DOLLARS.show(amount, 0)) for label, amount in money),
    ]


def _basis(findings: Findings) -> str:
    settings = findings.problem.settings
    seasons = counted(findings.rosters[0].seasons, "season")
    whose = "that the search never saw" if findings.is_confirmed else "of the search itself"
    beside = "".join(f", and the other rosters' from {x.seasons:,}" for x in findings.as_given[:1])
    return (
        f"The roster's service is from {seasons} of {counted(settings.nights, 'night')} (seed "
        f"{settings.seed}) {whose}{beside}; {findings.seasons_used:,} were run in all."
        f"{nights_counted(settings)} {INTERVALS}"
    )


def document(findings: Findings) -> Document:
    settings = findings.summary.settings
    nights = [_Night(findings, index) for index in range(len(findings.rosters))]
    busiest = sorted(nights, key=lambda night: -night.ours.rostered_hours)[:_KINDS_CHARTED]
    drawn = {name: chart for night in busiest for name, chart in night.charts().items()}
    lead = busiest[0].shifts_chart
    header = _HEADER if findings.reached else _HEADER + _FALLS_SHORT
    return Document(
        title=f"{settings.name}: the roster",
        verdict=words.verdict_of(findings),
        basis=_basis(findings),
        said={"reason": words.reason_of(findings)},
        headlines=_headlines(findings),
        lead_chart=lead,
        sections=[*(night.section(set(drawn) - {lead}) for night in nights), assumptions(settings)],
        notes=[*words.notes_of(findings), _FILES],
        warnings=list(words.warnings_of(findings)),
        pictures=[Picture("roster", dict(sorted(drawn.items(), key=_shifts_first)))],
        attachments=scenario_files(settings, SCENARIO, header),
    )


def _shifts_first(named: tuple[str, Chart]) -> bool:
    return not named[0].startswith("shifts:")
