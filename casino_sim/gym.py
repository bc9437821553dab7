"""The game as a Gymnasium environment, and a trained policy as a strategy."""

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from casino_sim.basics.errors import InputError, NotInstalledError, brief, suggest
from casino_sim.commands import arguments
from casino_sim.plugins.objects import name_of
from casino_sim.scenario.scenario import source_of
from casino_sim.solitaire import encoding
from casino_sim.solitaire.cards import DEAL_COUNT, Deal, parse_deck
from casino_sim.solitaire.encoding import ACTIONS, OBSERVED, RESIGNING, Observation
from casino_sim.solitaire.engine.dealer import Dealer
from casino_sim.solitaire.game import Game, Move, View, game_at
from casino_sim.solitaire.rules import RESIGN

try:
    import gymnasium
except ImportError as error:
    raise NotInstalledError(
        'casino_sim.gym needs Gymnasium; install the `gym` extra, as in pip install ".[gym]"'
    ) from error

__all__ = ["SolitaireEnv", "strategy"]

Policy = Callable[[Observation, NDArray[np.bool_]], SupportsIndex]

_OBSERVATION = np.dtype(np.float32)
_MASK = np.dtype(np.int8)  # As `Discrete.sample` takes it.


def _actions(view: View, moves: Sequence[Move]) -> dict[int, str]:
    return {RESIGNING: RESIGN} | {encoding.action_of(move, view): move for move in moves}


def _mask_of(actions: dict[int, str]) -> NDArray[np.int8]:
    mask = np.zeros(ACTIONS, _MASK)
    mask[list(actions)] = 1
    return mask


class SolitaireEnv(gymnasium.Env[Observation, SupportsIndex]):
    """An episode is one deck, and its rewards add up to the deck's payout in dollars.

    An illegal action resigns, and sets `info["illegal"]`.

    Args:
        scenario: A scenario, for its rules and payouts; else the customary ones.
        rules: A preset or rule settings, in place of the scenario's.
        game: One of the scenario's games.
        render_mode: With `ansi`, `render` returns the board as text.

    Example:
        >>> import gymnasium
        >>> env = gymnasium.make("casino_sim.gym:Solitaire-v0", rules="one-pass")
        >>> observation, info = env.reset(options={"deal": 0})
        >>> env.actions
        {0: 'resign', 93: KH>1, 1: turn}
        >>> env.step(0)[1:3]
        (5.0, True)
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        scenario: Any = None,
        rules: Any = None,
        game: str = "main",
        render_mode: str | None = None,
    ) -> None:
        source = source_of(scenario)
        if rules is not None:
            source = source.with_preset(rules)
        _, one_game = arguments.chosen_game(source, game)
        self._pays = one_game.paytable.pays
        self._dollars = tuple(cents / 100 for cents in self._pays)
        self._dealer = Dealer(one_game.rules)
        self._deal = Deal(0)
        self._legal_moves = 0
        self._paid = 0
        self._mask = np.zeros(ACTIONS, _MASK)
        self.render_mode = render_mode
        self.observation_space = gymnasium.spaces.Box(0, 1, (OBSERVED,), np.float32)
        self.action_space = gymnasium.spaces.Discrete(ACTIONS)

    @property
    def view(self) -> View:
        """All that the player has seen, as a strategy gets it."""
        return self._game().view

    @property
    def actions(self) -> dict[int, str]:
        """Each legal action's `Move`, in the order of `Game.moves`, after RESIGN."""
        game = self._game()
        return _actions(game.view, game.moves)

    def action_masks(self) -> NDArray[np.bool_]:
        """Say which actions are legal, as sb3-contrib asks."""
        return self._mask.astype(bool)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Buy a deck: a random one, or else the `deal` number or the `deck` in `options`."""
        super().reset(seed=seed)
        self._deal = self._chosen(options) if options else self._any_deal()
        self._legal_moves = len(self._dealer.deal(self._deal))
        self._paid = 0
        game = self._game()
        self._mask = _mask_of(_actions(view := game.view, game.moves))
        return encoding.observation_of(view), {"action_mask": self._mask.copy()}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Make a move. The first reward also pays for any cards that the deal placed."""
        if not self._legal_moves:
            raise gymnasium.error.ResetNeeded("there is no deck in play; call reset")
        number = operator.index(action)
        observation = np.zeros(OBSERVED, _OBSERVATION)
        mask = np.zeros(ACTIONS, _MASK)
        self._legal_moves, cards, is_legal = encoding.act(
            self._dealer.tables,
            self._legal_moves,
            number if 0 <= number < ACTIONS else ACTIONS,
            observation,
            mask,
        )
        self._mask = mask.copy()  # The caller may write to theirs.
        reward = (self._pays[cards] - self._paid) / 100
        self._paid = self._pays[cards]
        if self._legal_moves:
            return observation, reward, False, False, {"action_mask": mask}
        ending = {"cards": cards, "ending": self._dealer.ending(), "illegal": not is_legal}
        deal = {} if self._deal.deck else {"deal": self._deal.number}
        return observation, reward, True, False, {"action_mask": mask, **ending, **deal}

    def render(self) -> str | None:
        return str(self.view) if self.render_mode == "ansi" else None

    def _game(self) -> Game:
        return game_at(self._dealer, self._dealer.listed(self._legal_moves), 0, self._dollars)

    def _any_deal(self) -> Deal:
        return Deal(int(self.np_random.integers(DEAL_COUNT)))

    def _chosen(self, options: dict[str, Any]) -> Deal:
        for key in options.keys() - {"deal", "deck"}:
            raise InputError(f"there is no option {brief(key)}; {suggest(key, ['deal', 'deck'])}")
        if len(options) > 1:
            raise InputError("give a deal or a deck, not both")
        if "deal" in options:
            return Deal(arguments.whole("deal", options["deal"], 0, DEAL_COUNT - 1))
        deck = options["deck"]
        if not isinstance(deck, Iterable):
            raise InputError(f"{brief(deck)} is not a deck; give 52 cards, as in 7H KD AS")
        return Deal(0, parse_deck(deck if isinstance(deck, str) else " ".join(map(str, deck))))


gymnasium.register(
    # The wrappers that these two add would hide `action_masks`.
    "Solitaire-v0",
    f"{__name__}:SolitaireEnv",
    order_enforce=False,
    disable_env_checker=True,
)


def strategy(policy: Policy) -> Callable[[View, Sequence[Move]], str]:
    """Make a strategy, for `odds` or the parlour, of a policy that was trained in the environment.

    Args:
        policy: A function of an observation and a mask of the legal actions, which returns one.

    Returns:
        A function `(view, moves)`, which goes by the policy's name.

    Example:
        >>> import casino_sim.gym
        >>> def resign(observation, mask):
        ...     return 0
        >>> found = casino_sim.odds(casino_sim.gym.strategy(resign), deals=10, jobs=1).summary
        >>> found["strategies"][0]["mean_cards"]["mean"]
        1.0
    """

    def choose(view: View, moves: Sequence[Move]) -> str:
        actions = _actions(view, moves)
        mask = _mask_of(actions).astype(bool)
        action = operator.index(policy(encoding.observation_of(view), mask))
        if action not in actions:
            raise ValueError(f"the policy chose action {action}, which its mask does not allow")
        return actions[action]

    choose.__name__ = name_of(policy)
    # So that the policy's own state is put back after each game, as a strategy's is.
    choose.__module__ = getattr(policy, "__module__", None) or __name__
    return choose
