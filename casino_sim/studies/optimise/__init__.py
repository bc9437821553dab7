"""`optimise`: the search for the best point. Start reading at `study.py`."""
