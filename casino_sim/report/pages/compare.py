"""The report of `compare`."""

from collections.abc import Collection, Iterator, Mapping
from functools import partial

from casino_sim.report import labels, wording
from casino_sim.report.charts import studies as charts
from casino_sim.report.charts import style
from casino_sim.report.document import Chart, Document, Headline, Picture, Section, Table
from casino_sim.report.pages.assumptions import assumptions
from casino_sim.report.pages.sweep import RESTS_ON_ELASTICITY, all_lose, no_response, value_in
from casino_sim.report.wording import capitalised, more_or_less
from casino_sim.scenario.schema.games import is_payout
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats import series
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.falls import habits_in_words
from casino_sim.stats.metric import Metric
from casino_sim.stats.metrics import HOUSE_EDGE, PROFIT, WALKED_OUT, compared
from casino_sim.stats.units import DOLLARS
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.compare import Comparison


def _against(baseline: str, gaps: dict[str, Estimate]) -> str:
    def clause(label: str, gap: Estimate) -> str:
        if judge(gap) is Verdict.TIE:
            return f"{label} ties in profit ({DOLLARS.show(gap, 0)} a night)"
        verb = "earns" if judge(gap).is_clear else "earned"
        return f"{label} {verb} {more_or_less(gap)} a night"

    return f"against {baseline}, {wording.listed(map(clause, gaps, gaps.values()))}."


def _verdict(comparison: Comparison) -> str:
    """Compare the second of two scenarios with the first, or the rest of many with the best."""
    names = comparison.labels
    best = names[comparison.best]
    is_a_pair = len(names) == 2
    if is_a_pair:
        found = _against(names[0], {names[1]: comparison.differences[0][PROFIT.key]})
    else:
        found = _against(best, {names[index]: gap for index, gap in comparison.from_best.items()})
    if any(judge(gap) is Verdict.CANNOT_TELL for gap in comparison.from_best.values()):
        return (
            f"One season cannot tell which is {'better' if is_a_pair else 'best'}. In it, {found}"
        )
    if is_a_pair:
        return capitalised(found)
    if comparison.ties:
        level = wording.listed([best, *(names[index] for index in comparison.ties)])
        return f"There is a tie for the most profit between {level}. {capitalised(found)}"
    is_ahead = (comparison.summaries[comparison.best][PROFIT].mean or 0) >= 0
    does = "earns most" if is_ahead else "loses least"
    return f"The house {does} with {best}. {capitalised(found)}"


def _figures_table(comparison: Comparison) -> Table:
    rows = [
        [metric.heading, *(metric.unit.show(summary[metric]) for summary in comparison.summaries)]
        for metric in compared(comparison.points)
    ]
    return Table("", ["Figure", *comparison.labels], rows)


def _difference_text(metric: Metric, gap: Estimate) -> str:
    return metric.difference_unit.show(gap, 0) + (" (tie)" if judge(gap).tie else "")


def note_on_payouts(differing: Collection[str], points: Mapping[str, Settings]) -> list[str]:
    """Say what a difference in profit assumes about the crowd, if the payouts differ."""
    if not any(map(is_payout, differing)):
        return []
    fixed = [name for name, settings in points.items() if not settings.crowd_answers_to(differing)]
    if not fixed:
        return [RESTS_ON_ELASTICITY]
    where = "here" if len(fixed) == len(points) else f"in {wording.listed(fixed)}"
    return [f"{no_response(where)} That flatters whoever pays least."]


def _differences_table(comparison: Comparison) -> Table:
    first, *others = comparison.labels
    rows = [
        [
            metric.heading,
            *(_difference_text(metric, each[metric.key]) for each in comparison.differences),
        ]
        for metric in compared(comparison.points)
    ]
    return Table(f"Paired differences from {first}", ["Figure", *others], rows)


def _settings_table(comparison: Comparison) -> Table:
    rows = [
        [
            capitalised(labels.name_in(comparison.results[0].settings, key)),
            *(
                "-" if value is None else value_in(run.settings, key, value)
                for run, value in zip(comparison.results, values, strict=True)
            ),
        ]
        for key, values in comparison.differing_settings.items()
    ]
    return Table("Settings that differ", ["Setting", *comparison.labels], rows)


def _charts(comparison: Comparison) -> dict[str, Chart]:
    inks = list(map(style.colour, range(len(comparison.labels))))
    runs = dict(zip(comparison.labels, comparison.results, strict=True))
    drawn = {
        "house_bankroll": Chart(
            partial(
                charts.compared_bankrolls,
                {name: series.house_bankroll(run) for name, run in runs.items()},
            ),
            f"Each line is a scenario's median balance, {habits_in_words(comparison.points)}, and "
            "its band holds 90% of seasons.",
        ),
        "queue": Chart(
            partial(
                charts.compared_queues, {name: series.by_hour(run) for name, run in runs.items()}
            ),
            "The mean queue in each hour, with 95% intervals.",
        ),
    }
    for metric in (PROFIT, HOUSE_EDGE, WALKED_OUT):
        measure = charts.Measure(metric.heading, metric.unit)
        estimates = [summary[metric] for summary in comparison.summaries]
        draw = partial(charts.bars, measure, measure.name, comparison.labels, estimates, inks)
        drawn[metric.key] = Chart(draw, metric.caption)
    return drawn


def _sections(comparison: Comparison) -> Iterator[Section]:
    yield Section(
        "Side by side",
        "Each scenario's own figures. Each keeps its colour in every chart.",
        ["house_edge", "share_walked_out", "house_bankroll", "queue"],
        [_figures_table(comparison)],
    )
    lead = f"The scenarios met the same random numbers, {wording.PAIRING}"
    if len(comparison.labels) > 2:
        lead += " Intervals on profit allow for the best having been picked."
    yield Section("Which differences are real", lead, tables=[_differences_table(comparison)])
    if comparison.differing_settings:
        lead = "Any difference in the results comes from these."
        yield Section("What differs", lead, tables=[_settings_table(comparison)])
    remark = f"These are the settings of {comparison.labels[0]}."
    yield assumptions(comparison.results[0].settings, remark)


def document(comparison: Comparison) -> Document:
    names = comparison.labels
    first = comparison.results[0].settings
    runs = list(zip(names, comparison.summaries, strict=True))
    notes = [] if comparison.differing_settings else ["The scenarios have the same settings."]
    notes += note_on_payouts(
        comparison.differing_settings, dict(zip(names, comparison.points, strict=True))
    )
    return Document(
        title=" v ".join(names),
        verdict=" ".join([*all_lose(comparison.summaries, "scenario"), _verdict(comparison)]),
        basis=f"All run with the first one's seed, {first.seed}, and its "
        f"{wording.counted(first.replications, 'season')}."
        f"{wording.nights_counted(*comparison.points)} {wording.INTERVALS}",
        headlines=[Headline(name, DOLLARS.show(run[PROFIT])) for name, run in runs],
        headlines_of="Profit per night",
        lead_chart="profit_per_night",
        sections=list(_sections(comparison)),
        notes=notes,
        warnings=wording.gathered({label: run.warnings for label, run in runs}),
        pictures=[Picture("compare", _charts(comparison))],
    )
