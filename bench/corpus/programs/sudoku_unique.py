def units(cell):
    return ("row", cell // 9), ("column", cell % 9), ("box", cell // 27, cell % 9 // 3)


def solve(grid):
    """0, 1, or 2 for several."""
    cells = [digit for row in grid for digit in row]
    used = {unit: set() for cell in range(81) for unit in units(cell)}
    for cell, digit in enumerate(cells):
        for unit in units(cell):
            if digit and digit in used[unit]:
                return 0
            used[unit].add(digit)

    def free(cell):
        return set(range(1, 10)).difference(*(used[unit] for unit in units(cell)))

    def count(blanks):
        if not blanks:
            return 1
        cell, found = min(blanks, key=lambda cell: len(free(cell))), 0
        for digit in free(cell):
            for unit in units(cell):
                used[unit].add(digit)
            found += count(blanks - {cell})
            for unit in units(cell):
                used[unit].remove(digit)
            if found >= 2:
                return 2
        return found

    return count({cell for cell in range(81) if not cells[cell]})
