"""What each study has to say, as a Document that the terminal, HTML and files all render."""

from casino_sim.report.pages import compare, odds, price, replay, run, solve, sweep

__all__ = ["compare", "odds", "price", "replay", "run", "solve", "sweep"]
