"""How much work a scenario is, judged before any is done."""

import math

from casino_sim.basics import limits
from casino_sim.basics.errors import (
    Fault,
)
from casino_sim.scenario.schema.settings import Settings

_MOVES_IN_A_SHORT_GAME = 40


def _decks(settings: Settings, arrivals: float, rostered_minutes: float) -> float:
    """Generously, the lesser of what the crowd would buy and what the croupiers could deal."""
    if not arrivals or not rostered_minutes:
        return 0.0
    pace = settings.pace
    seconds = pace.shuffle_seconds.mean + _MOVES_IN_A_SHORT_GAME * pace.move_seconds.mean
    decks_a_minute = 60 / seconds if seconds else math.inf
    all_night = settings.house.minutes_open * decks_a_minute
    wanted = sum(
        settings.share_of(kind) * min(getattr(kind.quit, "max_decks", None) or math.inf, all_night)
        for kind in settings.present_types
    )
    return min(arrivals * wanted, rostered_minutes * decks_a_minute)


def _visits_each(settings: Settings, nights: int) -> float:
    """The fewest that a newcomer can be expected to make within so many nights.

    A crowd that may grow by more than this is watched as it runs.
    """
    visits = 0.0
    for kind in settings.present_types:
        habit = kind.returns
        chance = min(habit.after_gain, habit.after_loss, habit.after_walk_out)
        turns = max(1, nights / max(1, habit.nights_later.mean))
        visits += settings.share_of(kind) * (
            turns if chance == 1 else (1 - chance**turns) / (1 - chance)
        )
    return visits


def _average_arrivals(settings: Settings) -> float:
    return settings.arrivals_a_night * _visits_each(settings, settings.nights // 2)


def decks_a_night(settings: Settings) -> float:
    return _decks(settings, _average_arrivals(settings), settings.rostered_minutes)


def most_nights(settings: Settings) -> int:
    """How many nights of this scenario one command may simulate."""
    work = max(decks_a_night(settings), _average_arrivals(settings), 1)
    return min(limits.TOTAL_NIGHTS, int(limits.TOTAL_DECKS / work))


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
    if nights > most_nights(settings):
        return [
            Fault(f"gives {too_many(nights, nights * decks_a_night(settings))}", ("replications",))
        ]
    return []


def too_many(nights: int, decks: float) -> str:
    return (
        f"{nights:,} nights and up to {decks:,.0f} decks in all, over the limit of "
        f"{limits.TOTAL_NIGHTS:,} nights or {limits.TOTAL_DECKS:,} decks or arrivals; "
        "use fewer replications or nights"
    )
