"""`check` with no options, on programs for the everyday problems, and on their usual bugs."""

import pytest
from check_support import checked
from in_process import twofold
from script_support import written
from support import as_printed

from twofold.catalogue.likely_problem import likely_problem

pytestmark = pytest.mark.slow

PERMUTE = """
def permute(nums):
    found = []
    def go(path, used):
        if len(path) == len(nums):
            found.append(path[:])
        for i, x in enumerate(nums):
            if not used[i]:
                used[i] = True
                path.append(x)
                go(path, used)
                path.pop()
                used[i] = False
    go([], [False] * len(nums))
    return found
"""
SWAPS = """
def print_permutations(a, l, r):
    if l >= r:
        print("".join(a))
        return
    for i in range(l, r + 1):
        a[l], a[i] = a[i], a[l]
        print_permutations(a, l + 1, r)
        a[i], a[l] = a[l], a[i]

string = "ABC"
n = len(string)
a = list(string)
print_permutations(a, 0, n - 1)
"""
SUBSETS_II = """
class Solution:
    def subsetsWithDup(self, nums):
        nums, found = sorted(nums), []
        def go(start, path):
            found.append(path)
            for i in range(start, len(nums)):
                if i > start and nums[i] == nums[i - 1]:
                    continue
                go(i + 1, path + [nums[i]])
        go(0, [])
        return found
"""
POWER_SET = """
def power_set(items):
    if not items:
        return [[]]
    if len(items) == 1:
        return [[], list(items)]
    rest = power_set(items[1:])
    return rest + [[items[0]] + each for each in rest]
"""
CHOOSE = """
def choose(n, k, start=1):
    if k == 0:
        yield ()
        return
    for x in range(start, n + 1):
        for rest in choose(n, k - 1, x + 1):
            yield (x, *rest)
"""
COINS = """
def combination_sum(target, candidates):
    candidates, found = sorted(candidates), []
    def go(start, left, path):
        if left == 0:
            found.append(path)
        for i in range(start, len(candidates)):
            if candidates[i] > left:
                break
            go(i, left - candidates[i], path + [candidates[i]])
    go(0, target, [])
    return found
"""
IS_SUBSET_SUM = """
def isSubsetSum(arr, n, total):
    if total == 0:
        return True
    if n == 0:
        return False
    return isSubsetSum(arr, n - 1, total) or isSubsetSum(arr, n - 1, total - arr[n - 1])

arr = [3, -4, 4, 12, 5, 2]
print("Found a subset" if isSubsetSum(arr, len(arr), 9) else "No subset")
"""
FIND_SUBSET = """
def find_subset(nums, target):
    if target == 0:
        return []
    for i, x in enumerate(nums):
        rest = find_subset(nums[i + 1:], target - x)
        if rest is not None:
            return [x] + rest
    return None
"""
BRACKETS = """
def brackets(n, text="", opened=0, closed=0):
    if closed == n:
        print(text)
    if opened < n:
        brackets(n, text + "(", opened + 1, closed)
    if closed < opened:
        brackets(n, text + ")", opened, closed + 1)
"""
PARTITION = """
def partition(s):
    if not s:
        return [[]]
    cuts = [i for i in range(1, len(s) + 1) if s[:i] == s[:i][::-1]]
    return [[s[:i]] + rest for i in cuts for rest in partition(s[i:])]
"""
EXIST = """
def exist(board, word):
    def go(r, c, i, seen):
        if i == len(word):
            return True
        if not (0 <= r < len(board) and 0 <= c < len(board[0])) or (r, c) in seen:
            return False
        around = ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1))
        return board[r][c] == word[i] and any(go(a, b, i + 1, seen | {(r, c)}) for a, b in around)
    return any(go(r, c, 0, set()) for r in range(len(board)) for c in range(len(board[0])))
"""
RAT = """
N = 4
def solveMazeUtil(maze, x, y, sol):
    if x >= N or y >= N or maze[x][y] == 0:
        return False
    sol[x][y] = 1
    if (x, y) == (N - 1, N - 1) or solveMazeUtil(maze, x + 1, y, sol):
        return True
    if solveMazeUtil(maze, x, y + 1, sol):
        return True
    sol[x][y] = 0
    return False

def solveMaze(maze):
    sol = [[0] * N for _ in range(N)]
    if not solveMazeUtil(maze, 0, 0, sol):
        print("Solution doesn't exist")
        return False
    for row in sol:
        print(*row)
    return True

solveMaze([[1, 0, 0, 0], [1, 1, 0, 1], [0, 1, 0, 0], [1, 1, 1, 1]])
"""
GRAPH_CLASS = """
class Graph:
    def __init__(self, vertices):
        self.V = vertices
        self.graph = [[0] * vertices for _ in range(vertices)]

    def util(self, m, colour, v):
        if v == self.V:
            return True
        for c in range(1, m + 1):
            if all(not self.graph[v][i] or colour[i] != c for i in range(self.V)):
                colour[v] = c
                if self.util(m, colour, v + 1):
                    return True
                colour[v] = 0
        return False

    def graphColouring(self, m):
        colour = [0] * self.V
        if not self.util(m, colour, 0):
            return False
        print("Solution exists and following are the assigned colours:")
        print(*colour)
        return True

g = Graph(4)
g.graph = [[0, 1, 1, 1], [1, 0, 1, 0], [1, 1, 0, 1], [1, 0, 1, 0]]
g.graphColouring(3)
"""
COLOUR_A_DICT = """
def colour_map(graph, colors, done=None):
    done = done or {}
    blank = [v for v in graph if v not in done]
    if not blank:
        return done
    for color in colors:
        if all(done.get(other) != color for other in graph[blank[0]]):
            result = colour_map(graph, colors, {**done, blank[0]: color})
            if result:
                return result
    return None

graph = {"A": ["B", "C"], "B": ["A", "C"], "C": ["A", "B"]}
print(colour_map(graph, ["Red", "Green", "Blue"]))
"""
CHROMATIC = """
from itertools import product
def chromatic_number(graph):
    n = len(graph)
    for k in range(1, n + 1):
        for c in product(range(k), repeat=n):
            if all(c[u] != c[v] for u in range(n) for v in range(u) if graph[u][v]):
                return k
"""
HAMILTON = """
class Graph:
    def __init__(self, n):
        self.n, self.beside = n, [[] for _ in range(n)]

    def add_edge(self, u, v):
        self.beside[u].append(v)
        self.beside[v].append(u)

    def hamiltonian_cycle(self, path=(0,)):
        if len(path) == self.n:
            return [*path, 0] if 0 in self.beside[path[-1]] else None
        for v in self.beside[path[-1]]:
            if v not in path and (cycle := self.hamiltonian_cycle((*path, v))):
                return cycle
        return None
"""
KNIGHT = """
def knights_tour(n, start):
    board = [[-1] * n for _ in range(n)]
    def ahead(r, c):
        steps = [(r + a, c + b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a * b) == 2]
        return [(a, b) for a, b in steps if 0 <= a < n and 0 <= b < n and board[a][b] < 0]
    def go(r, c, step):
        board[r][c] = step
        onward = sorted(ahead(r, c), key=lambda square: len(ahead(*square)))
        if step == n * n - 1 or any(go(a, b, step + 1) for a, b in onward):
            return True
        board[r][c] = -1
        return False
    return board if go(*start, 0) else None
"""
LETTERS = """
from itertools import permutations
def solve(puzzle):
    *words, result = puzzle.replace("=", "+").split("+")
    letters = sorted(set("".join(words) + result))
    for digits in permutations("0123456789", len(letters)):
        table = str.maketrans("".join(letters), "".join(digits))
        *added, total = numbers = [word.translate(table) for word in (*words, result)]
        if sum(map(int, added)) == int(total) and all(x == str(int(x)) for x in numbers):
            return dict(zip(letters, map(int, digits)))
"""
KNAPSACK = """
def knapSack(w, wt, val, n):
    if n == 0:
        return 0
    without = knapSack(w, wt, val, n - 1)
    if wt[n - 1] > w:
        return without
    return max(without, val[n - 1] + knapSack(w - wt[n - 1], wt, val, n - 1))
"""
PAIRS = """
def pack(items, capacity):
    if not items:
        return 0, []
    best = pack(items[:-1], capacity)
    weight, value = items[-1]
    if weight <= capacity:
        total, chosen = pack(items[:-1], capacity - weight)
        best = max(best, (total + value, chosen + [len(items) - 1]))
    return best
"""
TSP = """
from itertools import permutations
def tsp(graph, s):
    others = [v for v in range(len(graph)) if v != s]
    trips = ((s, *order, s) for order in permutations(others))
    return min(sum(graph[a][b] for a, b in zip(trip, trip[1:])) for trip in trips)
"""
POINTS = """
import math
from itertools import permutations
def shortest_tour(points):
    def length(order):
        return sum(math.dist(points[order[i - 1]], points[order[i]]) for i in range(0, len(order)))
    best = min(((0, *rest) for rest in permutations(range(1, len(points)))), key=length)
    return list(best), length(best)
"""
EIGHT_MOVES = """
n = 8

def tour():
    board = [[-1] * n for _ in range(n)]
    down, right = [2, 1, -1, -2, -2, -1, 1, 2], [1, 2, 2, 1, -1, -2, -2, -1]
    def go(r, c, step):
        if step == n * n:
            return True
        for i in range(8):
            a, b = r + down[i], c + right[i]
            if 0 <= a < n and 0 <= b < n and board[a][b] == -1:
                board[a][b] = step
                if go(a, b, step + 1):
                    return True
                board[a][b] = -1
    board[0][0] = 0
    return board if go(0, 0, 1) else None

print(tour())
"""
FROM_ONE = """
def extend(graph, colours, v, m):
    if v == len(graph):
        return True
    for c in range(1, m + 1):
        if all(colours[j - 1] != c for j in graph[v]):
            colours[v] = c
            if extend(graph, colours, v + 1, m):
                return True
            colours[v] = 0

def fewest_colours(graph):
    for m in range(1, len(graph) + 1):
        if extend(graph, colours := [0] * len(graph), 0, m):
            return colours
    return []

print(fewest_colours([(2, 3, 4), (1, 3, 4), (1, 2), (1, 2)]))
"""
NO_DEMO = """
class Graph:
    def __init__(self, vertices):
        self.V = vertices
        self.graph = [[0] * vertices for _ in range(vertices)]

    def extend(self, path):
        if len(path) == self.V:
            return path if self.graph[path[-1]][0] == 1 else None
        for v in range(self.V):
            if self.graph[path[-1]][v] and v not in path and (found := self.extend([*path, v])):
                return found

    def ham_cycle(self):
        return self.extend([0])
"""
ROADS = """
from itertools import permutations

def tsp(graph, start):
    trips = [[start, *order, start] for order in permutations(graph.keys() - {start})]
    return min(sum(graph[a][b] for a, b in zip(trip, trip[1:])) for trip in trips)

print(tsp({"A": {"B": 1, "C": 2}, "B": {"A": 1, "C": 3}, "C": {"A": 2, "B": 3}}, "A"))
"""
WITH_ITEMS = """
def knapsack(values, weights, capacity):
    best, taken = [0, []], []
    def go(start, weight, value):
        if value > best[0]:
            best[:] = value, taken[:]
        for i in range(start, len(values)):
            if weight + weights[i] <= capacity:
                taken.append(i)
                go(i + 1, weight + weights[i], value + values[i])
                taken.pop()
    go(0, 0, 0)
    return best[0], best[1]
"""
PRINTS = """
def subsets(nums, i=0, chosen=None):
    chosen = [] if chosen is None else chosen
    if i == len(nums):
        return print(*chosen)
    subsets(nums, i + 1, chosen)
    chosen.append(nums[i])
    subsets(nums, i + 1, chosen)
    chosen.pop()

subsets([1, 2, 3])
"""
USED = """
def permute(nums, path, used):
    if len(path) == len(nums):
        print(*path)
    for i in range(len(nums)):
        if not used[i]:
            used[i] = True
            permute(nums, path + [nums[i]], used)
            used[i] = False

permute([1, 2, 3], [], [False] * 3)
"""
TO_THE_END = SWAPS.replace("r + 1", "r").replace("n - 1", "n")
OK_AND_COLOURS = """
def graph_coloring(graph, k):
    colours = [0] * len(graph)
    def go(v):
        if v == len(graph):
            return True
        for colours[v] in range(1, k + 1):
            if all(colours[u] != colours[v] for u in range(v) if graph[u][v]) and go(v + 1):
                return not graph[v][v]
        return False
    return go(0), colours
"""
EDGES_ONLY = """
def colour(edges, k, done={}):
    if any(u in done and done[u] == done.get(v) for u, v in edges):
        return None
    left = sorted({v for edge in edges for v in edge} - done.keys())
    if not left:
        return done
    for c in range(k):
        if found := colour(edges, k, {**done, left[0]: c}):
            return found
"""
FLAGS = """
def sum_of_subsets(nums, target):
    w, m = nums, target
    flags, found = [0] * len(w), []
    def go(i, total):
        if i == len(w):
            return total == m and found.append(flags[:])
        for flags[i] in (1, 0):
            go(i + 1, total + flags[i] * w[i])
    go(0, 0)
    return found
"""
HAS_CYCLE = """
def hamiltonian(adj):
    def go(path):
        if len(path) == len(adj):
            return 0 in adj[path[-1]]
        return any(go(path + [v]) for v in adj[path[-1]] if v not in path)
    return go([0])
"""
SHOP = """
def makespan(jobs):
    def go(done, ready, free):
        ends = []
        for j, job in enumerate(jobs):
            if done[j] < len(job):
                machine, time = job[done[j]]
                end = max(ready[j], free.get(machine, 0)) + time
                more = done[:j] + [done[j] + 1] + done[j + 1:]
                ends.append(go(more, ready[:j] + [end] + ready[j + 1:], {**free, machine: end}))
        return min(ends, default=max(ready))
    return go([0] * len(jobs), [0] * len(jobs), {})
"""
BUGS = [
    ("permutations", PERMUTE, "path[:]", "path"),
    ("permutations", PERMUTE, "used[i] = False", "pass"),
    ("permutations", SWAPS, "a[i], a[l] = a[l], a[i]", "pass"),
    ("subsets", SUBSETS_II, "i > start and", "i > 0 and"),
    ("subsets", SUBSETS_II, "sorted(nums)", "nums"),
    ("subsets", POWER_SET, "return [[]]", "return []"),
    ("combinations", CHOOSE, "x + 1", "x"),
    ("combination-sum", COINS, "sorted(candidates)", "candidates"),
    ("subset-sum", IS_SUBSET_SUM, "if n == 0:", "if n == 0 or total < 0:"),
    ("subset-sum", FIND_SUBSET, "nums[i + 1:]", "nums[i + (target < 2 * x):]"),
    ("parentheses", BRACKETS, "closed < opened", "closed < n"),
    ("palindromes", PARTITION, "s[:i] == s[:i][::-1]", "s[0] == s[i - 1]"),
    ("word-search", EXIST, " or (r, c) in seen", ""),
    ("rat", RAT, "sol[x][y] = 0", "pass"),
    ("colouring", GRAPH_CLASS, "colour[v] = 0", "return False"),
    ("colouring", COLOUR_A_DICT, "graph[blank[0]])", "graph[blank[0]][1:])"),
    ("chromatic", CHROMATIC, "range(u)", "range(1, u)"),
    ("hamiltonian", HAMILTON, " if 0 in self.beside[path[-1]] else None", ""),
    ("knights-tour", KNIGHT, "abs(a * b) == 2", "abs(a * b) >= 2"),
    ("cryptarithm", LETTERS, " and all(x == str(int(x)) for x in numbers)", ""),
    ("knights-tour", EIGHT_MOVES, "step == n * n", "step == n * n - 1"),
    ("chromatic", FROM_ONE, "colours[j - 1] != c", "colours[j - 1] != c or j == 2"),
    ("hamiltonian", NO_DEMO, "self.graph[path[-1]][0] == 1", "True"),
    ("knapsack", WITH_ITEMS, "taken[:]", "taken"),
    ("knapsack", WITH_ITEMS, "return best[0],", "return best[0] + 1,"),
    ("subsets", PRINTS, "    chosen.pop()\n", ""),
    ("permutations", USED, "            used[i] = False\n", ""),
    ("permutations", TO_THE_END, "        a[i], a[l] = a[l], a[i]\n", ""),
    ("colouring", OK_AND_COLOURS, "range(1, k + 1)", "range(1, k)"),
    ("colouring", EDGES_ONLY, "range(k)", "range(k - 1)"),
    ("subset-sum", FLAGS, "flags[:]", "flags"),
    ("hamiltonian", HAS_CYCLE, "0 in adj[path[-1]]", "True"),
    ("tsp", ROADS, "return min", "return max"),
    ("knapsack", KNAPSACK, "wt[n - 1] > w", "wt[n - 1] >= w"),
    ("knapsack", PAIRS, "weight <= capacity", "weight < capacity"),
    ("tsp", TSP, "*order, s)", "*order)"),
    ("tsp", POINTS, "range(0, len(order))", "range(1, len(order))"),
    ("job-shop", SHOP, "free.get(machine, 0)", "0"),
]


