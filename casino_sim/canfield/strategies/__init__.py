"""The compiled players. Each decides from what a gambler can see."""

from collections.abc import Callable
from typing import Any

# The kernel that plays a game, and its arguments after those that name the deal.
Kernel = tuple[Callable[..., tuple[int, int]], tuple[Any, ...]]
