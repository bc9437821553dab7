"""The compiled players. Each decides from what a gambler can see."""

from collections.abc import Callable
from typing import Any

from casino_sim.solitaire.cards import DECK_SIZE

# The kernel that plays a game, and its arguments after those that name the deal.
Kernel = tuple[Callable[..., tuple[int, int]], tuple[Any, ...]]

CARDS_AND_A_WIN = (*range(DECK_SIZE), 100)  # The traditional paytable, in fives of dollars.
