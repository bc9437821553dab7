"""The version, and numbers that start-up and `--help` need. It imports nothing."""

VERSION = "1.4.0"


SOLVER_BUDGET = 5_000_000  # At 34 bytes a node and 4 a table slot, a worker needs under 400 MB.
PRECISION_MINIMUM = 20  # With fewer, a lucky small spread would often stop the run early.
PRECISION_CAP = 2000
OBJECTS_BETWEEN_COLLECTIONS = 50_000  # Python's 700 would look for garbage every few gamblers.
HINDSIGHT_BUDGET = 1_000_000  # For each of the searches that find a losing move.
PORT = 8894


SIMULATING_MODULES = ("casino_sim.studies.tasks", "casino_sim.plugins.players")  # For workers.
# Jupyter takes the text between two dollar signs for a formula, except in HTML of these classes.
NO_FORMULAS = "tex2jax_ignore mathjax_ignore"
