"""What `optimise` found, in sentences."""

from collections.abc import Iterator

from casino_sim.report import labels
from casino_sim.report.figure_words import bound_of, words_for
from casino_sim.report.pages.sweep_findings import RESTS_ON_ELASTICITY
from casino_sim.report.wording import PERCENT, capitalised, counted, listed, more_or_less
from casino_sim.stats.caveats import FEW_JACKPOTS
from casino_sim.stats.verdicts import judge
from casino_sim.studies.optimise.requirements import MET, NOT_MET, UNDECIDED
from casino_sim.studies.optimise.study import Judged, Optimum
from casino_sim.studies.sweep import is_payout

_TIES_NAMED = 3


def _missed(judged: Judged) -> str:
    name, unit, _ = words_for(judged.requirement.figure)
    return (
        f"the {name} is {unit.show(judged.estimate)}, and should be {bound_of(judged.requirement)}"
    )


def binding(optimum: Optimum) -> list[Judged]:
    """The requirements that the nearest point fails or, short of that, is not shown to meet."""
    judged = optimum.choice.requirements
    return [each for each in judged if each.verdict == NOT_MET] or [
        each for each in judged if each.verdict != MET
    ]


def verdict(optimum: Optimum) -> str:
    choice, point = optimum.choice, labels.phrases(optimum.values)
    name, unit, difference_unit = words_for(optimum.aim.figure)
    figure = unit.show(optimum.aim.figure.of(choice.summary))
    if not choice.is_confirmed:
        which = "best" if optimum.qualifies else "nearest to the requirements"
        return (
            f"Unconfirmed: the {which} so far is {point}, with a {name} of {figure}, which may "
            "flatter it."
        )
    if not optimum.qualifies:
        why = "; ".join(map(_missed, binding(optimum))) or f"there is no {name}"
        return (
            f"No point was found that meets the requirements. The nearest is {point}, where {why}."
        )
    gain = more_or_less(choice.gain, difference_unit)
    if not judge(choice.gain).is_clear:
        return (
            f"The best found is {point}, with a {name} of {figure}. That cannot be told from the "
            f"scenario as given ({gain})."
        )
    return f"Choose {point}. The {name} is then {figure}, which is {gain} than as given."


def notes(optimum: Optimum) -> Iterator[str]:
    choice, ties = optimum.choice, optimum.ties
    if ties:
        named = [
            labels.phrases(
                {
                    key: value
                    for key, value in optimum.space.values_at(tie.trial.place).items()
                    if value != optimum.values[key]
                }
            )
            for tie in ties[:_TIES_NAMED]
        ]
        more = f"; and {counted(len(ties) - len(named), 'other')}" if len(ties) > len(named) else ""
        yield f"Near-ties, by how they differ from it: {'; '.join(named)}{more}."
    if choice.edge_against_expert.mean is not None:
        yield (
            "Against an expert, the house edge on these terms is "
            f"{PERCENT.show(choice.edge_against_expert)}."
        )
    for reason, count in optimum.passed_over.most_common(_TIES_NAMED):
        yield f"The search passed over {counted(count, 'point')}: {reason}."
    if any(map(is_payout, optimum.space.axes)) and choice.settings.has_elasticity:
        yield RESTS_ON_ELASTICITY


def warnings(optimum: Optimum) -> Iterator[str]:
    choice = optimum.choice
    for judged in choice.requirements if optimum.qualifies else []:
        if judged.verdict == UNDECIDED:
            yield f"Undecided: {_missed(judged)}. More seasons may settle it; raise --budget."
    if optimum.at_edge:
        ends = listed(labels.phrase(key, optimum.values[key]) for key in optimum.at_edge)
        yield capitalised(
            f"{ends} {'is' if len(optimum.at_edge) == 1 else 'are'} at the end of the range "
            "tried; a wider one may do better."
        )
    if any(map(is_payout, optimum.space.axes)) and not choice.settings.has_elasticity:
        yield (
            "Payouts vary, but no type has an elasticity, so the crowd comes whatever it is paid. "
            "A real one would not."
        )
    jackpots = sum(kind.jackpots for kind in choice.summary.gamblers.values())
    if choice.summary.decks_sold and choice.settings.payouts.jackpot and jackpots < FEW_JACKPOTS:
        yield f"The answer rests on few jackpots ({jackpots})."
    yield from choice.summary.warnings
