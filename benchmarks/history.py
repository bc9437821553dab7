"""Whether a tweak is as quick in a folder with a long history as in a new one."""

import contextlib
import shutil
import tempfile
from pathlib import Path

import casino_sim
from benchmarks.scale import cost

TWEAKS = 300
ROUNDS = 9
SCENARIO = """\
nights: 2
replications: 3
arrivals: {per_hour: 1}
gamblers: {tourist: {quit: {max_decks: 3}}}
"""


def tweak_after(runs: Path) -> float:
    """Time one more tweak, in a fresh copy of these reports."""
    shutil.rmtree("reports", ignore_errors=True)
    shutil.copytree(runs, "reports")
    return cost("run", "tiny.yaml", "--set=payouts.per_card=6").seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("tiny.yaml").write_text(SCENARIO)
        cost("run", "tiny.yaml")
        scenario = casino_sim.Scenario.load("tiny.yaml")
        for overhead in range(1, TWEAKS):
            changed = scenario.with_settings({"house.overhead_per_night": overhead})
            casino_sim.run(changed, jobs=1).save("reports/tiny")
            if overhead == 1:
                shutil.copytree("reports", "short")
        shutil.move("reports", "long")
        times = [[tweak_after(Path(runs)) for runs in ("short", "long")] for _ in range(ROUNDS)]
        second, last = map(min, zip(*times, strict=True))
        print(f"tweak 2: {second:.2f} s; tweak {TWEAKS}: {last:.2f} s; {last / second:.2f} x")


if __name__ == "__main__":
    main()
