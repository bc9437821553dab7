"""The report of `sensitivity`."""

from collections.abc import Iterator
from functools import partial

from casino_sim.basics import limits
from casino_sim.basics.yaml_tree import fold
from casino_sim.report import labels, wording
from casino_sim.report.charts import studies as charts
from casino_sim.report.charts.studies import Measure, bars
from casino_sim.report.document import Chart, Document, Headline, Picture, Section, Table
from casino_sim.report.pages.assumptions import assumptions
from casino_sim.report.pages.run_cash import bankroll_notes
from casino_sim.report.pages.run_verdict import basis
from casino_sim.report.wording import capitalised, counted, listed
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.metrics import PROFIT
from casino_sim.stats.sobol import LEAST_ROWS
from casino_sim.stats.units import PERCENT
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.sensitivity import Input, Sensitivity

_IN_THE_FIRST_CHART = 6
_IN_LATER_CHARTS = 10
_NAMED = 3


def _name(found: Sensitivity, one: Input) -> str:
    return labels.name_in(found.summary.settings, one.factor.key)


def _span(found: Sensitivity, one: Input) -> str:
    """A scenario gives a type a weight, but a reader thinks of its share."""
    about = Settings.describe(one.factor.key)
    if about.scale.is_weight:
        kinds = found.summary.settings.gamblers.items()
        others = sum(kind.share for name, kind in kinds if fold(name) != fold(about.blanks[0]))
        shares = (end and end / (end + others) for end in (one.factor.low, one.factor.high))
        return f"{PERCENT.range(*shares)} of newcomers"
    ends = (float(f"{end:.6g}") for end in (one.factor.low, one.factor.high))
    return " to ".join(labels.value_of(one.factor.key, end) for end in ends)


def _names(found: Sensitivity, inputs: list[Input]) -> str:
    names = [f"the {_name(found, one)}" for one in inputs]
    if len(names) > _NAMED + 1:
        names[_NAMED:] = [counted(len(names) - _NAMED, "other")]
    return listed(names)


def _largest_effect(found: Sensitivity) -> str:
    figure = found.metric.label
    if all(judge(one.effect) is Verdict.CANNOT_TELL for one in found.inputs):
        return f"These seasons cannot tell what the {figure} rests on."
    if all(one.no_effect for one in found.inputs):
        return f"No input had any effect at all on the {figure}, in any season that was run."
    if not found.largest:
        return f"No input was shown to move the {figure}, from one end of its range to the other."
    top, *rivals = found.largest
    if found.is_largest_in_doubt:
        by_size = sorted(found.largest, key=lambda one: -abs(one.effect.mean or 0))
        return (
            f"These seasons cannot tell which input has the largest effect on the {figure}. It may "
            f"be any of {_names(found, by_size)}."
        )
    effect = top.effect_if_picked
    rises = judge(effect) is Verdict.BETTER
    size = found.metric.difference_unit.show(effect if rises else effect.scaled(-1))
    verb = "raises" if rises else "lowers"
    change = f"from {_span(found, top)}, it {verb} the {figure} by {size}."
    if rivals:
        return (
            f"Take the {_name(found, top)}: {change} It ties for the largest effect with "
            f"{_names(found, rivals)}."
        )
    opening = "The largest effect found is that of the" if len(found.inputs) > 1 else "Take the"
    return f"{opening} {_name(found, top)}: {change}"


