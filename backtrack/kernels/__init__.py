"""The searches that numba compiles, in a folder for each problem, and the code that they share.

A kernel keeps its state in arrays. It runs for a budget of steps (a slice) and then pauses, so that
its caller can report progress or stop it.
"""
