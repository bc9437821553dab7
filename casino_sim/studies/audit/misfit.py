"""Whether any mix of the scenario's types explains the cards that were placed."""

from typing import NamedTuple

import numpy as np
import scipy

from casino_sim.scenario.schema.settings import Settings
from casino_sim.stats.estimates import Estimate, Floats
from casino_sim.stats.outcomes import CARD_COUNTS
from casino_sim.studies.audit.decks import UNKNOWN_CARDS
from casino_sim.studies.audit.mix import Mix, stage_of
from casino_sim.studies.audit.skills import ATTENTIONS, Skills, attention_of

_LEAST_EXPECTED = 10
_TOO_UNLIKELY = 0.001
# At most this share of a type's decks may be of games that it does not play.
_MOST_AT_OTHER_GAMES = 0.02
# A gap of this many 95% margins is about as unlikely as a failure of Pearson's test.
_CLEARLY = 1.7


class Misfit(NamedTuple):
    observed: Floats  # Decks, by the cards placed.
    # The decks that the best mix expects, with each careless type's attention fitted.
    expected: Floats
    is_explained: bool  # Whether that mix explains the cards.
    # The attention found for each type whose own is clearly not the scenario's.
    other_attention: dict[str, float]

    @property
    def is_explained_as_given(self) -> bool:
        return self.is_explained and not self.other_attention


def _pearson(observed: Floats, expected: Floats) -> tuple[float, int]:
    """Return chi-squared and its degrees of freedom. Rare outcomes are joined with others."""
    starts = [0]
    for cards in range(1, len(expected)):
        if min(expected[starts[-1] : cards].sum(), expected[cards:].sum()) >= _LEAST_EXPECTED:
            starts.append(cards)
    observed, expected = (np.add.reduceat(each, starts) for each in (observed, expected))
    return float(((observed - expected) ** 2 / np.maximum(expected, 1)).sum()), len(starts) - 1


def _other_attention(mix: Mix, settings: Settings) -> dict[str, float]:
    found = {}
    for place, (name, kind) in enumerate(settings.gamblers.items()):
        fitted, given = mix.attention.get(place), attention_of(kind)
        if fitted and abs((fitted.mean or 0) - (given or 0)) > _CLEARLY * (fitted.margin or 0):
            found[name] = fitted.mean or 0
    return found


def misfit_of(mix: Mix, settings: Settings, skills: Skills) -> Misfit:
    """Compare the decks given to each type with what that type places, by Pearson's test."""
    decks = mix.decks
    is_known = decks["cards"] != UNKNOWN_CARDS
    all_expected = np.zeros(len(CARD_COUNTS))
    chi_squared = 0.0
    freedom = 0
    for place, kind in enumerate(settings.gamblers.values()):
        stages = stage_of(kind, decks.visits.decks_before)
        weights = mix.weights(place)
        attention = mix.attention.get(place, Estimate()).mean or 0
        for (stage, game), skill in skills.of_types[place].items():
            is_own = is_known & (stages == stage) & (decks["game"] == game)
            observed = np.bincount(decks["cards"][is_own], weights[is_own], len(CARD_COUNTS))
            row = np.abs(ATTENTIONS - attention).argmin() if len(skill.chances) > 1 else 0
            expected = observed.sum() * skill.chances[row]
            own, degrees = _pearson(observed.astype(float), expected)
            # The type's own figures come from a sample too.
            chi_squared += own / (1 + observed.sum() / skill.deals)
            freedom += degrees
            all_expected += expected
    all_observed = np.bincount(decks["cards"][is_known], minlength=len(CARD_COUNTS)).astype(float)
    at_other_games = 1 - all_expected.sum() / max(all_observed.sum(), 1)
    is_likely = not freedom or scipy.special.chdtrc(freedom, chi_squared) > _TOO_UNLIKELY
    is_explained = bool(is_likely and at_other_games < _MOST_AT_OTHER_GAMES)
    return Misfit(all_observed, all_expected, is_explained, _other_attention(mix, settings))
