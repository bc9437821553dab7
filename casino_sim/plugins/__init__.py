"""Strategies and quit policies written in plain Python: what they see, and how they load."""
