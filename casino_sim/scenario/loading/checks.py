"""Mistakes that lie between settings, and valid input that may not mean what was intended."""

import contextlib
from collections.abc import Iterator
from typing import Any

from casino_sim.basics import values
from casino_sim.basics.errors import Fault
from casino_sim.scenario.betting import FLAT
from casino_sim.scenario.loading.changes import is_spelt_out, preset_in
from casino_sim.scenario.loading.overrides import given, hours_of, kinds_of_night, look_up
from casino_sim.scenario.schema.games import key_of
from casino_sim.scenario.schema.house import Shift
from casino_sim.scenario.schema.settings import Settings


def _outside_hours(tree: Any) -> Iterator[Fault]:
    house = hours_of(tree)
    hours = f"{values.clock_text(house.opens)} to {values.clock_text(house.closes)}"
    for above, night in kinds_of_night(tree):
        shifts = look_up(night, "staff.shifts")
        rates = look_up(night, "arrivals.per_hour")
        for index, shift in enumerate(shifts if isinstance(shifts, list) else []):
            with contextlib.suppress(ValueError):
                start, end = Shift.model_validate(given(shift, "from", "to")).span(house)
                if not (house.never_closes or start < end <= house.minutes_open):
                    cure = f"make it start before it ends, within {hours}"
                    yield Fault(
                        f"lies outside opening hours; {cure}",
                        (*above, "staff", "shifts", str(index)),
                    )
        for time in rates if isinstance(rates, dict) else []:
            with contextlib.suppress(ValueError):
                if not house.is_within_hours(values.clock(time)):
                    cause = f"lies outside opening hours; use a time within {hours}"
                    yield Fault(cause, (*above, "arrivals", "per_hour", str(time)))


def _mixed_shares(tree: Any) -> Iterator[Fault]:
    types = look_up(tree, "gamblers")
    shares = [look_up(kind, "share") for kind in types.values()] if isinstance(types, dict) else []
    plain = [values.weight(share) for share in shares if share and not values.is_percent(share)]
    if any(map(values.is_percent, shares)) and plain and 0 < sum(plain) < 1:
        yield Fault(
            "mixes percentages with fractions; write every share the same way", ("gamblers",)
        )


def conflicts(tree: Any) -> list[Fault]:
    """Find settings that clash, in the raw tree, so as to report them with other mistakes."""
    faults = [
        Fault("cannot be given with staff.croupiers; keep one", (*above, "staff", "shifts"))
        for above, night in kinds_of_night(tree)
        if len(given(look_up(night, "staff"), "croupiers", "shifts")) == 2
    ]
    for check in (_outside_hours, _mixed_shares):
        with contextlib.suppress(ValueError):  # The model reports a value that cannot be read.
            faults += check(tree)
    return faults


def without_appeal(settings: Settings) -> list[Fault]:
    usual = settings.demand.usual_payouts
    place = ("demand", "usual_payouts")
    if not settings.has_elasticity:
        return []
    if not usual.deck_price:
        return [
            Fault("has free decks, so no terms can be compared with it; give a deck_price", place)
        ]
    if not any(usual.paytable.pays):
        return [
            Fault(
                "pays nothing, so its appeal is zero; give the terms that the crowd is used to",
                place,
            )
        ]
    return []


_SHARES_NAMED = 8
_HARDLY_CLOSED = 30  # Minutes a day.


def of_jackpot(written: Any, settings: Settings) -> Iterator[str]:
    for game in settings.game_names:
        key = key_of(game, "payouts")
        both = given(look_up(written, key), "jackpot", "table.52")
        if len(both) == 2 and 52 in (settings.payouts_of(game).table or {}):
            yield f"{key}.jackpot is not used, since the 52 of {key}.table is the jackpot."


def of_games(settings: Settings) -> Iterator[str]:
    chosen = {game for kind in settings.gamblers.values() for game in kind.plays}
    for name in settings.games:
        if name not in chosen:
            yield f"Nobody plays {name}. To deal it, give some type of gambler `game: {name}`."
    for name, kind in settings.gamblers.items():
        if kind.betting != FLAT and len(kind.plays) == 1:
            yield (
                f"{name} has only one game, so their betting system has nothing to choose. Give "
                "them several, as in games: [main, double]."
            )


def of_hours(settings: Settings) -> Iterator[str]:
    """Warn of hours such as 00:00 to 23:59, which is how many systems write "always open"."""
    house = settings.house
    if 0 < (closed := values.MINUTES_A_DAY - house.minutes_open) <= _HARDLY_CLOSED:
        yield (
            f"The house closes for {values.counted(closed, 'minute')} a day, and turns everybody "
            f"out at {values.clock_text(house.closes)}. If it never closes, give house.closes the "
            f"same time as house.opens: {values.clock_text(house.opens)}."
        )


def of_presets(tree: Any, settings: Settings) -> Iterator[str]:
    """Warn of a preset that was edited in a saved file, whose other lines then overrule it."""
    in_force = {key_of(name, "rules"): game.rules for name, game in settings.house_games.items()}
    for key, rules in (in_force | {"demand.usual_rules": settings.demand.usual_rules}).items():
        written = look_up(tree, key)
        if is_spelt_out(written) and len(rules.changes_from(preset_in(written))) > len(
            rules.nearest_preset()[1]
        ):
            preset = look_up(written, "preset")
            yield (
                f"{key}.preset is {preset}, but the settings under it make the rules {rules}. "
                f"To play {preset}, delete them."
            )


def of_breaks(tree: Any, settings: Settings) -> Iterator[str]:
    for above, night in kinds_of_night(tree):
        written = given(look_up(night, "staff.breaks"), "every_minutes", "minutes")
        if list(written) == ["every_minutes"] and not settings.staff.breaks.minutes:
            key = ".".join([*above, "staff", "breaks"])
            yield f"{key} has no `minutes`, so nobody rests. Add them, as in minutes: 20."


def of_shares(tree: Any, settings: Settings) -> Iterator[str]:
    """Warn of shares that mislead: `10%` is a tenth of arrivals only if all come to 100."""
    written = [look_up(kind, "share") for kind in look_up(tree, "gamblers").values()]
    weights = [kind.share for kind in settings.gamblers.values()]
    percentages_miss = any(map(values.is_percent, written)) and abs(sum(weights) - 100) > 1.01
    default_outweighs = None in written and any(0 < weight < 1 for weight in weights)
    if percentages_miss or default_outweighs:
        shares = [
            f"{name} {settings.share_of(kind):.0%}" for name, kind in settings.gamblers.items()
        ]
        more = " and more" if len(shares) > _SHARES_NAMED else ""
        yield (
            "Shares are weights, in which 10% counts as 10 and a missing share as 1. So the "
            f"arrivals are {', '.join(shares[:_SHARES_NAMED])}{more}."
        )
