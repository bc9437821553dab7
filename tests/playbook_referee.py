"""A plain reading of the playbooks' vocabulary, written from docs/strategies.md.

It is handed the referee's game, and looks only at cards that have been seen.
"""

from tests.referee import FRESH_DECK, Referee, shuffled


def is_twin(card, other):
    return card != other and card[0] == other[0] and (card[1] in "DH") == (other[1] in "DH")


class Table:
    def __init__(self, game):
        self.game = game
        self.piles = [pile for pile in game.piles if pile]
        self.face_up = [card for pile in self.piles for card in pile]
        self.tops = [pile[-1] for pile in self.piles]
        self.bottoms = [pile[0] for pile in self.piles]
        self.lids = [x[0] for x, under in zip(game.piles, game.face_down, strict=True) if under]
        self.waste = game.waste[-1:]
        self.reserve = game.reserve[-1:]
        waiting = self.lids if game.rules.face_down else self.reserve + self.bottoms
        self.waiting = [card for card in waiting if not game.goes_up(card)]

    def followers(self, card):
        return [other for other in FRESH_DECK if self.game.fits(other, card)]

    def follows_in_suit(self, card, other):
        return card[1] == other[1] and self.game.height(card) == self.game.height(other) + 1

    def under(self, card):
        row = next((row for row in [*self.piles, self.game.waste] if card in row[1:]), None)
        return row and row[row.index(card) - 1]

    def space_takes(self, card):
        return self.game.rules.spaces != "kings" or card[0] == "K"

    def is_idle(self, card):
        game = self.game
        return card in game.placed or (
            game.goes_up(card) and all(map(self.is_idle, self.followers(card)))
        )

    def safe(self, card):
        def needs_no_holder(other):
            is_tied = self.game.rules.moves == "whole-pile" and other in self.face_up
            return self.is_idle(other) or (is_tied and other not in self.bottoms)

        return self.game.goes_up(card) and all(map(needs_no_holder, self.followers(card)))

    def last_chance(self, _=None):
        game = self.game
        return not game.may_turn() or bool(game.idle_passes and not game.stock)

    def stalled(self, _):
        return self.game.idle_passes > 0

    def first_pass(self, _):
        return self.game.passes == 1

    def last_pass(self, _):
        return self.game.passes == self.game.rules.passes

    def unlimited_passes(self, _):
        return self.game.rules.passes == "unlimited"

    def stock_empty(self, _):
        return not self.game.stock

    def stock_low(self, _):
        return len(self.game.stock) <= 9

    def space_wanted(self, _):
        return any(map(self.space_takes, self.waste + self.lids))

    def turns_up_a_card(self, card):
        return card in self.lids

    def empties_a_pile(self, card):
        return card in self.bottoms and card not in self.lids

    def can_go_up(self, card):
        return self.game.goes_up(card)

    def fits_a_pile(self, card):
        return any(self.game.fits(card, top) for top in self.tops)

    def level(self, card):
        lowest = min(sum(other[1] == suit for other in self.game.placed) for suit in "CDHS")
        return self.game.height(card) + 1 <= lowest + 2

    def holds_a_waiting_card(self, card):
        return any(self.game.fits(other, card) for other in self.waiting)

    def bridges_to_a_waiting_card(self, card):
        return any(map(self.holds_a_waiting_card, self.followers(card)))

    def followers_out(self, card):
        return set(self.followers(card)) <= {*self.face_up, *self.game.placed}

    def twin_showing(self, card):
        return any(is_twin(card, other) for other in self.tops)

    def twin_waiting(self, card):
        return any(is_twin(card, other) for other in self.waste + self.waiting)

    def twin_placed(self, card):
        return any(is_twin(card, other) for other in self.game.placed)

    def next_showing(self, card):
        return any(self.follows_in_suit(x, card) for x in self.tops + self.waste + self.reserve)

    def frees_a_card(self, card):
        under = self.under(card)
        if not under:
            return False
        goes_after = self.game.goes_up(card) and self.follows_in_suit(under, card)
        return self.game.goes_up(under) or (goes_after and card in self.waste)

    def frees_a_build(self, card):
        under = card in self.waste and self.under(card)
        if not under:
            return False
        fills = [] in self.game.piles and self.space_takes(under)
        return fills or self.fits_a_pile(under) or self.game.fits(under, card)

    def comes_again(self, card):
        game = self.game
        ends_a_turn = len(game.waste) % game.rules.draw == 0 or not game.stock
        return card in self.waste and ends_a_turn and not self.last_pass(card)

    def _build(self, card, source, holders):
        game = self.game
        for number, pile in enumerate(game.piles, 1):
            if pile and pile[-1] in holders and game.fits(card, pile[-1]):
                return f"{card}>{number}"
        may_leave = card in self.reserve + self.waste + self.lids
        if [] in game.piles and may_leave and game.may_fill(card, source):
            return f"{card}>{game.piles.index([]) + 1}"
        return None

    def moves_from(self, source, line):
        """Yield each card of one place that the line names, with its move or None."""
        game = self.game
        if line.play.spelling == "part":
            holders = [top for top in self.tops if not game.goes_up(top)]
            for card in source[1:] if game.rules.moves == "any-run" else []:
                if game.goes_up(self.under(card)):
                    yield card, self._build(card, source, holders)
            return
        if line.to.spelling != "tableau" and game.goes_up(source[-1]):
            yield source[-1], f"{source[-1]}>F"
        if line.to.spelling != "foundation":
            card = source[0] if source in self.piles else source[-1]
            yield card, self._build(card, source, self.tops)

    def sources(self, line):
        game = self.game
        piles = self.piles
        if line.first.spelling == "deepest":
            piles = sorted(piles, key=lambda pile: -len(game.face_down[game.piles.index(pile)]))
        rows = {
            "any": [game.reserve, *piles, game.waste],
            "reserve": [game.reserve],
            "waste": [game.waste],
        }
        return filter(None, rows.get(line.play.spelling, piles))

    def allows(self, line, card):
        def holds(word):
            return getattr(self, word.spelling)(card)

        return all(map(holds, line.when)) and not any(map(holds, line.unless))


def playbook_move(game, playbook):
    """The playbook's move, or None to resign."""
    if game.offer:
        return f"{game.offer[0]}>F"
    table = Table(game)
    for line in playbook:
        for source in table.sources(line):
            for card, move in table.moves_from(source, line):
                if move and table.allows(line, card):
                    return move
    return None if table.last_chance() else "turn"


def play_playbook(rules, deal, playbook):
    game = Referee(rules, shuffled(deal))
    while not game.ending and (move := playbook_move(game, playbook)):
        game.play(move)
    return game
