"""Each command from its arguments to its report, shared by the command line and the API."""
