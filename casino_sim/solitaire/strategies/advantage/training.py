"""Makes the weights: `python -m casino_sim.solitaire.strategies.advantage.training`.

The network plays by its own estimates, and each is moved towards those that followed it: TD(lambda)
(Sutton), by Adam (Kingma and Ba). It is seeded, and uses only arithmetic that IEEE 754 fixes.
"""

import math
import random
from dataclasses import replace
from typing import NamedTuple, get_args

import numpy as np

from casino_sim.solitaire import rules
from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.engine import flow, splitmix
from casino_sim.solitaire.engine.bits import count
from casino_sim.solitaire.engine.compiled import entry, kernel
from casino_sim.solitaire.engine.state import PLAYING, TABLE, Buffer, CardTable, new_table
from casino_sim.solitaire.rules import MAX_MOVES, PRESETS, Rules
from casino_sim.solitaire.search import tree
from casino_sim.solitaire.strategies import CARDS_AND_A_WIN
from casino_sim.solitaire.strategies.advantage import lines, network
from casino_sim.solitaire.strategies.advantage.lanes import WIDTH, Lanes, load, spread, sqrt, store
from casino_sim.solitaire.strategies.advantage.lines import Breadth, Planner
from casino_sim.solitaire.strategies.advantage.network import LAYERS, Estimate, first_row


class Course(NamedTuple):
    presets: dict[str, int]  # Of every hundred games. The rest have rules drawn at random.
    passes: tuple[int, ...]  # For those rules.
    batches: int
    games: int  # In a batch.
    face_down: bool = False
    pays: tuple[int, ...] = CARDS_AND_A_WIN
    exploring: float = 0.08  # The share of decisions made at random, to learn of poor lines too.


COURSES = {
    "one_pass": Course({"one-pass": 90, "chameleon": 6}, (1,), 22_000, 150),
    "few_passes": Course(
        {"rainbow": 35, "storehouse": 20, "storehouse-suit": 15}, (2, 3, 5), 6_000, 40
    ),
    "many_passes": Course({"classic": 80, "open-runs": 8}, (99,), 8_000, 50),
}
# With cards face down, exploring costs more than it teaches. Las Vegas pays no more for a win.
_BY_THE_CARD = tuple(range(DECK_SIZE + 1))
FACE_DOWN_COURSES = {
    "one_pass": Course({"vegas": 97}, (1,), 45_000, 150, True, _BY_THE_CARD, 0),
    "few_passes": Course({"vegas-three": 96}, (2, 3, 5), 30_000, 80, True, _BY_THE_CARD, 0),
    "many_passes": Course({"klondike": 96}, (99,), 15_000, 40, True, CARDS_AND_A_WIN, 0),
}

_SEED = 1890
_FIRST_DEAL = 2_000_000  # Past the benchmarks' deals, in the block that no study plays.
_RULE_SETS = 1000
_BREADTH = Breadth(lines=16, nodes=300, deep_nodes=1000)
_LAMBDA = 0.6
_STEP = 0.002
_MOMENTUM = 0.9
_MEMORY = 0.995  # Of the gradient's square.
_FLOOR = 0.01  # Keeps rare features from taking whole steps on little evidence.
_TINY = 1e-20  # Keeps idle rows from decaying into subnormal numbers, which are slow.

_DECISION = np.dtype(
    [
        ("played", network.ESTIMATE),
        ("best", network.ESTIMATE),
        ("played_cards", "i8"),
        ("best_cards", "i8"),
        ("explored", "?"),
    ],
    align=True,
)
# `reach` is the target: the chance of placing at least so many cards.
_SCRATCH = np.dtype([("reach", "f8", DECK_SIZE + 1), ("errors", "f4", WIDTH)], align=True)


