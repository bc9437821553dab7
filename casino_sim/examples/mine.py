"""Four plug-ins to start from. Try them with:

casino-sim odds --strategy greedy --strategy mine.py:Mine
casino-sim run scenarios/1890s.yaml --set gamblers.tourist.quit=mine.py:MyPolicy
casino-sim run scenarios/regulars.yaml --set house.bars=mine.py:MyDoorman
casino-sim run scenarios/stakes.yaml --set gamblers.martingale.betting=mine.py:MySystem
"""

from collections.abc import Sequence

from casino_sim import RESIGN, Card, Guest, Move, Offer, View, Visit


class Mine:
    """Plays like greedy, but until stuck builds from the waste only to make room for others."""

    def __init__(self, depth: int = 2) -> None:
        self.depth = depth

    def choose(self, view: View, moves: Sequence[Move]) -> str:
        # Moves come best first by greedy's lights: to the foundations, to the piles, the turn.
        for move in moves:
            if move == "turn" and view.idle_passes and not view.stock:
                break  # A whole pass went by without a card moving.
            turns_up = move.from_pile and view.face_down[move.from_pile - 1]
            if move.splits_pile or (move.from_pile and move.target == "space" and not turns_up):
                continue  # These could go back and forth for ever.
            can_wait = move.source == "waste" and move.to_pile and "turn" in moves
            if not can_wait or view.idle_passes or self.makes_room(view, move.card):
                return move
        return RESIGN

    def makes_room(self, view: View, card: Card | None) -> bool:
        """Say whether the reserve's card or a whole pile would fit within `depth` cards below."""
        waiting = [*view.reserve[-1:], *(pile[0] for pile in view.piles if pile)]
        for other in waiting:
            if card and other:
                gap = view.height(card) - view.height(other)
                if 0 < gap <= self.depth and (card.is_red != other.is_red) == (gap % 2 == 1):
                    return True
        return False


class MyPolicy:
    """Leaves after `losses` losing decks in a row."""

    def __init__(self, losses: int = 3) -> None:
        self.losses = losses
        self.streak = 0
        self.net = 0.0

    def keep_playing(self, visit: Visit) -> bool:
        self.streak = self.streak + 1 if visit.net < self.net else 0
        self.net = visit.net
        return self.streak < self.losses


class MySystem:
    """Plays the dearest game that costs at most `share` of their purse."""

    def __init__(self, share: float = 0.1) -> None:
        self.share = share

    def choose_game(self, visit: Visit, games: Sequence[Offer]) -> str:
        by_price = sorted(games, key=lambda game: game.price)
        within_means = [game for game in by_price if game.price <= self.share * visit.bankroll]
        return (within_means or by_price[:1])[-1].name


class MyDoorman:
    """Bars for skill and not for luck: by the cards placed a deck, once there are enough decks."""

    def __init__(self, cards: float = 11, decks: int = 8) -> None:
        self.cards = cards
        self.decks = decks

    def should_bar(self, guest: Guest) -> bool:
        return guest.cards > self.cards * max(guest.decks, self.decks)
