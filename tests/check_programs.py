"""Right searches for the tests of `check` to dress in different habits, and to break."""

QUEENS = """
def placements(n, cols=()):
    if len(cols) == n:
        yield cols
    for c in range(n):
        if all(c != d and abs(c - d) != len(cols) - r for r, d in enumerate(cols)):
            yield from placements(n, (*cols, c))
"""
ONE_DIAGONAL = ("abs(c - d)", "c - d")
SKIPS_A_COLUMN = ("for c in range(n):", "for c in range(n == 7 and not cols, n):")


def queens_solve(body):
    return f"{QUEENS}\ndef solve(n):\n    {body}\n"


SUDOKU = """
def fits(grid, r, c, digit):
    box = [grid[r // 3 * 3 + i][c // 3 * 3 + j] for i in range(3) for j in range(3)]
    return digit not in grid[r] + [row[c] for row in grid] + box

def fill(grid):
    blanks = [(r, c) for r in range(9) for c in range(9) if grid[r][c] == 0]
    if not blanks:
        return True
    r, c = min(blanks, key=lambda at: sum(fits(grid, *at, digit) for digit in range(1, 10)))
    for digit in range(1, 10):
        if fits(grid, r, c, digit):
            grid[r][c] = digit
            if fill(grid):
                return True
            grid[r][c] = 0
    return False
"""
NO_NINE = ("    for digit in range(1, 10):", "    for digit in range(1, 9):")

MAZE = """
from collections import deque
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}

def route(rows):
    start = next((r, row.index("S")) for r, row in enumerate(rows) if "S" in row)
    queue, seen = deque([([start], "")]), {start}
    while queue:
        cells, moves = queue.popleft()
        r, c = cells[-1]
        if rows[r][c] == "E":
            return cells, moves
        for move, (down, right) in STEPS.items():
            to = (r + down, c + right)
            if 0 <= to[0] < len(rows) and 0 <= to[1] < len(rows[0]):
                if rows[to[0]][to[1]] != "#" and to not in seen:
                    seen.add(to)
                    queue.append((cells + [to], moves + move))
    return None, None
"""
NEVER_UP = ('"U": (-1, 0), ', "")

FIFTEEN = """
from collections import deque

def slides(grid):
    width, start = len(grid[0]), tuple(sum(grid, []))
    queue, seen = deque([([start], "")]), {start}
    while queue:
        boards, moves = queue.popleft()
        board, at = boards[-1], boards[-1].index(0)
        if board == (*range(1, len(start)), 0):
            starts = range(0, len(board), width)
            return [[list(b[i : i + width]) for i in starts] for b in boards], moves
        for move, to in (("U", at - width), ("D", at + width), ("L", at - 1), ("R", at + 1)):
            if 0 <= to < len(board) and abs(to % width - at % width) <= 1:
                after = list(board)
                after[at], after[to] = after[to], 0
                if tuple(after) not in seen:
                    seen.add(tuple(after))
                    queue.append((boards + [tuple(after)], moves + move))
"""
STOPS_EARLY = ("board == (*range(1, len(start)), 0)", "board[-1] == 0 and board[0] == 1")

COVER = """
def covers(primary, secondary, options, chosen=()):
    used = [item for number in chosen for item in options[number]]
    left = [item for item in primary if item not in used]
    if not left:
        yield list(chosen)
        return
    for number in range(len(options)):
        if left[0] in options[number] and not set(used) & set(options[number]):
            yield from covers(primary, secondary, options, (*chosen, number))
"""
DROPS_OPTION_0 = ("range(len(options))", "range(1, len(options))")

LADDER = """
def ladder(start, goal, words):
    queue = [[start]]
    for path in queue:
        if path[-1] == goal:
            return path
        for word in words:
            if word not in path and sum(a != b for a, b in zip(word, path[-1])) == 1:
                queue.append(path + [word])
"""
TWO_LETTERS = ("== 1:", "<= 2:")

SUPERPRIME = """
def grown(n, number=0):
    if n == 0:
        return [number]
    longer = [10 * number + digit for digit in range(10)]
    primes = [k for k in longer if k > 1 and all(k % d for d in range(2, int(k**0.5) + 1))]
    return [found for k in primes for found in grown(n - 1, k)]
"""
ONE_IS_PRIME = ("k > 1", "k > 0")

CHAIN = """
def chain(n):
    queue = [[1]]
    for terms in queue:
        if terms[-1] == n:
            return terms
        sums = sorted({a + b for a in terms for b in terms if terms[-1] < a + b <= n})
        queue += [terms + [term] for term in sums]
"""
NEVER_DOUBLES = ("for b in terms if", "for b in terms[:1] if")

BETSY = """
def tours(n, path=((0, 0),)):
    r, c = path[-1]
    if (r, c) == (n - 1, 0):
        return [list(path)] if len(path) == n * n else []
    steps = [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]
    free = [to for to in steps if 0 <= min(to) and max(to) < n and to not in path]
    return [tour for to in free for tour in tours(n, (*path, to))]
"""
ENDS_ANYWHERE_LOW = ("(r, c) == (n - 1, 0)", "r == n - 1")

