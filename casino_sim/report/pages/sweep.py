"""The report of `sweep`."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from casino_sim.basics.values import is_numeric
from casino_sim.basics.yaml_tree import fold
from casino_sim.report import labels, wording
from casino_sim.report.charts import studies as charts
from casino_sim.report.document import Chart, Document, Draw, Headline, Picture, Section, Table
from casino_sim.report.pages.assumptions import assumptions
from casino_sim.report.pages.run_verdict import headlines, seasons_run, terms_of
from casino_sim.report.wording import EARNINGS, capitalised, counted, more_or_less
from casino_sim.scenario.schema.games import is_payout
from casino_sim.scenario.schema.keys import Kind
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.metric import Metric
from casino_sim.stats.metrics import COMPARED, HOUSE_EDGE, PROFIT, compared
from casino_sim.stats.summary import Summary
from casino_sim.stats.units import DOLLARS, PERCENT
from casino_sim.stats.verdicts import Verdict, judge, widened
from casino_sim.studies.sweep import Best, Crossing, Point, Sweep, lines_along


def no_response(where: str) -> str:
    return f"Arrivals do not respond to payouts {where}, since those who play have no elasticity."


FIXED_CROWD = f"{no_response('here')} So no payout is named best."
RESTS_ON_ELASTICITY = "Which payout is best rests on the elasticities, which are assumptions."
_TO_NARROW = "To narrow a crossing, sweep between its ends in smaller steps, or run more seasons."
_FIRST_IN_A_TIE = (
    "The first in a tie was probably a little lucky, so its profit has a wider interval here than "
    "in the table of every point."
)
_FINDINGS_SHOWN = 12


def what_differs(point: Point, other: Point) -> str:
    own = {key: value for key, value in point.settings.items() if value != other.settings[key]}
    return labels.phrases(own or point.settings)


def _crossing(crossing: Crossing) -> str:
    low, high = (
        None if end is None else labels.value_of(crossing.key, end)
        for end in (crossing.value.low, crossing.value.high)
    )
    given = f"with {labels.phrases(crossing.given)}, " if crossing.given else ""
    figure = capitalised(given + crossing.metric.label)
    key = labels.name_of(crossing.key)
    if low and high:
        return f"{figure} crosses zero with the {key} between {low} and {high}."
    where = f"above {low}" if low else f"below {high}" if high else "in this range"
    return f"{figure} may cross zero with the {key} {where}, but these seasons cannot tell."


def _at_an_end(sweep: Sweep, point: Point, key: str) -> str:
    values = sweep.grid.axes[key]
    value = point.settings[key]
    if not is_numeric(values) or len(set(values)) < 2:
        return ""
    return {max(values): " (the most tried)", min(values): " (the least tried)"}.get(value, "")


def _chosen(sweep: Sweep, best: Best, keys: list[str]) -> str:
    """Word the best point's values. Each that was chosen says if it is at an end of its range."""
    top = sweep.points[best.point]
    return " and ".join(
        labels.phrase(key, top.settings[key])
        + (_at_an_end(sweep, top, key) if best is sweep.best or not is_payout(key) else "")
        for key in keys
    )


def _profit(point: Point) -> float:
    return point.summary[PROFIT].mean or 0


def _staff_earn_most(sweep: Sweep, best: Best, key: str, rivals: list[Point]) -> str:
    """Say which staff earns most, as in "16 croupiers earn most; 12 earn $48 less a night"."""

    def verb(point: Point, plural: str) -> str:
        return f"{plural}s" if point.settings[key] == 1 else plural

    top = sweep.points[best.point]
    others = {name: value for name, value in top.settings.items() if name != key}
    given = f"at {_chosen(sweep, best, list(others))}, " if others else ""
    does = f"{verb(top, 'earn')} most" if _profit(top) >= 0 else f"{verb(top, 'lose')} least"
    text = f"{given}{labels.phrase(key, top.settings[key])} {does}{_at_an_end(sweep, top, key)}"
    alike = [rival for rival in rivals if others.items() <= rival.settings.items()]
    next_best = max(alike, key=_profit, default=None)
    if next_best and next_best.difference:
        gap = more_or_less(next_best.difference[PROFIT.key])
        text += f"; {next_best.settings[key]} {verb(next_best, 'earn')} {gap} a night"
    return capitalised(f"{text}.")


def _profit_of_best(sweep: Sweep, best: Best) -> Estimate:
    """The first in a tie was probably a little lucky, and its interval allows for that."""
    summary = sweep.points[best.point].summary
    return widened(summary[PROFIT], summary.settings.replications, 1 + len(best.ties))


def _smallest_staff(sweep: Sweep, best: Best) -> str:
    if best.smallest_staff is None:
        return ""
    if best.smallest_staff == best.point:
        return " No smaller staff is in the tie."
    # A tie does not show that two are equal, so say what it may hide.
    smallest = sweep.points[best.smallest_staff]
    loss = (smallest.difference or {})[PROFIT.key].scaled(-1).high or 0
    return (
        f" With {what_differs(smallest, sweep.points[best.point])}, the smallest staff in the "
        f"tie, it gives up at most {DOLLARS(math.ceil(loss))} a night."
    )


