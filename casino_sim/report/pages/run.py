"""The report of `run`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from casino_sim.report.document import Document, Picture, Section, Table
from casino_sim.report.pages.assumptions import assumptions
from casino_sim.report.pages.playback import playback
from casino_sim.report.pages.run_accounts import accounts_table, money_by_type
from casino_sim.report.pages.run_cash import cash_table
from casino_sim.report.pages.run_change import history_section, since_last_run
from casino_sim.report.pages.run_games import GamesAndCash
from casino_sim.report.pages.run_pictures import charts_of, nights_differ
from casino_sim.report.pages.run_service import HourlyService
from casino_sim.report.pages.run_verdict import basis, headlines, verdict
from casino_sim.report.pages.run_walk_outs import walk_out_advice
from casino_sim.report.pages.sliders import sliders_section
from casino_sim.report.wording import counted
from casino_sim.scenario.door.fit import DoorFit
from casino_sim.scenario.loading.writing import scenario_files
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.breakdown import TYPE_METRICS
from casino_sim.stats.metric import Topic
from casino_sim.stats.metrics import METRICS, WALKED_OUT
from casino_sim.stats.summary import Summary
from casino_sim.stats.units import CENTS, MEAN_CARDS, Unit
from casino_sim.studies.run import Precision, Run


def _rows_on(topic: Topic, summary: Summary) -> list[list[str]]:
    decks = counted(summary.decks_sold, "deck")
    return [
        [metric.row.format(decks=decks) or metric.heading, metric.unit.show(summary[metric])]
        for metric in METRICS
        if metric.topic is topic and metric.applies(summary.settings)
    ]


def _columns_on(topic: Topic, summary: Summary) -> dict[str, list[str]]:
    return {
        metric.row or metric.heading: list(map(metric.unit.show, summary.by_type(metric).values()))
        for metric in TYPE_METRICS
        if metric.topic is topic
    }


def _by_type(title: str, summary: Summary, columns: dict[str, list[str]]) -> Table:
    rows = [list(row) for row in zip(summary.gamblers, *columns.values(), strict=True)]
    return Table(title, ["Gambler", *columns], rows)


def _people(summary: Summary) -> Table:
    """The terminal has it only where people return, are barred or choose their stakes."""
    per_season = Unit(1, scale=1 / summary.settings.replications)
    kinds = summary.gamblers.values()
    columns = {"People a season": [per_season(kind.people) for kind in kinds]}
    if summary.settings.has_returns:
        columns["Visits a season"] = [per_season(kind.visits) for kind in kinds]
    if summary.settings.has_doorman:
        columns["Barred a season"] = [per_season(kind.barred) for kind in kinds]
    if any(kind.demand_multiple not in (1, None) for kind in kinds):
        columns["Times the usual crowd"] = [MEAN_CARDS(kind.demand_multiple) for kind in kinds]
    table = _by_type("Who came", summary, columns | _columns_on(Topic.PEOPLE, summary))
    is_telling = len(columns) > 1 or summary.settings.has_choosers
    return replace(table, in_terminal=is_telling, folded=None if is_telling else True)


def _service_by_type(summary: Summary) -> list[Table]:
    """Tabulate how each type is served, where they differ in their games or their priorities."""
    games = {tuple(kind.plays) for kind in summary.settings.present_types}
    if not (summary.settings.has_priorities or len(games) > 1):
        return []
    kinds = summary.settings.gamblers.values()
    columns = {
        "Game": [", ".join(kind.plays) for kind in kinds],
        "Priority": [f"{kind.priority:,}" for kind in kinds],
    }
    table = _by_type("", summary, columns | _columns_on(Topic.SERVICE_BY_TYPE, summary))
    return [replace(table, labels=2)]


DEMAND_NOTE = (
    "The crowd's response to these terms is worked out from a fixed sample of deals, whose error "
    "is not "
    "in the intervals."
)


def _money_sections(run: Run, visits: Sequence[str]) -> Iterator[Section]:
    """Yield what most readers came for: the profit, the edge and the bankrolls."""
    summary = run.summary
    yield Section(
        "Profit and the edge",
        "The edge is the share of the takings that the house keeps. It depends on skill, so each "
        "type of gambler has its own. What a type is worth to the house depends on that edge, and "
        "on how many decks it buys.",
        ["accounts", "house_edge"],
        [
            Table("", ["", ""], _rows_on(Topic.MONEY, summary)),
            _by_type("", summary, _columns_on(Topic.GAMES, summary)),
            money_by_type(run.results),
            _people(summary),
        ],
    )
    lead = "How the house's money moves over a season, and a gambler's over a visit."
    yield Section("Bankrolls", lead, ["house_bankroll", *visits])


def _floor_section(summary: Summary, service: HourlyService) -> Section:
    by_weekday = [f"service:{WALKED_OUT.key}"] if summary.settings.calendar else []
    return Section(
        "The floor",
        "Too few croupiers lose custom in the queue; too many are paid to stand idle.",
        ["floor", *by_weekday],
        [
            Table("", ["", ""], [*_rows_on(Topic.SERVICE, summary), *service.worst_rows()]),
            *_service_by_type(summary),
            Table(
                "Why they walked out",
                ["Cause", "Share of arrivals"],
                _rows_on(Topic.WALK_OUTS, summary),
                in_terminal=False,
                folded=True,
            ),
        ],
    )


def _sections(
    run: Run, service: HourlyService, games: GamesAndCash | None, drawn: list[Picture]
) -> Iterator[Section]:
    summary = run.summary
    charts_in = {picture.name: tuple(picture.charts) for picture in drawn}
    yield from _money_sections(run, charts_in["gambler_bankroll"])
    if run.history and "history" in charts_in:
        yield history_section(run.history)
    if games:
        yield games.section()
    if "season" in charts_in:
        lead = "The nights of a season are not alike. Look for a drift, and for the week's rhythm."
        yield Section("Through the season", lead, charts_in["season"])
    yield _floor_section(summary, service)
    yield Section(
        "How much cash is enough?",
        "A house with an edge can still have losing nights, and a thin bankroll may not outlast "
        "them. An owner who withdraws takes all above the bankroll, and so needs a larger one.",
        ["ruin"],
        [cash_table(summary)],
    )
    if summary.settings.open_nights:
        lead = "Nights from this very run, event by event. Choose a gambler to follow their visit."
        yield Section("Watch a night", lead, template="night.html", content=partial(playback, run))
    if summary.decks_sold:
        yield sliders_section(run.results, summary, has_history=bool(run.history))
    yield Section(
        "How sure is this?",
        "Intervals show what chance alone could change. Four times the seasons about halve them.",
        charts_in["convergence"],
        folded=True,
    )
    yield assumptions(summary.settings, charts=charts_in.get("door_counts", ()))


def optional_files(settings: Settings, door_logs: Sequence[DoorFit]) -> list[str]:
    is_written = {
        "season.png": nights_differ(settings),
        "weekdays.csv": bool(settings.calendar),
        "door_counts.png": bool(door_logs),
    }
    return [name for name in is_written if is_written[name]]


def _precision_note(precision: Precision, replications: int) -> str:
    return (
        f"Precision {'reached' if precision.reached else 'not reached'} with {replications:,} "
        f"replications (minimum {precision.minimum_replications}, cap "
        f"{precision.max_replications:,}): ± {CENTS(precision.half_width)} a night, against "
        f"± {CENTS(precision.wanted_half_width)} wanted."
    )


def document(run: Run, door_logs: Sequence[DoorFit]) -> Document:
    results = run.results
    precision = run.precision
    settings = results.settings
    summary = run.summary
    notes = [_precision_note(precision, settings.replications)] if precision else []
    missed = precision is not None and not precision.reached
    service = HourlyService(results)
    drawn, other_charts = charts_of(run, service, door_logs)
    games = GamesAndCash(results, summary) if len(settings.games_played) > 1 else None
    return Document(
        title=settings.name,
        verdict=" ".join([verdict(summary), *(games.for_verdict() if games else [])]),
        basis=basis(settings),
        accounts=accounts_table(summary),
        change=since_last_run(run),
        advice=walk_out_advice(results),
        headlines=headlines(summary),
        lead_chart="cumulative_profit",
        sections=list(_sections(run, service, games, drawn)),
        notes=([] if missed else notes)
        + ([DEMAND_NOTE] if results.demand.curves else [])
        + [log.account for log in door_logs],
        warnings=summary.warnings + notes if missed else summary.warnings,
        pictures=drawn,
        other_charts=other_charts,
        attachments=scenario_files(settings),
    )
