"""What a scenario settles by itself, so that chance has no say in it."""

from casino_sim.scenario.schema.gamblers import GamblerType
from casino_sim.stats.results import RunResults


def _with_prices(results: RunResults) -> list[tuple[GamblerType, float]]:
    """Pair each type that can turn up with the price of its cheapest deck, in dollars."""
    settings = results.settings
    return [
        (kind, min(game.paytable.deck_price for game in settings.games_of(kind)) / 100)
        for kind in settings.present_types
    ]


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
    settings = results.settings
    all_wait_on = all(kind.patience_minutes is None for kind in settings.present_types)
    return nobody_queues(results) or (all_wait_on and not settings.house.never_closes)


def all_or_none_wait_until_closing(results: RunResults) -> bool:
    none_leave = queue_is_never_full(results) and nobody_reneges(results)
    return nobody_queues(results) or (all_or_none_wait(results) and none_leave)


def type_is_all_or_none(results: RunResults) -> bool:
    return len(results.settings.present_types) == 1 or not results.kind.share


def nobody_can_gain(results: RunResults) -> bool:
    paytables = (game.paytable for game in results.settings.games_of(results.kind))
    return all(each.top_award <= each.deck_price and not each.contribution for each in paytables)
