"""The report of `optimise`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from casino_sim.report import labels, wording
from casino_sim.report.charts import studies as charts
from casino_sim.report.charts.studies import Measure, along_key
from casino_sim.report.document import (
    Chart,
    Document,
    Picture,
    Row,
    Section,
    Table,
    flat,
    summary_of,
)
from casino_sim.report.pages.assumptions import assumptions
from casino_sim.report.pages.run_verdict import headlines, seasons_run
from casino_sim.report.pages.sweep import RESTS_ON_ELASTICITY
from casino_sim.report.wording import capitalised, counted, listed, more_or_less, setting
from casino_sim.scenario.loading.writing import scenario_files
from casino_sim.stats.caveats import FEW_JACKPOTS
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.metrics import (
    LOSING_NIGHT,
    RUIN,
    Metric,
)
from casino_sim.stats.units import PERCENT
from casino_sim.stats.verdicts import judge
from casino_sim.studies.optimise.requirements import MET, NOT_MET, UNDECIDED
from casino_sim.studies.optimise.study import Judged, Optimum, Rival
from casino_sim.studies.sweep import is_payout

_TIES_NAMED = 3


def _missed(judged: Judged) -> str:
    found = judged.requirement.metric.unit.show(judged.estimate)
    return f"the {judged.requirement.metric.label} is {found}, and should be {judged.requirement}"


def _binding(optimum: Optimum) -> list[Judged]:
    """The requirements that the nearest point fails or, short of that, is not shown to meet."""
    judged = optimum.choice.requirements
    return [each for each in judged if each.verdict == NOT_MET] or [
        each for each in judged if each.verdict != MET
    ]


def _verdict(optimum: Optimum) -> str:
    choice = optimum.choice
    point = labels.phrases(optimum.values)
    metric = optimum.objective.metric
    name = metric.label
    figure = metric.unit.show(choice.summary[metric])
    if not choice.is_confirmed:
        which = "best" if optimum.qualifies else "nearest to the requirements"
        return (
            f"Unconfirmed: the {which} so far is {point}, with a {name} of {figure}, which may "
            "flatter it."
        )
    if not optimum.qualifies:
        why = "; ".join(map(_missed, _binding(optimum))) or f"there is no {name}"
        return (
            f"No point was found that meets the requirements. The nearest is {point}, where {why}."
        )
    gain = more_or_less(choice.gain, metric.difference_unit)
    if not judge(choice.gain).is_clear:
        return (
            f"The best found is {point}, with a {name} of {figure}. That cannot be told from the "
            f"scenario as given ({gain})."
        )
    return f"Choose {point}. The {name} is then {figure}, which is {gain} than as given."


def _notes(optimum: Optimum) -> Iterator[str]:
    ties = optimum.ties
    if ties:
        named = [
            labels.phrases(
                {
                    key: value
                    for key, value in optimum.space.values_at(tie.trial.point).items()
                    if value != optimum.values[key]
                }
            )
            for tie in ties[:_TIES_NAMED]
        ]
        more = f"; and {counted(len(ties) - len(named), 'other')}" if len(ties) > len(named) else ""
        yield f"Near-ties, by how they differ from it: {'; '.join(named)}{more}."
    if optimum.choice.edge_against_expert.mean is not None:
        yield (
            "Against an expert, the house edge on these terms is "
            f"{PERCENT.show(optimum.choice.edge_against_expert)}."
        )
    for reason, count in optimum.passed_over.most_common(_TIES_NAMED):
        yield f"The search passed over {counted(count, 'point')}: {reason}."
    if any(map(is_payout, optimum.space.axes)) and optimum.choice.summary.settings.has_elasticity:
        yield RESTS_ON_ELASTICITY


def _warnings(optimum: Optimum) -> Iterator[str]:
    choice = optimum.choice
    for judged in choice.requirements if optimum.qualifies else []:
        if judged.verdict == UNDECIDED:
            yield f"Undecided: {_missed(judged)}. More seasons may settle it; raise the budget."
    if optimum.at_edge:
        ends = listed(labels.phrase(key, optimum.values[key]) for key in optimum.at_edge)
        yield capitalised(
            f"{ends} {'is' if len(optimum.at_edge) == 1 else 'are'} at the end of the range "
            "tried; a wider one may do better."
        )
    if any(map(is_payout, optimum.space.axes)) and not choice.summary.settings.has_elasticity:
        yield (
            "Payouts vary, but no type has an elasticity, so the crowd comes whatever it is paid. "
            "A real one would not."
        )
    jackpots = sum(kind.jackpots for kind in choice.summary.gamblers.values())
    if (
        choice.summary.decks_sold
        and choice.summary.settings.payouts.jackpot
        and jackpots < FEW_JACKPOTS
    ):
        yield f"The answer rests on few jackpots ({jackpots})."
    yield from choice.summary.warnings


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
    values = [optimum.space.axes[key][rival.trial.point[axis]] for rival in tried]
    levels = [_level(optimum, rival) for rival in tried]
    spots = {
        rival.trial.point: (value, level.mean or 0)
        for rival, value, level in zip(tried, values, levels, strict=True)
    }
    failing = [spots[rival.trial.point] for rival in tried if rival.trial.shortfall]
    draw = partial(
        along_key,
        _measure(optimum.objective.metric),
        key,
        values,
        {"": levels},
        chosen=spots[optimum.choice.point],
        failing=failing,
    )
    name = labels.name_of(key)
    return Chart(
        draw,
        f"The {name}, with all else as chosen. Intervals are for the difference from the choice.",
    )


def _against_risk(optimum: Optimum) -> Chart:
    bounds = {own.metric: own.bound for own in optimum.objective.requirements}
    # Few seasons seldom hold a ruin, so a commoner risk tells the points apart better.
    others = [metric for metric in bounds if metric not in (RUIN, optimum.objective.metric)]
    risk = others[0] if others else LOSING_NIGHT

    def spot(rival: Rival) -> charts.Spot:
        return risk.by_season(rival.trial.results).estimate().mean or 0, _level(
            optimum, rival
        ).mean or 0

    rivals = [rival for rival in optimum.rivals.values() if rival.difference.mean is not None]
    groups = {
        "Seemed to qualify" if bounds else "Tried": [
            spot(each) for each in rivals if not each.trial.shortfall
        ],
        "Did not": [spot(each) for each in rivals if each.trial.shortfall],
    }
    own = (
        optimum.choice.summary[risk].mean or 0,
        optimum.choice.summary[optimum.objective.metric].mean or 0,
    )
    chosen = "Chosen" if optimum.qualifies else "Nearest", own
    measures = _measure(optimum.objective.metric), _measure(risk)
    return Chart(
        partial(charts.against_risk, *measures, groups, chosen, bounds.get(risk)),
        "Each mark is a point that the search tried. Poor ones had few seasons, so they are rough.",
    )


def _requirements_table(optimum: Optimum) -> Table:
    rows = [
        [capitalised(own.metric.label), str(own), own.metric.unit.show(estimate), verdict]
        for own, estimate, verdict in optimum.choice.requirements
    ]
    return Table("", ["Requirement", "Bound", "Found", "Verdict"], rows)


def _ties_table(optimum: Optimum) -> Table:
    metric = optimum.objective.metric
    rows = [
        [
            *(labels.value_of(*pair) for pair in optimum.space.values_at(tie.trial.point).items()),
            metric.difference_unit.show(tie.difference),
            f"{tie.trial.seasons:,}",
        ]
        for tie in optimum.ties[:_TIES_LISTED]
    ]
    keys = [capitalised(labels.name_of(key)) for key in optimum.space.axes]
    return Table(
        "", [*keys, f"Change in {metric.label}", "Seasons"], rows, len(keys), in_terminal=False
    )


def _sections(optimum: Optimum, along: list[str]) -> Iterator[Section]:
    if optimum.objective.requirements:
        lead = "A requirement is met only when its whole interval is inside the bound."
        yield Section("The requirements", lead, tables=[_requirements_table(optimum)])
    yield Section("Along each key", "A flat top means that the exact value matters little.", along)
    if optimum.ties:
        lead = (
            "The search could not tell these from the choice, so choose among them on other "
            "grounds."
        )
        yield Section("Near-ties", lead, tables=[_ties_table(optimum)])
    yield assumptions(
        optimum.choice.summary.settings, "The sensitivity command shows which matter most."
    )


def _choice_fields(optimum: Optimum) -> dict[str, Any]:
    choice = optimum.choice
    return {
        "settings": optimum.values,
        "summary": summary_of(choice.summary),
        "confirmed": choice.is_confirmed,
        "gain": choice.gain,
        "at_edge": optimum.at_edge,
        "requirements": [
            {
                "figure": judged.requirement.metric.key,
                "operator": "<=" if judged.requirement.is_ceiling else ">=",
                "bound": judged.requirement.bound,
                "estimate": judged.estimate,
                "verdict": judged.verdict,
            }
            for judged in choice.requirements
        ],
        "edge_against_expert": choice.edge_against_expert,
    }


def _rows(optimum: Optimum) -> Iterator[Row]:
    figures = dict.fromkeys(
        [optimum.objective.metric, *(own.metric for own in optimum.objective.requirements)]
    )
    for point, rival in optimum.rivals.items():
        values = optimum.space.values_at(point).items()
        row = {
            key: setting(value) if isinstance(value, dict | list) else value
            for key, value in values
        }
        row |= {"seasons": rival.trial.seasons, "chosen": point == optimum.choice.point}
        row |= {
            metric.key: metric.by_season(rival.trial.results).estimate().mean for metric in figures
        }
        yield row | flat({"difference": rival.difference})


def document(optimum: Optimum) -> Document:
    choice = optimum.choice
    settings = choice.summary.settings
    space = optimum.space
    along = {f"along:{key}": _along(optimum, axis, key) for axis, key in enumerate(space.axes)}
    warnings = list(_warnings(optimum))
    seasons = "that the search never saw" if choice.is_confirmed else "of the search itself"
    ties = [
        {
            "settings": space.values_at(tie.trial.point),
            "difference": tie.difference,
            "seasons": tie.trial.seasons,
        }
        for tie in optimum.ties
    ]
    return Document(
        command="optimise",
        title=f"{space.given.name}: the best {wording.listed(map(labels.name_of, space.axes))}",
        verdict=_verdict(optimum),
        basis=f"From {seasons_run(settings)} (seed {settings.seed}) {seasons}. "
        f"It tried {len(optimum.rivals):,} of {counted(space.size, 'point')}, and "
        f"{optimum.seasons_used:,} seasons were run in all. {wording.INTERVALS}",
        summary=summary_of(
            {
                "figure": optimum.objective.metric.key,
                "maximised": optimum.objective.maximises,
                "best": _choice_fields(optimum) if optimum.qualifies else None,
                "nearest": None if optimum.qualifies else _choice_fields(optimum),
                "binding": []
                if optimum.qualifies
                else [each.requirement.metric.key for each in _binding(optimum)],
                "ties": ties,
                "points_tried": len(optimum.rivals),
                "seasons_used": optimum.seasons_used,
                "warnings": warnings if optimum.qualifies else [_verdict(optimum), *warnings],
            }
        ),
        headlines=headlines(choice.summary),
        headlines_of="At that point",
        lead_chart="risk",
        sections=list(_sections(optimum, list(along))),
        notes=list(_notes(optimum)),
        warnings=warnings,
        pictures=[Picture("optimise", {"risk": _against_risk(optimum), **along})],
        data={"optimise": partial(_rows, optimum)},
        attachments=scenario_files(settings, BEST, _HEADER) if optimum.qualifies else {},
    )