@pytest.mark.parametrize(("problem", "source", "old", "new"), BUGS, ids=lambda each: each[:16])
def test_a_right_program_passes_and_its_usual_bug_fails(problem, source, old, new):
    right = checked(problem, source)
    assert right.verdict == "pass", str(right)
    assert old in source
    broken = checked(problem, source.replace(old, new))
    assert broken.verdict == "fail", str(broken)


def test_repeats_are_tried_only_where_the_program_shows_that_it_takes_them():
    plain = checked("permutations", PERMUTE)
    assert plain.family == "distinct" and "not tried: repeats, signed" in str(plain)
    for shown in (
        PERMUTE.replace("permute", "unique_orders"),
        PERMUTE + "print(permute([1, 1, 2]))",
    ):
        assert checked("permutations", shown).failure.kind == "duplicate"


def test_true_or_false_is_checked_as_that_and_the_pass_says_so():
    result = checked("word-search", EXIST)
    assert result.ask == "one" and "says only whether there is a solution" in str(result)


def test_an_empty_instance_that_is_turned_down_on_purpose_is_no_bug():
    guard = "    if not candidates:\n        raise ValueError('no candidates')\n    candidates, f"
    result = checked("combination-sum", COINS.replace("    candidates, f", guard))
    assert result.verdict == "pass" and "turns down an empty instance" in str(result)


