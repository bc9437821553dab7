"""Numbers at and past the ends of what anything takes, and every place that takes a number."""

from casino_sim.basics.values import is_numeric
from casino_sim.scenario.schema.settings import Settings
from tests.helpers import small

ABSURD = [
    *("0", "-0.0", "5e-324", "1e-320", "1e-200%", "1e-999", "1e-50", "-1e-50", "1e-17", "0.01"),
    *("0.9999999999999999999", "1", "100", "1e5", "1e6", "1e7", "1e9", "1e12", "-1e6", "1e19"),
    *("1e308", "-1e308", "1e999", "1e99999", "9" * 400, "nan", "-inf"),
]

# Every kind of key is in use, so that each has an effect.
EVERYTHING = {
    "replications": 2,
    "todays_dollars_factor": 25,
    "payouts.per_card": {1: 4, 11: 6},
    "payouts.bonus": {13: 5},
    "payouts.progressive": 0.01,
    "house.bars": {"net_win": 900, "jackpots": 3},
    "calendar.2": {"arrivals": {"scale": 2}, "staff": {"shifts": [{"croupiers": 2}]}},
    "pace.move_seconds": {"distribution": "lognormal", "mean": 3, "sd": 1},
    "pace.shuffle_seconds": {"distribution": "uniform", "low": 30, "high": 60},
    "gamblers.tourist.elasticity": 1,
    "gamblers.tourist.quit": {"max_decks": 4, "max_minutes": 60, "stop_loss": 90, "win_goal": 90},
    "gamblers.tourist.returns": {
        "after_gain": 0.5,
        "after_loss": 0.5,
        "nights_later": {"distribution": "exponential", "mean": 1},
    },
    "gamblers.tourist.learns": [{"after_decks": 3, "strategy": "greedy"}],
}
NUMERIC_KEYS = [
    key
    for key, value, about in Settings.model_validate(small(EVERYTHING).to_dict()).described()
    if is_numeric([value]) or (value is None and about.scale.decimals is not None)
]

_SEARCH = "optimise small.yaml --vary staff.croupiers=1,2"
_MOVE = "sensitivity small.yaml --vary arrivals.scale=1..2"
OPTIONS = [
    "run small.yaml --seed #",
    "run small.yaml --replications #",
    "run small.yaml --precision # --max-replications 25",
    "run small.yaml --precision 1000 --max-replications #",
    "sweep small.yaml --vary arrivals.scale=#,1",
    "sweep small.yaml --vary arrivals.scale=0..#:#",
    "sweep small.yaml --vary arrivals.scale=1..2:#",
    "price small.yaml --edge #",
    "price small.yaml --edge #% --adjust deck_price",
    "price --strategy greedy --deals 50 --edge # --adjust jackpot",
    "price --strategy greedy --deals 50 --edge 0 --first-deal #",
    f"{_SEARCH} --budget #",
    f"{_SEARCH} --budget 16 --require ruin_probability<=#",
    f"{_SEARCH} --budget 16 --require profit_per_night>=#",
    "optimise small.yaml --budget 16 --vary gamblers.tourist.share=#,1",
    "sensitivity small.yaml --replications 2 --by #",
    "sensitivity small.yaml --vary gamblers.tourist.share=0..#",
    f"{_MOVE} --global --samples #",
    "roster small.yaml --seated # --within 5",
    "roster small.yaml --seated 80% --within #",
    "roster small.yaml --shift-hours #",
    "roster small.yaml --starts-every #",
    "odds --strategy greedy --deals #",
    "odds --strategy casual,attention=# --deals 9",
    "odds --strategy casino_sim.examples.mine:Mine,depth=# --deals 1",
    "replay --deal #",
    "replay --deal 1 --against tips --budget #",
    "solve --deal 1 --budget #",
]
