"""The work that a study may come to, beyond what its scenario shows on its face.

Terms, a growing jackpot and returns all swell the crowd, and a search goes to other settings.
"""

import functools
import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from casino_sim.basics import limits
from casino_sim.basics.errors import InputError
from casino_sim.canfield.rules import Rules
from casino_sim.execution.workers import Workers
from casino_sim.parlour.clock import SECOND
from casino_sim.parlour.crowd import sampled_bankroll
from casino_sim.parlour.plans import GamblerProfile, SeasonPlan, plan_season
from casino_sim.plugins.games import GameCache, setup_for
from casino_sim.plugins.spec import PluginSpec
from casino_sim.scenario.loading import size
from casino_sim.scenario.loading.source import Source
from casino_sim.scenario.schema.settings import Settings
from casino_sim.studies.demand import demand_response, sample_of
from casino_sim.studies.tasks import record_batch

_VISITS_DRAWN = 200
_DECKS_DRAWN = 1000  # For each visit. One that lasts longer is taken to go on at the mean.
_DEALS_A_TIMED_GAME = 20  # Of the sample behind demand.
_CURE = "lower demand.max_multiple, the arrivals or the chances of returning"


class _Habit(NamedTuple):
    """What a visit by one type comes to, if they are seated."""

    decks: float
    seconds_a_deck: float
    chance_to_win: float  # On each deck.
    chance_to_return: float


