"""Ready-made constraints for any model: givens, lexicographic order, paths and connectivity."""