@kernel
def _play(
    table: CardTable,
    weights: Buffer,
    planner: Planner,
    nodes: Buffer,
    slots: Buffer,
    log: Buffer,
    exploring: float,
) -> int:
    """Play a game out, log the decisions, and return how many there were."""
    game = table.game
    size = 0
    if flow.is_choosing(game):
        flow.make_move(table, flow.first_offer(game))
    while game.ending == PLAYING:
        if lines.make_plain_move(table, planner):
            continue
        lines.list_lines(game, planner, nodes, slots)
        choice = 0
        if planner.size > 1:
            decision = log[size]
            size += 1
            choice = lines.rate_lines(game, weights, planner, nodes)
            decision.explored = splitmix.happens(table.luck, exploring)
            if decision.explored:
                decision.best_cards = lines.estimate_line(
                    game, weights, planner, nodes, planner.ends[choice], decision.best
                )
                choice = splitmix.below(table.luck, planner.size)
            decision.played_cards = lines.estimate_line(
                game, weights, planner, nodes, planner.ends[choice], decision.played
            )
        lines.play_line(table, game, weights, planner, nodes, choice)
    return size


@kernel
def _blend(reach: Buffer, estimate: Estimate, placed: int, share: float) -> None:
    """Move the target this share of the way to an estimate."""
    chance = 1.0
    for cards in range(DECK_SIZE + 1):
        reach[cards] += share * (chance - reach[cards])
        if cards >= placed:
            chance *= estimate.chances[network.lane_of(cards - placed)]


@kernel
def _add_to(row: Buffer, amount: Lanes) -> None:
    store(row, load(row) + amount)


@kernel
def _add_gradient(
    estimate: Estimate, placed: int, scratch: Buffer, transposed: Buffer, gradient: Buffer
) -> None:
    """Back-propagate the error in each chance, as far as the target gets to that card."""
    reach = scratch.reach
    errors = scratch.errors
    store(errors, spread(0))
    for cards in range(placed, DECK_SIZE):
        lane = network.lane_of(cards - placed)
        errors[lane] += reach[cards] * estimate.chances[lane] - reach[cards + 1]
    for layer in range(LAYERS - 1, -1, -1):
        _add_to(gradient[first_row(gradient, layer) + WIDTH], load(errors))
        below = spread(0)
        for lane in range(WIDTH):
            _add_to(
                gradient[first_row(gradient, layer) + lane],
                load(errors) * spread(estimate.inputs[layer, lane]),
            )
            below = below + load(transposed[layer, lane]) * spread(errors[lane])
        store(errors, below * network.ramp_slope(load(estimate.inputs[layer])))
    for index in range(estimate.description.size):
        _add_to(gradient[estimate.description.features[index]], load(errors))


@entry
def _play_batch(
    tables: Buffer,
    first_deal: int,
    games: int,
    exploring: float,
    weights: Buffer,
    transposed: Buffer,
    gradient: Buffer,
    scratches: Buffer,
    log: Buffer,
    planners: Buffer,
    nodes: Buffer,
    slots: Buffer,
) -> None:
    """Play games, and add up the gradient of their decisions' errors, last decision first."""
    scratch = scratches[0]
    for deal in range(first_deal, first_deal + games):
        table = tables[deal % len(tables)]
        flow.deal(table, deal, True)
        size = _play(table, weights, planners[0], nodes, slots, log, exploring)
        placed = count(table.game.position.placed)
        for cards in range(DECK_SIZE + 1):
            scratch.reach[cards] = cards <= placed
        for index in range(size - 1, -1, -1):
            decision = log[index]
            _add_gradient(decision.played, decision.played_cards, scratch, transposed, gradient)
            if decision.explored:  # What followed says nothing of best play.
                _blend(scratch.reach, decision.best, decision.best_cards, 1.0)
            else:
                _blend(scratch.reach, decision.played, decision.played_cards, 1 - _LAMBDA)


