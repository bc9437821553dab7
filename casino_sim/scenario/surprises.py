"""Input that is valid, but that may not mean what was intended. Each gets a warning."""

from collections.abc import Iterator
from typing import Any

from casino_sim.basics import values
from casino_sim.scenario.loading.overrides import look_up
from casino_sim.scenario.schema.settings import Settings
from casino_sim.scenario.yaml_tree import KeyPath, fold

_SHARES_NAMED = 8


def of_change(before: Any, path: KeyPath, value: Any) -> Iterator[str]:
    """What setting a key did, where that is more than it seems to say."""
    old = look_up(before, ".".join(path))
    if path[0] == "gamblers" and len(path) > 1:
        types = look_up(before, "gamblers")
        names = [str(name) for name in types] if isinstance(types, dict) else []
        is_new = path[1] not in map(fold, names)
        if is_new and (len(path) > 2 or not value or "*" in path[1]):
            wildcard = " (* is not a wildcard)" if "*" in path[1] else ""
            yield (
                f"added a new type of gambler named '{path[1]}'{wildcard}, with the defaults for "
                f"all that is not set. The scenario's own types are {', '.join(names)}."
            )
        elif len(path) == 2 and not is_new and not value:
            yield "put that type back to the defaults. To remove a type, set its share to 0."
        elif len(path) == 2 and isinstance(old, dict) and isinstance(value, dict):
            yield from _dropped(old, value)
    elif len(path) == 1 and path[0] not in ("gamblers", "rules") and isinstance(old, dict):
        yield from _dropped(old, value if isinstance(value, dict) else {})


def _dropped(old: dict[Any, Any], new: dict[Any, Any]) -> Iterator[str]:
    if lost := [str(key) for key in old if fold(key) not in map(fold, new)]:
        yield f"replaced the whole section, which put back the defaults for {', '.join(lost)}."


def of_shares(tree: Any, settings: Settings) -> Iterator[str]:
    """Shares are weights, so `10%` is a tenth of arrivals only if they all come to 100."""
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
