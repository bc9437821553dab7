"""Estimates and their intervals. Knows nothing of workers."""
