from itertools import permutations


def images(cols):
    n = len(cols)
    for _ in range(4):
        cols = tuple(n - 1 - cols.index(row) for row in range(n))
        yield cols
        yield cols[::-1]


def solve(n):
    total = 0
    for cols in permutations(range(n)):
        rising = {row + col for row, col in enumerate(cols)}
        falling = {row - col for row, col in enumerate(cols)}
        if len(rising) == len(falling) == n and cols == min(images(cols)):
            total += len(set(images(cols)))
    return total
