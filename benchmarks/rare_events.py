"""How often the intervals of shares hold the truth when the event is rare."""

from tests.rare_events import EXPECTED_EVENTS, RUIN_CHANCES, coverages


def main() -> None:
    print(f"Expected events {EXPECTED_EVENTS}; for ruin, the chances {RUIN_CHANCES}.")
    for name, shares in coverages(10_000).items():
        print(f"{name:15}", *(f"{each:6.1%}" for each in shares))


if __name__ == "__main__":
    main()
