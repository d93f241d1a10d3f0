"""Large instances as text, each made from a seed."""

from itertools import combinations, product
from random import Random
from string import ascii_lowercase, ascii_uppercase


def single_route_maze(side: int, seed: int = 0) -> str:
    """Corridors dug depth first, which form a tree, between two far corners. `side` is odd."""
    random, grid = Random(seed), [["#"] * side for _ in range(side)]
    grid[1][1], path = "S", [(1, 1)]
    while path:
        r, c = path[-1]
        rooms = [(r - 2, c), (r + 2, c), (r, c - 2), (r, c + 2)]
        rooms = [(y, x) for y, x in rooms if 0 < y < side and 0 < x < side and grid[y][x] == "#"]
        if rooms:
            y, x = random.choice(rooms)
            grid[y][x] = grid[(r + y) // 2][(c + x) // 2] = "."
            path.append((y, x))
        else:
            path.pop()
    grid[-2][-2] = "E"
    return "\n".join(map("".join, grid))


def scattered_maze(side: int, seed: int = 0, walled: float = 0.25) -> str:
    """Walls at random, except near the two corners, so that there is usually a way through."""
    random = Random(seed)
    grid = [random.choices("#.", (walled, 1 - walled), k=side) for _ in range(side)]
    for r, c in product(range(3), repeat=2):
        grid[r][c] = grid[~r][~c] = "."
    grid[0][0], grid[-1][-1] = "S", "E"
    return "\n".join(map("".join, grid))


def winding_maze(side: int) -> str:
    """One corridor through half of all the cells. `side` is odd."""
    walls = ("#" * (side - 1) + ".", "." + "#" * (side - 1))
    rows = [walls[r // 2 % 2] if r % 2 else "." * side for r in range(side)]
    last = "E" + "." * (side - 1) if side // 2 % 2 else "." * (side - 1) + "E"
    return "\n".join(["S" + "." * (side - 1), *rows[1:-1], last])


def udder(orders: int, farms: int, seed: int = 0, groups: int = 1) -> str:
    """Odd seeds give straight-line distances. Each order stays within one group of farms."""
    random = Random(seed)
    places = [complex(random.randrange(100), random.randrange(100)) for _ in range(farms)]
    table = [[0] * farms for _ in range(farms)]
    for a in range(farms):
        for b in range(a):
            distance = round(abs(places[a] - places[b])) if seed % 2 else random.randint(1, 99)
            table[a][b] = table[b][a] = distance
    names = [ascii_uppercase[group:farms:groups] for group in range(groups)]
    pairs = [random.sample(random.choice(names), 2) for _ in range(orders)]
    return "\n".join(" ".join(map(str, row)) for row in table + pairs)


def desert(nomads: int, days: int, seed: int = 0) -> str:
    """Nobody can cross alone. From seed to seed the range falls from 3/4 of the way to a half."""
    random, reach = Random(seed), days * (9 - seed % 4) // 12
    drinks = random.choices(range(1, 30), k=nomads)
    rows = [f"{drink * reach + random.randint(0, drink * 3 // 2)} {drink}" for drink in drinks]
    return "\n".join([str(days), *rows])


def doublets(words: int, length: int, seed: int = 0) -> str:
    """From the smallest alphabet that leaves a word about five neighbours or fewer."""
    random, chosen = Random(seed), {}
    width = next((n for n in range(2, 26) if words * length * (n - 1) <= 5 * n**length), 26)
    while len(chosen) < words:
        chosen["".join(random.choices(ascii_lowercase[:width], k=length))] = None
    start, goal, *others = chosen
    return "\n".join([f"{start} {goal}", *others])


def dominoes(rows: int, cols: int) -> str:
    """An exact cover: tile a rectangle."""
    cells = list(product(range(rows), range(cols)))
    options = [f"{r},{c} {r},{c + 1}" for r, c in cells if c + 1 < cols]
    options += [f"{r},{c} {r + 1},{c}" for r, c in cells if r + 1 < rows]
    return "\n".join([" ".join(f"{r},{c}" for r, c in cells), *options])


def nearly_full_queens(side: int, open_rows: int) -> str:
    """The top rows of a solution that holds where `side` is 0 or 4 modulo 6."""
    columns = [*range(2, side + 1, 2), *range(1, side + 1, 2)][:-open_rows]
    rows = ["Q".rjust(column, ".").ljust(side, ".") for column in columns]
    return "\n".join(rows + ["." * side] * open_rows)


def sudoku(height: int, width: int, blanks: float, seed: int = 0) -> str:
    """A full grid of shifted rows, with a share of its cells blanked."""
    random, side = Random(seed), height * width
    digits = random.sample(range(1, side + 1), side)
    cells = [
        digits[(r % height * width + r // height + c) % side]
        for r, c in product(range(side), repeat=2)
    ]
    return " ".join("." if random.random() < blanks else str(cell) for cell in cells)


def cities(count: int, seed: int) -> str:
    """A TSPLIB file of points in a square."""
    random = Random(seed)
    points = (f"{n} {random.randrange(2000)} {random.randrange(2000)}" for n in range(1, count + 1))
    return "\n".join(
        [f"DIMENSION: {count}", "EDGE_WEIGHT_TYPE: EUC_2D", "NODE_COORD_SECTION", *points]
    )


def job_shop(jobs: int, machines: int, seed: int) -> str:
    random = Random(seed)
    routes = [random.sample(range(machines), machines) for _ in range(jobs)]
    rows = (" ".join(f"{m} {random.randint(5, 99)}" for m in route) for route in routes)
    return "\n".join([f"{jobs} {machines}", *rows])


def correlated_knapsack(items: int, seed: int) -> str:
    """Each value is its weight and 100 more, as in Pisinger's hard class."""
    weights = Random(seed).choices(range(1, 1001), k=items)
    return "\n".join([f"{items} {sum(weights) // 100}", *(f"{w + 100} {w}" for w in weights)])


def graph(vertices: int, seed: int) -> str:
    """Half of all pairs are edges."""
    random, pairs = Random(seed), combinations(range(1, vertices + 1), 2)
    edges = [f"e {u} {v}" for u, v in pairs if random.random() < 0.5]
    return "\n".join([f"p edge {vertices} {len(edges)}", *edges])
