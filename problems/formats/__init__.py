"""Readers of the forms that puzzles are kept in. They give plain data and know no rules."""
