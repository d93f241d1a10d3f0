from heapq import heappop, heappush
from itertools import pairwise


def estimate(board, n):
    """Manhattan distance, and two more for each line in which some tiles must pass each other."""
    tiles = [(*divmod(at, n), *divmod(tile - 1, n)) for at, tile in enumerate(board) if tile]
    total = sum(abs(r - home_r) + abs(c - home_c) for r, c, home_r, home_c in tiles)
    for line in range(n):
        across = [home_c for r, _, home_r, home_c in tiles if r == home_r == line]
        down = [home_r for _, c, home_r, home_c in tiles if c == home_c == line]
        for homes in (across, down):
            total += 2 * any(a > b for a, b in pairwise(homes))
    return total


def solve(grid):
    n, start = len(grid), tuple(tile for row in grid for tile in row)
    heap, best = [(0, 0, start)], {start: 0}
    while heap:
        _, moves, board = heappop(heap)
        if board == (*range(1, n * n), 0):
            return moves
        r, c = divmod(board.index(0), n)
        for to_r, to_c in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= to_r < n and 0 <= to_c < n:
                tile = board[to_r * n + to_c]
                after = tuple({0: tile, tile: 0}.get(each, each) for each in board)
                if after not in best or moves + 1 < best[after]:
                    best[after] = moves + 1
                    heappush(heap, (moves + 1 + estimate(after, n), moves + 1, after))
    return None
