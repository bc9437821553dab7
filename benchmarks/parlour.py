"""The whole parlour against its baseline: the card play alone, plus a bare SimPy queue."""

import random
from collections.abc import Generator
from typing import Any

import simpy

import casino_sim
from benchmarks.engine import playing
from benchmarks.timing import best_of

PER_HOUR = 20
CROUPIERS = 10
DECKS_EACH = 5
DECK_MINUTES = 4.05
SCENARIO = {
    "nights": 20,
    "replications": 10,
    "staff": {"croupiers": CROUPIERS},
    "arrivals": {"per_hour": PER_HOUR},
    "gamblers": {
        "all": {"strategy": "greedy", "bankroll": 1000, "quit": {"max_decks": DECKS_EACH}}
    },
}


def bare_queue(gamblers: int) -> None:
    env = simpy.Environment()
    luck = random.Random(1)
    croupiers = simpy.Resource(env, CROUPIERS)

    def visit() -> Generator[Any, None, None]:
        with croupiers.request() as turn:
            yield turn
            for _ in range(DECKS_EACH):
                yield env.timeout(DECK_MINUTES)

    def arrive() -> Generator[Any, None, None]:
        for _ in range(gamblers):
            yield env.timeout(luck.expovariate(PER_HOUR / 60))
            env.process(visit())

    env.process(arrive())
    env.run()


def main() -> None:
    scenario = casino_sim.Scenario(SCENARIO)
    decks = casino_sim.run(scenario, jobs=1).summary["decks_sold"]
    whole, cards, queue = best_of(
        5,
        lambda: casino_sim.run(scenario, jobs=1),
        playing("greedy", decks),
        lambda: bare_queue(decks // DECKS_EACH),
    )
    for name, time in {"parlour": whole, "card play": cards, "bare queue": queue}.items():
        print(f"{name:11} {time / decks * 1e6:5.1f} µs a deck")
    print(f"The parlour costs {whole / (cards + queue):.2f} x its baseline, over {decks:,} decks.")


if __name__ == "__main__":
    main()