def test_a_failure_on_the_empty_list_alone_says_how_to_leave_it_out():
    result = checked("permutations", SWAPS.replace("l >= r", "l == r"))
    assert result.failure.instance == "[]" and as_printed("--only 'size > 0'") in str(result)


def test_a_statistic_beside_a_solution_is_not_taken_for_its_cost():
    result = checked(
        "knapsack", WITH_ITEMS.replace("    return best[0],", "    nodes = 7\n    return nodes,")
    )
    assert result.verdict == "pass" and "only the part that --read names" in str(result)


def test_a_failure_on_repeats_alone_names_the_family_without_them():
    result = checked("permutations", PERMUTE + "print(permute([1, 1, 2]))")
    assert result.verdict == "fail" and "add --family distinct" in str(result)


def test_an_instance_may_start_with_a_negative_number():
    done = twofold("solve", "subset-sum", "-3/-1 -2 0", "--ask", "count")
    assert done.stdout.startswith("2 solutions")


def test_a_file_with_no_problem_named_gets_the_command(tmp_path):
    written(tmp_path, KNAPSACK)
    done = twofold("check", "mine.py", cwd=tmp_path)
    assert done.returncode == 2 and "twofold check knapsack mine.py" in done.stderr
    guesses = {
        PERMUTE: "permutations",
        SUBSETS_II: "subsets",
        COINS: "combination-sum",
        "from itertools import permutations\npermutations('SEND + MORE = MONEY')": "cryptarithm",
        "x = 1": None,
    }
    assert {text: likely_problem(str(written(tmp_path, text))) for text in guesses} == guesses
