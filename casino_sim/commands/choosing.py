"""Which strategies play, and on which deals."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from casino_sim.basics import limits
from casino_sim.basics.errors import InputError
from casino_sim.canfield import deals
from casino_sim.canfield.cards import DEAL_COUNT
from casino_sim.commands.arguments import optional_whole, whole
from casino_sim.plugins.spec import StrategySpec
from casino_sim.scenario.choices import read_strategy

_DEFAULT_DEALS = (100_000, 20_000, 2_000, 200)
_DEFAULT_SECONDS = 40


def read_strategies(names: Sequence[object]) -> list[StrategySpec]:
    strategies, faults = [], []
    for name in names:
        try:
            label = name if isinstance(name, str) else None
            strategies.append(replace(read_strategy(name), label=label))
        except ValueError as error:
            faults.append(f"strategy {name}: {error}")
    if faults or not strategies:
        raise InputError("\n".join(faults) or "name at least one strategy")
    return strategies


def _consecutive(count: Any, first: Any, seed: int) -> range:
    start = optional_whole("--first-deal", first, 0, DEAL_COUNT - 1)
    return deals.consecutive(whole("--deals", count, 1, limits.TOTAL_DECKS), start, seed)


def deals_for(strategies: Sequence[StrategySpec], seed: int, count: Any, first: Any) -> range:
    """Without a count, as many as these strategies play in well under a minute."""
    if count is None:
        affordable = _DEFAULT_SECONDS / max(spec.rough_seconds for spec in strategies)
        count = next((size for size in _DEFAULT_DEALS if size <= affordable), _DEFAULT_DEALS[-1])
    return _consecutive(count, first, seed)


def chosen_deals(
    seed: int, deal: Any, decks: Any, count: Any = None, first: Any = None
) -> deals.Deals:
    if sum(way is not None for way in (deal, decks, count)) != 1:
        raise InputError("say what to play in one way: --deal N, --decks FILE or (solve) --deals N")
    if first is not None and count is None:
        raise InputError("--first-deal goes with --deals; for one deal use --deal")
    if decks is not None:
        return deals.from_file(Path(decks), seed)
    if deal is not None:
        return deals.consecutive(1, whole("--deal", deal, 0, DEAL_COUNT - 1), seed)
    return _consecutive(count, first, seed)
