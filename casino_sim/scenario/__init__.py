"""The validated model of a scenario, and reading it from YAML and changes to it."""
