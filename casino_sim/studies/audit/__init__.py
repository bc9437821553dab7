"""Holding a house's ledger against the model, and fitting the crowd to it. See `study`."""
