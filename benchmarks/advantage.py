"""`advantage` beside `greedy` and `expert`, on deals that it was neither trained nor tuned on.

Names of parts (one_pass, classic, presets, tables) may be given to run only those.
"""

import sys
import time

import numpy as np

from benchmarks.timing import FIRST_DEAL
from casino_sim.plugins.players import CompiledPlayer
from casino_sim.solitaire.rules import PRESETS
from casino_sim.solitaire.strategies.registry import BUILT_IN
from casino_sim.stats.estimates import mean_of, proportion
from casino_sim.stats.units import CENTS, PERCENT

ROUNDS = 20
FLAT = np.array([*range(0, 26_000, 500), 50_000])


def bands(dollars: dict[int, int]) -> np.ndarray:
    pays = np.zeros(len(FLAT), int)
    for cards, amount in dollars.items():
        pays[cards:] = 100 * amount
    return pays


STEEP = {
    "seven bands": bands({8: 5, 10: 10, 13: 20, 17: 40, 22: 100, 30: 250, 52: 1000}),
    "$100 from 10 cards": bands({10: 100}),
    "$500 from 16 cards": bands({16: 500}),
}


def seat(preset: str, strategy: str, effort: str = "medium", pays=FLAT) -> CompiledPlayer:
    built_in = BUILT_IN[strategy]
    told = {name: each.default for name, each in built_in.parameters.items()}
    told |= {"effort": effort} if "effort" in told else {}
    told |= {"pays": pays} if built_in.reads_paytable else {}
    player = CompiledPlayer(PRESETS[preset], built_in.kernel(**told))
    player.play_number(0)
    return player


def play(*entrants: tuple[CompiledPlayer, int]) -> list[tuple[np.ndarray, float]]:
    """Each player's cards on so many deals, and seconds a deal. They take turns, for fair times."""
    cards = [[] for _ in entrants]
    seconds = [0.0 for _ in entrants]
    for part in range(ROUNDS):
        for index, (player, deals) in enumerate(entrants):
            numbers = range(deals * part // ROUNDS, deals * (part + 1) // ROUNDS)
            start = time.process_time()
            cards[index] += [player.play_number(FIRST_DEAL + number)[0] for number in numbers]
            seconds[index] += (time.process_time() - start) / deals
    return list(zip(map(np.array, cards), seconds, strict=True))


def lead(pays: np.ndarray, first: np.ndarray, second: np.ndarray) -> str:
    return CENTS.show(mean_of((pays[first] - pays[second]) / 100))


def wins(cards: np.ndarray) -> str:
    return PERCENT.show(proportion(int(np.sum(cards == 52)), len(cards)))


def times(ours: float, experts: float) -> str:
    return f"{ours * 1000:.3g} ms a deal, {ours / experts:.2f} of expert's {experts * 1000:.3g} ms"


def one_pass() -> None:
    (ours, cost), (greedy, _), (_, expert_cost) = play(
        (seat("one-pass", "advantage"), 200_000),
        (seat("one-pass", "greedy"), 200_000),
        (seat("one-pass", "expert"), 10_000),
    )
    print(f"one-pass: leads greedy by {lead(FLAT, ours, greedy)}; {times(cost, expert_cost)}")


def classic() -> None:
    (ours, cost), (expert, expert_cost) = play(
        (seat("classic", "advantage", "high"), 1500), (seat("classic", "expert", "high"), 400)
    )
    print(f"classic, high: wins {wins(ours)}; {times(cost, expert_cost)}")
    print(f"  expert wins {wins(expert)}, and trails by {lead(FLAT, ours[: len(expert)], expert)}")


def presets() -> None:
    for preset, rules in PRESETS.items():
        if rules.face_down:  # There `expert` is `advantage` at a fixed paytable.
            continue
        costly = rules.passes == "unlimited"
        for effort, deals in {"low": 500, "medium": 100, "high": 20}.items():
            deals *= 1 if costly else 4
            (ours, cost), (expert, expert_cost) = play(
                (seat(preset, "advantage", effort), deals), (seat(preset, "expert", effort), deals)
            )
            print(
                f"{preset:15} {effort:6} {deals:5} deals: leads expert by"
                f" {lead(FLAT, ours, expert)}; {times(cost, expert_cost)}"
            )


def tables() -> None:
    deals = 60_000
    [(misled, _)] = play((seat("one-pass", "advantage"), deals))
    for name, pays in STEEP.items():
        [(told, _)] = play((seat("one-pass", "advantage", pays=pays), deals))
        earned = CENTS.show(mean_of(pays[told] / 100))
        print(f"one-pass, {name}: earns {earned}, {lead(pays, told, misled)} more for knowing it")
    pays = np.array([*FLAT[:-1], 0])
    [(cards, _)] = play((seat("classic", "advantage", "low", pays), 500))
    print(
        f"52 cards pay nothing: {np.sum(cards == 51)} games end on 51, {np.sum(cards == 52)} on 52"
    )


def main() -> None:
    parts = {part.__name__: part for part in (one_pass, classic, presets, tables)}
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
