"""What the report of `optimise` says in words."""

from collections.abc import Iterator

from casino_sim.basics.values import clock_text
from casino_sim.report import labels
from casino_sim.report.pages.run_cash import bankroll_notes
from casino_sim.report.pages.sweep import RESTS_ON_ELASTICITY
from casino_sim.report.wording import capitalised, counted, listed, more_or_less
from casino_sim.scenario.schema.games import is_payout
from casino_sim.stats.breakdown import LEFT_AHEAD
from casino_sim.stats.caveats import FEW_JACKPOTS
from casino_sim.stats.metrics import HOUSE_EDGE
from casino_sim.stats.units import PERCENT
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.optimise.optimum import Judged, Optimum
from casino_sim.studies.optimise.requirements import MET, NOT_MET, UNDECIDED
from casino_sim.studies.optimise.space import DesignPoint
from casino_sim.studies.optimise.worst import Worst

_TIES_NAMED = 3
_HARDLY_ANYONE = 0.01


def _missed(judged: Judged) -> str:
    found = judged.requirement.metric.unit.show(judged.estimate, judged.requirement.bound)
    return f"the {judged.requirement.metric.label} is {found}, and should be {judged.requirement}"


def verdict_of(optimum: Optimum) -> str:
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
        why = "; ".join(map(_missed, optimum.binding)) or f"there is no {name}"
        return (
            f"No point was found that meets the requirements. The nearest is {point}, where {why}."
        )
    return _beside_given(optimum, point, figure)


def _beside_given(optimum: Optimum, point: str, figure: str) -> str:
    """It says "Choose" only of a point shown to qualify, and to be better than what there is."""
    choice = optimum.choice
    metric = optimum.objective.metric
    found = f"The best found is {point}, with a {metric.label} of {figure}"
    is_met = all(judged.verdict == MET for judged in choice.requirements)
    doubt = "" if is_met else " It is not shown to meet the requirements."
    if choice.summary.settings.with_seasons(1) == optimum.space.given.with_seasons(1):
        return f"{found}. That is the scenario as given.{doubt}"
    if choice.gain.mean is None:
        return f"{found}. The scenario as given has no {metric.label}.{doubt}"
    gain = more_or_less(choice.gain, metric.difference_unit)
    change = judge(choice.gain, more_is_better=optimum.objective.maximises)
    given_fails = any(judged.verdict == NOT_MET for judged in choice.as_given)
    if is_met and (change is Verdict.BETTER or given_fails):
        why = "" if change is Verdict.BETTER else " As given, it does not meet the requirements."
        return (
            f"Choose {point}. The {metric.label} is then {figure}, which is {gain} than as "
            f"given.{why}"
        )
    if not change.is_clear:
        return f"{found}. That cannot be told from the scenario as given ({gain}).{doubt}"
    if change is Verdict.WORSE and not given_fails:
        return f"{found}. That is {gain} than the scenario as given, which does better.{doubt}"
    return f"{found}, which is {gain} than as given.{doubt}"


def _differences(optimum: Optimum, point: DesignPoint) -> str:
    values = optimum.space.values_at(point).items()
    return labels.phrases({key: value for key, value in values if value != optimum.values[key]})


def caution_of(optimum: Optimum) -> str:
    """Say what it cost to pass over a point for being too near a bound, if any was."""
    caution = optimum.choice.caution
    if not (caution and optimum.qualifies):
        return ""
    metric = optimum.objective.metric
    other = _differences(optimum, caution.point)
    cost = f"{metric.difference_unit.show(caution.cost)} in {metric.label}"
    verdicts = {judged.verdict for judged in caution.requirements}
    doubts = "; ".join(_missed(each) for each in caution.requirements if each.verdict != MET)
    if NOT_MET in verdicts:
        return f"Caution cost nothing here: {other} seemed better, but there {doubts}."
    if judge(caution.cost) is Verdict.WORSE:
        return f"Caution cost nothing here: {other} seemed better, but did worse on fresh seasons."
    lead = "Caution costs" if judge(caution.cost).is_clear else "Caution may cost"
    if doubts:
        return f"{lead} {cost}, against {other}, which only might qualify: there {doubts}."
    return (
        f"{lead} {cost}, against {other}, which seemed too near a bound but qualified on fresh "
        "seasons. A larger budget may choose it."
    )


def when(worst: Worst) -> str:
    """Name the time, as in "on Saturday from 22:00 to 23:00"."""
    day = worst.weekday and f"on {worst.weekday.title()}"
    start = worst.hour
    hour = None if start is None else f"from {clock_text(start)} to {clock_text(start + 60)}"
    return " ".join(filter(None, (day, hour)))


