"""Who is playing: each person is taken to be of one of the scenario's types.

This is a mixture model, fitted by Gibbs sampling. The evidence is the cards that each person
placed. How long they stayed and which games they chose count too, since leaving those out would
bias the shares. What each type does in those respects is learned from the ledger itself.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import scipy

from casino_sim.execution import progress
from casino_sim.scenario.schema.choices import QuitLimits
from casino_sim.scenario.schema.gamblers import GamblerType
from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import TAIL, Counts, Estimate, Floats
from casino_sim.studies.audit.decks import UNKNOWN_CARDS, Decks
from casino_sim.studies.audit.skills import ATTENTIONS, Skill, Skills, attention_of

_CHAINS = 4
# The fewest and most sweeps in a chain. A ledger of few people gets more, as each is cheap.
_SWEEPS = (40, 2000)
_PEOPLE_SWEPT = 250_000
_WARM_UP = 0.25
_SHARE_PRIOR = 0.5  # This is Jeffreys's prior.
_ATTENTION_SD = 0.2  # The standard deviation of the prior on attention, about the scenario's value.
_HABIT_PRIOR = 2.0  # The scenario's habits count for so many observations of each choice.
_ANY_CHOICE = 0.05
_LONGEST_VISIT = 30  # Later decks of a visit share one chance of being its last.
_LAST_MINUTES = 10  # A deck that starts this near closing may well be the last.
# The log chance of a deck of a game that its player's type never plays.
_OF_ANOTHER_GAME = np.log(1e-4)
_Z = 1.96


@dataclass(frozen=True)
class Mix:
    decks: Decks  # The decks that were used: those with a name or, if none has one, all.
    chances: Floats  # Each person's chance of being each type, in the order of the decks.
    share_of_players: list[Estimate]
    share_of_decks: list[Estimate]
    attention: dict[int, Estimate]  # The attention of each careless type, by the type's index.

    def weights(self, kind: int) -> Floats:
        """Return each deck's chance of having been played by this type."""
        return np.asarray(self.chances[self.decks.owners, kind])


def stage_of(kind: GamblerType, decks_before: Counts) -> Counts:
    """Return the place of the strategy that a type plays after so many decks."""
    return np.searchsorted([lesson.after_decks for lesson in kind.learns], decks_before, "right")


class _Choices(NamedTuple):
    """A choice after or before each deck, as its situation times the options, plus the option."""

    codes: Counts
    shape: tuple[int, int]  # How many situations there are, and how many options.


def _stopping(decks: Decks, settings: Settings) -> _Choices:
    """Number each choice of whether to stop, by the decks played so far and the money won.

    Without the money, a run of bad cards would count twice against a person: once for itself,
    and again for the early stop that it caused. Near closing everybody stops, whatever their type.
    """
    rules = [kind.quit for kind in settings.gamblers.values() if isinstance(kind.quit, QuitLimits)]
    losses = (1 - rule.stop_loss for rule in rules if rule.stop_loss)
    marks = sorted({0, *losses, *(rule.win_goal for rule in rules if rule.win_goal)})
    visits = decks.visits
    situations = np.minimum(visits.place, _LONGEST_VISIT - 1)
    situations += _LONGEST_VISIT * np.digitize(visits.net, marks)
    at_closing = _LONGEST_VISIT * (len(marks) + 1)
    if not settings.house.never_closes:
        situations[decks["start"] >= settings.house.minutes_open - _LAST_MINUTES] = at_closing
    return _Choices(2 * situations + visits.is_last, (at_closing + 1, 2))


def _picking(decks: Decks, settings: Settings) -> _Choices:
    """Number each choice of game, by the game before it and how that went."""
    games = len(settings.game_names)
    outcome = np.sign(decks["paid"] - decks["price"]) + 1
    after = np.roll(1 + 3 * decks["game"].astype(int) + outcome, 1) * (decks.visits.place > 0)
    return _Choices(after * games + decks["game"], (1 + 3 * games, games))


def _by_person(codes: Counts, owners: Counts, size: int) -> Any:
    return scipy.sparse.csr_array((np.ones(len(codes)), (owners, codes)), (owners[-1] + 1, size))


