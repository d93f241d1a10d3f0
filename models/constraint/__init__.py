"""Models for python-constraint, a third opinion. Nothing here imports OR-Tools."""
