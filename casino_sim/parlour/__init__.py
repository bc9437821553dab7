"""The SimPy model of one night: arrivals, queue, croupiers, visits and the books."""
