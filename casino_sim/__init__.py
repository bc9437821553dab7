"""Price Canfield solitaire and staff its parlour, by playing every deck.

The names in `__all__` are the whole public interface; everything else may change.
"""

import importlib
from typing import TYPE_CHECKING

from casino_sim.basics.constants import VERSION

__version__ = VERSION

__all__ = [
    "RESIGN",
    "Card",
    "CasinoSimError",
    "Doorman",
    "Game",
    "Guest",
    "InputError",
    "Move",
    "QuitPolicy",
    "Result",
    "Scenario",
    "Strategy",
    "View",
    "Visit",
    "compare",
    "design",
    "odds",
    "optimise",
    "optimize",
    "par",
    "price",
    "replay",
    "roster",
    "run",
    "sensitivity",
    "solve",
    "sweep",
]

if TYPE_CHECKING:
    from casino_sim.api import (
        Result,
        Scenario,
        compare,
        design,
        odds,
        optimise,
        optimize,
        par,
        price,
        replay,
        roster,
        run,
        sensitivity,
        solve,
        sweep,
    )
    from casino_sim.basics.errors import CasinoSimError, InputError
    from casino_sim.canfield.game import Card, Game, Move, View
    from casino_sim.canfield.rules import RESIGN
    from casino_sim.plugins.protocols import Doorman, Guest, QuitPolicy, Strategy, Visit
else:
    # Lightest first. Importing on demand keeps `--help` and the workers quick to start.
    _HOMES = (
        "basics.errors",
        "canfield.rules",
        "plugins.protocols",
        "canfield.game",
        "api",
    )

    def __getattr__(name: str) -> object:
        for home in _HOMES if name in __all__ else ():
            module = importlib.import_module(f"{__name__}.{home}")
            if hasattr(module, name):
                return getattr(module, name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
