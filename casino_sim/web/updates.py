"""What the page is told of a run so far. All its words and figures are the reports' own."""

from typing import Any

from casino_sim.report.charts import style
from casino_sim.report.document import Headline
from casino_sim.report.files import figure_and_interval
from casino_sim.report.pages import run_verdict
from casino_sim.report.pages.compare import note_on_payouts
from casino_sim.report.pages.run import DEMAND_NOTE
from casino_sim.report.pages.run_pictures import edges_of
from casino_sim.report.wording import more_or_less
from casino_sim.stats import series
from casino_sim.stats.estimates import fan
from casino_sim.stats.metrics import PROFIT, compared, differences
from casino_sim.stats.plain import plain, summary_of
from casino_sim.stats.results import RunResults
from casino_sim.stats.summary import Summary, summarise
from casino_sim.stats.units import DOLLARS, PERCENT
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.compare import differing_settings

_NIGHTS_CHARTED = 200


def _headline(headline: Headline) -> list[str]:
    """The figure is set apart from its interval, so it needs the unit that follows that."""
    figure, interval, unit = figure_and_interval(headline.figure)
    return [headline.label, figure + unit, interval, headline.remark]


def _profit_fan(results: RunResults) -> dict[str, list[float]]:
    nights = results.settings.nights
    shown = [*range(0, nights, 1 + nights // _NIGHTS_CHARTED), nights]
    spread = fan(series.cumulative_profit(results)[:, shown])
    levels = {
        name: getattr(spread, name).tolist() for name in ("p5", "p25", "median", "p75", "p95")
    }
    return {"nights": list(map(float, shown))} | levels


def _against(results: RunResults, baseline: RunResults) -> dict[str, Any]:
    points = [results.settings, baseline.settings]
    gaps = differences(results, baseline)
    profit = gaps[PROFIT.key]
    sentences = {
        Verdict.TIE: "Profit cannot be told from the baseline's: the difference is "
        f"{DOLLARS.show(profit, 0)} a night.",
        Verdict.CANNOT_TELL: "One season cannot tell this from the baseline.",
    }
    return {
        "sentence": sentences.get(
            judge(profit), f"This earns {more_or_less(profit)} a night than the baseline."
        ),
        "rows": [
            [each.heading, each.difference_unit.show(gap, 0), judge(gap, 0, each.more_is_better)]
            for each, gap in zip(compared(points), gaps.values(), strict=True)
        ],
        "caveats": note_on_payouts(
            differing_settings(points),
            dict(zip(("these settings", "the baseline"), points, strict=True)),
        ),
        "profit": _profit_fan(baseline),
    }


def _warnings(summary: Summary, baseline: list[RunResults]) -> list[str]:
    theirs = (text for run in baseline for text in summarise(run).warnings)
    more = [f"{text} That is for the baseline." for text in theirs if text not in summary.warnings]
    return summary.warnings + more


def update_of(so_far: list[RunResults], seasons: int) -> dict[str, Any]:
    """Make the page's update from the current settings' results, and then any baseline's."""
    results, *baseline = so_far
    summary = summarise(results)
    is_done = results.seasons == seasons
    inks = [*map(style.colour, range(len(summary.gamblers))), style.GREY]
    return {
        "seasons_done": results.seasons,
        "seasons": seasons,
        "verdict": run_verdict.verdict(summary),
        "basis": run_verdict.basis(results.settings),
        "headlines": list(map(_headline, run_verdict.headlines(summary))),
        "edges": [
            {"name": name, "text": PERCENT.show(edge), "ink": ink} | plain(edge)
            for (name, edge), ink in zip(edges_of(summary), inks, strict=True)
        ],
        "profit": _profit_fan(results),
        "against": _against(results, baseline[0]) if baseline else None,
        "notes": [DEMAND_NOTE] if results.demand.curves else [],
        # Most are about having few decks, which the seasons to come may mend.
        "warnings": _warnings(summary, baseline) if is_done else [],
        "summary": summary_of(summary),
    }
