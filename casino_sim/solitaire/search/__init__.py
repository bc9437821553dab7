"""Best-first search over positions whose cards are all known: the solver."""
