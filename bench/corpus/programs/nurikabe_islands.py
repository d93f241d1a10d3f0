def solve(grid):
    height, width = len(grid), len(grid[0])
    squares = {(r, c) for r in range(height) for c in range(width)}
    clues = sorted((r, c) for r, c in squares if grid[r][c])

    def around(cells):
        steps = ((1, 0), (-1, 0), (0, 1), (0, -1))
        return {(r + dr, c + dc) for r, c in cells for dr, dc in steps} & squares

    def connected(sea):
        reached = set(sorted(sea)[:1])
        while more := around(reached) & sea - reached:
            reached |= more
        return reached == sea

    def search(k, land):
        if k == len(clues):
            sea = squares - land
            pool = any({(r, c + 1), (r + 1, c), (r + 1, c + 1)} <= sea for r, c in sea)
            if not pool and connected(sea):
                yield ["".join(".#"[(r, c) in sea] for c in range(width)) for r in range(height)]
            return
        r, c = clues[k]
        others = land | set(clues) - {(r, c)}
        room = squares - others - around(others)
        islands = {frozenset([(r, c)])} if (r, c) in room else set()
        for _ in range(grid[r][c] - 1):
            islands = {each | {cell} for each in islands for cell in around(each) & room - each}
        for island in islands:
            yield from search(k + 1, land | island)

    return list(search(0, set()))
