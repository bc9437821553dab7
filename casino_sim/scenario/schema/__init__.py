"""The keys of a scenario: how each is read, checked, named and written."""
