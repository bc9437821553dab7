"""Studies: replications, intervals, odds, sweeps and pricing. Each returns plain results."""
