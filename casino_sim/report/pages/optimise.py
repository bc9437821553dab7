"""The report of `optimise`."""

import math
from collections.abc import Iterator
from functools import partial

from casino_sim.report import labels, wording
from casino_sim.report.charts import studies as charts
from casino_sim.report.charts.studies import Measure, along_key
from casino_sim.report.document import Chart, Document, Picture, Section, Table
from casino_sim.report.pages.assumptions import assumptions
from casino_sim.report.pages.optimise_verdict import notes_of, verdict_of, warnings_of, when
from casino_sim.report.pages.run_verdict import headlines, seasons_run
from casino_sim.report.wording import capitalised, counted
from casino_sim.scenario.loading.writing import scenario_files
from casino_sim.scenario.reach import partial_reach
from casino_sim.stats.cash_intervals import OfRuin
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.metric import Metric
from casino_sim.stats.metrics import LOSING_NIGHT
from casino_sim.studies.optimise.optimum import NEAR, Optimum, Rival

BEST = "best.yaml"
_HEADER = (
    "# The best point that `optimise` found. `casino-sim run` on this file repeats its figures.\n"
)
_TIES_LISTED = 20


def _measure(metric: Metric) -> Measure:
    return Measure(capitalised(metric.label), metric.unit)


def _level(optimum: Optimum, rival: Rival) -> Estimate:
    """The chosen point's figure plus the paired difference, which takes out the seasons' luck."""
    chosen = optimum.choice.summary[optimum.objective.metric].mean or 0
    return rival.difference.scaled(1, chosen)


def _along(optimum: Optimum, axis: int, key: str) -> Chart:
    line = optimum.space.along(optimum.choice.point, axis, range(optimum.space.sizes[axis]))
    tried = [optimum.rivals[other] for other in line if other in optimum.rivals]
    values = [optimum.space.axes[key][rival.point[axis]] for rival in tried]
    levels = [_level(optimum, rival) for rival in tried]
    spots = {
        rival.point: (value, level.mean or 0)
        for rival, value, level in zip(tried, values, levels, strict=True)
    }
    failing = [spots[rival.point] for rival in tried if rival.seems_to_fail]
    draw = partial(
        along_key,
        _measure(optimum.objective.metric),
        key,
        values,
        {"": levels},
        chosen=spots[optimum.choice.point] if optimum.qualifies else None,
        failing=failing,
    )
    name = labels.name_of(key)
    return Chart(
        draw,
        f"The {name}, with all else held. Each interval is for the difference from the point that "
        "is reported. That point won on these same seasons, so it looks a little too good here.",
    )


def _against_risk(optimum: Optimum) -> Chart:
    requirements = optimum.objective.requirements
    bounds = {own.metric: own.bound for own in requirements}
    others = [own for own in requirements if own.metric != optimum.objective.metric]
    # Most points have next to no chance of ruin, so another risk tells them apart better.
    others.sort(key=lambda own: isinstance(own.metric.interval, OfRuin))
    risk = others[0].metric if others else LOSING_NIGHT

    def risk_at(rival: Rival) -> float:
        """Return the risk as the search judged it, so that a mark is on the side that it seemed."""
        if not others:
            return risk.by_season(rival.results).estimate().mean or 0
        figure = others[0].figure_with(rival.standing.slacks[requirements.index(others[0])].mean)
        # Pairing can take a figure that is never negative a little below zero.
        return figure if risk.more_is_better else max(figure, 0)

    def spot(rival: Rival) -> charts.Spot:
        return risk_at(rival), _level(optimum, rival).mean or 0

    rivals = [
        rival
        for point, rival in optimum.rivals.items()
        if point != optimum.choice.point
        and rival.difference.mean is not None
        and math.isfinite(risk_at(rival))
    ]
    groups = {
        "Seemed to qualify" if bounds else "Tried": [
            spot(each) for each in rivals if not each.seems_to_fail
        ],
        "Seemed not to": [spot(each) for each in rivals if each.seems_to_fail],
    }
    judged = {each.requirement.metric: each.estimate for each in optimum.choice.requirements}
    own = (
        (judged.get(risk) or optimum.choice.summary[risk]).mean or 0,
        optimum.choice.summary[optimum.objective.metric].mean or 0,
    )
    chosen = "Chosen" if optimum.qualifies else "Nearest", own
    measures = _measure(optimum.objective.metric), _measure(risk)
    return Chart(
        partial(charts.against_risk, *measures, groups, chosen, bounds.get(risk)),
        "Each mark is a point that the search tried. Poor points were given few seasons, so their "
        "marks are rough.",
    )


