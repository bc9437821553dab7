"""The report of `run`."""

from collections.abc import Iterator, Sequence
from functools import partial

from casino_sim.report.document import Document, Picture, Section, flat, summary_of
from casino_sim.report.pages import run_tables as tables
from casino_sim.report.pages.assumptions import assumptions
from casino_sim.report.pages.playback import playback
from casino_sim.report.pages.run_pictures import pictures
from casino_sim.report.pages.run_verdict import basis, headlines, verdict
from casino_sim.report.pages.sliders import sliders
from casino_sim.report.rows import hour_rows, night_rows
from casino_sim.report.wording import CENTS
from casino_sim.scenario.door_fit import DoorFit
from casino_sim.scenario.loading.writing import scenario_files
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary, summarise
from casino_sim.studies.run import Precision, Run

DEMAND_NOTE = (
    "How the crowd answers to these terms comes from a fixed sample of deals, whose error is not "
    "in the intervals."
)


def _sections(results: RunResults, summary: Summary, drawn: list[Picture]) -> Iterator[Section]:
    settings = results.settings
    charts_in = {picture.name: tuple(picture.charts) for picture in drawn}
    yield Section(
        "Profit and risk",
        "A house with an edge can still have losing nights, and a thin bankroll may not outlast "
        "them.",
        ["nightly_profit", "cumulative_profit", "house_bankroll", "ruin"],
        [tables.profit_and_risk(summary, settings)],
    )
    yield Section(
        "Who pays the house",
        "Skill decides the edge, so it differs by type. A type matters by its edge and by how many "
        "decks it buys.",
        ["house_edge", *charts_in["gambler_bankroll"]],
        [tables.types(summary), tables.people(summary, settings)],
    )
    if "season" in charts_in:
        lead = "The nights of a season are not alike. Look for a drift, and for the week's rhythm."
        yield Section("Through the season", lead, charts_in["season"])
    yield Section(
        "The floor",
        "Too few croupiers lose custom in the queue; too many are paid to stand idle.",
        ["queue", "croupiers", "waits"],
        [tables.service(summary), tables.walk_outs(summary)],
    )
    if any(night.is_open for night in settings.schedule):
        lead = "Nights from this very run, event by event. Choose a gambler to follow their visit."
        yield Section(
            "Watch a night", lead, template="night.html", content=partial(playback, results)
        )
    if summary.decks_sold:
        yield Section(
            "What if the payouts changed?",
            "The games of this run, priced again with the mix of decks held fixed.",
            template="sliders.html",
            content=lambda _: sliders(results, summary),
        )
    yield Section(
        "How sure is this?",
        "The bands show what chance alone could change. Four times the seasons would halve them.",
        ["edge_convergence", "profit_convergence"],
    )
    yield assumptions(settings, charts=charts_in.get("door_counts", ()))


def _precision_note(precision: Precision, replications: int) -> str:
    return (
        f"Precision {'reached' if precision.reached else 'not reached'} with {replications:,} "
        f"replications (minimum {precision.minimum_replications}, cap "
        f"{precision.max_replications:,}): ± {CENTS(precision.half_width)} a night, against "
        f"± {CENTS(precision.wanted_half_width)} wanted."
    )


def document(run: Run, door_logs: Sequence[DoorFit] = ()) -> Document:
    results, precision = run.results, run.precision
    settings, summary = results.settings, summarise(results)
    notes = [_precision_note(precision, settings.replications)] if precision else []
    missed = precision is not None and not precision.reached
    drawn = pictures(results, summary, door_logs)
    return Document(
        command="run",
        title=settings.name,
        verdict=verdict(summary),
        basis=basis(settings),
        summary=summary_of(summary, {"precision": precision} if precision else {}),
        headlines=headlines(summary),
        lead_chart="house_win",
        sections=list(_sections(results, summary, drawn)),
        notes=([] if missed else notes) + ([DEMAND_NOTE] if results.responses else []),
        warnings=summary.warnings + notes if missed else summary.warnings,
        pictures=drawn,
        data={
            "nights": partial(night_rows, results),
            "hours": partial(hour_rows, results),
            "gamblers": lambda: ({"type": name} | flat(x) for name, x in summary.gamblers.items()),
        },
        attachments=scenario_files(settings),
    )
