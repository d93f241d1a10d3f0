"""Takes a `constraint.Problem` that a user built: as a CP-SAT model, or to its own solver."""
