from itertools import combinations


def solvable(tiles, width):
    inversions = sum(a > b > 0 for a, b in combinations(tiles, 2))
    rows_below = (len(tiles) - 1 - tiles.index(0)) // width
    return (inversions + (rows_below if width % 2 == 0 else 0)) % 2 == 0


def estimate(tiles, width):
    homes = [(at, (tile - 1) % len(tiles)) for at, tile in enumerate(tiles) if tile]
    return sum(abs(a // width - b // width) + abs(a % width - b % width) for a, b in homes)


def solve(grid):
    width, tiles = len(grid[0]), [tile for row in grid for tile in row]
    goal = [*range(1, len(tiles)), 0]

    def search(at, came_from, left):
        if tiles == goal:
            return ""
        if estimate(tiles, width) > left:
            return None
        for move, to in (("U", at - width), ("D", at + width), ("L", at - 1), ("R", at + 1)):
            if 0 <= to < len(tiles) and to != came_from:
                if move in "LR" and to // width != at // width:
                    continue
                tiles[at], tiles[to] = tiles[to], 0
                rest = search(to, at, left - 1)
                tiles[to], tiles[at] = tiles[at], 0
                if rest is not None:
                    return move + rest
        return None

    if not solvable(tiles, width):
        return None
    bound = 0
    while (moves := search(tiles.index(0), None, bound)) is None:
        bound += 1
    return moves
