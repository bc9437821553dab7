"""What the report of `roster` says in words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from casino_sim.basics.values import clock_text
from casino_sim.report.wording import counted, more_or_less
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.metrics import PROFIT
from casino_sim.stats.units import DOLLARS, PERCENT
from casino_sim.stats.verdicts import Verdict, judge, widened
from casino_sim.studies.optimise.requirements import NOT_MET, UNDECIDED
from casino_sim.studies.roster.problem import NightKind, ServiceTarget
from casino_sim.studies.roster.study import Findings, Hour, Staffed


class Placed(NamedTuple):
    kind: NightKind
    hour: Hour


def hours_text(hours: float) -> str:
    return f"{hours:,.2f}".rstrip("0").rstrip(".")


def hours_a_night(findings: Findings, staff: Sequence[Staffed]) -> str:
    return hours_text(round(findings.hours_a_night(staff), 1))


def in_time(target: ServiceTarget) -> str:
    if not target.within:
        return "seated at once"
    return f"seated within {target.within:,g} minute{'' if target.within == 1 else 's'}"


def _aim(target: ServiceTarget) -> str:
    return f"{100 * target.share:g}% are {in_time(target)}"


def _hours(findings: Findings, staff: Sequence[Staffed]) -> list[Placed]:
    """List the hours in which anyone came."""
    return [
        Placed(kind, hour)
        for kind, own in zip(findings.problem.kinds, staff, strict=False)
        for hour in own.hours
        if hour.seated_in_time.mean is not None
    ]


def _when(findings: Findings, placed: Placed) -> str:
    night = findings.problem.name_of(placed.kind).replace("Night", "night")
    day = f"on {night} " if findings.problem.settings.calendar else ""
    return f"{day}from {clock_text(placed.hour.starts)} to {clock_text(placed.hour.ends)}"


def _worst(
    findings: Findings, staff: Sequence[Staffed], surely: bool = False
) -> tuple[str, Estimate]:
    """Return the time and share of the lowest hour, or of the one that is most `surely` short."""
    hours = _hours(findings, staff)
    worst = min(hours, key=lambda each: each.hour.seated_in_time.mean or 0)
    if not surely:
        return _when(findings, worst), worst.hour.seated_in_time
    # Being picked may have made it look low, and it is to be the ground for a claim.
    short = (each for each in hours if each.hour.is_short)
    worst = min(short, key=lambda each: each.hour.seated_in_time.high or 1)
    share = worst.hour.seated_in_time
    high = widened(share, staff[0].seasons, len(hours)).clipped(0, 1).high
    return _when(findings, worst), Estimate(share.mean, share.low, high)


def share_text(findings: Findings, share: Estimate) -> str:
    target = findings.problem.target
    return PERCENT.show(share, target.share if target else None)


def _at_its_worst(findings: Findings, staff: Sequence[Staffed]) -> str:
    target = findings.problem.target
    when, share = _worst(findings, staff)
    seated = in_time(target) if target else "seated"
    return f"At its worst, {when}, {share_text(findings, share)} are {seated}."


def worst_hour(findings: Findings) -> tuple[str, str] | None:
    """Give the label and the figure of the roster's own worst hour, if anyone came."""
    if not _hours(findings, findings.rosters):
        return None
    target = findings.problem.target
    when, share = _worst(findings, findings.rosters)
    seated = in_time(target) if target else "seated"
    return f"Worst hour: {seated}, {when}", share_text(findings, share)


def _count(findings: Findings, staff: Sequence[Staffed], verdict: str) -> int:
    return sum(each.hour.verdict == verdict for each in _hours(findings, staff))


def reason_of(findings: Findings) -> str | None:
    """Why the target was not reached."""
    target = findings.problem.target
    if not findings.is_confirmed:
        return "The search was interrupted."
    if findings.reached or not target:
        return None
    if any(each.hour.is_short for each in _hours(findings, findings.at_best)):
        when, share = _worst(findings, findings.at_best, surely=True)
        is_shown = judge(share, target.share) is Verdict.WORSE
        lead = "No roster can meet the target" if is_shown else "The target was not reached"
        return (
            f"{lead}: {when} there {'are' if is_shown else 'may be'} too few tables. With a "
            f"croupier always at every one, {share_text(findings, share)} are {in_time(target)}. "
            f"Raise house.tables from {findings.problem.settings.house.tables:,}, or ask for less."
        )
    when, share = _worst(findings, findings.rosters)
    return (
        f"The target was not reached: {when}, {share_text(findings, share)} are "
        f"{in_time(target)}. More replications would make the search surer."
    )


def _gain(findings: Findings) -> str:
    if judge(findings.gain).is_clear:
        return (
            f"The house earns {more_or_less(findings.gain)} a night than with the staff as given."
        )
    return (
        "Its profit cannot be told from that of the staff as given "
        f"({more_or_less(findings.gain)} a night)."
    )


def verdict_of(findings: Findings) -> str:
    target = findings.problem.target
    hours = f"{hours_a_night(findings, findings.rosters)} rostered hours a night"
    if not findings.is_confirmed:
        return f"Unconfirmed: the best roster so far has {hours}. Its figures may flatter it."
    if reason := reason_of(findings):
        return reason
    if not _hours(findings, findings.rosters):
        return f"Nobody came who wanted a croupier, so the target says nothing of these {hours}."
    if not target:
        profit = DOLLARS.show(findings.summary[PROFIT])
        return f"The best roster found has {hours}, and a profit of {profit}. {_gain(findings)}"
    if undecided := _count(findings, findings.rosters, UNDECIDED):
        return (
            f"With {hours} it seems that {_aim(target)} in every hour, but that is not shown for "
            f"{counted(undecided, 'hour')}. {_gain(findings)}"
        )
    return f"With {hours}, at least {_aim(target)} in every hour. {_gain(findings)}"


def notes_of(findings: Findings) -> Iterator[str]:
    others = {
        "This roster": findings.rosters,
        "The textbook's roster, from Erlang C for each hour,": findings.textbook,
        "The staff as given": findings.as_given,
    }
    for name, staff in others.items():
        if not _hours(findings, staff):
            continue
        missed = _count(findings, staff, NOT_MET)
        misses = f", and misses the target in {counted(missed, 'hour')}" if missed else ""
        hours = hours_a_night(findings, staff)
        yield f"{name} has {hours} hours a night{misses}. {_at_its_worst(findings, staff)}"
    if judge(findings.more_wages).is_clear:
        yield f"This roster's wages are {more_or_less(findings.more_wages)} a night than as given."
    is_empty = not any(each.shifts for each in findings.rosters)
    if is_empty and not findings.problem.target and _hours(findings, findings.rosters):
        yield "No shift was found to win its wages from this crowd, so nobody is rostered."


def warnings_of(findings: Findings) -> Iterator[str]:
    undecided = _count(findings, findings.rosters, UNDECIDED)
    if undecided and findings.reached:
        yield (
            f"Undecided in {counted(undecided, 'hour')}: the interval allows for less than the "
            "target. More replications may settle it."
        )
    if not findings.is_proven_least:
        yield (
            "This roster is not proven least: the solver met its limit before it had ruled out a "
            "cheaper one. Fewer lengths of shift, or fewer starts, may let it finish."
        )
    yield from findings.summary.warnings
