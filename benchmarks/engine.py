"""`greedy` three ways on one core: compiled, as a plug-in, and on the plain-Python referee."""

from collections.abc import Callable

from benchmarks.timing import best_of
from casino_sim.plugins.games import new_player
from casino_sim.scenario.schema.choices import read_strategy
from casino_sim.solitaire.cards import Deal
from casino_sim.solitaire.rules import Rules
from tests.referee import play_greedy


def playing(strategy: str, deals: int) -> Callable[[], object]:
    play = new_player(read_strategy(strategy), Rules()).play
    return lambda: [play(Deal(number)) for number in range(deals)]


def main() -> None:
    counts = {"plain Python": 1000, "plug-in": 3000, "compiled": 200_000}
    times = best_of(
        5,
        lambda: [play_greedy(Rules(), number) for number in range(counts["plain Python"])],
        playing("casino_sim.examples.greedy:Greedy", counts["plug-in"]),
        playing("greedy", counts["compiled"]),
    )
    rates = [count / time for count, time in zip(counts.values(), times, strict=True)]
    for name, rate in zip(counts, rates, strict=True):
        print(f"{name:13} {rate:9,.0f} deals a second  {rate / rates[0]:6.1f} x plain")


if __name__ == "__main__":
    main()