class _Habit(NamedTuple):
    """The evidence on one kind of choice, such as whether to stop after a deck."""

    counts: Any  # By person, and by the situation with the option taken.
    prior: Floats  # By type, situation and option.

    def draw_logs(self, members: Floats, luck: np.random.RandomState) -> Floats:
        """Draw each type's habit, and return the log chance of each person's choices under it."""
        seen = (self.counts.T @ members).T.reshape(self.prior.shape)
        drawn = luck.gamma(self.prior + seen) + 1e-9
        logs = np.log(drawn / drawn.sum(axis=2, keepdims=True))
        return np.asarray(self.counts @ logs.reshape(len(logs), -1).T)


def _habits(decks: Decks, simulated: Decks, settings: Settings) -> list[_Habit]:
    habits = []
    for choices in (_stopping, _picking):
        (own, shape), (usual, _) = choices(decks, settings), choices(simulated, settings)
        seen = np.zeros((len(settings.gamblers), shape[0] * shape[1]))
        np.add.at(seen, (simulated["type"], usual), 1)
        seen = seen.reshape(-1, *shape) + _ANY_CHOICE
        prior = _HABIT_PRIOR * seen / seen.sum(axis=2, keepdims=True) + _ANY_CHOICE
        habits.append(_Habit(_by_person(own, decks.owners, prior[0].size), prior))
    return habits


def _log_chances(
    kind: GamblerType, skills: dict[tuple[int, int], Skill], kinds_of_deck: Counts
) -> Floats:
    """Return a type's log chance of each kind of deck, in a row for each attention."""
    decks_before, games, cards = kinds_of_deck
    stages = stage_of(kind, decks_before)
    rows = 1 if attention_of(kind) is None else len(ATTENTIONS)
    logs = np.full((rows, len(cards)), _OF_ANOTHER_GAME)
    for (stage, game), skill in skills.items():
        is_own = (stages == stage) & (games == game)
        with_unknown = np.pad(
            np.log(skill.chances), ((0, 0), (0, UNKNOWN_CARDS + 1 - skill.chances.shape[1]))
        )
        logs[:, is_own] = with_unknown[:, cards[is_own]]
    return logs


def _draw_from(chances: Floats, luck: np.random.RandomState) -> Counts:
    """Draw one column for each row."""
    passed = chances.cumsum(axis=-1)[..., :-1] < luck.rand(*chances.shape[:-1], 1)
    return np.asarray(passed.sum(axis=-1))


