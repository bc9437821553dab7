"""What crowd would give these books?

A ledger shows those who were seated, not those who came, and a visit may end at closing or with an
empty purse rather than by choice. So the fit is by simulation. It starts from the ledger's own
figures. Each round then simulates the crowd so far, and moves each value by the ratio of what the
ledger shows to what the simulated ledger does.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import scipy

from casino_sim.basics.errors import KeyPath
from casino_sim.scenario.quantities import Distribution
from casino_sim.scenario.schema.calendar import USUAL
from casino_sim.scenario.schema.choices import QuitLimits
from casino_sim.scenario.schema.gamblers import GamblerType
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Floats
from casino_sim.studies.audit.decks import Decks
from casino_sim.studies.audit.habits import Habits, TypeHabits, habits_of
from casino_sim.studies.audit.mix import Mix
from casino_sim.studies.audit.simulating import Simulated, Simulator
from casino_sim.studies.audit.skills import with_attention

# The decks that are simulated in each round of the fit.
ROUNDS = (10_000, 10_000, 15_000, 25_000, 50_000)
_FEWEST_PEOPLE = 8  # A type's own habits are fitted only if the ledger has this many people of it.
_GREATEST_STEP = 3
# The most arrivals that are fitted for each one seated. More would only walk out.
_MOST_FOR_EACH_SEATED = 6
_LEAST_SEATED = 0.4
_VISITS_LISTED = 40
# Simulated visits are too short if they are under this share of the ledger's length.
_TOO_SHORT = 0.85
_TIMES_IGNORED = 5
_LEAST_PACE = 0.01  # The least pace that is fitted, in seconds a move.


@dataclass(frozen=True)
class FittedCrowd:
    settings: Settings
    fitted: set[KeyPath]
    decks_simulated: int  # The decks of the last round, whose luck is left in the fit.


def _tidy(value: float) -> float:
    return float(f"{value:.3g}")


def _step(seen: Any, made: Any) -> Any:
    """Return the ratio by which to move a value, held back in case it is mostly luck."""
    return np.clip((seen + 1e-9) / (made + 1e-9), 1 / _GREATEST_STEP, _GREATEST_STEP)


def _times(amount: Distribution, factor: float) -> Distribution:
    return replace(amount, parameters=tuple(_tidy(each * factor) for each in amount.parameters))


def _decks_a_visit(survival: Floats) -> Distribution:
    """List visits that are equally likely. Each is the mean of its part of the distribution."""
    below = np.linspace(0, 1, _VISITS_LISTED + 1)[:, np.newaxis]
    lengths = np.diff(np.minimum(survival, below).sum(axis=1)) * _VISITS_LISTED
    decks = tuple(np.sort(np.round(lengths)).tolist())
    return Distribution(decks[:1]) if decks[0] == decks[-1] else Distribution(decks, "empirical")


def _chosen_survival(limit: Distribution, seen: TypeHabits, made: TypeHabits) -> Floats:
    """Return how long visits would last if only the player's choice ended them.

    It is above 1 where the simulated visits are cut short more often than the real ones.
    """
    size = len(seen.survival)
    choice = np.greater.outer(limit.parameters, np.arange(size)).mean(axis=0)
    reached = np.pad(made.survival, (0, size))[:size]
    # The share that nothing else has stopped. Past the longest simulated visit it is not known.
    spared = np.minimum.accumulate(np.where(reached > 0, reached / np.maximum(choice, 1e-9), 1))
    return np.asarray(
        scipy.optimize.isotonic_regression(
            seen.survival / spared, weights=spared, increasing=False
        ).x
    )


def _limits_ignored(rule: QuitLimits, decks: Decks, weights: Floats) -> list[str]:
    """Name the assumed limits past which this type more often played on than stopped."""
    visits = decks.visits
    longest: float = rule.max_minutes.most if rule.max_minutes else np.inf
    is_reached = {
        "stop_loss": visits.net <= -(rule.stop_loss or np.inf),
        "win_goal": visits.net >= (rule.win_goal or np.inf),
        "max_minutes": np.greater(visits.minutes_in, longest),
    }
    return [
        name
        for name, reached in is_reached.items()
        if weights @ (reached & ~visits.is_last)
        > max(weights @ (reached & visits.is_last), _TIMES_IGNORED)
    ]


class _Fit:
    def __init__(self, given: Settings, books: Decks, mix: Mix, usual: Simulated) -> None:
        self.settings = given
        self.fitted: set[KeyPath] = set()
        self._has_people = bool(books.is_named.any())
        self._seen = habits_of(books, mix.decks, mix.weights, given, self._has_people)
        decks_a_visit = (
            1 if self._has_people else len(usual.decks) / usual.decks.visits.is_last.sum()
        )
        seated = self._seen.by_hour * len(books) / len(mix.decks) / decks_a_visit
        self._rates = seated * 60 / np.diff(given.house.hour_edges) / (given.arrivals.scale or 1)
        self._most_rates = _MOST_FOR_EACH_SEATED * self._rates
        self._set_rates(self._rates)
        for place, (name, kind) in enumerate(given.gamblers.items()):
            self._set_type(name, self._first_guess(name, kind, place, mix))

    def _set_rates(self, rates: Floats) -> None:
        self._rates = np.minimum(rates, self._most_rates)
        hours = self.settings.house.hour_edges
        per_hour = {hour % (24 * 60): _tidy(x) for hour, x in zip(hours, self._rates, strict=False)}
        changes = {"per_hour": per_hour, "scale": self.settings.arrivals.scale or 1}
        arrivals = self.settings.arrivals.model_copy(update=changes)
        self.settings = self.settings.model_copy(update={"arrivals": arrivals})
        self.fitted.add(("arrivals", "per_hour"))

    def _set_type(self, name: str, changes: dict[str, Any]) -> None:
        types = self.settings.gamblers
        types = types | {name: types[name].model_copy(update=changes)}
        self.settings = self.settings.model_copy(update={"gamblers": types})

    def _first_guess(self, name: str, kind: GamblerType, place: int, mix: Mix) -> dict[str, Any]:
        seen = self._seen.types[place]
        changes: dict[str, Any] = {"share": _tidy(100 * seen.share_of_decks)}
        keys: list[KeyPath] = [("share",)]
        if seen.people >= _FEWEST_PEOPLE:
            if place in mix.attention:
                changes["strategy"] = with_attention(
                    kind.strategy, round(mix.attention[place].mean or 0, 3)
                )
                keys.append(("strategy", "attention"))
            if seen.minutes is not None and self.settings.pace_of(kind).mean:
                changes["move_seconds"] = self.settings.pace_of(kind)
                keys.append(("move_seconds",))
            if self._has_people and isinstance(kind.quit, QuitLimits):
                limits = dict.fromkeys(
                    _limits_ignored(kind.quit, mix.decks, mix.weights(place)), None
                )
                limits |= {"max_decks": _decks_a_visit(seen.survival)}
                changes["quit"] = kind.quit.model_copy(update=limits)
                keys += [("quit", key) for key in limits]
        self.fitted |= {("gamblers", name, *key) for key in keys}
        return changes

    def _correct_type(self, name: str, seen: TypeHabits, made: TypeHabits) -> None:
        kind = self.settings.gamblers[name]
        changes: dict[str, Any] = {
            "share": kind.share * _step(seen.share_of_decks, made.share_of_decks)
        }
        if ("gamblers", name, "move_seconds") in self.fitted and made.minutes is not None:
            shuffle = self.settings.pace.shuffle_seconds.mean / 60
            pace = self.settings.pace_of(kind)
            step = _step(max((seen.minutes or 0) - shuffle, 0), max(made.minutes - shuffle, 0))
            changes["move_seconds"] = _times(pace, max(step, _LEAST_PACE / pace.mean))
        rule = kind.quit
        if ("gamblers", name, "quit", "max_decks") in self.fitted and made.people:
            assert isinstance(rule, QuitLimits)
            assert rule.max_decks
            chosen = _chosen_survival(rule.max_decks, seen, made)
            limit = _decks_a_visit(np.minimum(chosen, 1))
            changes["quit"] = rule.model_copy(update={"max_decks": limit})
            within_reach = seen.survival @ np.minimum(1, 1 / np.maximum(chosen, 1e-9))
            if within_reach < _TOO_SHORT * seen.survival.sum():
                changes["bankroll"] = _times(kind.bankroll, 2)
                self.fitted.add(("gamblers", name, "bankroll"))
            # Longer visits will sell more decks with no more people.
            changes["share"] *= _step(made.survival.sum(), within_reach)
        self._set_type(name, changes)

    def _correct_arrivals(self, made: Habits, share_seated: float) -> None:
        seen = self._seen
        # Where many walk out, it takes more than one more arrival to seat one more.
        power = 1 / max(share_seated, _LEAST_SEATED)
        steps = {
            entry: float(_step(decks, made.decks_a_night[entry])) ** power
            for entry, decks in seen.decks_a_night.items()
            if entry in made.decks_a_night
        }
        level = steps.pop(USUAL, 1)
        shape = _step(*(each.by_hour / max(each.by_hour.sum(), 1e-9) for each in (seen, made)))
        self._set_rates(self._rates * shape * level)
        calendar = dict(self.settings.calendar)
        for entry, step in steps.items():
            night = calendar[entry]
            assert night
            has_own_rates = night.overrules(("arrivals", "per_hour"))
            scale = (
                night.arrivals_after(self.settings.arrivals).scale
                * step
                / (1 if has_own_rates else level)
            )
            arrivals = night.arrivals.model_copy(update={"scale": _tidy(min(scale, 100))})
            calendar[entry] = night.model_copy(update={"arrivals": arrivals})
            self.fitted.add(("calendar", str(entry), "arrivals", "scale"))
        self.settings = self.settings.model_copy(update={"calendar": calendar})

    def correct(self, simulated: Simulated) -> None:
        decks = simulated.decks
        made = habits_of(
            decks,
            decks,
            lambda kind: 1.0 * (decks["type"] == kind),
            self.settings,
            self._has_people,
        )
        for name, *both in zip(self.settings.gamblers, self._seen.types, made.types, strict=True):
            self._correct_type(name, *both)
        total = sum(kind.share for kind in self.settings.gamblers.values())
        for name, kind in self.settings.gamblers.items():
            self._set_type(name, {"share": round(float(100 * kind.share / total), 2)})
        self._correct_arrivals(made, simulated.share_seated)


def fit_crowd(
    given: Settings, books: Decks, mix: Mix, usual: Simulated, simulator: Simulator
) -> FittedCrowd:
    """Fit the crowd to a ledger. `usual` is a ledger simulated from the scenario as `given`."""
    fit = _Fit(simulator.on_these_nights(given), books, mix, usual)
    for decks in ROUNDS:
        simulated = simulator.simulate(fit.settings, decks)
        fit.correct(simulated)
    season = {"nights": given.nights, "first_night": given.first_night}
    return FittedCrowd(fit.settings.model_copy(update=season), fit.fitted, len(simulated.decks))
