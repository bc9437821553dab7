"""What differs between two scenarios, in words, and as few changes as a person would count."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from casino_sim.basics.errors import KeyPath
from casino_sim.basics.values import numbered
from casino_sim.report import labels
from casino_sim.report.wording import counted, listed
from casino_sim.scenario.loading.python_values import as_json, as_text
from casino_sim.scenario.schema.calendar import CLOSED
from casino_sim.scenario.schema.choices import read_rules
from casino_sim.scenario.schema.settings import Settings

_NOUNS = {"gamblers": "type", "games": "game"}
_SECTIONS = ("arrivals", "staff", "breaks")  # Those of an entry of the calendar.
_STAFFING = ("croupiers", "shifts")
_IN_A_LABEL = 2


class Change(NamedTuple):
    sentence: str  # As in "the payout per card went from $5 to $6".
    before: str  # As in "$5 a card". It is empty if there was nothing to speak of.
    after: str


def _of_a_name(noun: str, name: str, is_added: bool) -> Change:
    sides = (f"no {noun} {name}", f"the {noun} {name}")
    sentence = f"the {noun} {name} was {'added' if is_added else 'removed'}"
    return Change(sentence, *(sides if is_added else sides[::-1]))


def _of_a_night(key: str, old: Any, new: Any) -> Change:
    night = f"night {key}" if key.isdecimal() else key.title()

    def state(entry: Any) -> str:
        if entry == CLOSED:
            return f"{night} closed"
        own = [labels.phrase(".".join(path), value) for path, value in _leaves(entry or {})]
        return f"{listed(own)} on {night}" if own else f"{night} as usual"

    return Change(f"the calendar now has {state(new)}", state(old), state(new))


def _leaves(tree: Any, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Yield each setting in an entry of the calendar."""
    if not path or path[-1] in _SECTIONS:
        for key, value in tree.items():
            yield from _leaves(value, (*path, key))
    else:
        yield path, tree


def _of_a_value(path: KeyPath, old: Any, new: Any, now: Settings) -> Change:
    key = ".".join(path)
    texts = [labels.value_of(key, value) for value in (old, new)]
    if texts[0] == texts[1]:  # Two distributions with one mean, say.
        old, new = texts = [as_text(value) for value in (old, new)]
    sentence = f"the {labels.name_in(now, key)} went from {texts[0]} to {texts[1]}"
    return Change(sentence, labels.phrase(key, old), labels.phrase(key, new))


def _swaps_staffing(path: KeyPath, old: Any, new: Any) -> bool:
    """Whether shifts have taken the place of a number of croupiers, or the other way round."""
    if path[-1:] != ("staff",) or path[0] not in ("staff", "calendar"):
        return False
    forms = [[key for key in _STAFFING if key in staff] for staff in (old, new)]
    return sorted(forms) == [["croupiers"], ["shifts"]]


def _of_the_staffing(path: KeyPath, old: Any, new: Any) -> Change:
    when = Settings.describe(path).qualifier
    before, after = (
        labels.phrase(f"staff.{key}", staff[key])
        for staff in (old, new)
        for key in _STAFFING
        if key in staff
    )
    return Change(f"the staff{when} went from {before} to {after}", before + when, after + when)


def _have_one_form(path: KeyPath, old: Any, new: Any) -> bool:
    """Whether two values are best compared part by part, and not as wholes."""
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(isinstance(item, dict) for item in (*old, *new))
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return False
    if path[-1:] == ("per_hour",):
        return old.keys() == new.keys()
    holds_names = len(path) == 1 and path[0] in _NOUNS  # A user may call a type "name".
    kinds = ("name", "preset", "distribution")
    return holds_names or all(old.get(kind) == new.get(kind) for kind in kinds)


def _as_whole(value: Any) -> Any:
    """Name rules or a strategy, which would otherwise be a long map of settings."""
    if isinstance(value, dict) and "preset" in value:
        return str(read_rules(value))
    if isinstance(value, dict) and "name" in value:
        return value["name"]
    return None if value in ({}, []) else value


def _changes(path: KeyPath, old: Any, new: Any, now: Settings) -> Iterator[Change]:
    if old == new:
        return
    if path[:1] == ("calendar",) and path[2:] and path[-1] in _SECTIONS:
        old, new = old or {}, new or {}  # An entry leaves out the sections that it does not change.
    if len(path) == 2 and path[0] in _NOUNS and None in (old, new):
        yield _of_a_name(_NOUNS[path[0]], path[1], is_added=old is None)
    elif len(path) == 2 and path[0] == "calendar" and not _have_one_form(path, old, new):
        yield _of_a_night(path[1], old, new)
    elif _swaps_staffing(path, old, new):
        yield _of_the_staffing(path, old, new)
        old, new = ({key: x[key] for key in x if key not in _STAFFING} for x in (old, new))
        yield from _changes(path, old, new, now)
    elif _have_one_form(path, old, new):
        olds, news = (x if isinstance(x, dict) else dict(enumerate(x)) for x in (old, new))
        for key in olds | news:
            yield from _changes((*path, str(key)), olds.get(key), news.get(key), now)
    else:
        yield _of_a_value(path, _as_whole(old), _as_whole(new), now)


def _written(settings: Settings, beside: Settings) -> Any:
    """Write out the settings, with any terms that a game shares here but not in the other."""
    tree = as_json(settings.model_dump(exclude={"name"}))
    for kind in tree["gamblers"].values():  # So that one game and a list of them compare.
        kind["games"] = kind.get("games") or [kind.pop("game")]
    for name in tree["games"]:
        tree["games"][name].setdefault("stake", 1)
    for name, terms in beside.games.items():
        for part in ("rules", "payouts"):
            if name in tree["games"] and getattr(terms, part):
                tree["games"][name].setdefault(part, tree[part])
    return tree


def changes_between(old: Settings, new: Settings, edited_code: Iterable[str] = ()) -> list[Change]:
    """List the changes. `edited_code` has the key of each edited plug-in, followed by `.code`."""
    names = (labels.name_of(key.removesuffix(".code")) for key in edited_code)
    edits = [Change(f"the code of the {x} was edited", "", f"new code for the {x}") for x in names]
    return [*_changes((), _written(old, new), _written(new, old), new), *edits]


def some_of(texts: Sequence[str], most: int) -> str:
    """List the first few of these texts, and say how many more there are."""
    if len(texts) > most + 1:
        texts = [*texts[:most], counted(len(texts) - most, "other change")]
    return listed(texts)


def in_brief(changes: Sequence[Change], most: int = 6) -> str:
    """Say what the changed settings now are, as in "$6 a card and 8 croupiers"."""
    return some_of([change.after for change in changes], most) if changes else "no setting"


def told_apart(points: Sequence[Settings]) -> list[str]:
    """Label scenarios by how they differ from the first, and that by what it has instead.

    Seeds and numbers of seasons are left out, since a comparison makes them alike.
    """
    first, *others = (each.model_copy(update={"seed": 0, "replications": 1}) for each in points)
    changes = [changes_between(first, other) for other in others]
    instead = list(dict.fromkeys(change.before for own in changes for change in own))
    base = listed(instead) if 0 < len(instead) <= _IN_A_LABEL + 1 else "the first"
    return numbered([base, *(in_brief(own, _IN_A_LABEL) if own else base for own in changes)])
