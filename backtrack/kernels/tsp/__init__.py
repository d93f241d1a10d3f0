"""The compiled parts of the travelling salesman's search."""
