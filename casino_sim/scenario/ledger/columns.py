"""Which column of a ledger serves as what: the one that is named, or one with a plain heading."""

from collections.abc import Mapping

from casino_sim.scenario.logs.dates import is_clock, is_date
from casino_sim.scenario.logs.file import LogFile
from casino_sim.scenario.logs.table import Column, column_named, words_of

# The plain headings of each role, likeliest first. The order of a heading's words does not matter.
_HEADINGS = {
    "time": "time, timestamp, datetime, date time, start, start time, started, time sold, sold, "
    "start minute",
    "end": "end, end time, ended, finish, finish time, finished, end minute",
    "date": "date, day",
    "night": "night, business date, gaming date, gaming day",
    "season": "season, replication",
    "person": "person, player, patron, customer, member, guest, gambler, name",
    "game": "game",
    "price": "price, stake, bet, wager, cost",
    "cards": "cards, cards placed, placed, foundation cards",
    "paid": "paid, payout, paid out, payment, prize, winnings",
}
ROLES = tuple(_HEADINGS)
_SAYING_LITTLE = {"id", "no", "number", "name", "of", "at", "amount", "deck", "usd", "dollars"}
_PLAIN = {
    role: [set(heading.split()) for heading in headings.split(",")]
    for role, headings in _HEADINGS.items()
}


def _rank(heading: str, role: str) -> int | None:
    """Return how likely a heading is for a role, from 0, or None if it is not plainly that."""
    words = words_of(heading)
    if role == "game" and words & {"id", "no", "number"}:  # That numbers the decks.
        return None
    telling = words - _SAYING_LITTLE or words
    return _PLAIN[role].index(telling) if telling in _PLAIN[role] else None


def is_time(heading: str) -> bool:
    return _rank(heading, "time") is not None


def cure(role: str) -> str:
    return f"`column` {role}=HEADING"


def find_roles(columns: list[Column], named: Mapping[str, str], log: LogFile) -> dict[str, Column]:
    """Find the column for each role.

    `named` has the headings that the user gave, by role. `none` leaves a role unfilled.
    """
    roles = {
        role: column_named(heading, "column", columns, log)
        for role, heading in named.items()
        if heading.casefold() != "none"
    }
    for role in (role for role in ROLES if role not in named):
        ranks = {c: _rank(c.heading, role) for c in columns if c.sample and c not in roles.values()}
        plain = [column for column, rank in ranks.items() if rank is not None]
        # Two people may share a name, so an id is better.
        plain.sort(key=lambda c: (ranks[c], not c.words & {"id", "no", "number"}))
        if role == "date":  # Which a column of weekdays is not.
            plain.sort(key=lambda column: not column.holds(is_date))
        roles |= {role: plain[0]} if plain else {}
    if "time" not in roles:
        clocks = [c for c in columns if c.holds(is_clock) and c is not roles.get("end")]
        if len(clocks) != 1:
            raise log.refusal(f"no column is plainly the time; name it, as in {cure('time')}")
        roles["time"] = clocks[0]
    if not roles.keys() & {"cards", "paid"}:
        raise log.refusal(
            "no column is plainly the cards placed or the amount paid; name one, as in "
            f"{cure('cards')} or {cure('paid')}"
        )
    return {role: roles[role] for role in ROLES if role in roles}
