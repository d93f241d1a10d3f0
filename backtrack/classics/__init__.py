"""The textbook programs for queens, Sudoku and Nurikabe, written to be read and compared."""
