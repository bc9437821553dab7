"""What a deck costs and pays, as a scenario gives it. Money is in cents."""

from casino_sim.scenario.fields import (
    Cents,
    Flag,
    Section,
)


class Payouts(Section):
    deck_price: Cents = 50_00
    per_card: Cents = 5_00
    jackpot: Cents = 500_00
    jackpot_adds_to_cards: Flag = False
