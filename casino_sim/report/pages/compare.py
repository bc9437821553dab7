"""The report of `compare`."""

from collections.abc import Iterator
from functools import partial

from casino_sim.report import wording
from casino_sim.report.charts import studies as charts
from casino_sim.report.document import Document, Figure, Row, Table, flat, summary_of
from casino_sim.report.pages.sweep import PAYOUT_CAVEAT
from casino_sim.report.wording import DOLLARS, METRICS, setting
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.verdicts import judge
from casino_sim.studies.compare import Comparison


def _verdict(comparison: Comparison) -> str:
    first, *others = comparison.labels

    def clause(label: str, gap: Estimate) -> str:
        if not judge(gap).is_clear:
            return f"{label} ties in profit ({DOLLARS.show(gap)} a night)"
        more = (gap.mean or 0) > 0
        amount = DOLLARS.show(gap if more else gap.scaled(-1))
        return f"{label} earns {amount} a night {'more' if more else 'less'}"

    gaps = [each["profit_per_night"] for each in comparison.differences]
    return f"Against {first}, {wording.listed(map(clause, others, gaps))}."


def _tables(comparison: Comparison) -> Iterator[Table]:
    labels = comparison.labels
    settings = [
        [key, *("-" if value is None else setting(value) for value in values)]
        for key, values in comparison.differing_settings.items()
    ]
    if settings:
        yield Table("Settings that differ", ["", *labels], settings)
    figures = [
        [name, *(unit.show(getattr(summary, metric)) for summary in comparison.summaries)]
        for metric, (name, unit, _) in METRICS.items()
    ]
    yield Table("Results", ["", *labels], figures)

    def gap(estimate: Estimate, unit: wording.Unit) -> str:
        tie = judge(estimate).tie
        return unit.show(estimate) + (" (tie)" if tie else "")

    gaps = [
        [name, *(gap(each[metric], unit) for each in comparison.differences)]
        for metric, (name, _, unit) in METRICS.items()
    ]
    yield Table(f"Paired differences from {labels[0]}", ["", *labels[1:]], gaps)


def _rows(comparison: Comparison) -> Iterator[Row]:
    gaps = [dict.fromkeys(METRICS, Estimate()), *comparison.differences]
    for label, summary, gap in zip(comparison.labels, comparison.summaries, gaps, strict=True):
        yield {"scenario": label} | flat(summary) | flat(gap, "difference_")


def document(comparison: Comparison) -> Document:
    labels, first = comparison.labels, comparison.summaries[0]
    runs = list(zip(labels, comparison.summaries, strict=True))
    notes = [] if comparison.differing_settings else ["The scenarios have the same settings."]
    if any(key.startswith("payouts.") for key in comparison.differing_settings):
        notes.append(PAYOUT_CAVEAT)
    overlaid = {
        "house_bankroll": partial(charts.compared_bankrolls, comparison),
        "queue": partial(charts.compared_queues, comparison),
        **{
            metric: partial(charts.compared_bars, comparison, metric)
            for metric in ("profit_per_night", "house_edge")
        },
    }
    return Document(
        command="compare",
        title=" v ".join(labels),
        verdict=_verdict(comparison),
        basis=f"All run with the first one's seed, {first.seed}, and its "
        f"{wording.counted(first.replications, 'season')}. {wording.INTERVALS}",
        summary=summary_of(
            {
                "scenarios": [{"label": label, "summary": summary_of(run)} for label, run in runs],
                "differing_settings": comparison.differing_settings,
                "differences": [
                    {"label": label, "baseline": labels[0], **gaps}
                    for label, gaps in zip(labels[1:], comparison.differences, strict=True)
                ],
            }
        ),
        tables=list(_tables(comparison)),
        notes=notes,
        warnings=wording.gathered({label: run.warnings for label, run in runs}),
        figures=[Figure("compare", "Bankroll, queue, profit and edge of each scenario.", overlaid)],
        data={"compare": partial(_rows, comparison)},
    )