def _best(sweep: Sweep, best: Best) -> str:
    top = sweep.points[best.point]
    keys = list(sweep.grid.axes)
    rivals = [point for point in sweep.points if point.compared_with == best.point]
    profit = DOLLARS.show(_profit_of_best(sweep, best))
    named = labels.phrases(top.settings)
    if not rivals:
        return f"With {named}, profit is {profit} a night."
    if any(rival.tie is None for rival in rivals):
        return (
            f"One season cannot tell which is best. In it, {named} came first, at {profit} a night."
        )
    if best.ties:
        first = what_differs(sweep.points[best.ties[0]], top)
        others = first if len(best.ties) == 1 else counted(len(best.ties), "other")
        return (
            f"With {_chosen(sweep, best, keys)} the house earns {profit} a night, in a tie for "
            f"the most with {others}.{_smallest_staff(sweep, best)}"
        )
    for key in keys:
        if fold(key).endswith("croupiers"):
            return _staff_earn_most(sweep, best, key, rivals)
    next_best = max(rivals, key=_profit)
    gap = more_or_less((next_best.difference or {})[PROFIT.key])
    return (
        f"The house {'earns most' if _profit(top) >= 0 else 'does least badly'} with "
        f"{_chosen(sweep, best, keys)}: {profit} a night. "
        f"With {what_differs(next_best, top)} it earns {gap}."
    )


def all_lose(summaries: list[Summary], noun: str) -> list[str]:
    """Return a sentence saying that even the best of these runs makes no money, if that is so."""
    profits = [summary[PROFIT] for summary in summaries]
    if all(judge(profit) is Verdict.WORSE for profit in profits):
        return [f"Every {noun} loses money."]
    is_none_ahead = all((profit.mean or 0) <= 0 for profit in profits)
    return [f"No {noun} is shown to make a profit."] if is_none_ahead else []


def changed_metric(sweep: Sweep) -> Metric:
    """Pick profit, unless it is the same everywhere and some other metric is not."""
    for metric in compared(sweep.grid.points):
        if len({point.summary[metric].mean for point in sweep.points}) > 1:
            return metric
    return PROFIT


def _span(sweep: Sweep, metric: Metric) -> str:
    name = metric.heading
    ordered = sorted(sweep.points, key=lambda point: point.summary[metric].mean or 0)
    least, most = (
        f"{metric.unit.show(point.summary[metric])} with {labels.phrases(point.settings)}"
        for point in (ordered[0], ordered[-1])
    )
    return f"{name} is {least}." if least == most else f"{name} runs from {least} to {most}."


def _usual_payouts_first(sweep: Sweep) -> list[Best]:
    def is_unusual(best: Best) -> bool:
        settings = sweep.grid.points[best.point]
        return settings.payouts != settings.demand.usual_payouts

    return sorted(sweep.best_at_each_payout, key=is_unusual)


def _some(findings: list[str], noun: str) -> list[str]:
    more = len(findings) - _FINDINGS_SHOWN
    rest = [f"The charts show {counted(more, f'more {noun}')}."] if more > 0 else []
    return findings[:_FINDINGS_SHOWN] + rest


def findings(sweep: Sweep) -> list[str]:
    """List what the sweep found, in sentences. The first is its verdict."""
    metric = changed_metric(sweep)
    keys = list(sweep.grid.axes)
    crossings = _some(list(map(_crossing, sweep.crossings)), "crossing")
    if any(each.value.half_width for each in sweep.crossings):
        crossings.append(_TO_NARROW)
    caveat = [RESTS_ON_ELASTICITY if sweep.best else FIXED_CROWD] if sweep.varies_payouts else []
    if metric != PROFIT:
        return [f"{_span(sweep, metric)} Profit came out the same throughout.", *crossings, *caveat]
    if sweep.best is None:
        at_each = _some([_best(sweep, best) for best in _usual_payouts_first(sweep)], "payout")
        span = [] if at_each or (crossings and len(keys) == 1) else [_span(sweep, metric)]
        return [*span, *at_each, *crossings, *caveat]
    # Of an assumption, the question is not which value is best, but how much is safe.
    is_a_choice = any(Settings.describe(key).key.kind is Kind.DECISION for key in keys)
    best = _best(sweep, sweep.best)
    return [best, *crossings, *caveat] if is_a_choice else [*crossings[:1], best, *crossings[1:]]


_MOST_LINES = 6


def value_in(settings: Settings, key: str, value: Any) -> str:
    """Word a setting's value. A type's weight is also given as its share of the crowd."""
    text = labels.value_of(key, value)
    if not Settings.describe(key).scale.is_weight:
        return text
    whole = sum(kind.share for kind in settings.gamblers.values())
    return f"{text} ({PERCENT(value / whole)} of newcomers)"


def _values_of(point: Point) -> list[str]:
    return [value_in(point.summary.settings, *pair) for pair in point.settings.items()]


def _key_names(sweep: Sweep) -> list[str]:
    return [capitalised(labels.name_of(key)) for key in sweep.grid.axes]


