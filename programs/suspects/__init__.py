"""Finds the lines of a wrong program that are to blame, by changing them one at a time."""
