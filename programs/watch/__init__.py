"""Watches a user's search as it runs, to count its nodes or to record its tree."""
