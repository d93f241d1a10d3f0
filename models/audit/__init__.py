"""Tests what a model allows: against a second model, or against the rules."""
