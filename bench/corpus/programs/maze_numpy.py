import numpy as np


def solve(rows):
    cells = np.array([list(row) for row in rows])
    reached, steps = cells == "S", 0
    while not reached[cells == "E"].any():
        wider = reached.copy()
        wider[1:] |= reached[:-1]
        wider[:-1] |= reached[1:]
        wider[:, 1:] |= reached[:, :-1]
        wider[:, :-1] |= reached[:, 1:]
        wider &= cells != "#"
        if (wider == reached).all():
            return -1
        reached, steps = wider, steps + 1
    return steps
