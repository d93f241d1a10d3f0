"""Solves any `CpModel` with OR-Tools' classic solver, which shares no search with CP-SAT."""
