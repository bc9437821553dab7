"""A paytable against players of every skill, and whether anybody can beat it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from casino_sim.execution.workers import Workers
from casino_sim.plugins.spec import CEILING, PluginSpec, distinct_names
from casino_sim.scenario.one_game import OneGame
from casino_sim.stats.caveats import FEW_DECKS, rare_award, stopping_short
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.par import PlayerSheet, break_even_jackpot, sheet_of
from casino_sim.stats.plain import Row, flat, summary_of
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.bench import ADVANTAGE, CASUAL, EXPERT, GREEDY, Bench

USUAL_CONFIDENCE = 0.9


class Safety(StrEnum):
    SAFE = "safe"
    BEATABLE = "beatable"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Remedy:
    """Two changes, either of which would make the terms safe."""

    deck_price: float  # Dollars.
    payout_cut: float  # A share of every payout.


@dataclass(frozen=True)
class Par:
    one_game: OneGame
    first_deal: int
    confidence: float
    players: list[PlayerSheet]
    ceiling: Estimate
    ceiling_deals: int
    ceiling_break_even_jackpot: Estimate | None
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
        """The ceiling plays alike on any terms, so its return just scales with them."""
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
            {name: value for name, value in vars(self).items() if name != "one_game"},
        )

    def tables(self) -> dict[str, Iterator[Row]]:
        bands = ((each.name, band) for each in self.players for band in each.bands)
        return {"par": ({"player": name} | flat(band.fields()) for name, band in bands)}


def players_for(others: Sequence[PluginSpec]) -> list[PluginSpec]:
    """The four of every sheet, and then any others."""
    players: dict[object, PluginSpec] = {}
    for spec in (CASUAL, GREEDY, EXPERT, ADVANTAGE, *others):
        players.setdefault(spec.identity, spec)
    return [spec for spec in players.values() if spec != CEILING]


def measure_par(
    one_game: OneGame,
    players: Sequence[PluginSpec],
    bench: Bench,
    confidence: float,
    workers: Workers,
) -> Par:
    paytable = one_game.paytable
    played = {
        name: bench.outcomes(spec, paytable, workers)
        for name, spec in zip(distinct_names(players), players, strict=True)
    }
    sheets = [sheet_of(name, own, paytable, confidence) for name, own in played.items()]
    ceiling = bench.outcomes(CEILING, paytable, workers)
    warnings = stopping_short(paytable, {})
    if (fewest := min(own.deals for own in (*played.values(), ceiling))) < FEW_DECKS:
        warnings.append(f"Some of these figures rest on few deals ({fewest}).")
    paid = ceiling.return_to_player(paytable)
    if (paid.mean or 0) < 1 <= (paid.high or 0):
        warnings.append("More deals may show these terms to be safe as they are.")
    best = max(sheets, key=lambda sheet: sheet.return_to_player.mean or 0).name
    return Par(
        one_game,
        bench.first_deal,
        confidence,
        sheets,
        paid,
        ceiling.deals,
        break_even_jackpot(ceiling, paytable),
        warnings + rare_award(paytable, played[best].histogram, best),
    )
