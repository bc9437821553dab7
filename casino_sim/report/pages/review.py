"""A hint, a review and the running total in words, for the terminal and the app alike."""

from collections.abc import Sequence

from casino_sim.plugins.game_records import Lookback
from casino_sim.report.document import Table
from casino_sim.report.pages.games import HINDSIGHT, in_words, looking_back
from casino_sim.report.wording import capitalised, counted, money
from casino_sim.scenario.paytable import Paytable
from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.playbooks.vocabulary import Line
from casino_sim.solitaire.rules import RESIGN, Rules
from casino_sim.solitaire.search.hindsight import Hindsight
from casino_sim.stats.units import CENTS
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.coaching import CostlyDecision, Hint, RatedMove
from casino_sim.studies.sitting import PLAYBOOK, DeckResult, Review, lead_over

NOTHING_COSTLY = "None of your decisions is shown to have cost money."
HOW_COSTS_ARE_FOUND = (
    "Each cost is an average over guesses at the cards that you had not seen, with the advantage "
    "player taking over after the move."
)


def reason(line: Line | None, rules: Rules) -> str:
    return f"The playbook says: {line.in_words(rules)}" if line else ""


def _why_stop(others: list[RatedMove]) -> str:
    is_better = others and all(judge(each.behind) is Verdict.BETTER for each in others)
    is_surely_level = all(each.behind.mean == 0 for each in others)
    if is_better:
        return "Stopping now pays more than playing on."
    return (
        "Playing on would pay no more." if is_surely_level else "Playing on seems to pay no more."
    )


def advice(hint: Hint) -> str:
    first, *others = hint.rated
    text = f"{capitalised(in_words(first.move))}."
    if first.move == RESIGN:
        return f"{text} {_why_stop(others)}"
    level = sum(judge(each.behind) is not Verdict.BETTER for each in others)
    return f"{text} {counted(level, 'other move')} may be as good." if level else text


def rated_moves(hint: Hint) -> Table:
    def beside_the_first(rated: RatedMove) -> str:
        is_worse = judge(rated.behind) is Verdict.BETTER
        return f"{CENTS.show(rated.behind, 0)} less" if is_worse else "too close to tell"

    rows = [
        [
            capitalised(in_words(each.move)),
            CENTS.show(each.worth),
            beside_the_first(each) if place else "",
        ]
        for place, each in enumerate(hint.rated)
    ]
    basis = "from the cards as you know them"
    if hint.guesses > 1:
        basis = f"over the same {hint.guesses:,} guesses at the unseen cards, with 95% intervals"
    note = f"A move's worth is what the deck pays if the advantage player then takes over, {basis}."
    return Table("", ["Move", "Worth", "Beside the first"], rows, footnote=note)


def cost_of(decision: CostlyDecision, rules: Rules) -> str:
    return (
        f"At move {decision.made + 1} you chose to {in_words(decision.move)}, which cost "
        f"{CENTS.show(decision.cost, 0)}. It was better to {in_words(decision.better)}. "
        f"{reason(decision.reason, rules)}"
    ).rstrip()


def hindsight(review: Review, paytable: Paytable) -> str:
    found = review.hindsight
    if review.game.cards == DECK_SIZE:
        return "You placed every card."
    if isinstance(found, Hindsight):
        return f"{looking_back(review.game, Lookback.of(found))} {HINDSIGHT}"
    most = max(found.line.cards, review.game.cards)
    if found.proven and most == review.game.cards:
        return "Nobody could have placed more cards than you did, even seeing them all."
    how_many = "All" if most == DECK_SIZE else "As many as" if found.proven else "At least"
    return (
        f"{how_many} {counted(most, 'card')} could have been placed, for "
        f"{money(paytable.pays[most])}. {HINDSIGHT}"
    )


def same_deck(review: Review, paytable: Paytable) -> Table:
    games = {"you": review.game} | review.others
    rows = [
        [name, str(game.cards), money(paytable.pays[game.cards])] for name, game in games.items()
    ]
    return Table("On the same deck", ["Player", "Cards placed", "Paid"], rows)


def _against(name: str, rival: Sequence[int], own: Sequence[int], top_award: int) -> str:
    gap = sum(own) - sum(rival)
    text = f"On the same deals, {name} won {money(sum(rival))}"
    if not gap:
        return f"{text} too."
    is_clear = judge(lead_over(rival, own, top_award)).is_clear
    return (
        f"{text}, so you are {money(abs(gap))} {'ahead' if gap > 0 else 'behind'}. "
        f"{'That is more than luck.' if is_clear else 'That could still be only luck.'}"
    )


def running_total(decks: Sequence[DeckResult], paytable: Paytable) -> list[str]:
    prices, own, advantage, playbook = zip(*decks, strict=True)
    return [
        f"Over {counted(len(decks), 'deck')} you have paid {money(sum(prices))} and won "
        f"{money(sum(own))}.",
        _against("advantage", advantage, own, paytable.top_award),
        _against(PLAYBOOK, playbook, own, paytable.top_award),
    ]
