"""A paytable against players of every skill, and whether anybody can beat it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Any

from casino_sim.execution.workers import Workers
from casino_sim.plugins.spec import CEILING, PluginSpec, distinct_names
from casino_sim.scenario.one_game import OneGame
from casino_sim.solitaire.rules import Rules
from casino_sim.stats.caveats import FEW_DECKS, rare_award, stopping_short
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.par import PlayerSheet, break_even_jackpot, sheet_of
from casino_sim.stats.plain import Row, flat, summary_of
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.bench import ADVANTAGE, CASUAL, EXPERT, GREEDY, Bench, with_more_if_cheap
from casino_sim.studies.sampling import Precision, Sampling

USUAL_CONFIDENCE = 0.9


class Safety(StrEnum):
    SAFE = "safe"
    BEATABLE = "beatable"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Remedy:
    """Two changes, either of which would make the terms safe."""

    deck_price: float  # The price of a deck, in dollars.
    payout_cut: float  # The share by which to cut every payout.


@dataclass(frozen=True)
class Par:
    one_game: OneGame
    specs: Sequence[PluginSpec]  # Of the `players`.
    first_deal: int
    confidence: float
    players: list[PlayerSheet]
    ceiling: Estimate
    ceiling_deals: int
    ceiling_break_even_jackpot: Estimate | None
    precision: Precision
    warnings: list[str]

    @property
    def least_return(self) -> float:
        """The return from giving up at once."""
        paytable = self.one_game.paytable
        paid = paytable.pays[self.one_game.rules.cards_at_start] + paytable.contribution
        return float(paid / paytable.deck_price)

    @property
    def best_found(self) -> PlayerSheet:
        return max(self.players, key=lambda sheet: sheet.return_to_player.mean or 0)

    @property
    def winners(self) -> list[PlayerSheet]:
        """The players who are shown to beat the house."""
        return [each for each in self.players if judge(each.return_to_player, 1) is Verdict.BETTER]

    @property
    def verdict(self) -> Safety:
        if self.winners:
            return Safety.BEATABLE
        is_safe = judge(self.ceiling, 1) is Verdict.WORSE
        return Safety.SAFE if is_safe else Safety.UNDECIDED

    @property
    def remedy(self) -> Remedy | None:
        """Find a price, and a cut in the payouts, that would each make the terms safe.

        The ceiling places the same cards on any terms, so its return simply scales with them.
        """
        paytable = self.one_game.paytable
        if self.verdict is Safety.SAFE or not self.ceiling.high or paytable.progressive == 1:
            return None
        excess = (self.ceiling.high - paytable.progressive) / (1 - paytable.progressive)
        cents = excess * paytable.deck_price
        step: int = 10 ** max(len(str(int(cents))) - 3, 0)
        cut = math.floor(100 * (1 - 1 / excess)) + 1
        return Remedy((cents // step + 1) * step / 100, cut / 100) if excess >= 1 else None

    def json(self) -> dict[str, Any]:
        best = self.best_found
        return summary_of(
            {
                "verdict": str(self.verdict),
                "remedy": self.remedy,
                "rules": str(self.one_game.rules),
                "payouts": self.one_game.payouts.model_dump(),
                "least_return": self.least_return,
                "best_found": {"name": best.name, "return_to_player": best.return_to_player},
            },
            {
                name: value
                for name, value in vars(self).items()
                if name not in ("one_game", "specs")
            },
        )

    def tables(self) -> dict[str, Iterator[Row]]:
        bands = ((each.name, band) for each in self.players for band in each.bands)
        return {"par": ({"player": name} | flat(band.fields()) for name, band in bands)}


def players_for(rules: Rules, others: Sequence[PluginSpec]) -> list[PluginSpec]:
    """List the players of every sheet, and then any others.

    With cards face down, `expert` is only `advantage` playing for another table, so it is left out.
    """
    usual = (CASUAL, GREEDY, ADVANTAGE) if rules.face_down else (CASUAL, GREEDY, EXPERT, ADVANTAGE)
    players: dict[object, PluginSpec] = {}
    for spec in (*usual, *others):
        players.setdefault(spec.identity, spec)
    return [spec for spec in players.values() if spec != CEILING]


def measure_par(
    one_game: OneGame,
    players: Sequence[PluginSpec],
    bench: Bench,
    sampling: Sampling,
    confidence: float,
    workers: Workers,
) -> Par:
    paytable = one_game.paytable
    wanted = partial(sampling.to_judge, mark=1)
    measured = [
        bench.measure(spec, paytable, with_more_if_cheap(sampling, spec), wanted, workers)
        for spec in (*players, CEILING)
    ]
    *own_games, ceiling = (games for games, _ in measured)
    played = dict(zip(distinct_names(players), own_games, strict=True))
    sheets = [sheet_of(name, own, paytable, confidence) for name, own in played.items()]
    precision = Precision.of(figure for _, figure in measured)
    warnings = stopping_short(paytable, {})
    fewest = min(games.deals for games, _ in measured)
    if sampling.is_fixed and fewest < FEW_DECKS:
        warnings.append(f"Some of these figures rest on few deals ({fewest}).")
    paid = ceiling.return_to_player(paytable)
    if (paid.mean or 0) < 1 <= (paid.high or 0):
        warnings.append("More deals may show these terms to be safe as they are.")
    best = max(sheets, key=lambda sheet: sheet.return_to_player.mean or 0).name
    return Par(
        one_game,
        players,
        bench.first_deal,
        confidence,
        sheets,
        paid,
        ceiling.deals,
        break_even_jackpot(ceiling, paytable),
        precision,
        warnings
        + rare_award(paytable, played[best].histogram, best)
        + ([] if sampling.is_fixed else precision.warnings),
    )
