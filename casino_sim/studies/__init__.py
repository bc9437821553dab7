"""One module for each question that can be asked. Each returns plain results."""
