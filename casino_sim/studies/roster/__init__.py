"""`roster`: an integer program proposes shifts, and simulation corrects it. Start at `study.py`."""
