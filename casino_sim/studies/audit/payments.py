"""Were the decks paid rightly? This also works out what a ledger leaves unsaid of each deck."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from casino_sim.basics.values import MINUTES_A_DAY, counted, dollars
from casino_sim.scenario.ledger.reading import Ledger
from casino_sim.scenario.logs.file import listed
from casino_sim.scenario.paytable import HouseGame, Paytable
from casino_sim.scenario.schema.settings import Settings
from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.stats.estimates import Counts, Floats
from casino_sim.studies.audit.decks import DECK, UNKNOWN_CARDS, Decks

# A game is taken to last at most this many minutes, where the ledger has no end times.
_LONGEST_GAME = 120
_CLOCK_ERROR = 1  # The times may be out by this many minutes.


@dataclass(frozen=True)
class Mispaid:
    line: int
    paid: float
    due: float | None  # None where the cards are not known, and no number of them pays that.


@dataclass(frozen=True)
class Payments:
    decks: Decks
    mispaid: list[Mispaid]
    in_doubt: int  # Decks that could be of more than one game.
    warnings: list[str]


def outcome_of(paytable: Paytable) -> Counts:
    """For each number of cards, return the fewest that pay the same: all that a payout can show."""
    return np.array([paytable.pays.index(cents) for cents in paytable.pays])


def house_kept(rows: NDArray[np.void], games: Sequence[HouseGame]) -> Counts:
    """Work out the house's gain on each deck, counting a progressive jackpot as a run does."""
    kept: Counts = rows["price"] - rows["paid"]
    for place, (_, _, terms) in enumerate(games):
        if terms.progressive:
            is_own = rows["game"] == place
            growth = np.maximum(rows["paid"] - terms.pays[-1], 0) * (rows["cards"] == DECK_SIZE)
            kept += (growth - round(terms.contribution)) * is_own
    return kept


def _cards_paying(paid: Counts, terms: Paytable) -> Counts:
    amounts, fewest = np.unique(terms.pays, return_index=True)
    nearest = np.minimum(np.searchsorted(amounts, paid), len(amounts) - 1)
    otherwise = np.where(
        (paid > terms.pays[-1]) & bool(terms.progressive), DECK_SIZE, UNKNOWN_CARDS
    )
    return np.where(amounts[nearest] == paid, fewest[nearest], otherwise)


def _bears_out(ledger: Ledger, terms: Paytable) -> NDArray[np.bool_]:
    if ledger.paid is None:
        return np.ones(len(ledger.lines), bool)
    if ledger.cards is None:
        return np.asarray(_cards_paying(ledger.paid, terms) != UNKNOWN_CARDS)
    due = np.array(terms.pays)[ledger.cards]
    has_grown = (ledger.cards == DECK_SIZE) & (ledger.paid > due) & bool(terms.progressive)
    return np.asarray((ledger.paid == due) | has_grown)


def _games(ledger: Ledger, settings: Settings) -> tuple[Counts, int]:
    """Return each deck's game, and how many are in doubt. Its price and payout may tell it."""
    if ledger.games is not None:
        return ledger.games, 0
    played = settings.games_played
    merits = np.zeros((len(played), len(ledger.lines)), np.int8)
    for merit, (_, _, terms) in zip(merits, played, strict=True):
        merit += _bears_out(ledger, terms)
        merit += (
            0 if ledger.prices is None else 2 * (ledger.prices == terms.deck_price).astype(np.int8)
        )
    places = np.array([settings.game_names.index(game.name) for game in played])
    in_doubt = ((merits == merits.max(axis=0)).sum(axis=0) > 1).sum()
    return places[merits.argmax(axis=0)], int(in_doubt)


