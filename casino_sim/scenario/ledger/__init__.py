"""A house's own ledger, with a row for each deck sold. `reading` is the way in."""
