"""What a person at the table is told of the rules and the terms."""

from casino_sim.report.pages.run_verdict import terms_of_game
from casino_sim.report.wording import counted
from casino_sim.scenario.one_game import OneGame
from casino_sim.solitaire.game import View
from casino_sim.solitaire.rules import MAX_IDLE_PASSES, Rules

_BASES = {
    "dealt": "the rank of the card that was dealt there, wrapping from king to ace",
    "chosen": "the rank that you choose with your first move, wrapping from king to ace",
    "deuces": "the twos, wrapping from king to ace",
    "aces": "the ace to the king",
}
_BUILDS = {"alternate": "in alternating colours", "suit": "in suit", "any": "in any suit"}
_MOVES = {
    "whole-pile": "A pile moves onto another only as a whole.",
    "any-run": "Any card of a pile may move to another, with those on it.",
}
_SPACES = {
    "reserve-then-waste": "A space is filled from the reserve at once, and when that is gone, "
    "from the waste if you like.",
    "reserve-then-any": "A space is filled from the reserve at once, and when that is gone, from "
    "the waste or a pile if you like.",
    "free": "You may fill a space from the reserve or the waste.",
}
_SPACES_WITHOUT_RESERVE = {
    "reserve-then-any": "You may fill a space from the waste or a pile.",
    "kings": "Only a king may fill a space.",
}


def terms_at_table(one_game: OneGame) -> str:
    """Word the terms. One player has no crowd to make a jackpot grow."""
    is_progressive = one_game.paytable.contribution
    remark = " Here the jackpot stays at its starting amount." if is_progressive else ""
    return f"{terms_of_game(one_game)}.{remark}"


def _what_plays(rules: Rules) -> str:
    if rules.reserve:
        return f"The top cards of the reserve and the waste play. {_SPACES[rules.spaces]}"
    turning_up = " A face-down card is turned up once it is bare." if rules.face_down else ""
    spaces = _SPACES_WITHOUT_RESERVE.get(rules.spaces, "You may fill a space from the waste.")
    return f"The top card of the waste plays.{turning_up} {spaces}"


def _passes(rules: Rules) -> str:
    idle = f"the game ends after {MAX_IDLE_PASSES} new passes in a row with no card moved"
    if rules.passes == "unlimited":
        return f"There is no set number of passes through it, but {idle}."
    allowed = f"You may go through it {'once' if rules.passes == 1 else f'{rules.passes} times'}"
    return f"{allowed}; {idle}." if rules.passes > MAX_IDLE_PASSES + 1 else f"{allowed}."


def prompt(view: View, is_dead: bool, may_gain: bool) -> str:
    """Say what the player must know now, if anything."""
    if view.offer:
        return "Choose the base: one of these cards starts a foundation, and the rest the piles."
    if is_dead:
        return "No more cards can be placed. Stop, and be paid."
    if not may_gain:
        return "More cards would pay no more. Stop, and be paid."
    is_last = view.idle_passes == MAX_IDLE_PASSES and view.pass_number != view.rules.passes
    return "Move a card in this pass, or the table will stop the game." if is_last else ""


def how_to_play(rules: Rules) -> list[str]:
    lowest = "Nothing goes on an ace."
    if rules.base != "aces":
        lowest = (
            "They wrap too, so a king goes on an ace. But nothing goes on a card of the rank that "
            "starts the foundations."
        )
    return [
        f"You are paid for the cards on the foundations. Each goes up in suit from "
        f"{_BASES[rules.base]}. No card comes back from a foundation.",
        f"Piles go down {_BUILDS[rules.build]}. {lowest} {_MOVES[rules.moves]}",
        _what_plays(rules),
        f"Turn the stock onto the waste, {counted(rules.draw, 'card')} at a time. {_passes(rules)}",
    ]
