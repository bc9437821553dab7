"""Plug-ins to copy from. `casino-sim init` writes out mine.py."""