class _Sampler:
    def __init__(self, decks: Decks, simulated: Decks, settings: Settings, skills: Skills) -> None:
        self.kinds = list(settings.gamblers.values())
        self.has_people = bool(decks.is_named.all())
        lessons = np.unique([0, *(x.after_decks for kind in self.kinds for x in kind.learns)])
        learnt = lessons[np.searchsorted(lessons, decks.visits.decks_before, "right") - 1]
        shape = (lessons[-1] + 1, len(settings.game_names), UNKNOWN_CARDS + 1)
        keys = np.ravel_multi_index((learnt, decks["game"], decks["cards"]), shape)
        keys, codes = np.unique(keys, return_inverse=True)
        kinds_of_deck = np.array(np.unravel_index(keys, shape))
        # With no names, all the decks of one kind stand for each other, and share a row.
        self.rows = decks.owners if self.has_people else codes
        self._decks = (
            _by_person(codes, decks.owners, len(keys))
            if self.has_people
            else scipy.sparse.eye_array(len(keys), format="csr")
        )
        self._sizes = np.ones(self._decks.shape[0], int) if self.has_people else np.bincount(codes)
        self._habits = _habits(decks, simulated, settings) if self.has_people else []
        self._logs = [
            _log_chances(kind, own, kinds_of_deck)
            for kind, own in zip(self.kinds, skills.of_types, strict=True)
        ]
        self._luck = np.random.RandomState(0)

    @property
    def size(self) -> int:
        return len(self._sizes)

    def draw_members(self, chances: Floats) -> Floats:
        """Share out each row's people among the types, one type at a time."""
        members = np.zeros(chances.shape)
        left = self._sizes.copy()
        for kind in range(chances.shape[1]):
            chance = chances[:, kind] / np.maximum(chances[:, kind:].sum(axis=1), 1e-300)
            members[:, kind] = taken = self._luck.binomial(left, np.minimum(chance, 1))
            left -= taken
        return members

    def _draw_attention(self, kind: int, decks: Floats) -> int:
        given = attention_of(self.kinds[kind])
        if given is None:
            return 0
        logs = self._logs[kind] @ decks - ((ATTENTIONS - given) / _ATTENTION_SD) ** 2 / 2
        return int(_draw_from(scipy.special.softmax(logs), self._luck))

    def first_members(self, shares: Floats) -> Floats:
        """Start from the types as the scenario has them, so that each keeps its name."""
        places = [round((attention_of(kind) or 0) * (len(ATTENTIONS) - 1)) for kind in self.kinds]
        start = self._luck.dirichlet(1 + len(shares) * shares)
        logs = self._log_cards(places) + np.log(start)
        for habit in self._habits:
            logs += habit.draw_logs(np.zeros(logs.shape), self._luck)
        return self.draw_members(scipy.special.softmax(logs, axis=1))

    def _log_cards(self, attentions: list[int]) -> Floats:
        columns = [logs[row] for logs, row in zip(self._logs, attentions, strict=True)]
        return np.asarray(self._decks @ np.transpose(columns))

    def sweep(self, members: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """Make one Gibbs sweep: draw the shares and habits, given who is of each type.

        Returns each row's chances, and each type's share of people, share of decks and attention.
        """
        decks = self._decks.T @ members
        people = members.sum(axis=0)
        shares = self._luck.dirichlet(people + _SHARE_PRIOR)
        attentions = [self._draw_attention(kind, own) for kind, own in enumerate(decks.T)]
        logs = self._log_cards(attentions) + np.log(shares + 1e-300)
        for habit in self._habits:
            logs += habit.draw_logs(members, self._luck)
        of_decks = shares * (decks.sum(axis=0) + decks.sum() / people.sum()) / (people + 1)
        chances = scipy.special.softmax(logs, axis=1)
        return chances, shares, of_decks / of_decks.sum(), ATTENTIONS[attentions]


def _summary(draws: Floats, other_error: float = 0) -> Estimate:
    """Give the mean of the draws, and their middle 95% widened by an error from elsewhere."""
    mean = float(draws.mean())
    below, above = np.hypot(np.quantile(draws, [TAIL, 1 - TAIL]) - mean, other_error).tolist()
    return Estimate(mean, mean - below, mean + above).clipped(0, 1)


def estimate_mix(books: Decks, simulated: Decks, settings: Settings, skills: Skills) -> Mix:
    """Estimate the mix of types.

    `simulated` is a ledger of the scenario as given, which supplies the prior on each type's
    habits.
    """
    decks = books.only(books.is_named) if books.is_named.any() else books
    sampler = _Sampler(decks, simulated, settings, skills)
    sweeps = int(np.clip(_PEOPLE_SWEPT / sampler.size, *_SWEEPS))
    warm_up = round(_WARM_UP * sweeps)
    chances = np.zeros((sampler.size, len(sampler.kinds)))
    draws = []
    for _ in range(_CHAINS):
        members = sampler.first_members(np.array(list(map(settings.share_of, sampler.kinds))))
        for sweep in range(sweeps):
            latest, *drawn = sampler.sweep(members)
            members = sampler.draw_members(latest)
            if sweep >= warm_up:
                chances += latest
                draws.append(drawn)
        progress.advance(0)
    chances /= len(draws)
    of_players, of_decks, attentions = np.transpose(draws, (1, 2, 0))
    # A type's cards were measured on so many deals, which matters once a ledger is very long.
    errors = [_Z / np.sqrt(min(skill.deals for skill in own.values())) for own in skills.of_types]

    def shares(drawn: Floats) -> list[Estimate]:
        means = drawn.mean(axis=1)
        other = np.minimum(means, 1 - means) * max(errors)
        found = [_summary(*each) for each in zip(drawn, other, strict=True)]
        # The prior never quite allows a share of 0, though there may be nobody of a type.
        people = len(decks) if not sampler.has_people else sampler.size
        return [x if (x.low or 0) * people >= 1 else Estimate(x.mean, 0, x.high) for x in found]

    return Mix(
        decks,
        chances if sampler.has_people else chances[sampler.rows],
        shares(of_players) if sampler.has_people else [Estimate()] * len(errors),
        shares(of_decks),
        {
            place: _summary(attentions[place], ATTENTIONS[1])
            for place, kind in enumerate(sampler.kinds)
            if attention_of(kind) is not None
        },
    )
