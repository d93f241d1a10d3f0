"""Why a model has no solution, or lacks one, in terms of the lines that built it."""
