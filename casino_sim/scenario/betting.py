"""The built-in betting systems, by which a gambler picks among their games before each deck."""

from collections.abc import Callable
from typing import NamedTuple

FLAT = "flat"
BEST_VALUE = "best-value"


class System(NamedTuple):
    summary: str
    # Picks a place in the gambler's list of games. It is given the place of the last deck, what
    # they gained on it, and the list's last place. Without one, they pick by appeal.
    after: Callable[[int, int, int], int] | None


BETTING_SYSTEMS = {
    FLAT: System("always the first of their games", lambda place, gain, last: 0),
    "martingale": System(
        "the next game after a loss, and the first after anything else",
        lambda place, gain, last: min(place + 1, last) if gain < 0 else 0,
    ),
    "paroli": System(
        "the next game after a gain, and the first after anything else or after the last",
        lambda place, gain, last: place + 1 if gain > 0 and place < last else 0,
    ),
    BEST_VALUE: System("the game that appeals most, with its jackpot as it stands", None),
}
