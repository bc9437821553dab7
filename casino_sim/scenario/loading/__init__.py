"""From a file, a dictionary and any changes to checked settings, and back."""
