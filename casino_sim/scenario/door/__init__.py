"""Door logs: read what is unambiguous, say what was read, and otherwise refuse with the cure.

`fit` is the way in. It takes a `table`, finds its `columns`, reads its rows as `entries`, gives
them their `nights`, and makes a `tally`.
"""