def _habit(
    plan: SeasonPlan, profile: GamblerProfile, histogram: Sequence[int], moves: float
) -> _Habit:
    """From visits drawn from the sample of deals. What only a plug-in knows is put at its least."""
    luck = np.random.default_rng(0)
    chances = np.divide(histogram, sum(histogram))
    price = plan.paytable.deck_price
    gains = np.subtract(plan.paytable.pays, price)
    net = luck.choice(gains, (_VISITS_DRAWN, _DECKS_DRAWN), p=chances).cumsum(axis=1)
    words = luck.integers(2**64, size=_VISITS_DRAWN, dtype=np.uint64).tolist()
    purse = np.array([sampled_bankroll(profile, word) for word in words], float)
    floor = -np.minimum(profile.stop_loss, purse - price + 1)
    ceiling = min(profile.win_goal, plan.bars.net_win if plan.bars else math.inf)
    stops = (net <= floor[:, None]) | (net >= ceiling)
    drift = float(chances @ gains)
    at_the_mean = (ceiling if drift > 0 else floor) / drift if drift else math.inf
    by_money = np.where(
        stops.any(axis=1), stops.argmax(axis=1) + 1, np.maximum(at_the_mean, _DECKS_DRAWN)
    )
    seconds = max(plan.shuffle_seconds.mean + moves * plan.move_seconds.mean, 1 / SECOND)
    stay = np.minimum(luck.uniform(0, plan.closing, _VISITS_DRAWN), profile.max_time) / SECOND
    most = 1 if profile.quit_policy or (plan.bars and plan.bars.doorman) else profile.max_decks
    decks = np.minimum(np.minimum(by_money, stay // seconds + 1), most)
    last = np.minimum(decks, _DECKS_DRAWN).astype(int) - 1
    ahead = float(np.mean(net[np.arange(_VISITS_DRAWN), last] > 0))
    returns = profile.returns
    back = 0.0
    if returns and not returns.keeps_purse and not plan.bars:
        back = ahead * returns.after_gain + (1 - ahead) * returns.after_loss
    return _Habit(float(np.mean(decks * (purse >= price))), seconds, float(chances[-1]), back)


def _nights(
    plan: SeasonPlan, habits: Sequence[tuple[GamblerProfile, _Habit]]
) -> list[tuple[float, float]]:
    """The arrivals and decks of each night of a season in which all goes as on average."""
    profiles = [profile for profile, _ in habits]
    decks_each, seconds, winning, after_play = np.array([habit for _, habit in habits]).T
    shares = np.array([profile.share for profile in profiles])
    shares = shares / shares.sum()
    after_walk_out = np.array([p.returns.after_walk_out if p.returns else 0 for p in profiles])
    gaps = [max(1, round(p.returns.nights_later.mean)) if p.returns else 1 for p in profiles]
    due: dict[int, Any] = defaultdict(lambda: np.zeros(len(profiles)))
    since_a_win = 0.0  # In decks.
    nights = []
    for number, night in enumerate(plan.nights):
        returning = due.pop(number, 0)
        if not night.is_open:
            due[number + 1] += returning
            nights.append((0.0, 0.0))
            continue
        grown = round(since_a_win * plan.paytable.contribution)
        multiples = [p.demand_curve.multiple(grown) if p.demand_curve else 1 for p in profiles]
        crowd = night.usual_arrivals * night.scale * shares * multiples + returning
        wanted = crowd * decks_each
        seated = min(1, 60 * night.rostered_minutes / (wanted @ seconds or math.inf))
        decks = seated * wanted.sum()
        wins = seated * wanted @ winning
        since_a_win = min(since_a_win + decks, decks / wins if wins else math.inf)
        coming_back = crowd * (seated * after_play + (1 - seated) * after_walk_out)
        for index in np.flatnonzero(coming_back):
            due[number + gaps[index]][index] += coming_back[index]
        nights.append((crowd.sum(), decks))
    return nights


class Forecaster:
    """Sizes crowds that grow. It plays cards only for one that could come near a limit."""

    def __init__(self, workers: Workers, games: GameCache | None = None) -> None:
        self._workers = workers
        self._games = games or GameCache()
        self._moves: dict[object, float] = {}

    def check(self, points: Sequence[Settings]) -> None:
        """Refuse them if any night, or all their seasons together, would pass a limit."""
        if not any(map(size.can_grow, points)) or size.fit_however_they_grow(points):
            return
        work = sum(self._season(settings) * settings.replications for settings in points)
        if work > limits.TOTAL_DECKS:
            raise InputError(
                f"the crowd would grow to some {work:,.0f} decks or arrivals in all, over the "
                f"limit of {limits.TOTAL_DECKS:,}; ask for fewer seasons or nights, or {_CURE}"
            )

    def most_seasons(self, settings: Settings, wanted: int) -> int:
        """As many of those wanted as one command may simulate."""
        seasons = min(wanted, size.most_nights(settings) // settings.nights)
        many = [settings.with_seasons(seasons)]
        if not size.can_grow(settings) or size.fit_however_they_grow(many):
            return seasons
        return max(1, min(seasons, int(limits.TOTAL_DECKS / max(self._season(settings), 1))))

    def _season(self, settings: Settings) -> float:
        """Its decks or its arrivals, whichever are more. A night that is too large is refused."""
        plan = plan_season(settings, demand_response(settings, self._workers, self._games).curves)
        habits = []
        for profile in plan.profiles:
            if profile.share:
                spec = profile.strategies[0]
                histogram = sample_of(spec, plan.rules, self._workers, self._games)
                moves = self._moves_a_game(spec, plan.rules)
                habits.append((profile, _habit(plan, profile, histogram, moves)))
        arrivals, decks = np.array(_nights(plan, habits)).T
        for counts, limit, what in (
            (arrivals, limits.ARRIVALS_A_NIGHT, "arrivals"),
            (decks, limits.DECKS_A_NIGHT, "decks"),
        ):
            if counts.max() > limit:
                raise InputError(
                    f"by night {counts.argmax() + 1:,} the crowd would grow to some "
                    f"{counts.max():,.0f} {what} a night, over the limit of {limit:,}; {_CURE}"
                )
        return float(max(arrivals.sum(), decks.sum()))

    def _moves_a_game(self, spec: PluginSpec, rules: Rules) -> float:
        key = spec.identity, rules
        if key not in self._moves:
            deals = range(min(spec.cost.demand_deals // _DEALS_A_TIMED_GAME, _VISITS_DRAWN))
            task = functools.partial(record_batch, rules=rules, spec=spec, games=self._games)
            [games] = self._workers.map(task, [deals], setup_for([spec]))
            self._moves[key] = sum(len(game.moves) for game in games) / len(games)
        return self._moves[key]


def largest_points(
    source: Source, choices: Mapping[str, Sequence[Any]], *, skips_invalid: bool
) -> list[Settings]:
    """The largest valid point that these keys' values make, and those one key away from it.

    There may be too many points to list, so each key in turn goes to its largest. A second turn
    catches a key that matters only once another has moved.
    """
    # A preset replaces all the rules, so it must be set before any one of them.
    keys = sorted(choices, key=lambda key: key.count("."))

    @functools.cache
    def settings_at(point: tuple[int | None, ...]) -> Settings | None:
        pairs = zip(keys, point, strict=True)
        changes = [(key, choices[key][index]) for key, index in pairs if index is not None]
        try:
            return source.with_changes(changes, "vary").validate()
        except InputError:
            if skips_invalid:
                return None
            raise

    def bulk_at(point: tuple[int | None, ...]) -> float:
        settings = settings_at(point)
        return size.bulk(settings) if settings else -math.inf

    largest: tuple[int | None, ...] = (None,) * len(keys)
    near: dict[tuple[int | None, ...], None] = {}
    for _ in range(2):
        near.clear()
        for axis, key in enumerate(keys):
            line = [(*largest[:axis], n, *largest[axis + 1 :]) for n in range(len(choices[key]))]
            near |= dict.fromkeys(line)
            largest = max(filter(settings_at, line), key=bulk_at, default=largest)
    return list(filter(None, map(settings_at, near)))
