"""The expert's wins and time on one core, at each effort, on deals it was not tuned on."""

import time

from benchmarks.timing import FIRST_DEAL
from casino_sim.plugins.games import new_player
from casino_sim.scenario.schema.choices import read_strategy
from casino_sim.solitaire.cards import Deal
from casino_sim.solitaire.rules import Rules
from casino_sim.stats.estimates import proportion
from casino_sim.stats.units import PERCENT

DEALS = 2000


def measure(strategy: str) -> tuple[int, float]:
    play = new_player(read_strategy(strategy), Rules()).play
    play(Deal(0))
    start = time.process_time()
    wins = sum(play(Deal(FIRST_DEAL + index))[0] == 52 for index in range(DEALS))
    return wins, (time.process_time() - start) / DEALS


def main() -> None:
    _, greedy = measure("greedy")
    for effort in ("low", "medium", "high"):
        wins, cost = measure(f"expert,effort={effort}")
        rate = PERCENT.show(proportion(wins, DEALS))
        print(
            f"{effort:7} wins {rate}  {cost * 1000:7.2f} ms a deal  {cost / greedy:,.0f} x greedy"
        )


if __name__ == "__main__":
    main()
