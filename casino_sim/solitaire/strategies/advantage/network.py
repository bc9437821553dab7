"""The learned estimate of how far a game will get, and what that is worth under a paytable.

The network knows nothing of money. It gives the chance of placing one more card, then of another
if that one is placed, and so on. So the same weights serve every paytable.
"""

import functools
from pathlib import Path
from typing import TypeAlias

import numpy as np

from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.engine.compiled import kernel
from casino_sim.solitaire.engine.state import Buffer, GameState, Position
from casino_sim.solitaire.rules import Rules
from casino_sim.solitaire.strategies.advantage import face_down_features, features
from casino_sim.solitaire.strategies.advantage.description import DESCRIPTION, PASSES_TO_SPARE
from casino_sim.solitaire.strategies.advantage.lanes import WIDTH, Lanes, load, spread, sqrt, store

# Weights are rows of WIDTH: one for each feature; then, in each layer, one an input and a bias.
LAYERS = 2

ESTIMATE = np.dtype(
    [
        ("inputs", "f4", (LAYERS, WIDTH)),  # Of each layer.
        ("chances", "f4", WIDTH),
        ("description", DESCRIPTION),
    ],
    align=True,
)
Estimate: TypeAlias = Buffer


def weights_file(face_down: bool) -> Path:
    return Path(__file__).with_name("face_down_weights.npz" if face_down else "weights.npz")


def family_of(rules: Rules) -> str:
    """Name the weights for these rules. The number of passes changes the game most."""
    if rules.passes == "unlimited" or rules.passes > PASSES_TO_SPARE:
        return "many_passes"
    return "one_pass" if rules.passes == 1 else "few_passes"


def blank_weights(face_down: bool) -> Buffer:
    """Make rows of zeros, each starting on a line of the processor's cache, for speed."""
    rows = (face_down_features if face_down else features).FEATURES + LAYERS * (WIDTH + 1)
    memory = np.zeros((rows + 1) * WIDTH, np.float32)
    start = -memory.ctypes.data // memory.itemsize % WIDTH
    return memory[start : start + rows * WIDTH].reshape(rows, WIDTH)


@functools.cache
def load_weights(face_down: bool, family: str) -> Buffer:
    weights = blank_weights(face_down)
    with np.load(weights_file(face_down)) as stored:
        weights[:] = stored[family]
    return weights


@kernel
def first_row(weights: Buffer, layer: int) -> int:
    return len(weights) - (LAYERS - layer) * (WIDTH + 1)


@kernel
def _ramp(sums: Lanes) -> Lanes:
    """Apply a smooth rectifier, "squareplus", which needs no exponential."""
    return sums + sqrt(sums * sums + spread(1))


@kernel
def ramp_slope(inputs: Lanes) -> Lanes:
    """Return the slope of the ramp where it gave a layer these inputs."""
    height = inputs + spread(1)
    return spread(2) * height * height / (height * height + spread(1))


@kernel
def _describe(view: GameState, position: Position, turning: bool, description: Buffer) -> None:
    if view.layout.face_down:
        face_down_features.describe(view, position, turning, description)
    else:
        features.describe(view, position, turning, description)


@kernel
def estimate_chances(
    weights: Buffer, view: GameState, position: Position, turning: bool, estimate: Estimate
) -> None:
    description = estimate.description
    _describe(view, position, turning, description)
    sums = spread(0)
    for index in range(description.size):
        sums = sums + load(weights[description.features[index]])
    for layer in range(LAYERS):
        store(estimate.inputs[layer], _ramp(sums) - spread(1))
        rows = weights[first_row(weights, layer) :]
        sums = load(rows[WIDTH])
        for lane in range(WIDTH):
            sums = sums + load(rows[lane]) * spread(estimate.inputs[layer, lane])
    root = _ramp(sums)  # Its fourth power stands in for the exponential of a logistic output.
    odds = (root * root) * (root * root)
    store(estimate.chances, odds / (odds + spread(1)))


@kernel
def lane_of(further_cards: int) -> int:
    """Say where the chance is of one more card after these. The farthest cards share a lane."""
    return min(further_cards, WIDTH - 1)


@kernel
def expected_pay(estimate: Estimate, placed: int, pays: Buffer) -> float:
    """Work back from 52 cards, stopping wherever that pays more than going on."""
    gain = 0.0  # Of playing on, over stopping.
    for cards in range(DECK_SIZE - 1, placed - 1, -1):
        gain += pays[np.uint64(cards + 1)] - pays[np.uint64(cards)]
        gain = max(gain, 0.0) * estimate.chances[np.uint64(lane_of(cards - placed))]
    return float(pays[placed] + gain)
