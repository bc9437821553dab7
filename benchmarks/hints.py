"""A hint's time under each preset, beside 10,000 of `advantage`'s games at `low` under `vegas`."""

import statistics
import sys
from functools import partial

from benchmarks.timing import FIRST_DEAL, best_of, seconds
from casino_sim.plugins.games import new_player
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.paytable import MAIN, HouseGame
from casino_sim.scenario.schema.choices import read_strategy
from casino_sim.solitaire.cards import Deal
from casino_sim.solitaire.rules import PRESETS
from casino_sim.studies.coaching import GameSoFar, costly_decisions, hint

GAMES = 10_000
DEALS = range(FIRST_DEAL, FIRST_DEAL + 3)
STAGES = (0, 0.3, 0.7)  # Of a game that `tips` plays.


def game_of(preset: str) -> HouseGame:
    source = Source.default().with_options({"rules": preset}).with_any_crowd()
    return source.validate().game_named(MAIN)


def main() -> None:
    _, vegas, terms = game_of("vegas")
    play = new_player(read_strategy("advantage,effort=low").at(terms.pays), vegas).play_number
    [allowed] = best_of(3, lambda: [play(FIRST_DEAL + number) for number in range(GAMES)])
    print(f"{GAMES:,} games take {allowed:.2f} s.")
    for preset in sys.argv[1:] or PRESETS:
        _, rules, terms = game_of(preset)
        tips = new_player(read_strategy("tips"), rules)
        hint(GameSoFar(rules, terms, Deal(0), []))
        times = []
        for deal in DEALS:
            tips.play_number(deal)
            moves = tips.dealer.played().moves
            for stage in STAGES:
                game = GameSoFar(rules, terms, Deal(deal), moves[: int(stage * len(moves))])
                times.append(seconds(partial(hint, game)) / allowed)
        review = seconds(partial(costly_decisions, game._replace(moves=moves))) / allowed
        print(
            f"{preset:16} a hint takes {statistics.median(times):.2f} of that, and at most "
            f"{max(times):.2f}; a review's costs take {review:.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
