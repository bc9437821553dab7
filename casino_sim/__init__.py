"""Price Canfield or Klondike and staff the parlour, by playing every deck.

The names in `__all__` are the whole public interface; everything else may change.
"""

import importlib
from typing import TYPE_CHECKING

from casino_sim.basics.constants import VERSION

__version__ = VERSION

__all__ = [
    "RESIGN",
    "BettingSystem",
    "Card",
    "CasinoSimError",
    "Doorman",
    "Game",
    "Guest",
    "InputError",
    "Move",
    "Offer",
    "QuitPolicy",
    "Result",
    "Scenario",
    "Strategy",
    "View",
    "Visit",
    "audit",
    "compare",
    "design",
    "odds",
    "optimise",
    "optimize",
    "par",
    "playbook",
    "price",
    "replay",
    "roster",
    "run",
    "sensitivity",
    "solve",
    "sweep",
]

# Importing on demand keeps `--help` and the workers quick to start.
_HOMES = {
    "basics.errors": "CasinoSimError InputError",
    "solitaire.game": "Card Game Move View",
    "solitaire.rules": "RESIGN",
    "commands.auditing": "audit",
    "commands.decisions": "compare optimise optimize roster sensitivity sweep",
    "commands.games": "odds playbook replay solve",
    "commands.paytables": "design par price",
    "commands.result": "Result",
    "commands.run": "run",
    "plugins.protocols": "BettingSystem Doorman Guest Offer QuitPolicy Strategy Visit",
    "scenario.scenario": "Scenario",
}

if TYPE_CHECKING:
    from casino_sim.basics.errors import CasinoSimError, InputError
    from casino_sim.commands.auditing import audit
    from casino_sim.commands.decisions import (
        compare,
        optimise,
        optimize,
        roster,
        sensitivity,
        sweep,
    )
    from casino_sim.commands.games import odds, playbook, replay, solve
    from casino_sim.commands.paytables import design, par, price
    from casino_sim.commands.result import Result
    from casino_sim.commands.run import run
    from casino_sim.plugins.protocols import (
        BettingSystem,
        Doorman,
        Guest,
        Offer,
        QuitPolicy,
        Strategy,
        Visit,
    )
    from casino_sim.scenario.scenario import Scenario
    from casino_sim.solitaire.game import Card, Game, Move, View
    from casino_sim.solitaire.rules import RESIGN
else:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                return getattr(importlib.import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