def _losses(found: Sensitivity) -> str:
    turns = [found.turns_to_loss(one) for one in found.inputs]
    if losing := [
        f"the {_name(found, one)}" for one, turn in zip(found.inputs, turns, strict=True) if turn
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
            capitalised(_name(found, one)),
            _span(found, one),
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


def _has_indices(found: Sensitivity) -> bool:
    return found.inputs[0].indices.total.mean is not None


def _why_no_indices(found: Sensitivity) -> str:
    if all(one.no_effect for one in found.inputs):
        return "There are no Sobol indices, since the inputs made no variance to share."
    if found.samples - found.samples_undefined < LEAST_ROWS:
        cause = f"they need at least {LEAST_ROWS} samples"
    else:
        cause = f"in {counted(found.samples, 'sample')} the inputs' effect is lost in the noise"
    if found.samples_needed is None:
        cure = "No input was shown to matter by itself, so more samples may not help."
    elif found.samples_needed > limits.SOBOL_SAMPLES:
        cure = f"Even {limits.SOBOL_SAMPLES:,} samples may not do; try longer seasons."
    else:
        cure = f"About {found.samples_needed:,} samples should do."
    return f"There are no Sobol indices, since {cause}. {cure}"


def _sobol_chart(found: Sensitivity) -> Chart:
    title = "Shares of the uncertainty"
    caption = "The share of the figure's variance in which each input has a part."
    if not _has_indices(found):
        return Chart(partial(charts.withheld, title, _why_no_indices(found)), caption)
    top = found.inputs[:_IN_LATER_CHARTS]
    draw = partial(
        bars,
        Measure("Total Sobol index", PERCENT),
        title,
        [capitalised(_name(found, one)) for one in top],
        [one.indices.total for one in top],
        None,
    )
    return Chart(draw, caption)


def _effects_table(found: Sensitivity) -> Table:
    answers = {True: "yes", False: "no", None: "cannot tell"}
    rows = [
        [
            capitalised(_name(found, one)),
            _span(found, one),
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
            [
                capitalised(_name(found, one)),
                PERCENT.show(one.indices.first_order),
                PERCENT.show(one.indices.total),
            ]
            for one in found.inputs
        ]
        header = ["Input", "Alone (first order)", "With others (total)"]
        yield Section(
            "All at once",
            f"Every input was drawn evenly from its range, in {counted(found.samples, 'sample')}. "
            "These shares of the variance leave out the luck of the cards.",
            ["sobol"],
            [Table("Share of the variance", header, rows)] if _has_indices(found) else [],
        )
    yield assumptions(found.summary.settings)


def _notes_on_indices(found: Sensitivity) -> Iterator[str]:
    if found.samples_undefined:
        yield (
            f"The {found.metric.label} was undefined in {found.samples_undefined:,} of the "
            "samples, which Sobol indices leave out."
        )
    if not _has_indices(found):
        yield _why_no_indices(found)
    if capped := [one for one in found.inputs if one.indices.was_capped]:
        yield (
            f"For {_names(found, capped)}, the first-order index came out above the total. Only "
            "sampling error can do that, so it is shown at the total."
        )


def _notes(found: Sensitivity) -> Iterator[str]:
    named = [] if found.is_largest_in_doubt else found.largest[:1]
    if any(top.effect_if_picked != top.effect for top in named):
        yield (
            "The first effect named has a wider interval than in the table, to allow for its "
            f"having been picked from {len(found.inputs)}."
        )
    idle = [f"the {_name(found, one)}" for one in found.inputs if one.no_effect]
    if 0 < len(idle) < len(found.inputs):
        yield capitalised(f"{listed(idle)} had no effect at all, in any season that was run.")
    if found.summary.settings.has_elasticity and not found.summary.settings.responding_types:
        yield (
            "Elasticities have no effect at the usual terms. They matter once payouts or rules "
            "change."
        )
    if found.samples:
        yield from _notes_on_indices(found)


def document(found: Sensitivity) -> Document:
    drawn = _tornadoes(found)
    headlines = [
        Headline(
            f"{capitalised(found.metric.label)}, as given",
            found.metric.unit.show(found.summary[found.metric]),
        )
    ]
    if found.chance_of_profit:
        headlines.append(Headline("Chance of profit", PERCENT.show(found.chance_of_profit)))
    return Document(
        title=f"{found.summary.settings.name}: what the {found.metric.label} rests on",
        verdict=_verdict(found),
        basis=basis(found.summary.settings),
        headlines=headlines,
        lead_chart="tornado",
        sections=list(_sections(found, list(drawn)[1:])),
        notes=[*bankroll_notes(found.summary, [found.metric]), *_notes(found)],
        warnings=found.summary.warnings,
        pictures=[
            Picture(
                "sensitivity", drawn | ({"sobol": _sobol_chart(found)} if found.samples else {})
            )
        ],
    )
