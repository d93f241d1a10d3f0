"""Modelling pieces that any model may use: givens, orderings, paths and connectivity."""
