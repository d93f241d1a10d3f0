"""The project's own results: every problem by both solvers, and five textbook claims measured."""
