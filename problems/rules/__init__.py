"""Algorithms that only the rule checkers use."""
