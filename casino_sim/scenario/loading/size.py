"""How much work a scenario is, judged before any is done."""

import math
import statistics
from collections.abc import Callable, Iterable, Sequence

from casino_sim.basics import limits
from casino_sim.basics.errors import (
    Fault,
)
from casino_sim.scenario.schema.settings import Settings

_MOVES_IN_A_SHORT_GAME = 40


def _decks_a_minute(settings: Settings) -> float:
    """At one table."""
    pace = settings.pace
    seconds = pace.shuffle_seconds.mean + _MOVES_IN_A_SHORT_GAME * pace.move_seconds.mean
    return 60 / seconds if seconds else math.inf


def _decks(settings: Settings, arrivals: float, rostered_minutes: float) -> float:
    """Generously, the lesser of what the crowd would buy and what the croupiers could deal."""
    if not arrivals or not rostered_minutes:
        return 0.0
    decks_a_minute = _decks_a_minute(settings)
    all_night = settings.house.minutes_open * decks_a_minute
    wanted = sum(
        settings.share_of(kind) * min(getattr(kind.quit, "max_decks", None) or math.inf, all_night)
        for kind in settings.present_types
    )
    return min(arrivals * wanted, rostered_minutes * decks_a_minute)


def _visits_each(
    settings: Settings, nights: int, pick: Callable[[Iterable[float]], float] = min
) -> float:
    """The fewest that a newcomer can be expected to make within so many nights, or the most."""
    visits = 0.0
    for kind in settings.present_types:
        habit = kind.returns
        chance = pick([habit.after_gain, habit.after_loss, habit.after_walk_out])
        turns = max(1, nights / max(1, habit.nights_later.mean))
        visits += settings.share_of(kind) * (
            turns if chance == 1 else (1 - chance**turns) / (1 - chance)
        )
    return visits


def _average_arrivals(settings: Settings) -> float:
    return settings.arrivals_a_night * _visits_each(settings, settings.nights // 2)


def _decks_a_night(settings: Settings) -> float:
    return _decks(settings, _average_arrivals(settings), settings.rostered_minutes)


def work_a_night(settings: Settings) -> float:
    """Decks, arrivals or breaks, whichever are most."""
    breaks = statistics.fmean(night.breaks_taken for night in settings.schedule)
    return max(_decks_a_night(settings), _average_arrivals(settings), breaks)


def most_nights(settings: Settings) -> int:
    """How many nights of this scenario one command may simulate."""
    return min(limits.TOTAL_NIGHTS, int(limits.TOTAL_DECKS / max(work_a_night(settings), 1)))


def can_grow(settings: Settings) -> bool:
    """Whether the crowd may differ from the one given, in ways that only playing will tell."""
    return settings.has_returns or (settings.has_elasticity and not settings.has_usual_terms)


def fit_however_they_grow(points: Sequence[Settings]) -> bool:
    """Whether they keep within the limits even with demand at its cap and returns at their most."""
    work = 0.0
    for settings in points:
        multiple = settings.demand.max_multiple if settings.has_elasticity else 1
        kinds = set(settings.schedule)
        newcomers = max(night.usual_arrivals * night.scale for night in kinds)
        arrivals = newcomers * multiple * _visits_each(settings, settings.nights, max)
        decks = _decks(settings, arrivals, max(night.rostered_minutes for night in kinds))
        if arrivals > limits.ARRIVALS_A_NIGHT or decks > limits.DECKS_A_NIGHT:
            return False
        work += max(arrivals, decks) * settings.nights * settings.replications
    return work <= limits.TOTAL_DECKS


def bulk(settings: Settings) -> float:
    """Only for ranking. It rises with whatever can add to the work, even where it does not yet.

    More croupiers add nothing until there is a crowd for them, nor the crowd until they are there.
    """
    terms = settings.payouts.paytable
    usual = settings.demand.usual_payouts.paytable
    parts = [
        settings.nights,
        settings.arrivals_a_night,
        settings.rostered_minutes,
        max(night.breaks_taken for night in settings.schedule),
        settings.house.minutes_open,
        min(_decks_a_minute(settings), limits.TOTAL_DECKS),
        min(_decks_a_night(settings), limits.TOTAL_DECKS),
        _visits_each(settings, settings.nights, statistics.fmean),
        settings.demand.max_multiple,
        (sum(terms.pays) + terms.contribution) / max(terms.deck_price, 1),
        usual.deck_price / max(sum(usual.pays), 1),
    ]
    for kind in settings.present_types:
        parts += [kind.elasticity, getattr(kind.quit, "max_decks", None) or limits.TOTAL_DECKS]
    return sum(map(math.log1p, parts))


def oversize(settings: Settings) -> list[Fault]:
    kinds = set(settings.schedule)
    # Those whom a scale below 1 turns away are still drawn.
    newcomers = max(night.usual_arrivals * max(night.scale, 1) for night in kinds)
    growth = _visits_each(settings, settings.nights)
    decks = max(
        _decks(settings, night.usual_arrivals * night.scale, night.rostered_minutes)
        for night in kinds
    )
    nights = settings.nights * settings.replications
    over = f"over the limit of {limits.ARRIVALS_A_NIGHT:,}"
    if newcomers > limits.ARRIVALS_A_NIGHT:
        return [
            Fault(
                f"gives {newcomers:,.0f} arrivals a night, {over}; lower the rate",
                ("arrivals", "per_hour"),
            )
        ]
    if (crowd := settings.arrivals_a_night * growth) > limits.ARRIVALS_A_NIGHT:
        cause = f"so many return that the crowd would grow to {crowd:,.0f} a night"
        return [
            Fault(f"{cause}, {over}; lower the chances of returning, or the nights", ("gamblers",))
        ]
    if math.isinf(decks):
        cure = "set a pace above 0, or quit.max_decks for every type"
        return [Fault(f"makes games take no time, so a night might never end; {cure}", ("pace",))]
    if decks > limits.DECKS_A_NIGHT:
        over = f"over the limit of {limits.DECKS_A_NIGHT:,}; slow it, or set quit.max_decks"
        return [Fault(f"allows some {decks:,.0f} decks a night, {over}", ("pace",))]
    if (breaks := max(night.breaks_taken for night in kinds)) > limits.DECKS_A_NIGHT:
        over = f"over the limit of {limits.DECKS_A_NIGHT:,}; space them further apart"
        return [Fault(f"gives {breaks:,.0f} breaks a night, {over}", ("staff", "breaks"))]
    if nights > most_nights(settings):
        return [
            Fault(f"gives {too_many(nights, nights * work_a_night(settings))}", ("replications",))
        ]
    return []


def too_many(nights: int, work: float) -> str:
    return (
        f"{nights:,} nights and up to {work:,.0f} decks or arrivals in all, over the limit of "
        f"{limits.TOTAL_NIGHTS:,} nights or {limits.TOTAL_DECKS:,} decks or arrivals; "
        "ask for fewer seasons or nights"
    )
