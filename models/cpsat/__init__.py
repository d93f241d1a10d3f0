"""What the CP-SAT models share: the `Model` type, the runner and the modelling pieces."""
