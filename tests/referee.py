"""A deliberately plain engine, written from docs/rules.md, that referees the compiled one."""

import copy

RANKS = "A23456789TJQK"
FRESH_DECK = [rank + suit for rank in RANKS for suit in "CDHS"]


def shuffled(deal):
    def mix(z):
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        return z ^ z >> 31

    deck = list(FRESH_DECK)
    state = mix(deal)
    for i in range(51, 0, -1):
        while True:
            state = (state + 0x9E3779B97F4A7C15) % 2**64
            j, remainder = divmod((mix(state) >> 32) * (i + 1), 2**32)
            if remainder >= 2**32 % (i + 1):
                break
        deck[i], deck[j] = deck[j], deck[i]
    return deck


class Referee:
    """Lists run bottom to top, except the stock, whose first card is turned first."""

    def __init__(self, rules, deck):
        self.rules = rules
        self.base = None
        self.placed = []
        self.offer = []
        self.waste = []
        self.passes = 1
        self.idle_passes = 0
        self.log = []
        self.ending = None
        if rules.base == "aces":
            self.base = "A"
        elif rules.base == "deuces":
            self.base = "2"
            self.placed = [card for card in deck if card[0] == "2"]
        cards = [card for card in deck if card not in self.placed]
        self.reserve = cards[: rules.reserve]
        cards = cards[rules.reserve :]
        self.face_down = [
            [cards.pop(0) for _ in range(pile * rules.face_down)] for pile in range(rules.piles)
        ]
        face_up = rules.piles + (rules.base in ("dealt", "chosen"))
        row = cards[:face_up]
        self.stock = cards[face_up:]
        self.piles = [[card] for card in row]
        if rules.base == "dealt":
            self._start(row[0], row)
        elif rules.base == "chosen":
            self.offer = row
            self.piles = [[] for _ in range(rules.piles)]
        self.seen = {
            *self.placed,
            *row,
            *(self.reserve if rules.open_reserve else self.reserve[-1:]),
        }

    def _start(self, card, row):
        self.base = card[0]
        self.placed = [card]
        self.offer = []
        self.piles = [[other] for other in row if other != card]

    def height(self, card):
        return (RANKS.index(card[0]) - RANKS.index(self.base)) % 13

    def goes_up(self, card):
        return self.height(card) == sum(other[1] == card[1] for other in self.placed)

    def fits(self, card, under):
        suits_agree = {
            "alternate": (card[1] in "DH") != (under[1] in "DH"),
            "suit": card[1] == under[1],
            "any": True,
        }[self.rules.build]
        return suits_agree and self.height(card) + 1 == self.height(under)

    def may_fill(self, card, source):
        loose = source is self.reserve or source is self.waste
        if self.rules.spaces == "kings":
            return card[0] == "K" and (loose or self.face_down[self.piles.index(source)])
        return loose or self.rules.spaces == "reserve-then-any"

    def may_turn(self):
        passes_left = self.rules.passes == "unlimited" or self.passes < self.rules.passes
        return bool(self.stock or (self.waste and passes_left))

    def legal(self):
        if self.ending:
            return []
        if self.offer:
            return [f"{card}>F" for card in self.offer]
        sources = [self.reserve, *self.piles, self.waste]
        moves = [f"{cards[-1]}>F" for cards in sources if cards and self.goes_up(cards[-1])]
        for cards in sources:
            loose = cards is self.reserve or cards is self.waste
            movers = cards[-1:] if loose else cards if self.rules.moves == "any-run" else cards[:1]
            for card in movers:
                for number, pile in enumerate(self.piles, 1):
                    if self.fits(card, pile[-1]) if pile else self.may_fill(card, cards):
                        moves.append(f"{card}>{number}")
        return [*moves, "turn"] if self.may_turn() else moves

    def play(self, move):
        assert move in self.legal(), f"{move} is not legal"
        self.play_unchecked(move)

    def play_unchecked(self, move):
        if move == "turn":
            if not self.stock:
                if self.idle_passes == 3:
                    self.ending = "called"
                    return
                self.stock = self.waste
                self.waste = []
                self.passes += 1
                self.idle_passes += 1
            self.waste += self.stock[: self.rules.draw]
            del self.stock[: self.rules.draw]
        elif self.offer:
            self._start(move[:2], self.offer)
        else:
            self._move_card(*move.split(">"))
        self.log.append(move)
        self.seen.update(self.waste[-self.rules.draw :], self.reserve[-1:], *self.piles)
        if len(self.placed) == 52:
            self.ending = "won"
        elif not self.may_turn() and not self.legal():
            self.ending = "stuck"
        elif len(self.log) == 2000:
            self.ending = "called"

    def _move_card(self, card, target):
        source = next(cards for cards in (self.reserve, *self.piles, self.waste) if card in cards)
        start = source.index(card)
        (self.placed if target == "F" else self.piles[int(target) - 1]).extend(source[start:])
        del source[start:]
        self.idle_passes = 0
        for pile, under in zip(self.piles, self.face_down, strict=True):
            if not pile and under:
                pile.append(under.pop())
            if not pile and self.reserve and self.rules.spaces != "free":
                pile.append(self.reserve.pop())

    def copy(self):
        twin = copy.copy(self)
        for name in ("placed", "reserve", "stock", "waste", "log", "seen"):
            setattr(twin, name, getattr(self, name).copy())
        twin.piles = [pile.copy() for pile in self.piles]
        twin.face_down = [under.copy() for under in self.face_down]
        return twin


def greedy_move(game):
    """The first move of greedy's list, or None to resign."""
    if game.offer:
        return f"{game.offer[0]}>F"
    for cards in (game.reserve, *game.piles, game.waste):
        if cards and game.goes_up(cards[-1]):
            return f"{cards[-1]}>F"
    movers = [(card, True) for card in game.reserve[-1:]]
    movers += [
        (pile[0], under and game.may_fill(pile[0], pile))
        for pile, under in zip(game.piles, game.face_down, strict=True)
        if pile
    ]
    movers += [(card, game.may_fill(card, game.waste)) for card in game.waste[-1:]]
    for card, may_fill in movers:
        for number, pile in enumerate(game.piles, 1):
            if pile and game.fits(card, pile[-1]):
                return f"{card}>{number}"
        if may_fill and [] in game.piles:
            return f"{card}>{game.piles.index([]) + 1}"
    if game.may_turn() and (game.stock or not game.idle_passes):
        return "turn"
    return None


def play_greedy(rules, deal):
    game = Referee(rules, shuffled(deal))
    while not game.ending and (move := greedy_move(game)):
        game.play_unchecked(move)
    return game


def replayed(rules, deck, moves):
    game = Referee(rules, deck.split())
    for move in moves:
        game.play(move)
    return game


def most_cards(start, most_positions=None):
    """Every legal move from every position, with no pruning at all. None if those are too many."""
    best = 0
    visited = set()
    waiting = [start]
    while waiting and best < 52:
        if len(visited) == most_positions:
            return None
        game = waiting.pop()
        best = max(best, len(game.placed))
        passes = 0 if game.rules.passes == "unlimited" else game.passes
        rows = (*game.piles, *game.face_down, game.reserve, game.stock, game.waste)
        key = (*map(tuple, rows), passes)
        if key not in visited:
            visited.add(key)
            game.idle_passes = 0
            game.log = []
            for move in reversed(game.legal()):
                waiting.append(game.copy())
                waiting[-1].play_unchecked(move)
    return best
