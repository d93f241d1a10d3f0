def solve(n):
    solutions, placed = [], []
    cols, rising, falling = set(), set(), set()

    def place(row):
        if row == n:
            solutions.append(placed[:])
            return
        for col in range(n):
            if col in cols or row + col in rising or row - col in falling:
                continue
            cols.add(col)
            rising.add(row + col)
            falling.add(row - col)
            placed.append(col)
            place(row + 1)
            placed.pop()
            falling.remove(row - col)
            rising.remove(row + col)
            cols.remove(col)

    place(0)
    return solutions
