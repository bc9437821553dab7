"""The local app: a thin front end, in which every figure comes from the command line's studies."""
