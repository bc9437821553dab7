"""Commands that stay open: serve and play."""

from typing import Annotated

from typer import Option

from casino_sim.basics.constants import PORT
from casino_sim.cli import interrupts
from casino_sim.cli import options as o
from casino_sim.cli.setup import or_example


@o.with_shared("out", "as_json")
def serve(
    shared: o.Shared,
    scenario: o.ScenarioOrExample = None,
    port: Annotated[str, Option(metavar="N", help="On this machine only; 0 for any.")] = str(PORT),
    browser: Annotated[bool, Option(help="Open it in your browser.")] = True,
    jobs: Annotated[str | None, Option(metavar="N", help="Worker processes.")] = None,
) -> None:
    """Tweak the parlour live, and play a deck, in your browser.

    \b
    Example:
      casino-sim serve scenarios/regulars.yaml
    """
    import threading
    import webbrowser

    from casino_sim.cli.messages import say
    from casino_sim.commands.arguments import whole
    from casino_sim.execution.workers import Workers
    from casino_sim.web.server import Server

    path = or_example(scenario)
    wanted = whole("port", port, 0, 65535)
    source = shared.source(path)
    for warning in source.warnings:
        say(f"Warning: {warning}")
    words = [
        path.absolute().as_posix(),
        *(word for change in shared.changes or [] for word in ("--set", change)),
    ]
    try:
        with Server(source, words, wanted, Workers(jobs).jobs) as server:
            print(f"Open {server.address}", flush=True)
            if wanted not in (0, server.port):
                say(
                    f"Warning: port {wanted} is in use, or not allowed, so this is on "
                    f"{server.port}."
                )
            say("Press Ctrl-C to stop.")
            if browser:
                threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
            server.wait()
    except interrupts.Interrupted:
        interrupts.leave("Stopped.")


@o.with_shared("out", "as_json")
def play(
    shared: o.Shared,
    scenario: o.OptionalScenario = None,
    deal: Annotated[str | None, Option(metavar="N", help="The first deal; else any.")] = None,
    game: Annotated[str, Option(metavar="NAME", help="One of the scenario's games.")] = "main",
    rules: Annotated[str | None, Option(metavar="PRESET", help="Use this rule preset.")] = None,
) -> None:
    """Buy a deck and play it yourself, in the terminal.

    \b
    Example:
      casino-sim play --deal 617
    """
    from casino_sim.cli.table import play_at_table
    from casino_sim.commands.arguments import chosen_game, optional_whole
    from casino_sim.execution.workers import Workers
    from casino_sim.solitaire.cards import DEAL_COUNT

    source, one_game = chosen_game(shared.source(scenario, rules=rules), game)
    for caveat in source.carried_terms:
        print(caveat)
    try:
        with Workers(1) as workers:
            play_at_table(one_game, optional_whole("deal", deal, 0, DEAL_COUNT - 1), workers)
    except interrupts.Interrupted:
        interrupts.leave("\nYou left the table.")
