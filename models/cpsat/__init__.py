"""Solves CP-SAT models. Start at `runner.py`; `pieces/` has constraints for building them."""
