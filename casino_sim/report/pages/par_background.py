"""The parts of a PAR sheet that a stranger needs: the rules, the players and the assumptions."""

from collections.abc import Iterator

from casino_sim.plugins.spec import PlaybookSpec, PluginSpec
from casino_sim.report import wording
from casino_sim.report.document import Section, Table
from casino_sim.report.wording import counted
from casino_sim.solitaire.rules import MAX_IDLE_PASSES, MAX_MOVES, Rules
from casino_sim.studies.par import Par

_BUILDS = {"alternate": "in alternate colours", "suit": "in suit", "any": "in any suit"}
_MOVES = {"whole-pile": "only a whole pile", "any-run": "any part of a pile"}
_SPACES = {
    "reserve-then-waste": "from the reserve at once, and later from the waste at will",
    "reserve-then-any": "from the reserve at once, and later from the waste or another pile",
    "free": "from the reserve or the waste, as the player chooses",
    "kings": "only by a king, with any cards on it",
}
_BASES = {
    "dealt": "the first card dealt",
    "chosen": "the player's choice",
    "deuces": "the deuces",
    "aces": "the aces",
}
_PLAYERS = {
    "casual": "A careless player, who sees every move to a foundation but only {attention:.0%} of "
    "the others. At 12% this places the five or six cards of Canfield's folklore.",
    "greedy": "A mechanical player, who makes the first move on a fixed list, with no planning.",
    "tips": "A careful player, who follows the traditional advice.",
    "expert": "A program with a perfect memory, which looks ahead and plays to win "
    "({effort} effort).",
    "advantage": "A program with a perfect memory, which looks ahead and plays for the most money "
    "under this paytable ({effort} effort).",
}
_CEILING = "No real player: a search that sees every card, and stops where that pays best."


def _rules(rules: Rules) -> dict[str, str]:
    is_unlimited = rules.passes == "unlimited"
    passes = "any number of passes while cards move" if is_unlimited else f"{rules.passes} passes"
    showing = "face up" if rules.open_reserve else "with its top card showing"
    hidden = f"and a reserve of {rules.reserve}, {showing}"
    if rules.face_down:
        hidden = f"on {counted(rules.cards_face_down, 'card')} face down, turned up as uncovered"
    may_idle = rules.passes == "unlimited" or rules.passes > MAX_IDLE_PASSES
    idling = f"; or after {MAX_IDLE_PASSES} passes in which no card moves"
    sources = "the waste or a pile" if not rules.reserve else "the reserve, the waste or a pile"
    return {
        "Variant": str(rules),
        "Layout": f"{counted(rules.piles, 'pile')}, {hidden}",
        "Stock": f"{counted(rules.draw, 'card')} a turn, laid face up on the waste; "
        f"{'one pass' if rules.passes == 1 else passes}",
        "Foundations": f"up in suit, from the rank of {_BASES[rules.base]}; they take the top card "
        f"of {sources}",
        "Ranks": "ace is low, and king high"
        if rules.base == "aces"
        else "they count up from the foundations' first rank, and wrap from king to ace",
        "Piles": f"down {_BUILDS[rules.build]}; {_MOVES[rules.moves]} may move to another; "
        "nothing goes on a card of the foundations' first rank",
        "Spaces": f"filled {_SPACES[rules.spaces]}",
        "No going back": "a card on a foundation stays there, and no move can be undone",
        "The end": "when all 52 are placed, no move is left, the player stops or "
        f"{MAX_MOVES:,} moves have been made{idling if may_idle else ''}",
        "Cards that count": "all that are on the foundations at the end"
        + (f", with the {rules.cards_at_start} dealt there" if rules.cards_at_start else ""),
    }


def _who(spec: PluginSpec, rules: Rules) -> str:
    if isinstance(spec, PlaybookSpec):
        lines = " ".join(line.in_words(rules) for line in spec.playbook)
        return f"A player who follows the first of these lines that allows a move. {lines}"
    if spec.is_plugin or spec.name not in _PLAYERS:
        return "A strategy that the scenario names. It sees only what a gambler sees."
    return _PLAYERS[spec.name].format(**spec.parameters)


def _facts(facts: dict[str, str]) -> list[Table]:
    rows = list(map(list, facts.items()))
    return [Table("", ["", ""], rows, labels=2, in_terminal=False, folded=False)]


def background(par: Par) -> Iterator[Section]:
    terms = {"Terms": wording.terms(par.one_game.paytable)}
    yield Section(
        "The rules",
        "The player buys one shuffled deck of 52 cards, plays it alone, and is paid by the number "
        "of cards placed on the foundations.",
        tables=_facts(_rules(par.one_game.rules) | terms),
    )
    players = {
        sheet.name: _who(spec, par.one_game.rules)
        for sheet, spec in zip(par.players, par.specs, strict=True)
    }
    yield Section(
        "The players, and what is assumed",
        "These are computer players, and no people were measured. All but the ceiling see only "
        "what a gambler sees. Every shuffle is taken to be fair, and nobody cheats. If moves could "
        "be undone, a patient player could find every card and would get the ceiling's return.",
        tables=_facts(players | {"Ceiling": _CEILING}),
    )
