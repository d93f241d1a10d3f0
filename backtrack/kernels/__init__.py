"""numba kernels: they see arrays and integers, and return after a budget of nodes."""
