"""The SimPy model of the parlour. Start reading at `evening.py`."""
