"""Runs several solvers on the same instances, and stores and reports the results."""
