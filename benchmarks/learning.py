"""The Gymnasium environment: its speed, and what a stock learner makes of it.

The second part needs `pip install sb3-contrib`, which brings PyTorch.
"""

import importlib.util
import time

import gymnasium

import casino_sim
import casino_sim.gym
from benchmarks.timing import FIRST_DEAL, best_of

ENVIRONMENT = "casino_sim.gym:Solitaire-v0"
DEALS = range(FIRST_DEAL, FIRST_DEAL + 1000)
TRAINING_STEPS = 200_000


def speed(rules: str) -> None:
    """Both make the same moves, chosen beforehand, and both times include the dealing."""
    env = gymnasium.make(ENVIRONMENT, rules=rules)
    lines = []
    for deal in DEALS:
        env.reset(options={"deal": deal})
        lines.append([])
        while legal := list(env.actions.items())[1:]:
            lines[-1].append(legal[0])
            env.step(legal[0][0])

    def with_game() -> None:
        for deal, line in zip(DEALS, lines, strict=True):
            game = casino_sim.Game.from_deal(deal, rules)
            for _, move in line:
                game.play(move)

    def with_environment() -> None:
        for deal, line in zip(DEALS, lines, strict=True):
            env.reset(options={"deal": deal})
            for action, _ in line:
                env.step(action)

    steps = sum(map(len, lines))
    game, environment = best_of(7, with_game, with_environment)
    print(
        f"{rules:9} Game.play {steps / game:,.0f} steps a second, the environment "
        f"{steps / environment:,.0f}: {game / environment:.2f} as many"
    )


def learn() -> None:
    from sb3_contrib import MaskablePPO

    def player_after(steps: int, name: str):
        start = time.perf_counter()
        model = MaskablePPO("MlpPolicy", gymnasium.make(ENVIRONMENT), seed=1).learn(steps)
        print(f"MaskablePPO: {steps:,} steps in {time.perf_counter() - start:.0f} s")

        def policy(observation, mask):
            return model.predict(observation, action_masks=mask, deterministic=True)[0]

        policy.__name__ = name
        return casino_sim.gym.strategy(policy)

    players = [player_after(TRAINING_STEPS, "trained"), player_after(0, "untrained")]
    print(casino_sim.odds([*players, "casual", "greedy"], deals=2000))


if __name__ == "__main__":
    for preset in ("classic", "one-pass", "klondike"):
        speed(preset)
    if importlib.util.find_spec("sb3_contrib"):
        learn()