def _growth_allowed(rows: NDArray[np.void], fed: float) -> tuple[Floats, Floats]:
    """Bound what a progressive jackpot had grown at each win among one season's decks of its game.

    It grows as decks are sold, and empties when a winning game ends. Games overlap and clocks are
    coarse, so the bounds allow for any order that the times do. At the first win there is no upper
    bound, since the ledger does not say where the jackpot stood at its start.
    """
    midnight = rows["night"] * float(MINUTES_A_DAY)
    sales = np.sort(midnight + rows["start"])
    is_win = rows["cards"] == DECK_SIZE
    starts, ends = (midnight + rows["start"])[is_win], (midnight + rows["end"])[is_win]
    earliest = np.where(np.isnan(ends), starts, ends) - _CLOCK_ERROR
    latest = np.where(np.isnan(ends), starts + _LONGEST_GAME, ends) + _CLOCK_ERROR
    least_sold, most_sold = (
        np.searchsorted(sales, earliest),
        np.searchsorted(sales, latest, "right"),
    )

    # It has grown at least since the last win that may have come before this one.
    order = np.argsort(earliest)
    since = np.maximum.accumulate(np.r_[0, most_sold[order]])[:-1]
    may_be_overtaken = np.r_[earliest[order][1:], np.inf] <= latest[order]
    least = np.empty(len(order))
    least[order] = np.maximum(least_sold[order] - since, 0) * ~may_be_overtaken

    # It has grown at most since the last win that surely came before.
    order = np.argsort(latest)
    emptied_at = np.maximum.accumulate(np.r_[-np.inf, least_sold[order]])
    most = most_sold - emptied_at[np.searchsorted(latest[order], earliest)]
    return np.floor(least * fed), np.ceil(most * fed)


def _due(rows: NDArray[np.void], games: Sequence[HouseGame]) -> Floats:
    """Return what each deck should have paid. For a jackpot, that is the nearest that it could."""
    due = np.array([(*terms.pays, np.nan) for _, _, terms in games])[rows["game"], rows["cards"]]
    for place, (_, _, terms) in enumerate(games):
        for season in np.unique(rows["season"]) if terms.progressive else ():
            own = np.flatnonzero((rows["game"] == place) & (rows["season"] == season))
            wins = own[rows["cards"][own] == DECK_SIZE]
            bounds = _growth_allowed(rows[own], float(terms.contribution))
            due[wins] += np.clip(rows["paid"][wins] - due[wins], *bounds)
    return np.asarray(due)


def check_payments(ledger: Ledger, settings: Settings) -> Payments:
    games = list(settings.house_games.values())
    rows = np.zeros(len(ledger.lines), DECK)
    rows["season"], rows["person"] = ledger.seasons, ledger.persons
    rows["night"], rows["start"], rows["end"] = ledger.times[:3]
    rows["game"], in_doubt = _games(ledger, settings)
    prices = np.array([terms.deck_price for _, _, terms in games])[rows["game"]]
    rows["price"] = prices if ledger.prices is None else ledger.prices
    rows["cards"] = 0 if ledger.cards is None else ledger.cards
    for place, (_, _, terms) in enumerate(games):
        is_own = rows["game"] == place
        if ledger.paid is None:
            rows["paid"][is_own] = np.array(terms.pays)[rows["cards"][is_own]]
        else:
            rows["paid"][is_own] = ledger.paid[is_own]
        if ledger.cards is None:
            rows["cards"][is_own] = _cards_paying(rows["paid"][is_own], terms)
    rows["kept"] = house_kept(rows, games)

    due = rows["paid"] if ledger.paid is None else _due(rows, games)
    is_wrong = due != rows["paid"]
    wrong = zip(
        *(each[is_wrong].tolist() for each in (ledger.lines, rows["paid"], due)), strict=True
    )
    mispaid = [
        Mispaid(line, dollars(paid), None if np.isnan(owed) else dollars(int(owed)))
        for line, paid, owed in wrong
    ]
    lines = list(map(str, ledger.lines[rows["price"] != prices].tolist()))
    warning = (
        f"The price of {counted(len(lines), 'deck')} is not the scenario's (line {listed(lines)}). "
        "If those are of another game or stake, add it to `games`."
    )
    return Payments(Decks.of(rows), mispaid, in_doubt, [warning] if lines else [])
