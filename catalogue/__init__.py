"""A problem and its solvers, from a name, a problem file or plain functions."""
