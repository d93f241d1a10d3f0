"""CP-SAT: the types of a model, and the solves. `pieces/` has constraints for building models."""
