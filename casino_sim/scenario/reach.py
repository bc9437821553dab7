"""Which nights a key reaches. One that the calendar gives its own value is out of its reach."""

from collections.abc import Iterable, Iterator

from casino_sim.basics.values import WEEKDAYS, listed
from casino_sim.basics.yaml_tree import fold
from casino_sim.scenario.schema.calendar import USUAL, read_night
from casino_sim.scenario.schema.settings import Settings

_NIGHTS_NAMED = 4


def nights_in_words(nights: Iterable[str | int]) -> str:
    """Name some weekdays and numbered nights, as in "Monday to Thursday and night 13"."""
    distinct = set(nights)
    days = [index for index, day in enumerate(WEEKDAYS) if day in distinct]
    names = [WEEKDAYS[day].title() for day in days]
    if days and 2 < len(days) == days[-1] - days[0] + 1:
        names = [f"{names[0]} to {names[-1]}"]
    numbers = sorted(night for night in distinct if isinstance(night, int))
    names += [f"night {number:,}" for number in numbers[:_NIGHTS_NAMED]]
    more = len(numbers) - _NIGHTS_NAMED
    return listed(names + ([f"{more:,} more"] if more > 0 else []))


def nights_by_reach(settings: Settings, key: str) -> tuple[list[str | int], list[str | int]]:
    """The open nights that a dotted key reaches, and those that keep a value of their own."""
    path = tuple(map(fold, key.split(".")))
    reached: list[str | int] = []
    missed: list[str | int] = []
    for entry, weekday in zip(settings.calendar_keys, settings.weekdays, strict=True):
        if entry == USUAL:
            reached.append(weekday)
        elif changes := settings.calendar[entry]:
            (missed if changes.overrules(path) else reached).append(entry)
    return reached, missed


def partial_reach(settings: Settings, keys: Iterable[str]) -> Iterator[str]:
    """A sentence for each of these dotted keys that does not reach all the nights it seems to."""
    for key in keys:
        section, night, *_ = [*map(fold, key.split(".")), ""]
        reached, missed = nights_by_reach(settings, key)
        if section == "calendar" and night and read_night(night) not in settings.calendar_keys:
            yield f"No night of the season follows calendar.{night}, so {key} changes nothing."
        elif missed:
            about = f"is for {nights_in_words(reached)} only" if reached else "reaches no night"
            label = Settings.describe(key).label
            yield (
                f"The change to the {label} {about}, since the calendar sets its own for "
                f"{nights_in_words(missed)}."
            )