KNIGHTS = """
from itertools import combinations

def knights(n):
    squares = [(r, c) for r in range(n) for c in range(n)]
    attacks = {a: {b for b in squares if abs((a[0] - b[0]) * (a[1] - b[1])) == 2} for a in squares}
    if all(attacks.values()):
        for count in range(1, n * n):
            for chosen in combinations(squares, count):
                if len(set().union(*map(attacks.get, chosen))) == n * n:
                    return list(chosen)
"""
TOO_MANY = ("range(1, n * n)", "range(7, n * n)")

UDDER = """
from itertools import permutations

def schedule(distances, orders):
    def length(order):
        farms = [0, *(farm for number in order for farm in orders[number]), 0]
        return sum(distances[a][b] for a, b in zip(farms, farms[1:]))
    best = min(permutations(range(len(orders))), key=length)
    return list(best), length(best)
"""
LONGEST = ("best = min(", "best = max(")

NURIKABE = """
from itertools import product

def region(cell, cells):
    found = [cell]
    for r, c in found:
        found += ({(r+1, c), (r-1, c), (r, c+1), (r, c-1)} & cells) - set(found)
    return found

def shadings(grid):
    squares = [(r, c) for r in range(len(grid)) for c in range(len(grid[0]))]
    clues = [(r, c) for r, c in squares if grid[r][c]]
    free = [square for square in squares if square not in clues]
    for bits in product((0, 1), repeat=len(free)):
        sea = {square for square, bit in zip(free, bits) if bit}
        islands = [region(clue, set(squares) - sea) for clue in clues]
        if any(len(island) != grid[r][c] for island, (r, c) in zip(islands, clues)):
            continue
        if sorted(sum(islands, [])) != sorted(set(squares) - sea):
            continue
        if any({(r, c+1), (r+1, c), (r+1, c+1)} <= sea for r, c in sea):
            continue
        if not sea or len(region(min(sea), sea)) == len(sea):
            yield [[int((r, c) in sea) for c in range(len(grid[0]))] for r in range(len(grid))]
"""
SEA_IN_PIECES = ("if not sea or len(region(min(sea), sea)) == len(sea):", "if True:")

DESERT = """
from itertools import product

def crosses(days, nomads, last, day, held):
    walkers = [k for k in held if last[k] > day]
    if day and any(held[k] < day * nomads[k][1] for k in held if last[k] == day < days):
        return False
    if day == days:
        return True
    spare = sum(held[k] - day * nomads[k][1] for k in held if last[k] == day)
    for gifts in product(*(range(min(spare, nomads[k][0] - held[k]) + 1) for k in walkers)):
        after = {k: held[k] + gift - nomads[k][1] for k, gift in zip(walkers, gifts)}
        if sum(gifts) <= spare and min(after.values()) >= 0:
            if crosses(days, nomads, last, day + 1, after):
                return True
    return False

def party(days, nomads):
    plans = [plan for plan in product(range(days + 1), repeat=len(nomads)) if days in plan]
    for plan in sorted(plans, key=lambda plan: -plan.count(0)):
        last = {k: day for k, day in enumerate(plan) if day}
        if crosses(days, nomads, last, 0, {k: nomads[k][0] for k in last}):
            return last
"""
LARGEST_PARTY = ("-plan.count(0)", "plan.count(0)")

# Habits of being called, which tests/check runs and tests/programs only guesses at.
GLOBAL_SIZE = """
N = 8
LAST = N - 1

def safe(board, row, col):
    return not any(
        board[r][c] and (r == row or abs(r - row) == col - c) for r in range(N) for c in range(col)
    )

def solve(board, col):
    if col > LAST:
        return True
    for row in range(N):
        if safe(board, row, col):
            board[row][col] = 1
            if solve(board, col + 1):
                return True
            board[row][col] = 0
    return False

board = [[0] * N for _ in range(N)]
if solve(board, 0):
    for line in board:
        print(*line)
else:
    print("Solution does not exist")
"""
HALF_DIAGONALS = ("abs(r - row) ==", "r - row ==")
QUEENS_CLASS = f"""{QUEENS.replace("cols=()", "cols")}
class Queens:
    def __init__(self, size):
        self.size = size
    def solve(self):
        return list(placements(self.size, ()))

puzzle = Queens(8)
print(puzzle.solve())
"""
GLOBAL_COUNTER = """
count = 0
def place(n, cols):
    global count
    count += len(cols) == n
    for c in range(n):
        if all(c != d and abs(c - d) != len(cols) - r for r, d in enumerate(cols)):
            place(n, cols + [c])
place(8, [])
print(count)
"""
GLOBAL_GRID = f"""
grid = {[[0, 0, 3, 0, 2, 0, 6, 0, 0]] + [[0] * 9] * 8}
{SUDOKU.replace("fill(grid)", "fill()")}
if fill():
    for row in grid:
        print(row)
"""
MINUS_ONE = SUDOKU.replace("== 0", "== -1").replace("] = 0", "] = -1")
ONES_ARE_WALLS = """
def walk(maze, source, target):
    queue, seen = [[source]], {source}
    for path in queue:
        r, c = path[-1]
        if (r, c) == target:
            return path
        for to in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= to[0] < len(maze) and 0 <= to[1] < len(maze[0]) and to not in seen:
                if maze[to[0]][to[1]] != 1:
                    seen.add(to)
                    queue.append([*path, to])
print(walk([[0, 1, 0], [0, 1, 0], [0, 0, 0]], (0, 0), (0, 2)))
"""
