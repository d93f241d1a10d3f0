"""The compiled searches that only Sudoku uses. Sides other than 9 start with `mrv`."""
