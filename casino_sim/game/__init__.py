"""Cards, deals, rule settings and legal moves. Knows nothing of money or time."""
