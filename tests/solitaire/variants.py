"""Rules to test under."""

from typing import get_args

from hypothesis import strategies as st

from casino_sim.solitaire import rules
from casino_sim.solitaire.rules import PRESETS, Rules

KLONDIKES = [name for name, preset in PRESETS.items() if preset.face_down]
CANFIELDS = [name for name in PRESETS if name not in KLONDIKES]


def random_rules(luck):
    """Draw any settings that go together. About half have cards face down."""
    face_down = luck.random() < 0.5
    kings = luck.random() < (0.6 if face_down else 0.15)
    bases = [base for base in get_args(rules.Base) if not (face_down and base == "chosen")]
    spaces = [spaces for spaces in get_args(rules.Spaces) if spaces != "kings"]
    return Rules(
        piles=luck.randint(1, 8),
        reserve=0 if face_down or kings else luck.randint(0, 26),
        draw=luck.randint(1, 5),
        passes=luck.choice([1, 2, 3, 12, 31, 99, "unlimited"]),
        build=luck.choice(get_args(rules.Build)),
        moves=luck.choice(get_args(rules.Moves)),
        spaces="kings" if kings else luck.choice(spaces),
        base="aces" if kings else luck.choice(bases),
        open_reserve=luck.random() < 0.3,
        face_down=face_down,
    )


ANY_RULES = st.randoms(use_true_random=True).map(random_rules)
