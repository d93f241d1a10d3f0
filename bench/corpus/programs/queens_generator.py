def safe(col, placed):
    row = len(placed)
    if col in placed:
        return False
    return all(abs(col - other) != row - r for r, other in enumerate(placed))


def solve(n, placed=()):
    if len(placed) == n:
        yield placed
    for col in range(1, n + 1):
        if safe(col, placed):
            yield from solve(n, (*placed, col))
