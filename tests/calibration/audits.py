"""`audit` on a month's ledger of the 1890s parlour, as it is and with three times the sharps."""

import functools

import numpy as np

from casino_sim.execution.workers import Workers
from casino_sim.scenario.loading.source import Source
from casino_sim.stats.verdicts import Verdict, judge
from casino_sim.studies.audit import luck
from casino_sim.studies.audit.decks import DECK, Decks
from casino_sim.studies.audit.misfit import misfit_of
from casino_sim.studies.audit.mix import estimate_mix
from casino_sim.studies.audit.simulating import Simulator
from casino_sim.studies.audit.skills import Skills
from tests.ledgers import SARATOGA, THREE_TIMES_THE_SHARPS

SHARP = 2
_SIMULATIONS = 8  # Of the scenario as given. Each serves several seeds, since it is costly.


@functools.cache
def _settings(seed, more_sharps=False):
    changes = {"seed": seed} | (THREE_TIMES_THE_SHARPS if more_sharps else {})
    return Source.read(SARATOGA).with_changes(changes.items()).validate()


@functools.cache
def _simulated(seed, seasons, more_sharps=False):
    month = np.zeros(30, DECK)
    month["night"] = range(1, 31)
    settings = _settings(seed, more_sharps)
    simulator = Simulator(Decks(month), None, settings, Workers(1))
    return simulator.simulate(settings, 1, seasons).decks


@functools.cache
def _skills():
    return Skills(_settings(0), True, Workers(1))


@functools.cache
def _true_shares(more_sharps):
    decks = _simulated(10**6, 100, more_sharps)
    return np.bincount(decks["type"][decks.begins_person]) / decks.begins_person.sum()


def audited(seed, more_sharps):
    books = _simulated.__wrapped__(seed + 10**7, 1, more_sharps)
    usual = _simulated(seed % _SIMULATIONS, 15)
    [allowed] = luck.limits(usual, [len(books)])
    mix = estimate_mix(books, usual, _settings(0), _skills())
    return judge(allowed, books.edge).is_clear, mix, books["type"][books.begins_person]


def _claims(mix, types, more_sharps):
    crowd = "three times the sharps" if more_sharps else "its own crowd"
    shares = zip(
        _settings(0).gamblers, mix.share_of_players, _true_shares(more_sharps), strict=True
    )
    claims = {f"share of {name}s": judge(own, truth) is Verdict.TIE for name, own, truth in shares}
    claims["a mix explains the cards"] = misfit_of(
        mix, _settings(0), _skills()
    ).is_explained_as_given
    named = types[mix.chances[:, SHARP] >= 0.9]
    if len(named):
        claims["the first person named at 90% is a sharp"] = named[0] == SHARP
    return {f"audit, {crowd}: {claim}": held for claim, held in claims.items()}


def a_house_like_its_scenario(seed):
    differs, mix, types = audited(seed, more_sharps=False)
    return {"audit, its own crowd: not said to differ": not differs} | _claims(mix, types, False)


def three_times_the_sharps(seed):
    differs, mix, types = audited(seed, more_sharps=True)
    return {"audit, three times the sharps: noticed": differs} | _claims(mix, types, True)


CASES = [a_house_like_its_scenario, three_times_the_sharps]
