"""Guesses how a program is meant to be called. A guess is the options that a user could type."""
