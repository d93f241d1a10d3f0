"""A user's own problem, from a file or from plain functions."""
