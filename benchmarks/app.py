"""How quickly the warm app answers, beside one plain run, and whether its memory grows."""

import json
import statistics
from functools import partial

import psutil

from benchmarks.decisions import command
from benchmarks.timing import seconds
from tests.serving import App, serving


def first_estimate(app: App, per_card: float) -> None:
    """It then hangs up, as the page does at the next change."""
    with app.post("run", changes={"payouts.per_card": f"{per_card:.2f}"}) as answer:
        news = next(message for message in map(json.loads, answer) if "verdict" in message)
    assert news["summary"]["profit_per_night"]["low"] is not None


def move_times(app: App) -> list[float]:
    return [
        seconds(partial(app.ask, "move", deal="7", moves=["turn"] * 20, move="turn"))
        for _ in range(50)
    ]


def megabytes(app: App) -> float:
    return (
        sum(each.memory_info().rss for each in [psutil.Process(app.process.pid), *app.children()])
        / 1e6
    )


def main() -> None:
    command("run", "--set=nights=2")
    plain = seconds(partial(command, "run"))
    with serving() as app:
        app.ask("run")
        idle = move_times(app)
        with app.post("run", changes={"seed": "2"}) as answer:
            next(line for line in answer if b"verdict" in line)
            busy = move_times(app)
        for name, times in {"idle": idle, "during a run": busy}.items():
            print(
                f"a move, {name}: median {1000 * statistics.median(times):.0f} ms, slowest "
                f"{1000 * max(times[1:]):.0f} ms"
            )
        waits = []
        for change in range(1, 201):
            waits.append(seconds(partial(first_estimate, app, 5 + change / 100)))
            if change in (20, 100, 200):
                print(f"after {change} changes: {megabytes(app):.0f} MB in all processes")
    median = statistics.median(waits)
    slowest = max(waits)
    print(
        f"first estimate: median {median:.2f} s, slowest {slowest:.2f} s; a plain run {plain:.1f} s"
    )
    print(f"that is {median / plain:.3f} and {slowest / plain:.3f} of a plain run")


if __name__ == "__main__":
    main()
