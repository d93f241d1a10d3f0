from twofold.api import abandon


def free_in(row, placed, n):
    taken = {col + turn * (row - r) for r, col in enumerate(placed) for turn in (-1, 0, 1)}
    return [col for col in range(n) if col not in taken]


def solve(n, placed=()):
    if len(placed) == n:
        return list(placed)
    if any(len(free_in(row, placed, n)) < 1 for row in range(len(placed), n)):
        abandon(placed)
        return None
    for col in free_in(len(placed), placed, n):
        if found := solve(n, (*placed, col)):
            return found
    return None
