"""The options that give a command a scenario's terms, with no file to find."""

from casino_sim.basics.values import dollars
from casino_sim.scenario.loading.customary import customary_terms
from casino_sim.scenario.loading.python_values import as_text
from casino_sim.scenario.schema.payouts import Payouts
from casino_sim.solitaire.cards import DECK_SIZE
from casino_sim.solitaire.rules import Rules


def _as_options(section: str, changes: dict[str, object]) -> list[str]:
    settings = (f"{section}.{key}={as_text(value)}" for key, value in changes.items())
    return [word for text in settings for word in ("--set", text)]


def game_options(rules: Rules, payouts: Payouts, jackpot_grown: int = 0) -> list[str]:
    """Return the options for one deck under these terms, with what its jackpot had grown."""
    own = payouts.model_dump(exclude={"progressive"})
    preset, other_rules = rules.nearest_preset()
    usual = Payouts().model_dump() | customary_terms(preset, {"table": own.get("table")})
    changes = {key: value for key, value in own.items() if value not in (None, usual.get(key))}
    if jackpot_grown:
        paytable = payouts.paytable
        for_a_win = [0] * DECK_SIZE + [1]
        *_, lever = (each for each in paytable.levers if paytable.times_paid(each) == for_a_win)
        changes[lever] = dollars(paytable.levers[lever] + jackpot_grown)
    return ["--rules", preset, *_as_options("rules", other_rules), *_as_options("payouts", changes)]
