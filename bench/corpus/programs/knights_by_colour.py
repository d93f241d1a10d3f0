def solve(n):
    """A knight attacks squares of one colour only, so each colour is covered by itself."""
    squares = [(r, c) for r in range(n) for c in range(n)]
    attacks = {a: {b for b in squares if abs((a[0] - b[0]) * (a[1] - b[1])) == 2} for a in squares}
    if not all(attacks.values()):
        return -1

    def fewest(safe, best):
        if not safe:
            return 0
        if best > 1:
            for knight in attacks[min(safe)]:
                best = min(best, 1 + fewest(safe - attacks[knight], best - 1))
        return best

    dark = {(r, c) for r, c in squares if (r + c) % 2}
    return fewest(dark, n * n) + fewest(set(squares) - dark, n * n)
