"""Each command from its arguments to its report, shared by the command line and the API.

A command checks all its arguments, however they were spelt, and returns the Job that does the work.
"""
