"""Cases with known answers, for every kind of interval and verdict that the product prints.

Each module has CASES. A case takes a seed, and says of each claim that was made whether it held.
"""
