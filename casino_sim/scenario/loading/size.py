"""How much work a scenario is on its face, judged before any is done.

Growth by returns or by a jackpot is not foreseen. The season stops it when it reaches a limit.
"""

import math
import statistics
from collections.abc import Mapping, Sequence

from casino_sim.basics import limits
from casino_sim.basics.errors import Fault, InputError
from casino_sim.scenario.schema.gamblers import GamblerType
from casino_sim.scenario.schema.settings import Settings

Multiples = Mapping[str, float]  # Of each type's usual newcomers, where the terms change them.
_AS_USUAL: Multiples = {}

_MOVES_IN_A_SHORT_GAME = 40


def _decks_a_minute(settings: Settings, kind: GamblerType) -> float:
    """Estimate the decks that one table can deal to this type in a minute."""
    moving = _MOVES_IN_A_SHORT_GAME * settings.pace_of(kind).mean
    seconds = settings.pace.shuffle_seconds.mean + moving
    return 60 / seconds if seconds else math.inf


def _decks_a_visit(settings: Settings, kind: GamblerType) -> float:
    all_night = settings.house.minutes_open * _decks_a_minute(settings, kind)
    limit = getattr(kind.quit, "max_decks", None)
    return min(max(limit.mean, 1), all_night) if limit else all_night


def _shares(settings: Settings, multiples: Multiples) -> dict[str, float]:
    """Each type's newcomers, for every one of the usual crowd."""
    kinds = settings.gamblers.items()
    return {name: settings.share_of(kind) * multiples.get(name, 1) for name, kind in kinds}


def _decks(settings: Settings, multiples: Multiples, usual: float, staff_minutes: float) -> float:
    """Bound a night's decks, by the lesser of what the crowd would buy and the staff deal."""
    if not usual or not staff_minutes:
        return 0.0
    decks_a_minute = max(_decks_a_minute(settings, kind) for kind in settings.present_types)
    wanted = sum(
        share * _decks_a_visit(settings, settings.gamblers[name])
        for name, share in _shares(settings, multiples).items()
        if share
    )
    return min(usual * wanted, staff_minutes * decks_a_minute)


def work_a_night(settings: Settings, multiples: Multiples = _AS_USUAL) -> float:
    """The decks, arrivals or breaks of an average night, whichever are most."""
    usual = settings.arrivals_a_night
    return max(
        _decks(settings, multiples, usual, settings.rostered_minutes),
        usual * sum(_shares(settings, multiples).values()),
        statistics.fmean(night.breaks_taken for night in settings.schedule),
    )


def most_nights(settings: Settings, multiples: Multiples = _AS_USUAL) -> int:
    """How many nights of this scenario one command may simulate."""
    work = max(work_a_night(settings, multiples), 1)
    return min(limits.TOTAL_NIGHTS, int(limits.TOTAL_DECKS / work))


def oversize(settings: Settings, multiples: Multiples = _AS_USUAL) -> list[Fault]:
    """The first limit that the scenario is past, if any."""
    kinds = set(settings.schedule)
    multiple = sum(_shares(settings, multiples).values())
    # Those whom a scale below 1 turns away are still drawn.
    newcomers = max(night.usual_arrivals * max(night.scale * multiple, 1) for night in kinds)
    decks = max(
        _decks(settings, multiples, night.usual_arrivals * night.scale, night.rostered_minutes)
        for night in kinds
    )
    nights = settings.nights * settings.replications
    if round(newcomers, 6) > limits.ARRIVALS_A_NIGHT:
        over = f"over the limit of {limits.ARRIVALS_A_NIGHT:,}; lower the rate"
        return [Fault(f"gives {newcomers:,.0f} arrivals a night, {over}", ("arrivals", "per_hour"))]
    if math.isinf(decks):
        cure = "set a pace above 0, or quit.max_decks for every type"
        return [Fault(f"makes games take no time, so a night might never end; {cure}", ("pace",))]
    if round(decks, 6) > limits.DECKS_A_NIGHT:
        over = f"over the limit of {limits.DECKS_A_NIGHT:,}; slow it, or set quit.max_decks"
        return [Fault(f"allows some {decks:,.0f} decks a night, {over}", ("pace",))]
    if (breaks := max(night.breaks_taken for night in kinds)) > limits.DECKS_A_NIGHT:
        over = f"over the limit of {limits.DECKS_A_NIGHT:,}; space them further apart"
        return [Fault(f"gives {breaks:,.0f} breaks a night, {over}", ("staff", "breaks"))]
    if nights > most_nights(settings, multiples):
        work = nights * work_a_night(settings, multiples)
        return [Fault(f"gives {_too_many(nights, work)}", ("replications",))]
    return []


def check_total(
    points: Sequence[Settings], subject: str = "together these", demand: Sequence[Multiples] = ()
) -> None:
    """Refuse scenarios whose seasons together are past the limits on one command."""
    sized = [
        (settings.nights * settings.replications, settings, multiples)
        for settings, multiples in zip(points, demand or [{}] * len(points), strict=True)
    ]
    if sum(nights / most_nights(point, multiples) for nights, point, multiples in sized) > 1:
        work = sum(nights * work_a_night(point, multiples) for nights, point, multiples in sized)
        raise InputError(f"{subject} come to {_too_many(sum(each[0] for each in sized), work)}")


def _too_many(nights: int, work: float) -> str:
    return (
        f"{nights:,} nights and up to {work:,.0f} decks or arrivals in all, over the limit of "
        f"{limits.TOTAL_NIGHTS:,} nights or {limits.TOTAL_DECKS:,} decks or arrivals; "
        "ask for fewer seasons or nights"
    )
