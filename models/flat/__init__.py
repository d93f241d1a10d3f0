"""Reads any `CpModel` as variables and plain Python predicates, and checks solutions with them."""
