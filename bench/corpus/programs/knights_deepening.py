LEAPS = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]


def solve(rows, cols):
    squares = {(r, c) for r in range(rows) for c in range(cols)}
    attacks = {(r, c): {(r + dr, c + dc) for dr, dc in LEAPS} & squares for r, c in squares}
    if not all(attacks.values()):
        return None

    def cover(safe, spare):
        if not safe:
            return []
        if len(safe) > 8 * spare:
            return None
        for knight in attacks[min(safe, key=lambda square: len(attacks[square]))]:
            rest = cover(safe - attacks[knight], spare - 1)
            if rest is not None:
                return [knight, *rest]
        return None

    most = 1
    while (knights := cover(squares, most)) is None:
        most += 1
    return knights
