"""What the run's page needs to play a night back. templates/moment.js reads it."""

import base64
import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from casino_sim.basics import limits
from casino_sim.parlour.trace import NightTrace, Sale
from casino_sim.plugins.spec import replay_words
from casino_sim.report.charts import style
from casino_sim.report.options import game_options
from casino_sim.report.pages.games import HINDSIGHT, for_board, table_rules
from casino_sim.report.wording import money
from casino_sim.scenario.loading.writing import copied_paths
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.results import RunResults
from casino_sim.stats.units import DOLLARS
from casino_sim.studies.night_games import GAMES_A_NIGHT
from casino_sim.studies.run import RepresentativeNight, Run, representative_nights

_LEFT_OUT = (
    f"A night is left out if it has over {limits.DECKS_WATCHED:,} decks, arrivals and breaks or "
    f"over {limits.TABLES_WATCHED} croupiers, or if a plug-in did not play it the same way twice."
)
_NO_GAME = (
    f"The page holds the moves of each night's first {GAMES_A_NIGHT:,} decks, unless a plug-in "
    "did not play one the same way twice."
)


class _Replays:
    """The commands that replay decks, but for each deal's number. Most decks share a few."""

    def __init__(self, settings: Settings, copies: Mapping[Path, str]) -> None:
        self._settings = settings
        self._copies = copies
        self._kinds = list(settings.gamblers.values())
        self.games = settings.house_games
        self.places = {name: place for place, name in enumerate(self.games)}
        self._indexes: dict[tuple[int, str, int, int], int] = {}
        self.listed: list[dict[str, Any]] = []

    def index_for(self, sale: Sale, type_index: int) -> int:
        grown = sale.payout - self.games[sale.game].paytable.pays[sale.cards]
        key = type_index, sale.game, sale.strategy, grown
        if key not in self._indexes:
            self._indexes[key] = len(self.listed)
            self.listed.append(self._replay(*key))
        return self._indexes[key]

    def _replay(self, type_index: int, game: str, strategy: int, grown: int) -> dict[str, Any]:
        _, rules, paytable = self.games[game]
        spec = self._kinds[type_index].strategies[strategy].at(paytable.pays)
        copy = self._copies.get(spec.files.path) if spec.files else None
        if (words := replay_words(spec, rules, copy)) is None:
            return {"remark": "Only Python can name this deck's strategy, so it has no command."}
        remark = "This replays it in a terminal:"
        if grown and spec.reads_paytable:  # Told of a larger jackpot, they might play otherwise.
            remark = (
                f"This replays it for the jackpot's starting {money(paytable.pays[-1])}, which is "
                f"what the player was told. It had grown by {money(grown)}:"
            )
            grown = 0
        terms = game_options(rules, self._settings.payouts_of(game), grown)
        return {
            "words": ["casino-sim", "replay", *terms, *words[words.index("--strategy") :]],
            "rival": "tips" if spec.name == "greedy" else "greedy",
            "player": {"type": type_index, "strategy": strategy, "game": self.places[game]},
            "plugin": copy,
            "remark": remark,
        }


def _packed_games(trace: NightTrace, prices: Mapping[str, int]) -> str:
    """Write a night's games deflated, which makes them a quarter of the size."""
    games = [
        for_board(game, prices[sale.game], sale.payout) if game.cards == sale.cards else None
        for sale, game in zip(trace.sales, trace.games, strict=False)
    ]
    return base64.b64encode(zlib.compress(json.dumps(games).encode(), 9)).decode()


def _ending(balance: int, withdrawn: int) -> str:
    owner = f" and the owner's withdrawal of {money(withdrawn)}" if withdrawn else ""
    return f"After its costs{owner}, the house ends this night with {money(balance)}."


def _night(
    chosen: RepresentativeNight, trace: NightTrace, results: RunResults, replays: _Replays
) -> dict[str, Any]:
    totals = results.nights[chosen.replication - 1, chosen.night - 1]
    types = {visit.gambler: visit.type_index for visit in trace.visits}
    prices = {name: game.paytable.deck_price for name, game in replays.games.items()}
    return {
        "kind": chosen.kind.capitalize(),
        "when": f"night {chosen.night} of season {chosen.replication}",
        "profit": DOLLARS(totals["profit"] / 100),
        "opening_balance": trace.opening_balance,
        "ending": _ending(int(totals["balance"]), int(totals["withdrawn"])),
        "shifts": trace.shifts,
        "breaks": trace.breaks,
        "visits": trace.visits,
        "waits": trace.waits,
        "unpaid": [[*deck[:-1], replays.places[deck.game]] for deck in trace.unpaid],
        "stays_open": any(visit.leaves is None for visit in trace.visits),
        # JavaScript's numbers would round a deal's.
        "sales": [
            [
                *sale[:6],
                str(sale.deal),
                replays.index_for(sale, types[sale.gambler]),
                sale.balance,
                replays.places[sale.game],
            ]
            for sale in trace.sales
        ],
        "games": _packed_games(trace, prices),
    }


def playback(run: Run, in_folder: bool = True) -> dict[str, Any]:
    """Gather the nights to play back. `in_folder` says that the plug-ins are beside the page."""
    settings = run.results.settings
    replays = _Replays(settings, copied_paths(settings) if in_folder else {})
    nights = [_night(chosen, trace, run.results, replays) for chosen, trace in run.traces.items()]
    return {
        "opens": settings.house.opens,
        "minutes_open": settings.house.minutes_open,
        "tables": settings.house.tables and min(settings.house.tables, limits.TABLES_WATCHED),
        "never_closes": settings.house.never_closes,
        "types": [
            {"name": name, "ink": style.colour(index), "priority": kind.priority}
            for index, (name, kind) in enumerate(settings.gamblers.items())
        ],
        "games": [
            {
                "name": name if settings.games else "",
                "price": game.paytable.deck_price,
                "rules": table_rules(game.rules),
            }
            for name, game in replays.games.items()
        ],
        "nights": nights,
        "replays": replays.listed,
        "left_out": _LEFT_OUT if len(run.traces) < len(representative_nights(run.results)) else "",
        "no_game": _NO_GAME,
        "caveat": HINDSIGHT,
    }
