STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def solve(rows):
    height, width = len(rows), len(rows[0])
    best, nearest = None, {}

    def walk(r, c, moves):
        nonlocal best
        if not (0 <= r < height and 0 <= c < width) or rows[r][c] == "#":
            return
        if (r, c) in nearest and nearest[r, c] <= len(moves):
            return
        nearest[r, c] = len(moves)
        if rows[r][c] == "E":
            best = moves
        for move, (down, right) in STEPS.items():
            walk(r + down, c + right, moves + move)

    walk(*divmod("".join(rows).index("S"), width), "")
    return best
