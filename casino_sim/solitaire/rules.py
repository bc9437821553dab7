"""Rule settings and their presets. docs/rules.md says what each one means."""

from dataclasses import asdict, dataclass, replace
from typing import Final, Literal

MAX_PILES = 8
MAX_RESERVE = 26
MAX_DRAW = 5
MAX_PASSES = 99
MAX_MOVES = 2000
MAX_IDLE_PASSES = 3

RESIGN: Final = "resign"  # Open to the player at any time, in place of a move.

Build = Literal["alternate", "suit", "any"]
Moves = Literal["whole-pile", "any-run"]
Spaces = Literal["reserve-then-waste", "reserve-then-any", "free", "kings"]
Base = Literal["dealt", "chosen", "deuces", "aces"]


@dataclass(frozen=True)
class Rules:
    """The settings of one variant of Canfield or Klondike. The defaults are `classic`.

    Args:
        piles: How many piles there are, from 1 to 8.
        reserve: How many cards are dealt to the reserve, from 0 to 26.
        draw: How many cards a turn takes, from 1 to 5.
        passes: How often the stock may be gone through.
        build: Which suits may lie on each other in a pile.
        moves: Whether part of a pile may move.
        spaces: What may fill an empty pile.
        base: How the foundations start.
        open_reserve: Whether the whole reserve is seen.
        face_down: Whether pile n is dealt on n - 1 cards that lie face down.

    Raises:
        ValueError: If the settings cannot be played together.

    >>> print(Rules(draw=1, passes=4))
    rainbow, passes 4
    """

    piles: int = 4
    reserve: int = 13
    draw: int = 3
    passes: int | Literal["unlimited"] = "unlimited"
    build: Build = "alternate"
    moves: Moves = "whole-pile"
    spaces: Spaces = "reserve-then-waste"
    base: Base = "dealt"
    open_reserve: bool = False
    face_down: bool = False

    def __post_init__(self) -> None:
        kings = self.spaces == "kings"
        if self.face_down and self.reserve:
            raise ValueError("face_down needs reserve: 0, as its cards take the reserve's place")
        if self.face_down and self.base == "chosen":
            raise ValueError(
                "face_down cannot go with base: chosen, which starts no pile until the first move"
            )
        if kings and self.reserve:
            raise ValueError("spaces: kings needs reserve: 0, as a reserve would fill the spaces")
        if kings and self.base != "aces":
            raise ValueError("spaces: kings needs base: aces, so that kings are the highest cards")

    @property
    def game(self) -> str:
        return "Klondike" if self.face_down else "Canfield"

    @property
    def cards_at_start(self) -> int:
        """Count the cards that are placed even if the player gives up at once."""
        return {"deuces": 4, "aces": 0}.get(self.base, 1)

    @property
    def cards_face_down(self) -> int:
        return self.piles * (self.piles - 1) // 2 if self.face_down else 0

    def changes_from(self, other: "Rules") -> dict[str, object]:
        return {key: value for key, value in asdict(self).items() if value != getattr(other, key)}

    def nearest_preset(self) -> tuple[str, dict[str, object]]:
        """Return a preset of the same game, and the changes to it that give these rules."""
        alike = [name for name, preset in PRESETS.items() if preset.face_down == self.face_down]
        name = min(alike, key=lambda preset: len(self.changes_from(PRESETS[preset])))
        return name, self.changes_from(PRESETS[name])

    def __str__(self) -> str:
        name, changes = self.nearest_preset()
        return ", ".join([name, *(f"{key} {value}".lower() for key, value in changes.items())])


_KLONDIKE = Rules(piles=7, reserve=0, moves="any-run", spaces="kings", base="aces", face_down=True)
PRESETS = {
    "classic": Rules(),
    "chameleon": Rules(piles=3, reserve=12, draw=1, passes=1, build="any", moves="any-run"),
    "rainbow": Rules(draw=1, passes=3),
    "selective": Rules(base="chosen"),
    "storehouse": Rules(draw=1, passes=2, base="deuces"),
    "superior": Rules(spaces="free", open_reserve=True),
    "storehouse-suit": Rules(draw=1, passes=3, build="suit", base="deuces"),
    "open-runs": Rules(moves="any-run", spaces="reserve-then-any"),
    "one-pass": Rules(draw=1, passes=1),
    "klondike": _KLONDIKE,
    "vegas": replace(_KLONDIKE, draw=1, passes=1),
    "vegas-three": replace(_KLONDIKE, passes=3),
}

PRESET_SUMMARIES = {
    "classic": "Canfield as usually described: three cards a turn, passes unlimited",
    "chameleon": "three piles built in any suit, one pass, one card a turn",
    "rainbow": "three passes, one card a turn",
    "selective": "the player picks the base from five cards",
    "storehouse": "the deuces start the foundations; two passes, one card a turn",
    "superior": "the reserve is face up, and the player fills spaces at will",
    "storehouse-suit": "storehouse built in suit, with three passes",
    "open-runs": "parts of piles may move, to spaces too",
    "one-pass": "one pass, one card a turn: the usual casino mode",
    "klondike": "seven piles on cards face down; three cards a turn, passes unlimited",
    "vegas": "Las Vegas solitaire: Klondike with one pass, one card a turn",
    "vegas-three": "Las Vegas solitaire: Klondike with three passes, three cards a turn",
}
