"""`design`: the paytable nearest to a sketch that keeps an edge."""
