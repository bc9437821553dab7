"""Rule settings and their presets. docs/rules.md says what each one means."""

from dataclasses import asdict, dataclass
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
Spaces = Literal["reserve-then-waste", "reserve-then-any", "free"]
Base = Literal["dealt", "chosen", "deuces"]


@dataclass(frozen=True)
class Rules:
    """The settings of one variant of Canfield. The defaults are `classic`."""

    piles: int = 4
    reserve: int = 13
    draw: int = 3
    passes: int | Literal["unlimited"] = "unlimited"
    build: Build = "alternate"
    moves: Moves = "whole-pile"
    spaces: Spaces = "reserve-then-waste"
    base: Base = "dealt"
    open_reserve: bool = False

    @property
    def cards_at_start(self) -> int:
        """Those that are placed even if the player gives up at once."""
        return 4 if self.base == "deuces" else 1

    def changes_from(self, other: "Rules") -> dict[str, object]:
        return {key: value for key, value in asdict(self).items() if value != getattr(other, key)}

    def nearest_preset(self) -> tuple[str, dict[str, object]]:
        """A preset, and the changes to it that give these rules."""
        name = min(PRESETS, key=lambda preset: len(self.changes_from(PRESETS[preset])))
        return name, self.changes_from(PRESETS[name])

    def __str__(self) -> str:
        name, changes = self.nearest_preset()
        return ", ".join([name, *(f"{key} {value}".lower() for key, value in changes.items())])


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
}
