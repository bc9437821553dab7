"""The figures that a scenario settles by itself, so that chance has no say in them."""

from casino_sim.scenario.schema.settings import Settings

_MONEY = ("profit_per_night", "losing_night_probability", "ruin_probability")
_WAITING = ("mean_wait_minutes", "patience", "closing")


def certain_figures(settings: Settings) -> set[str]:
    """Names of the summary's estimates, and causes of walking out."""
    types = settings.present_types
    price = settings.payouts.deck_price / 100
    max_queue = settings.house.max_queue
    may_come_back_poorer = any(kind.returns.ever and kind.returns.purse == "kept" for kind in types)
    all_can_pay = all(kind.bankroll.least >= price for kind in types) and not may_come_back_poorer
    none_can_pay = all(kind.bankroll.most < price for kind in types)

    certain: set[str] = set()
    if none_can_pay or not settings.rostered_minutes or not settings.arrivals_a_night:
        certain |= {*_MONEY, "share_walked_out", "utilisation"}
    if all_can_pay or none_can_pay:
        certain.add("no_money")
    if none_can_pay or (all_can_pay and not settings.rostered_minutes):
        certain.add("share_waited")
    if none_can_pay or max_queue is None:
        certain.add("full_queue")
    if none_can_pay or max_queue == 0:
        certain.update(_WAITING)
    if all(kind.patience_minutes is None for kind in types):
        certain.add("patience")
    if (
        all_can_pay
        and not settings.rostered_minutes
        and max_queue is None
        and "patience" in certain
    ):
        certain.add("closing")
    if len(types) == 1:
        certain.add("share_of_decks")
    return certain
