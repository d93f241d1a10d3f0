from math import isqrt


def solve(grid):
    side = len(grid)
    high = isqrt(side)
    wide = side // high

    def candidates(r, c):
        top, left = r - r % high, c - c % wide
        box = [digit for row in grid[top : top + high] for digit in row[left : left + wide]]
        return set(range(1, side + 1)).difference(grid[r], [row[c] for row in grid], box)

    def search(blanks):
        if not blanks:
            yield [row[:] for row in grid]
            return
        r, c = min(blanks, key=lambda cell: len(candidates(*cell)))
        for digit in candidates(r, c):
            grid[r][c] = digit
            yield from search(blanks - {(r, c)})
        grid[r][c] = 0

    return list(search({(r, c) for r in range(side) for c in range(side) if not grid[r][c]}))
