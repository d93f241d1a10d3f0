"""Finds the smallest instance on which somebody's program is wrong."""
