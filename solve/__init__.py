"""One solver on one instance or many, and the explanation when there is no solution."""
