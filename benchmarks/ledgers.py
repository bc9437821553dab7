"""Reading and auditing a ledger of 500,000 rows, in multiples of a plain run's time."""

import csv
import datetime
import itertools
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.scale import cost
from casino_sim.basics import limits

ROWS = 500_000
PARLOUR = "scenarios/1890s.yaml"
FIRST_NIGHT = datetime.datetime(1990, 1, 1, 20)
READING = f"""
import sys
from pathlib import Path
from casino_sim import InputError
from casino_sim.scenario.ledger.reading import read_ledger
from casino_sim.scenario.loading.source import Source
from casino_sim.studies.audit.payments import check_payments
settings = Source.read(Path("{PARLOUR}")).validate()
try:
    check_payments(read_ledger(Path(sys.argv[1]), settings, {{}}), settings)
except InputError as error:
    print(error)
"""


def reading(path: Path) -> tuple[float, float]:
    """Return the seconds and megabytes of a process that only reads and checks the ledger."""
    began = time.perf_counter()
    _, _, usage = os.wait4(subprocess.Popen([sys.executable, "-c", READING, path]).pid, 0)
    return time.perf_counter() - began, usage.ru_maxrss / 1000


def write_ledgers(decks: Path, own: Path, dated: Path) -> None:
    """Write the first rows of a run's ledger as they are, and as one long dated ledger."""
    with decks.open() as source, own.open("w") as first, dated.open("w") as second:
        first.writelines(itertools.islice(source, ROWS + 1))
        source.seek(0)
        print("start,end,player,price,cards,paid", file=second)
        for row in itertools.islice(csv.DictReader(source), ROWS):
            days = 30 * (int(row["replication"]) - 1) + int(row["night"])
            start, end = (
                FIRST_NIGHT + datetime.timedelta(days, minutes=float(row[key]))
                for key in ("start_minute", "end_minute")
            )
            times = f"{start:%Y-%m-%d %H:%M:%S},{end:%Y-%m-%d %H:%M:%S}"
            money = f"${row['price']},{row['cards']},${row['payout']}"
            print(f"{times},{row['replication']}-{row['person']},{money}", file=second)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        cost("run", PARLOUR, "--ledger", "--replications=72", f"--out={folder}/run")
        plain = cost("run", PARLOUR, f"--out={folder}/plain").seconds
        own, dated, long = (folder / f"{name}.csv" for name in ("own", "dated", "long"))
        write_ledgers(folder / "run/decks.csv", own, dated)
        print(f"A plain run takes {plain:.1f} s.")
        for path in (own, dated, Path("scenarios/ledger.csv")):
            seconds, megabytes = reading(path)
            whole = cost("audit", PARLOUR, str(path), f"--out={folder}/{path.stem}")
            print(
                f"{path.name}: read in {seconds / plain:.1f} plain runs and {megabytes:.0f} MB; "
                f"audited in {whole.seconds / plain:.1f} and {whole.megabytes:.0f} MB"
            )
        long.write_bytes(b"time,cards\n" + b"20:00,1\n" * limits.LEDGER_ROWS)
        print(f"past the limit: refused in {reading(long)[0] / plain:.1f} plain runs")


if __name__ == "__main__":
    main()
