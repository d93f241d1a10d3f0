"""The compiled search for the sliding puzzle, and its pattern tables."""
