"""The report of `playbook`: a card to print, and what it earns beside other players."""

import textwrap
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from casino_sim.basics.shell import command_line
from casino_sim.report import wording
from casino_sim.report.charts.games import payouts_beside_stake
from casino_sim.report.document import Chart, Document, Headline, Picture, Section, Table
from casino_sim.report.pages.games import in_words
from casino_sim.report.wording import counted, money
from casino_sim.solitaire.playbooks.files import playbook_text
from casino_sim.solitaire.playbooks.vocabulary import Condition
from casino_sim.stats.estimates import Estimate
from casino_sim.stats.units import CENTS, PERCENT
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.playbook.study import FoundPlaybook

FILE = "playbook.yaml"
_NAME = "This playbook"
_HOW_TO_FOLLOW = (
    "Make the first move that a line allows, and then start again from the top. If no line allows "
    "one, turn the stock. Stop when you cannot turn, or a whole pass goes by with no card moved. "
    "Take piles from the left, and fill a space only if no pile takes the card."
)
_NEEDS_NO_HOLDER = (
    "A card will not need to lie on another if it is on a foundation, or could go to one without "
    "being missed"
)
_WIDTH = 96


def _payout(found: FoundPlaybook) -> Estimate:
    return found.figures(found.games)["mean_payout"]


def _verdict(found: FoundPlaybook) -> str:
    price = found.brief.one_game.paytable.deck_price
    outcome = {
        Verdict.BETTER: "That beats the house.",
        Verdict.WORSE: "That does not beat the house.",
    }.get(judge(_payout(found), price / 100), "That is too near the stake to say who gains.")
    return (
        f"A playbook of {counted(len(found.appraisal.playbook), 'line')} gets back "
        f"{CENTS.show(_payout(found), price / 100)} from a {money(price)} deck. {outcome}"
    )


def _worth(worth: Estimate) -> str:
    return f"Worth {CENTS.show(worth, 0)} a deck."


def _card(found: FoundPlaybook) -> dict[str, Any]:
    rules = found.brief.one_game.rules
    lines = zip(found.appraisal.worths.items(), found.examples, strict=True)
    says_safe = any(Condition.SAFE in line.conditions for line in found.appraisal.playbook)
    tied = ", or lies on another card of a pile" if rules.moves == "whole-pile" else ""
    return {
        "note": f"{_NEEDS_NO_HOLDER}{tied}." if says_safe else "",
        "lines": [
            {
                "text": line.in_words(rules),
                "worth": _worth(worth),
                "example": example._asdict(),
                "caption": f"Here, {in_words(example.move)}.",
            }
            for (line, worth), example in lines
        ],
    }


def _transcript(found: FoundPlaybook) -> Iterator[str]:
    rules = found.brief.one_game.rules
    yield "\n" + textwrap.fill(_HOW_TO_FOLLOW, _WIDTH) + "\n"
    for number, (line, worth) in enumerate(found.appraisal.worths.items(), 1):
        text = f"{number:2}. {line.in_words(rules)} {_worth(worth)}"
        yield textwrap.fill(text, _WIDTH, subsequent_indent="    ")
    if found.is_partial:
        yield "\nTo go on from here, save these lines in a file and give it to --start:\n"
        yield playbook_text(found.appraisal.playbook, rules)


def _file(found: FoundPlaybook, command: Sequence[str]) -> bytes:
    one_game = found.brief.one_game
    about = f"For {one_game.rules} rules, at {wording.terms(one_game.paytable)}. {_verdict(found)}"
    # A line break in a file's name would end the comment.
    header = [
        *textwrap.wrap(f"{about} It was made by:", _WIDTH),
        *command_line(command).splitlines(),
    ]
    comments = "".join(f"# {line}\n" for line in header)
    return (comments + playbook_text(found.appraisal.playbook, one_game.rules)).encode()


def document(found: FoundPlaybook, command: Sequence[str]) -> Document:
    one_game = found.brief.one_game
    players = {_NAME: found.games} | found.rivals
    figures = {name: found.figures(games) for name, games in players.items()}
    rows = [
        [name, CENTS.show(own["mean_payout"]), PERCENT.show(own["house_edge"])]
        for name, own in figures.items()
    ]
    payouts = {name: own["mean_payout"] for name, own in figures.items()}
    chart = Chart(
        partial(payouts_beside_stake, payouts, one_game.paytable.deck_price / 100),
        "tips is the traditional advice. advantage is a program with a perfect memory.",
    )
    return Document(
        title=f"A playbook for {one_game.rules.game} ({one_game.rules})",
        verdict=_verdict(found),
        basis=f"From {wording.deals_played(found.games.deals, found.appraisal.first_deal)}, which "
        f"the search never saw, at {wording.terms(one_game.paytable)}."
        f"{wording.what_is_fed(one_game.paytable)} {wording.INTERVALS}",
        headlines=[Headline("Payout a deck", rows[0][1]), Headline("House edge", rows[0][2])],
        lead_chart="payouts",
        sections=[
            Section(
                "The card",
                f"{_HOW_TO_FOLLOW} A line's worth is what you would lose by leaving it out.",
                template="playbook.html",
                content=partial(_card, found),
            ),
            Section(
                "Beside other players",
                f"The search played {counted(found.games_searched, 'game')}. A longer one may find "
                "a better playbook.",
                tables=[Table("", ["Player", "Payout a deck", "House edge"], rows)],
                template="commands.html",
                content=lambda: {"commands": [command_line(command)], "lead": "This repeats it:"},
            ),
        ],
        transcript=partial(_transcript, found),
        notes=[]
        if found.is_partial
        else [f"{FILE}, in the report's folder, can be named wherever a strategy is."],
        warnings=found.warnings,
        pictures=[Picture("playbook", {"payouts": chart})],
        attachments={FILE: _file(found, command)},
    )