def _figures_table(sweep: Sweep) -> Table:
    rows = [
        _values_of(point) + [metric.unit.show(point.summary[metric]) for metric in COMPARED]
        for point in sweep.points
    ]
    header = _key_names(sweep) + [metric.heading for metric in compared(sweep.grid.points)]
    return Table("", header, rows, labels=len(sweep.grid.axes))


def _differences_table(sweep: Sweep) -> Table:
    """Tabulate the differences from the best point or, with none, from the one in each row."""
    best = sweep.best
    rows = [
        [
            *_values_of(point),
            *([] if best else [what_differs(sweep.points[point.compared_with], point)]),
            *(
                each.difference_unit.show(point.difference[each.key], 0)
                for each in (PROFIT, HOUSE_EDGE)
            ),
            EARNINGS[judge(point.difference[PROFIT.key])],
        ]
        for point in sweep.points
        if point.difference and point.compared_with is not None
    ]
    title = f"Compared with {labels.phrases(sweep.points[best.point].settings)}" if best else ""
    words = _key_names(sweep) + ([] if best else ["Compared with"])
    return Table(title, [*words, "Change in profit", "Change in edge", "Verdict"], rows, len(words))


def _draw(sweep: Sweep, metric: Metric) -> Draw:
    """Chart a metric. Two keys get a line for each value of one, unless both have too many."""
    measure = charts.Measure(metric.heading, metric.unit)
    axes = sweep.grid.axes
    estimates = [point.summary[metric] for point in sweep.points]
    across, *others = sorted(axes, key=lambda key: (not is_numeric(axes[key]), -len(axes[key])))
    if not others:
        return partial(charts.along_key, measure, across, axes[across], {"": estimates})
    [other] = others
    if len(axes[other]) > _MOST_LINES:
        return partial(charts.over_two_keys, measure, axes, estimates)
    lines = {
        labels.phrase(other, value): [estimates[index] for index in line]
        for value, line in zip(axes[other], lines_along(sweep.grid, across), strict=True)
    }
    return partial(charts.along_key, measure, across, axes[across], lines)


def _warnings(sweep: Sweep) -> list[str]:
    by_point = {labels.phrases(point.settings): point.summary.warnings for point in sweep.points}
    return wording.gathered(by_point)


def _sections(sweep: Sweep, charted_first: Metric) -> Iterator[Section]:
    others = [metric.key for metric in COMPARED if metric != charted_first]
    lead = "What else changes from point to point: the edge, the risk and the service."
    yield Section("Every point", lead, others, [_figures_table(sweep)])
    if (differences := _differences_table(sweep)).rows:
        is_picked = sweep.best or sweep.best_at_each_payout
        allowance = " The intervals allow for the best having been picked." if is_picked else ""
        yield Section(
            "Which differences are real",
            f"Every point met the same gamblers and decks, {wording.PAIRING}{allowance}",
            tables=[differences],
        )
    yield assumptions(sweep.grid.points[0], "These are the settings at the first point.")


def _headlines(sweep: Sweep, best: Best) -> list[Headline]:
    summary = sweep.points[best.point].summary
    estimates = summary.estimates | {PROFIT.key: _profit_of_best(sweep, best)}
    return headlines(replace(summary, estimates=estimates))


def _headlines_of(sweep: Sweep, best: Best) -> str:
    place = ", which came first in the tie" if best.ties else ""
    return f"With {labels.phrases(sweep.points[best.point].settings)}{place}"


def document(sweep: Sweep) -> Document:
    first = sweep.grid.points[0]
    reach = sweep.grid.first.partial_reach(sweep.grid.axes)
    finding, *notes = findings(sweep)
    losses = all_lose([point.summary for point in sweep.points], "point")
    verdict = " ".join([*losses, finding, *reach])
    keys = wording.listed(map(labels.name_of, sweep.grid.axes))
    metric = changed_metric(sweep)
    drawn = {
        each.key: Chart(_draw(sweep, each), each.caption) for each in compared(sweep.grid.points)
    }
    shown = sweep.best if metric == PROFIT else None
    if any(best.ties for best in (sweep.best, *sweep.best_at_each_payout) if best):
        notes.append(_FIRST_IN_A_TIE)
    return Document(
        title=f"{first.name}: a sweep of {keys}",
        verdict=verdict,
        basis=f"From {counted(len(sweep.points), 'point')}. The first has {seasons_run(first)} "
        f"(seed {first.seed}) at {terms_of(first)}."
        f"{wording.nights_counted(*sweep.grid.points)} {wording.INTERVALS}",
        said={"notes": [verdict, *notes]},
        headlines=_headlines(sweep, shown) if shown else [],
        headlines_of=_headlines_of(sweep, shown) if shown else "",
        lead_chart=metric.key,
        sections=list(_sections(sweep, metric)),
        notes=notes,
        warnings=_warnings(sweep),
        pictures=[
            Picture("sweep", drawn, " ".join(reach if sweep.best else [*reach, FIXED_CROWD]))
        ],
    )
