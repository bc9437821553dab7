import math
import statistics
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest
import yaml
from hypothesis import strategies as st

import casino_sim
from casino_sim import InputError, Scenario
from casino_sim.commands.declaration import every_command
from casino_sim.report.files import PAGE, summary_name
from casino_sim.solitaire.cards import DEAL_COUNT

ROOT = Path(__file__).parents[1]
DATA = Path(__file__).parent / "data"
COMMAND = [sys.executable, "-m", "casino_sim"]

SMALL = """\
name: Small
seed: 7
nights: 2
replications: 4
payouts: {deck_price: 50, per_card: 5, jackpot: 500}
house:
  bankroll: 1270
  opens: "20:00"
  closes: "00:00"
  overhead_per_night: 20.50
  max_queue: 3
staff:
  wage_per_hour: 1.25
  croupiers: 2
arrivals:
  per_hour: {"20:00": 4, "22:00": 9}
gamblers:
  tourist:
    share: 90
    strategy: {name: casual, attention: 0.1}
    bankroll: {distribution: lognormal, mean: 1000, sd: 200}
    patience_minutes: {distribution: exponential, mean: 15}
    quit: {max_decks: 6, stop_loss: 250}
  regular:
    share: 10
    strategy: greedy
    bankroll: 100000
    quit: {max_decks: 5}
"""


def slowly(*cases):
    """Parameters that only `make test-slow` tries."""
    return [pytest.param(case, marks=pytest.mark.slow) for case in cases]


def small(changes=None):
    return Scenario(yaml.safe_load(SMALL)).with_settings(changes or {})


def standard_error(estimate):
    return (estimate["high"] - estimate["low"]) / 2 / 1.96


def agrees(estimate, figure, its_half_width=0.0, widest=None):
    """Within four combined standard errors, by an interval narrow enough to mean something.

    Its half-width may be at most `widest`, or else a fifth of the figure.
    """
    is_narrow = 1.96 * standard_error(estimate) <= (widest or abs(figure) / 5)
    error = math.hypot(standard_error(estimate), its_half_width / 1.96)
    return is_narrow and abs(estimate["mean"] - figure) <= 4 * error


def file_names(command):
    """Those that a command announces, whatever its options."""
    return [PAGE, summary_name(command), *every_command()[command].files]


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in Path(folder).rglob("*")
        if path.is_file()
    }


def spawn(*arguments, **options):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=200, **options
    )


def grouped(rows, *keys):
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[key] for key in keys)].append(row)
    return groups


def simple(changes=None, **gambler):
    """One deck a visit, croupiers enough for all, and no costs: the case with closed forms."""
    settings = {
        "nights": 5,
        "replications": 20,
        "staff": {"croupiers": 50, "wage_per_hour": 0},
        "arrivals": {"per_hour": 5},
        "gamblers": {
            "all": {"strategy": "greedy", "bankroll": 10**6, "quit": {"max_decks": 1}} | gambler
        },
    }
    return Scenario(settings).with_settings(changes or {})


def linear(per_card):
    """Changes under which every payout, usual and actual, is so much a card."""
    usual = {"per_card": 2, "jackpot": 0, "jackpot_adds_to_cards": True}
    return {"demand.usual_payouts": usual, "payouts": usual | {"per_card": per_card}}


def estimate_of(values):
    mean = statistics.fmean(values)
    half = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return {"mean": mean, "low": mean - half, "high": mean + half}


def load(folder, content):
    path = folder / "s.yaml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return Scenario.load(path.name).to_dict()


def edited(old, new):
    assert old in SMALL
    return SMALL.replace(old, new, 1)


def mistakes(folder, content):
    with pytest.raises(InputError) as error:
        load(folder, content)
    return str(error.value)


class StopsShort:
    def choose(self, view, moves):
        is_done = view.cards_placed == 51 or view.idle_passes == 2
        return casino_sim.RESIGN if is_done else moves[0]


DEALS = st.integers(0, DEAL_COUNT - 1)


LARGER = {"replications": 20, "nights": 5}  # Changes to `small`.

BANDS = {8: 5, 10: 10, 13: 20, 17: 40, 22: 100, 30: 250, 52: 1000}
SKETCH = {"rules": "one-pass", "payouts": {"deck_price": 10, "table": BANDS}}
