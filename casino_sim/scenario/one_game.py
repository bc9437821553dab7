"""One of a scenario's games by itself, for a question that needs no parlour."""

from dataclasses import dataclass

from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.paytable import Paytable
from casino_sim.scenario.schema.gamblers import GamblerType
from casino_sim.scenario.schema.payouts import Payouts
from casino_sim.scenario.schema.settings import Settings
from casino_sim.solitaire.rules import Rules


@dataclass(frozen=True)
class OneGame:
    name: str
    title: str  # The scenario's, with the game's name if it has several.
    seed: int
    rules: Rules
    payouts: Payouts
    stake: float  # By which the scenario has multiplied those.
    strategies: list[PluginSpec]  # Of those who play it, or else the default one.

    @classmethod
    def of(cls, settings: Settings, name: str) -> "OneGame":
        players = [kind for kind in settings.present_types if name in kind.plays]
        return cls(
            name,
            f"{settings.name} ({name})" if settings.games else settings.name,
            settings.seed,
            settings.game_named(name).rules,
            settings.payouts_of(name),
            settings.terms_of(name).stake,
            [spec for kind in players or [GamblerType()] for spec in kind.strategies],
        )

    @property
    def paytable(self) -> Paytable:
        return self.payouts.paytable