def _hidden(judged: Judged) -> Iterator[str]:
    """The worst times that are, or seem to be, past a bound that all times together keep to."""
    metric = judged.requirement.metric
    past = [each for each in judged.worst if (each.estimate.mean or 0) > judged.requirement.bound]
    if past and (judged.estimate.mean or 0) <= judged.requirement.bound:
        hides = "hides" if any(each.verdict == NOT_MET for each in past) else "may hide"
        times = listed(f"{metric.unit.show(each.estimate)} {when(each)}" for each in past)
        yield (
            f"The {metric.label} is {metric.unit.show(judged.estimate)} over all arrivals, which "
            f"{hides} times past the bound: it is {times}."
        )


def notes_of(optimum: Optimum) -> Iterator[str]:
    if caution := caution_of(optimum):
        yield caution
    figures = [optimum.objective.metric, *(own.metric for own in optimum.objective.requirements)]
    yield from bankroll_notes(optimum.choice.summary, figures)
    if ties := optimum.ties:
        named = [_differences(optimum, tie.point) for tie in ties[:_TIES_NAMED]]
        more = f"; and {counted(len(ties) - len(named), 'other')}" if len(ties) > len(named) else ""
        yield f"Near-ties, by how they differ from it: {'; '.join(named)}{more}."
    edge = optimum.choice.edge_against_expert
    if judge(edge) is Verdict.BETTER:
        yield f"Against an expert, the house edge on these terms is {PERCENT.show(edge)}."
    for reason, count in optimum.passed_over.most_common(_TIES_NAMED):
        yield f"The search passed over {counted(count, 'point')}: {reason}."
    axes = optimum.space.axes
    if any(map(is_payout, axes)) and optimum.choice.summary.settings.crowd_answers_to(axes):
        yield RESTS_ON_ELASTICITY


def _few_leave_ahead(optimum: Optimum) -> Iterator[str]:
    """The model's newcomers answer to the return alone, where real ones also want to win."""
    if not any(is_payout(key) or "rules" in key.lower().split(".") for key in optimum.space.axes):
        return
    for name, share in optimum.choice.summary.by_type(LEFT_AHEAD).items():
        if judge(share, _HARDLY_ANYONE) is Verdict.WORSE:
            yield (
                f"{name}: only {PERCENT.show(share)} of visits end ahead at these terms. The "
                "model's newcomers do not mind that, but real ones may."
            )


def _only_against_the_crowd(optimum: Optimum) -> Iterator[str]:
    """An edge that holds against the crowd may not hold against a skilled player."""
    requirements = optimum.objective.requirements
    edge = optimum.choice.edge_against_expert
    if edge.mean is None or any(own.opponent for own in requirements):
        return
    for own in requirements:
        if own.metric == HOUSE_EDGE and not own.is_ceiling and own.verdict(edge) != MET:
            yield (
                f"The house edge of {own} is for this crowd. Against an expert it is "
                f"{PERCENT.show(edge)}; to bound that, require edge_against_advantage."
            )


def warnings_of(optimum: Optimum) -> Iterator[str]:
    choice = optimum.choice
    for judged in choice.requirements if optimum.qualifies else []:
        if judged.verdict == UNDECIDED:
            yield f"Undecided: {_missed(judged)}. More seasons may settle it; raise the budget."
    for judged in choice.requirements:
        yield from _hidden(judged)
    edge = choice.edge_against_expert
    if edge.mean is not None and judge(edge) is not Verdict.BETTER:
        beats = "beats" if judge(edge) is Verdict.WORSE else "may beat"
        yield f"An expert {beats} these terms: the house edge is {PERCENT.show(edge)}."
    else:
        yield from _only_against_the_crowd(optimum)
    if keys := [key for key in optimum.at_edge if not optimum.makes_no_difference(key)]:
        ends = listed(labels.phrase(key, optimum.values[key]) for key in keys)
        yield capitalised(
            f"{ends} {'is' if len(keys) == 1 else 'are'} at the end of the range tried; a wider "
            "one may do better."
        )
    if not choice.summary.settings.crowd_answers_to(optimum.space.axes):
        yield (
            "Payouts vary, but those who play have no elasticity, so they come whatever they are "
            "paid. A real crowd would not."
        )
    yield from _few_leave_ahead(optimum)
    jackpots = sum(kind.jackpots for kind in choice.summary.gamblers.values())
    if (
        choice.summary.decks_sold
        and any(game.paytable.jackpot for game in choice.summary.settings.games_played)
        and jackpots < FEW_JACKPOTS
    ):
        yield f"The answer rests on few wins ({jackpots})."
    yield from choice.summary.warnings
