"""The report of `sensitivity`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from casino_sim.report import labels, wording
from casino_sim.report.charts import studies as charts
from casino_sim.report.charts.studies import Measure, bars
from casino_sim.report.document import (
    Chart,
    Document,
    Headline,
    Picture,
    Section,
    Table,
    flat,
    summary_of,
)
from casino_sim.report.pages.assumptions import assumptions
from casino_sim.report.pages.run_verdict import basis
from casino_sim.report.wording import capitalised, counted, listed
from casino_sim.stats.metrics import (
    PROFIT,
)
from casino_sim.stats.units import PERCENT
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.sensitivity import Input, Sensitivity

_IN_THE_FIRST_CHART = 6
_IN_LATER_CHARTS = 10


def _name(one: Input) -> str:
    return labels.name_of(one.factor.key)


def _span(one: Input) -> str:
    ends = (float(f"{end:.6g}") for end in (one.factor.low, one.factor.high))
    return " to ".join(labels.value_of(one.factor.key, end) for end in ends)


def _largest_effect(found: Sensitivity) -> str:
    if all(judge(one.effect) is Verdict.CANNOT_TELL for one in found.inputs):
        return f"These seasons cannot tell what the {found.metric.label} rests on."
    if not any(judge(one.effect).is_clear for one in found.inputs):
        return f"No input was shown to move the {found.metric.label}."
    top = max(
        (one for one in found.inputs if judge(one.effect).is_clear),
        key=lambda one: abs(one.effect.mean or 0),
    )
    rises = judge(top.effect) is Verdict.BETTER
    size = found.metric.difference_unit.show(top.effect if rises else top.effect.scaled(-1))
    opening = "The largest effect found is that of the" if len(found.inputs) > 1 else "Take the"
    return (
        f"{opening} {_name(top)}: from {_span(top)}, it {'raises' if rises else 'lowers'} the "
        f"{found.metric.label} by {size}."
    )


def _losses(found: Sensitivity) -> str:
    turns = [found.turns_to_loss(one) for one in found.inputs]
    if losing := [
        f"the {_name(one)}" for one, turn in zip(found.inputs, turns, strict=True) if turn
    ]:
        each = "each " if len(losing) > 1 else ""
        return capitalised(f"{listed(losing)} can {each}turn profit into loss.")
    if None in turns or judge(found.summary[PROFIT]) is not Verdict.BETTER:
        return ""
    return "No input alone turns profit into loss."


def _verdict(found: Sensitivity) -> str:
    sentences = [_largest_effect(found), _losses(found)]
    if found.chance_of_profit:
        chance = PERCENT.show(found.chance_of_profit)
        sentences.append(
            f"With all uncertain at once, the chance that the house profits is {chance}."
        )
    return " ".join(filter(None, sentences))


def _tornadoes(found: Sensitivity) -> dict[str, Chart]:
    rows = [
        charts.TornadoRow(
            capitalised(_name(one)),
            _span(one),
            one.change_at_low,
            one.change_at_high,
            bool(found.turns_to_loss(one)),
        )
        for one in sorted(found.inputs, key=lambda one: -abs(one.effect.mean or 0))
    ]
    draw = partial(charts.tornado, Measure(found.metric.label, found.metric.difference_unit))
    caption = "The change from the scenario as given when one input moves, with 95% intervals."
    drawn = {
        "tornado": Chart(
            partial(draw, "What the answer rests on", rows[:_IN_THE_FIRST_CHART]), caption
        )
    }
    for start in range(_IN_THE_FIRST_CHART, len(rows), _IN_LATER_CHARTS):
        title = f"Smaller effects, from the {wording.ordinal(start + 1)}"
        drawn[f"tornado:{len(drawn) + 1}"] = Chart(
            partial(draw, title, rows[start : start + _IN_LATER_CHARTS]), "On a scale of their own."
        )
    return drawn


def _sobol_chart(found: Sensitivity) -> Chart:
    top = found.inputs[:_IN_LATER_CHARTS]
    draw = partial(
        bars,
        Measure("Total Sobol index", PERCENT),
        "Shares of the uncertainty",
        [capitalised(_name(one)) for one in top],
        [one.total for one in top],
        None,
    )
    return Chart(draw, "The share of the figure's variance in which each input has a part.")


def _effects_table(found: Sensitivity) -> Table:
    answers = {True: "yes", False: "no", None: "cannot tell"}
    rows = [
        [
            capitalised(_name(one)),
            _span(one),
            found.metric.difference_unit.show(one.effect),
            answers[found.turns_to_loss(one)],
        ]
        for one in found.inputs
    ]
    return Table("", ["Input", "Range", f"Effect on {found.metric.label}", "Turns to loss"], rows)


def _sections(found: Sensitivity, smaller: list[str]) -> Iterator[Section]:
    lead = (
        "Each input moved alone. An effect is the figure at the high value, less that at the low."
    )
    yield Section("One at a time", lead, smaller, [_effects_table(found)])
    if found.samples:
        rows = [
            [capitalised(_name(one)), PERCENT.show(one.first_order), PERCENT.show(one.total)]
            for one in found.inputs
        ]
        header = ["Input", "Alone (first order)", "With others (total)"]
        yield Section(
            "All at once",
            f"Every input was drawn evenly from its range, in {counted(found.samples, 'sample')}. "
            "The luck of the cards is kept out of these shares.",
            ["sobol"],
            [Table("Share of the variance", header, rows)],
        )
    yield assumptions(found.summary.settings)


def _fields(found: Sensitivity, one: Input) -> dict[str, Any]:
    return {
        "key": one.factor.key,
        "label": _name(one),
        "low": one.factor.low,
        "high": one.factor.high,
        "effect": one.effect,
        "change_at_low": one.change_at_low,
        "change_at_high": one.change_at_high,
        **({"first_order": one.first_order, "total": one.total} if found.samples else {}),
        "turns_to_loss": found.turns_to_loss(one),
    }


def _notes(found: Sensitivity) -> Iterator[str]:
    if found.summary.settings.has_elasticity and found.summary.settings.has_usual_terms:
        yield (
            "Elasticities have no effect at the usual terms. They matter once payouts or rules "
            "change."
        )
    if found.samples and found.inputs[0].total.mean is None:
        yield (
            "The inputs' effect is lost in the noise, so there are no Sobol indices; try more "
            "samples."
        )


def document(found: Sensitivity) -> Document:
    drawn = _tornadoes(found)
    inputs = [_fields(found, one) for one in found.inputs]
    headlines = [
        Headline(
            f"{capitalised(found.metric.label)}, as given",
            found.metric.unit.show(found.summary[found.metric]),
        )
    ]
    overall = {}
    if found.chance_of_profit:
        headlines.append(Headline("Chance of profit", PERCENT.show(found.chance_of_profit)))
        overall = {"chance_of_profit": found.chance_of_profit, "samples": found.samples}
    return Document(
        command="sensitivity",
        title=f"{found.summary.settings.name}: what the {found.metric.label} rests on",
        verdict=_verdict(found),
        basis=basis(found.summary.settings),
        summary=summary_of(
            {"figure": found.metric.key, "inputs": inputs, "summary": summary_of(found.summary)},
            overall,
        ),
        headlines=headlines,
        lead_chart="tornado",
        sections=list(_sections(found, list(drawn)[1:])),
        notes=list(_notes(found)),
        warnings=found.summary.warnings,
        pictures=[
            Picture(
                "sensitivity", drawn | ({"sobol": _sobol_chart(found)} if found.samples else {})
            )
        ],
        data={
            "sensitivity": lambda: (
                flat(row) | {"turns_to_loss": row["turns_to_loss"]} for row in inputs
            )
        },
    )
