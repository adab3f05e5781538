"""The art of the travel scene of `scenes/fortune`."""
