"""The gambler's side of a run of decks: the purse that it needs, and the chance of ending ahead.

Both follow exactly from the chance of each payout, on a grid of amounts. For their intervals,
those chances are moved as far as their own error allows, in the direction that matters most.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from casino_sim.scenario.paytable import Paytable
from casino_sim.stats.estimates import Estimate, Floats
from casino_sim.stats.outcomes import Outcomes

DECKS = (10, 100, 1_000)
SHARE_WHO_LAST = 0.95

_LEVELS = 2048  # The points on the grid of a gambler's deepest loss.
_TOTALS = 20_000  # The points on the grid of what a gambler is paid in all.
_DECIMALS = 6  # The decimals kept of a chance. Smaller chances are lost in rounding error.
_MANY_TAPS = 500  # A filter longer than this is quicker to convolve by a Fourier transform.
_SPREADS = 4  # No quantile that is sought lies further out than so many standard deviations.

# From the chance of each number of cards: a figure, and how much each such game helps the gambler.
_Solver = Callable[[Floats], tuple[float, Floats]]


@dataclass(frozen=True)
class Purse:
    decks: int
    needed: Estimate  # The dollars with which 95% of gamblers can buy every deck.
    chance_ahead: Estimate


def _step_for(amounts: Floats, span: float, most_steps: int) -> float:
    """Choose a grid on which all the amounts lie, or else the finest that is allowed."""
    return max(math.gcd(*map(int, amounts)), span / most_steps, 1)


def _on_grid(steps: Floats, chances: Floats) -> Floats:
    """Share each chance between the two nearest points of a grid, so that the mean is kept."""
    below = np.floor(steps).astype(np.int64)
    above_share = steps - below
    points = np.concatenate([below, below + 1])
    shares = np.concatenate([chances * (1 - above_share), chances * above_share])
    return np.bincount(points, shares).astype(float)


def _convolved(first: Floats, second: Floats) -> Floats:
    """Convolve two arrays. SciPy's `signal` takes longer to import than `odds` takes to run."""
    size = 2 ** (len(first) + len(second)).bit_length()
    return np.fft.irfft(np.fft.rfft(first, size) * np.fft.rfft(second, size))


def _needed(losses: Floats, decks: int, chances: Floats) -> tuple[float, Floats]:
    """Find a quantile of the deepest loss before the last deck, by Lindley's recursion."""
    mean = float(chances @ losses)
    spread = math.sqrt(chances @ (losses - mean) ** 2)
    worst = max(float(losses.max()), 0)
    span = min(worst * decks, max(mean, 0) * decks + _SPREADS * spread * decks**0.5 + worst)
    step = _step_for(losses, span, _LEVELS)
    levels = int(span / step) + 2
    moves = np.clip(losses / step, -levels, levels)
    zero = max(math.ceil(-moves.min()), 0)  # The place in `taps` of no loss at all.
    taps = _on_grid(moves + zero, chances)
    taps = np.pad(taps, (0, max(zero + 1 - len(taps), 0)))
    deepest = np.append(1, np.zeros(levels - 1))
    convolved = np.convolve if len(taps) < _MANY_TAPS else _convolved
    for _ in range(decks - 1):
        moved = convolved(deepest, taps)
        deepest = moved[zero : zero + levels]
        deepest[0] += moved[:zero].sum()
        deepest[-1] += moved[zero + levels :].sum()
    at_most = deepest.cumsum()
    level = int(np.searchsorted(at_most, SHARE_WHO_LAST))
    return level * step, np.interp(level - moves, np.arange(levels), at_most, left=0)


def _ahead(pays: Floats, price: int, decks: int, chances: Floats) -> tuple[float, Floats]:
    """Find the chance that the decks pay more than they cost, by repeated convolution."""
    step = _step_for(pays, price * decks, _TOTALS)
    # A gambler who has been paid more than this is ahead, whatever follows.
    size = int(price * decks / step) + 1
    power = _on_grid(np.minimum(pays / step, size), chances)[:size]
    all_but_one = np.ones(1)
    for bit in reversed(f"{decks - 1:b}"):
        if bit == "1":
            all_but_one = _convolved(all_but_one, power)[:size]
        power = _convolved(power, power)[:size]
    at_most = all_but_one.cumsum()
    helps = 1 - np.interp(size - 1 - pays / step, np.arange(-1, len(at_most)), [0, *at_most])
    return float(np.clip(chances @ helps, 0, 1).round(_DECIMALS)), helps


def _estimate(solve: _Solver, games: Outcomes, pays: Floats) -> Estimate:
    value, helps = solve(games.chances)
    # Where the result is all but certain, rank the endings by their pay.
    helps = helps + 1e-6 * pays / (pays.max() or 1)
    mean_help = games.mean(helps)
    if mean_help.mean is None or mean_help.low is None or mean_help.high is None:
        return Estimate(value)
    weights = games.chances.copy()
    # The worst ending and the best may not have been seen, so allow for one of each.
    weights[[games.fewest_cards, -1]] += 1 / games.deals
    gaps = helps - weights @ helps / weights.sum()
    ends = [value]
    for end in (mean_help.low, mean_help.high) if gaps.any() else ():
        tilt = (end - mean_help.mean) / (weights @ gaps**2) * weights * gaps
        moved = np.maximum(games.chances + tilt, 0)
        ends.append(solve(moved / moved.sum())[0])
    return Estimate(value, min(ends), max(ends))


def purse_for(games: Outcomes, paytable: Paytable, decks: int) -> Purse:
    """Estimate the purse needed for so many decks, and the chance of being ahead after them.

    A progressive jackpot is taken at its starting level.
    """
    pays = games.pays(paytable)
    price = paytable.deck_price
    deepest = _estimate(lambda chances: _needed(price - pays, decks, chances), games, pays)
    ahead = _estimate(lambda chances: _ahead(pays, price, decks, chances), games, pays)
    possible = pays[games.fewest_cards :]
    if (
        ahead.low is not None
        and ahead.high is not None
        and possible.min() <= price < possible.max()
    ):
        # Both results are possible, so the chance is never given as exactly 0 or 1.
        least = 10.0**-_DECIMALS
        ahead = Estimate(ahead.mean, min(ahead.low, 1 - least), max(ahead.high, least))
    needed = (None if x is None else round(x + price) / 100 for x in vars(deepest).values())
    return Purse(decks, Estimate(*needed), ahead)
