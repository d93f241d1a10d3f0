"""The compiled search for Betsy's tours."""