def _requirements_table(optimum: Optimum) -> Table:
    rows = []
    for own, estimate, verdict, worst in optimum.choice.requirements:
        show = partial(own.metric.unit.show, against=own.bound)
        rows.append([capitalised(own.metric.label), str(own), show(estimate), verdict])
        rows += [[f"At its worst, {when(each)}", "", show(each.estimate), ""] for each in worst]
    return Table("", ["Requirement", "Bound", "Found", "Verdict"], rows)


def _ties_table(optimum: Optimum) -> Table:
    metric = optimum.objective.metric
    rows = [
        [
            *(labels.value_of(*pair) for pair in optimum.space.values_at(tie.point).items()),
            metric.difference_unit.show(tie.difference),
            f"{tie.results.seasons:,}",
        ]
        for tie in optimum.ties[:_TIES_LISTED]
    ]
    keys = [capitalised(labels.name_of(key)) for key in optimum.space.axes]
    return Table(
        "", [*keys, f"Change in {metric.label}", "Seasons"], rows, len(keys), in_terminal=False
    )


def _sections(optimum: Optimum, along: list[str]) -> Iterator[Section]:
    if optimum.objective.requirements:
        lead = (
            "A requirement is met only when its whole interval is inside the bound, so the search "
            "keeps a margin. With a larger budget, that margin is smaller."
        )
        yield Section("The requirements", lead, tables=[_requirements_table(optimum)])
    yield Section("Along each key", "A flat top means that the exact value matters little.", along)
    if optimum.ties:
        lead = (
            "These seem as safe as the choice, and the search could not tell them from it, to "
            f"within {NEAR:.0%} either way. So choose among them on other grounds."
        )
        yield Section("Near-ties", lead, tables=[_ties_table(optimum)])
    yield assumptions(
        optimum.choice.summary.settings, "The sensitivity command shows which matter most."
    )


def document(optimum: Optimum) -> Document:
    choice = optimum.choice
    settings = choice.summary.settings
    space = optimum.space
    along = {f"along:{key}": _along(optimum, axis, key) for axis, key in enumerate(space.axes)}
    warnings = list(warnings_of(optimum))
    reach = list(partial_reach(settings, space.axes))
    seasons = "that the search never saw" if choice.is_confirmed else "of the search itself"
    return Document(
        title=f"{space.given.name}: the best {wording.listed(map(labels.name_of, space.axes))}",
        verdict=" ".join([verdict_of(optimum), *reach]),
        basis=f"The answer is from {seasons_run(settings)} (seed {settings.seed}) {seasons}. "
        f"It tried {len(optimum.rivals):,} of {counted(space.size, 'point')}, and "
        f"{optimum.seasons_used:,} seasons were run in all.{wording.nights_counted(settings)} "
        f"{wording.INTERVALS}",
        said={"warnings": ([] if optimum.qualifies else [verdict_of(optimum)]) + reach + warnings},
        headlines=headlines(choice.summary),
        headlines_of="At that point",
        lead_chart="risk",
        sections=list(_sections(optimum, list(along))),
        notes=list(notes_of(optimum)),
        warnings=warnings,
        pictures=[Picture("optimise", {"risk": _against_risk(optimum), **along}, " ".join(reach))],
        attachments=scenario_files(settings, BEST, _HEADER) if optimum.qualifies else {},
    )
