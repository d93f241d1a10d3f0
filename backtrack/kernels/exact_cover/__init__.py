"""The compiled searches for exact cover, and the matrix that they work on."""
