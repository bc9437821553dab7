"""The card game, Canfield or Klondike, knows nothing of money or time."""
