"""The commands. Each is declared once, and serves both the command line and the Python API.

A command checks all its arguments, however they were spelt, and returns the Job that does the work.
It imports its study only when it is called, so that `--help` is quick.
"""
