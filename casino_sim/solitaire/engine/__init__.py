"""The compiled rules, which the players, the plug-ins and the solver all share."""
