def fits(grid, r, c, digit):
    top, left = r - r % 3, c - c % 3
    for i in range(9):
        if digit in (grid[r][i], grid[i][c], grid[top + i // 3][left + i % 3]):
            return False
    return True


def solve(grid):
    for r in range(9):
        for c in range(9):
            if grid[r][c] == 0:
                for digit in range(1, 10):
                    if fits(grid, r, c, digit):
                        grid[r][c] = digit
                        if solve(grid):
                            return True
                        grid[r][c] = 0
                return False
    return True
