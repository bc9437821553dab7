"""A playbook of 16 lines beside the same strategy as a plug-in, and the search beside a plain run.

Name presets to time the search under those too.
"""

import contextlib
import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.scale import cost
from benchmarks.timing import FIRST_DEAL, best_of
from casino_sim import RESIGN, Move, View
from casino_sim.plugins.games import new_player
from casino_sim.plugins.spec import PlaybookSpec, PluginSpec
from casino_sim.scenario.schema.choices import read_strategy
from casino_sim.solitaire.playbooks.files import shipped
from casino_sim.solitaire.rules import PRESETS
from tests.playbook_referee import playbook_move
from tests.referee import RANKS, Referee

RULES = PRESETS["vegas-three"]
PLAYBOOK = (*shipped("vegas-three"), *shipped("cautious"))[:16]


def by_the_book(view: View, moves: tuple[Move, ...]) -> str:
    """Play the playbook in Python, by the tests' plain reading of its words."""
    if moves == ("turn",) and not view.idle_passes:
        return "turn"
    game = Referee.__new__(Referee)
    vars(game).update(
        rules=view.rules,
        base=RANKS[view.base - 1],
        offer=[],
        placed=[card for cards in view.foundations.values() for card in cards],
        piles=list(map(list, view.piles)),
        face_down=[[None] * size for size in view.face_down],
        reserve=[],
        waste=list(view.waste),
        stock=view.stock,
        passes=view.pass_number,
        idle_passes=view.idle_passes,
    )
    return playbook_move(game, PLAYBOOK) or RESIGN


def playing(spec: PluginSpec, deals: int) -> Callable[[], list[tuple[int, int]]]:
    play = new_player(spec, RULES).play_number
    return lambda: [play(number) for number in range(FIRST_DEAL, FIRST_DEAL + deals)]


def compare_with_python() -> None:
    compiled = PlaybookSpec("16 lines", playbook=PLAYBOOK)
    players = {
        "the playbook": (compiled, 100_000),
        "the same in Python": (read_strategy(by_the_book), 200),
        "greedy in Python": (read_strategy("casino_sim.examples.greedy:Greedy"), 1000),
    }
    works = [playing(*each) for each in players.values()]
    if works[1]() != playing(compiled, 200)():
        sys.exit("the two play differently")
    times = best_of(3, *works)
    rates = [deals / time for (_, deals), time in zip(players.values(), times, strict=True)]
    for name, rate in zip(players, rates, strict=True):
        print(f"{name:20} {rate:9,.0f} deals a second; the playbook is {rates[0] / rate:.0f} x")


def time_searches(presets: list[str]) -> None:
    parlour = str(Path("scenarios/1890s.yaml").resolve())
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        plain = min(cost("run", parlour).seconds for _ in range(2))
        for preset in presets:
            cost("playbook", f"--rules={preset}", "--budget=1")  # To compile.
            seconds = cost("playbook", f"--rules={preset}").seconds
            found = json.loads(Path("reports/playbook/playbook.json").read_text())
            paid = "${mean:.2f} ({low:.2f} to {high:.2f})".format(**found["mean_payout"])
            print(
                f"{preset:12} {seconds / plain:.1f} plain runs, {len(found['lines'])} lines, {paid}"
            )


if __name__ == "__main__":
    compare_with_python()
    if sys.argv[1:]:
        time_searches(sys.argv[1:])
