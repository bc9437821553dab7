"""What a scenario settles by itself, so that chance has no say in it."""

from casino_sim.scenario.schema.gamblers import GamblerType
from casino_sim.stats.results import RunResults


def _with_prices(results: RunResults) -> list[tuple[GamblerType, float]]:
    """Pair each type that can turn up with the price of its deck, in dollars."""
    settings = results.settings
    return [(x, settings.payouts_of(x.game).deck_price / 100) for x in settings.present_types]


def _none_can_pay(results: RunResults) -> bool:
    return all(kind.bankroll.most < price for kind, price in _with_prices(results))


def _all_can_pay(results: RunResults) -> bool:
    return all(
        kind.bankroll.least >= price and not (kind.returns.ever and kind.returns.purse == "kept")
        for kind, price in _with_prices(results)
    )


def nothing_is_sold(results: RunResults) -> bool:
    settings = results.settings
    return _none_can_pay(results) or not (settings.rostered_minutes and settings.arrivals_a_night)


def all_or_none_can_pay(results: RunResults) -> bool:
    return _all_can_pay(results) or _none_can_pay(results)


def all_or_none_wait(results: RunResults) -> bool:
    return _none_can_pay(results) or (
        _all_can_pay(results) and not results.settings.rostered_minutes
    )


def queue_is_never_full(results: RunResults) -> bool:
    return _none_can_pay(results) or results.settings.house.max_queue is None


def nobody_queues(results: RunResults) -> bool:
    return _none_can_pay(results) or results.settings.house.max_queue == 0


def nobody_reneges(results: RunResults) -> bool:
    types = results.settings.present_types
    return nobody_queues(results) or all(kind.patience_minutes is None for kind in types)


def all_or_none_wait_until_closing(results: RunResults) -> bool:
    none_leave = queue_is_never_full(results) and nobody_reneges(results)
    return nobody_queues(results) or (all_or_none_wait(results) and none_leave)


def type_is_all_or_none(results: RunResults) -> bool:
    return len(results.settings.present_types) == 1 or not results.kind.share


def nobody_can_gain(results: RunResults) -> bool:
    paytable = results.settings.payouts_of(results.kind.game).paytable
    return paytable.top_award <= paytable.deck_price and not paytable.contribution