@entry
def _descend(
    weights: Buffer, gradient: Buffer, mean: Buffer, square: Buffer, step: float, settled: float
) -> None:
    """Take one step of Adam, and clear the gradient."""
    for row in range(len(weights)):
        slope = load(gradient[row])
        store(gradient[row], spread(0))
        new_mean = (
            load(mean[row]) * spread(_MOMENTUM) + slope * spread(1 - _MOMENTUM) + spread(_TINY)
        )
        new_square = (
            load(square[row]) * spread(_MEMORY)
            + slope * slope * spread(1 - _MEMORY)
            + spread(_TINY)
        )
        store(mean[row], new_mean)
        store(square[row], new_square)
        scale = sqrt(new_square / spread(settled)) + spread(_FLOOR)
        store(weights[row], load(weights[row]) - spread(step) * new_mean / scale)


def _random_rules(luck: random.Random, passes: tuple[int, ...]) -> Rules:
    return Rules(
        piles=luck.randint(1, rules.MAX_PILES),
        reserve=luck.randint(3, rules.MAX_RESERVE),
        draw=luck.choice([1, *range(1, rules.MAX_DRAW + 1)]),
        passes=luck.choice(passes),
        build=luck.choice(get_args(rules.Build)),
        moves=luck.choice(get_args(rules.Moves)),
        spaces=luck.choice(["reserve-then-waste", "reserve-then-any", "free"]),
        base=luck.choice(["dealt", "chosen", "deuces"]),
    )


def _random_face_down_rules(luck: random.Random, passes: tuple[int, ...]) -> Rules:
    return replace(
        PRESETS["klondike"],
        piles=luck.randint(4, rules.MAX_PILES),
        draw=luck.choice([1, 3, *range(1, rules.MAX_DRAW + 1)]),
        passes=luck.choice(passes),
        build=luck.choice(["alternate", *get_args(rules.Build)]),
        moves=luck.choice(["any-run", *get_args(rules.Moves)]),
        spaces=luck.choice(["kings", "kings", "reserve-then-any", "reserve-then-waste"]),
    )


def _tables(course: Course, luck: random.Random) -> Buffer:
    variants = [
        PRESETS[name]
        for name, share in course.presets.items()
        for _ in range(share * _RULE_SETS // 100)
    ]
    draw = _random_face_down_rules if course.face_down else _random_rules
    variants += [draw(luck, course.passes) for _ in range(_RULE_SETS - len(variants))]
    luck.shuffle(variants)
    return np.concatenate([new_table(variant) for variant in variants], dtype=TABLE)


def train(course: Course) -> Buffer:
    """Learn one family's weights. Half precision keeps the file small."""
    luck = random.Random(_SEED)
    tables = _tables(course, luck)
    weights, gradient, mean, square = (network.blank_weights(course.face_down) for _ in range(4))
    layers = weights[-LAYERS * (WIDTH + 1) :].reshape(LAYERS, WIDTH + 1, WIDTH)
    layers.flat = [luck.uniform(-1, 1) / math.sqrt(WIDTH) for _ in range(layers.size)]
    planners = np.zeros(1, lines.PLANNER)
    planners["breadth"] = _BREADTH
    planners["pays"] = course.pays
    _, nodes, slots = tree.allocate(_BREADTH.deep_nodes)
    memory = np.zeros(1, _SCRATCH), np.zeros(MAX_MOVES, _DECISION), planners, nodes, slots
    unsettled = 1.0
    for batch in range(course.batches):
        transposed = layers[:, :WIDTH].transpose(0, 2, 1).copy()
        first_deal = _FIRST_DEAL + batch * course.games
        _play_batch(
            tables,
            first_deal,
            course.games,
            course.exploring,
            weights,
            transposed,
            gradient,
            *memory,
        )
        unsettled *= _MEMORY
        _descend(
            weights,
            gradient,
            mean,
            square,
            _STEP * (1 - batch / course.batches),
            1 - unsettled,
        )
    return weights.astype(np.float16)


if __name__ == "__main__":
    for face_down, courses in ((False, COURSES), (True, FACE_DOWN_COURSES)):
        learned = {family: train(course) for family, course in courses.items()}
        np.savez_compressed(network.weights_file(face_down), **learned)
