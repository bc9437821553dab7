"""The deals on which two strategies of `odds` differ most, and the commands that show them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from casino_sim.basics.shell import command_line
from casino_sim.plugins.spec import Ceiling, PluginSpec, distinct_names, replay_words
from casino_sim.report.document import Section, Table
from casino_sim.report.options import game_options
from casino_sim.solitaire.rules import Rules
from casino_sim.studies.odds import Odds


class _Win(NamedTuple):
    winner: str
    loser: str
    deal: int
    cards: tuple[int, int]


def _wins(odds: Odds) -> Iterator[_Win]:
    for pair in odds.pairings:
        for gap in pair.first_did_best_on[:1]:
            yield _Win(pair.first, pair.second, gap.deal, (gap.first_cards, gap.second_cards))
        for gap in pair.second_did_best_on[:1]:
            yield _Win(pair.second, pair.first, gap.deal, (gap.second_cards, gap.first_cards))


def _commands(odds: Odds, rules: Rules, players: list[PluginSpec], deal: int) -> Iterator[str]:
    """Yield those that show both players' games. The ceiling's is the solver's line."""
    terms = [*game_options(rules, odds.payouts), "--deal", str(deal)]
    if any(isinstance(spec, Ceiling) for spec in players):
        yield command_line(["casino-sim", "solve", *terms, "--goal", "cards", "--boards"])
    real = [spec for spec in players if not isinstance(spec, Ceiling)]
    named = [spec.as_argument({}) for spec in real if replay_words(spec, rules)]
    options = zip(("--strategy", "--against"), named, strict=False)
    if named:
        yield command_line(["casino-sim", "replay", *terms, *(w for pair in options for w in pair)])


def widest_gaps(odds: Odds, rules: Rules, players: Sequence[PluginSpec]) -> list[Section]:
    """Make the section, unless the strategies were paid alike on every deal."""
    wins = list(_wins(odds))
    if not wins:
        return []
    specs = dict(zip(distinct_names(players), players, strict=True))
    commands = [
        command
        for win in (wins if odds.first_deal is not None else [])
        for command in _commands(odds, rules, [specs[win.loser], specs[win.winner]], win.deal)
    ]
    commands = list(dict.fromkeys(commands))
    rows = [[*win[:2], str(win.deal), " v ".join(map(str, win.cards))] for win in wins]
    header = ["Did better", "Did worse", "Deck" if odds.first_deal is None else "Deal"]
    where = ", from the folder in which odds was run" if any(x.files for x in players) else ""
    return [
        Section(
            "Where they differ most",
            "For each pair, the deal on which each gained most over the other.",
            tables=[Table("The widest gaps", [*header, "Cards placed"], rows, labels=2)],
            template="commands.html" if commands else None,
            content=lambda: {"commands": commands, "lead": f"These show the games{where}:"},
            terminal_line=f"To see the first: {commands[0]}" if commands else "",
        )
    ]
