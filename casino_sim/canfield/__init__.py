"""The card game. Knows nothing of money or time."""
