"""The learned estimate of how far a game will get, and what that is worth under a paytable.

The network knows nothing of money. It gives the chance of placing one more card, then of another
if that one is placed, and so on. So the same weights serve every paytable.
"""

import functools
from pathlib import Path
from typing import TypeAlias

import numpy as np

from casino_sim.canfield.cards import DECK_SIZE
from casino_sim.canfield.engine.compiled import kernel
from casino_sim.canfield.engine.state import Buffer, GameState, Layout, Position
from casino_sim.canfield.strategies.advantage.features import (
    DESCRIPTION,
    FEATURES,
    describe,
    has_passes_to_spare,
)
from casino_sim.canfield.strategies.advantage.lanes import WIDTH, Lanes, load, spread, sqrt, store

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

# The number of passes changes the game so much that each of these has weights of its own.
FAMILIES = ("one_pass", "few_passes", "many_passes")
ONE_PASS, FEW_PASSES, MANY_PASSES = range(len(FAMILIES))

# Weights are rows of WIDTH: one for each feature; then, in each layer, one an input and a bias.
LAYERS = 2
ROWS = FEATURES + LAYERS * (WIDTH + 1)

ESTIMATE = np.dtype(
    [
        ("inputs", "f4", (LAYERS, WIDTH)),  # Of each layer.
        ("chances", "f4", WIDTH),
        ("description", DESCRIPTION),
    ],
    align=True,
)
Estimate: TypeAlias = Buffer


@functools.cache
def load_weights() -> Buffer:
    """Every family's weights, each row starting on a line of the processor's cache, for speed."""
    size = len(FAMILIES) * ROWS * WIDTH
    memory = np.zeros(size + WIDTH, np.float32)
    start = -memory.ctypes.data // memory.itemsize % WIDTH
    weights = memory[start : start + size].reshape(len(FAMILIES), ROWS, WIDTH)
    with np.load(WEIGHTS_FILE) as stored:
        weights[:] = [stored[family] for family in FAMILIES]
    return weights


@kernel
def family_of(layout: Layout) -> int:
    if has_passes_to_spare(layout):
        return MANY_PASSES
    return ONE_PASS if layout.passes == 1 else FEW_PASSES


@kernel
def first_row(layer: int) -> int:
    return FEATURES + layer * (WIDTH + 1)


@kernel
def _ramp(sums: Lanes) -> Lanes:
    """A smooth rectifier, "squareplus", which needs no exponential."""
    return sums + sqrt(sums * sums + spread(1))


@kernel
def ramp_slope(inputs: Lanes) -> Lanes:
    """The slope of the ramp where it gave a layer these inputs."""
    height = inputs + spread(1)
    return spread(2) * height * height / (height * height + spread(1))


@kernel
def estimate_chances(
    weights: Buffer, view: GameState, position: Position, turning: bool, estimate: Estimate
) -> None:
    description = estimate.description
    describe(view, position, turning, description)
    sums = spread(0)
    for index in range(description.size):
        sums = sums + load(weights[description.features[index]])
    for layer in range(LAYERS):
        store(estimate.inputs[layer], _ramp(sums) - spread(1))
        sums = load(weights[first_row(layer) + WIDTH])
        for lane in range(WIDTH):
            row = load(weights[first_row(layer) + lane])
            sums = sums + row * spread(estimate.inputs[layer, lane])
    root = _ramp(sums)  # Its fourth power stands in for the exponential of a logistic output.
    odds = (root * root) * (root * root)
    store(estimate.chances, odds / (odds + spread(1)))


@kernel
def lane_of(further_cards: int) -> int:
    """Where the chance is of one more card after these. The farthest cards share a lane."""
    return min(further_cards, WIDTH - 1)


@kernel
def expected_pay(estimate: Estimate, placed: int, pays: Buffer) -> float:
    """Work back from 52 cards, stopping wherever that pays more than going on."""
    gain = 0.0  # Of playing on, over stopping.
    for cards in range(DECK_SIZE - 1, placed - 1, -1):
        gain += pays[np.uint64(cards + 1)] - pays[np.uint64(cards)]
        gain = max(gain, 0.0) * estimate.chances[np.uint64(lane_of(cards - placed))]
    return float(pays[placed] + gain)
