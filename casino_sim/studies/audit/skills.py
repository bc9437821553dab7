"""How many cards each type of gambler places at each game, from deals really played."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from casino_sim.execution import progress
from casino_sim.execution.workers import Workers
from casino_sim.plugins.games import GameCache
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.paytable import HouseGame
from casino_sim.scenario.schema.gamblers import GamblerType
from casino_sim.scenario.schema.settings import Settings
from casino_sim.solitaire.rules import Rules
from casino_sim.stats.estimates import Floats
from casino_sim.stats.outcomes import CARD_COUNTS
from casino_sim.studies.audit.payments import outcome_of
from casino_sim.studies.deals import Block, joint_histogram

# The values of attention that a careless type may be found to have.
ATTENTIONS = np.linspace(0, 1, 201)
_ATTENTIONS_PLAYED = (0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.65, 0.8, 0.9, 1)
_SECONDS_A_SAMPLE = 2.5
_DEALS = (300, 40_000)
_UNSEEN = 0.2  # This much of a deal is added to each count, so that no rare ending is impossible.


class Skill(NamedTuple):
    """One strategy at one game."""

    chances: Floats  # The chance of each outcome. A careless type has a row for each of ATTENTIONS.
    deals: int


def attention_of(kind: GamblerType) -> float | None:
    """Return the `attention` of a careless type, or None for any other."""
    spec = kind.strategy
    return spec.parameters["attention"] if spec.name == "casual" and not spec.is_plugin else None


def with_attention(spec: PluginSpec, attention: float) -> PluginSpec:
    return replace(spec, parameters={"attention": attention})


class Skills:
    def __init__(self, settings: Settings, knows_cards: bool, workers: Workers) -> None:
        """Measure each type's skill. A ledger without the cards shows only what each deck paid."""
        self._knows_cards = knows_cards
        self._workers = workers
        self._games = GameCache()
        self._histograms: dict[object, Floats] = {}
        # For each type: by the strategy's place among its own, and the game's among the house's.
        self.of_types = [
            {
                (stage, settings.game_names.index(game.name)): self._skill(
                    spec, game, varies=not stage and attention_of(kind) is not None
                )
                for game in settings.games_of(kind)
                for stage, spec in enumerate(settings.players_at(kind, game))
            }
            for kind in settings.gamblers.values()
        ]

    def _histogram(self, spec: PluginSpec, rules: Rules) -> Floats:
        key = spec.identity, rules
        if key not in self._histograms:
            deals = int(np.clip(_SECONDS_A_SAMPLE / spec.seconds_under(rules), *_DEALS))
            numbers = range(Block.AUDIT, Block.AUDIT + deals)
            with progress.aside():
                counts = joint_histogram([(rules, spec)], numbers, self._workers, self._games)
            self._histograms[key] = counts.astype(float)
        return self._histograms[key]

    def _skill(self, spec: PluginSpec, game: HouseGame, varies: bool) -> Skill:
        if varies:
            played = [
                self._histogram(with_attention(spec, x), game.rules) for x in _ATTENTIONS_PLAYED
            ]
            by_cards = np.transpose(played)
            counts = np.transpose([np.interp(ATTENTIONS, _ATTENTIONS_PLAYED, x) for x in by_cards])
        else:
            counts = self._histogram(spec, game.rules)[np.newaxis]
        deals = round(counts[0].sum())
        if not self._knows_cards:
            counts = counts @ np.equal.outer(outcome_of(game.paytable), CARD_COUNTS)
        return Skill((counts + _UNSEEN) / (deals + _UNSEEN * len(CARD_COUNTS)), deals)
