def solve(rows, cols):
    seen = [False] * (rows * cols)
    seen[0] = True

    def walk(at, moves):
        if at == (rows - 1) * cols:
            if len(moves) == rows * cols - 1:
                yield moves
            return
        row, col = divmod(at, cols)
        for move, to, inside in (
            ("U", at - cols, row > 0),
            ("D", at + cols, row < rows - 1),
            ("L", at - 1, col > 0),
            ("R", at + 1, col < cols - 1),
        ):
            if inside and not seen[to]:
                seen[to] = True
                yield from walk(to, moves + move)
                seen[to] = False

    yield from walk(0, "")
