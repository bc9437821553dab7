"""Defaults that `--help` shows, kept here so that it need not import the code that uses them."""

SOLVER_BUDGET = 5_000_000  # At 104 bytes a node and 8 a table slot, well within 1 GB.
PRECISION_MINIMUM = 20  # With fewer, a lucky small spread would often stop the run early.
PRECISION_CAP = 2000
