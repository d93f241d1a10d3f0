"""Kinds of program that contest sites and courses produce, each with a twin that is broken."""

import re

import check_programs as p
import pytest
from check_support import (
    assert_offer_passes,
    both_ways,
    checked,
    edited,
    fails,
    passes,
    refusal,
    write,
)
from support import needs_shell

from twofold.api import check

pytestmark = pytest.mark.slow

FLOOD = """
def distances(maze, start, wall):
    far, queue = {start: 0}, [start]
    for r, c in queue:
        for y, x in ((r + 1, c), (r, c + 1), (r, c - 1), (r - 1, c)):
            inside = 0 <= y < len(maze) and 0 <= x < len(maze[0])
            if inside and (y, x) not in far and maze[y][x] != wall:
                far[y, x] = far[r, c] + 1
                queue.append((y, x))
    return far
"""
NEVER_UP = (", (r - 1, c))", ")")
COUNTS_CELLS = f"""{FLOOD}
n, m = map(int, input().split())
lines = [[int(digit) for digit in input()] for _ in range(n)]
print(distances(lines, (0, 0), 0).get((n - 1, m - 1), 0) + 1)
"""
ENDS_FIRST = f"""{FLOOD}
h, w = map(int, input().split())
a, b = map(int, input().split())
c, d = map(int, input().split())
lines = [input() for _ in range(h)]
print(distances(lines, (a - 1, b - 1), "#").get((c - 1, d - 1), -1))
"""
ONE_STRING = f"""{FLOOD}
def path_finder(maze):
    maze = maze.split("\\n")
    assert set("".join(maze)) <= {{".", "W"}}
    return distances(maze, (0, 0), "W").get((len(maze) - 1, len(maze[0]) - 1))
"""
INSIDE_A_WALL = f"""{FLOOD}
def shortest(maze):
    return distances(maze, (1, 1), 1).get((len(maze) - 2, len(maze[0]) - 2), -1)

print(shortest([[1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 0, 1], [1, 1, 1, 1]]))
"""


def test_a_count_of_cells_that_counts_on_a_way_is_offered_both_options():
    message = refusal("maze", COUNTS_CELLS, ":__main__", budget=2, sizes="2..12")
    assert "has_way(rows)" in message
    assert_offer_passes(message, budget=2)


def test_a_program_that_can_say_there_is_no_way_is_held_to_that():
    source = edited(INSIDE_A_WALL, ", -1)", ", -1 if len(maze) < 5 else 7)")
    fails("maze", source, "wrong-count", ":shortest")


def test_a_script_is_handed_the_lines_that_it_reads():
    result = passes("maze", ENDS_FIRST, ":__main__", budget=3, sizes="2..9")
    assert "{start[0] + 1} {start[1] + 1}" in result.assumed


@pytest.mark.parametrize(
    ("source", "family"), [(ONE_STRING, "corners"), (INSIDE_A_WALL, "walled-corners")]
)
def test_a_search_that_is_told_no_end_is_checked_from_corner_to_corner(source, family):
    right, _ = both_ways("maze", source, NEVER_UP, "missed")
    assert right.family == family


SLIDES = """
def buscar(tablero, objetivo):
    caminos, vistos = [[tablero]], {tablero}
    for camino in caminos:
        if camino[-1] == objetivo:
            return camino
        hueco = camino[-1].index(BLANK)
        for y, x in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            if 0 <= hueco // 3 + y < 3 and 0 <= hueco % 3 + x < 3:
                otro, a = list(camino[-1]), hueco + 3 * y + x
                otro[hueco], otro[a] = otro[a], BLANK
                if tuple(otro) not in vistos:
                    vistos.add(tuple(otro))
                    caminos.append([*camino, tuple(otro)])

print(buscar((1, 2, 3, 4, 5, 6, 7, BLANK, 8), (1, 2, 3, 4, 5, 6, 7, 8, BLANK)))
"""


@pytest.mark.parametrize("blank", ["0", "'B'"])
def test_a_search_that_can_never_reach_the_goal_fails(blank):
    source = SLIDES.replace("BLANK", blank)
    both_ways("fifteen", source, ("+ x < 3", "+ x < 2"), "missed", sizes="0..4", family="3x3")


def test_text_in_place_of_the_demos_numbers_does_not_excuse_a_mistake():
    near = "sum(bool(a) and a != b for a, b in zip(camino[-1], objetivo)) <= 1"
    source = edited(SLIDES, "camino[-1] == objetivo", near)
    source = edited(source, "otro[a], BLANK", "otro[a], otro[hueco]")
    source = edited(source, "camino[-1].index(BLANK)", "[*map(int, camino[-1])].index(0)")
    result = checked("fifteen", source.replace("BLANK", "0"), sizes="0..4", family="3x3")
    assert result.verdict == "fail"


def test_parameters_in_another_language_are_known_by_their_use():
    source = """
        def resolver(laberinto, x, y, camino):
            dentro = 0 <= x < len(laberinto) and 0 <= y < len(laberinto[0])
            if not dentro or laberinto[x][y] == 1:
                return False
            laberinto[x][y] = 1
            camino.append((x, y))
            if (x, y) == (len(laberinto) - 1, len(laberinto[0]) - 1):
                return True
            for paso in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
                if resolver(laberinto, *paso, camino):
                    return True
            camino.pop()
            return False
    """
    both_ways("maze", source, ("camino.pop()", "pass"), "invalid", ask="one")


def test_a_ladder_that_needs_two_different_words_is_not_blamed():
    source = p.LADDER + (
        "def solve(start, goal, words):\n"
        "    return ladder(start, goal, words) if start != goal else None"
    )
    assert "start != goal" in refusal("doublets", source, ":solve")


def test_lintcode_hands_a_set_that_the_last_word_may_be_added_to():
    source = p.LADDER + (
        "class Solution:\n"
        "    def ladderLength(self, start, end, dict):\n"
        "        dict.add(end)\n"
        "        return len(ladder(start, end, dict) or [])"
    )
    assert "LintCode" in str(passes("doublets", source))


def test_a_misspelt_name_fails_even_if_a_full_grid_never_reaches_it():
    fails("sudoku", edited(p.SUDOKU, "digit in range(1, 10):", "digit in candidates:"), "crash")


def test_a_wrong_count_fails_beside_sizes_that_are_turned_down():
    source = "while (n := int(input())) < 4:\n    print('at least 4, please')\nprint(3 * n)"
    fails("queens", source, "wrong-count")


@needs_shell
def test_a_command_that_always_says_there_is_no_solution_fails():
    fails("queens", ["sh", "-c", "read n; echo no solution"], "missed")


def test_the_replay_keeps_a_file_name_that_is_not_ascii():
    file = write("def solve(n):\n    return n", "皇后.py")
    assert re.search("replay: twofold check queens '?皇后.py", str(check("queens", file)))


def test_a_cap_on_the_depth_is_raised_above_the_demos():
    source = p.LADDER + (
        "def deepen(start, goal, words, max_depth):\n"
        "    found = ladder(start, goal, words)\n"
        "    return found if found and len(found) <= max_depth else None\n"
        "print(deepen('cat', 'cot', ['cot', 'dot', 'dog'], 2))"
    )
    assert "200" in passes("doublets", source, ":deepen", sizes="1..6").assumed


def test_a_search_that_wants_a_board_to_solve_is_not_blamed_for_the_solved_one():
    source = edited(SLIDES, "if camino[-1] == objetivo:", "if camino[1:][-1:] == [objetivo]:")
    source = edited(source, "    for camino in", "    for camino in [] if tablero == objetivo else")
    message = refusal("fifteen", source.replace("BLANK", "0"), sizes="0..4", family="3x3")
    assert "grid != goal" in message


@needs_shell
def test_a_command_that_prints_without_end_until_it_reads_0_is_handed_a_0():
    script = "while read m || :; do n=${m:-$n}; [ $n = 0 ] && exit; echo $((n == 1)); done"
    assert "--stdin" in passes("queens", ["sh", "-c", script], sizes="1..3", budget=1).assumed


def test_our_own_parameter_names_show_how_the_instance_is_meant():
    fails(
        "sudoku",
        "def solve(grid):\n    return min(2, len(grid[0]) - 8)",
        "wrong-count",
        ask="unique",
    )


def test_a_form_is_not_chosen_for_turning_every_instance_into_one_with_no_solution():
    source = """
        def solve(grid):
            givens = [[digit for digit in row if digit] for row in grid]
            return int(all(len(set(row)) == len(row) for row in givens))
    """
    fails("sudoku", source, "wrong-count", ask="unique", family="clashing")


def test_a_count_that_is_returned_beside_printed_solutions_is_checked():
    source = """
        def count_queens(n, queens=()):
            if len(queens) == n:
                print(list(queens))
                return 1
            ways = 0
            for c in range(n):
                if all(abs(c - q) not in (0, len(queens) - r) for r, q in enumerate(queens)):
                    ways += count_queens(n, (*queens, c))
            return ways
    """
    both_ways("queens", source, ("ways += ", "ways |= "), "wrong-count")


def test_a_demos_list_of_blanks_grows_with_the_instance():
    source = """
        def pack(weights, values, capacity, index, taken):
            if index == len(weights):
                return 0, taken
            best = pack(weights, values, capacity, index + 1, taken)
            if weights[index] <= capacity:
                more = [*taken[:index], 1, *taken[index + 1 :]]
                value, more = pack(weights, values, capacity - weights[index], index + 1, more)
                best = max(best, (value + values[index], more))
            return best

        weights, values, capacity = [2, 3, 4], [3, 4, 5], 5
        print(pack(weights, values, capacity, 0, [0, 0, 0]))
    """
    passes("knapsack", source)


def test_a_wrong_program_is_not_handed_the_instance_as_its_partial_solution():
    source = """
        def sums(arr, capacity, index, curr_sum, subset):
            if curr_sum == capacity:
                print("Subset:", subset)
            elif index < len(arr) - 1:
                sums(arr, capacity, index + 1, curr_sum + arr[index], subset + [arr[index]])
                sums(arr, capacity, index + 1, curr_sum, subset)

        sums([23, 56, 12, 9], 68, 0, 0, [])
    """
    assert "0, 0, subset)" in fails("subset-sum", source, "missed").options


MARKS_ITS_START = """
def tsp(cost, visited, here, count, n):
    if count == n:
        return cost[here][0]
    best = float("inf")
    for city in range(n):
        if not visited[city]:
            visited[city] = True
            best = min(best, cost[here][city] + tsp(cost, visited, city, count + 1, n))
            visited[city] = False
    return best

cost = [[0, 1, 2], [1, 0, 3], [2, 3, 0]]
n, start = len(cost), 0
visited = [False] * n
visited[start] = True
print(tsp(cost, visited, start, 1, n))
"""
HAS_A_SHORT_DEMO = """
A, val, ans = [1, 2], 4, []

def solve(first, curr_sum, output_list):
    if curr_sum == val:
        ans.append(output_list)
    for i in range(first, len(A)) if curr_sum < val else ():
        solve(i, curr_sum + A[i], output_list + [A[i]])

solve(0, 0, [])
print(ans)
"""
COUNTS_DOWN = """
def knapsack(pos, weights, values, candw, candv, maxw):
    if candw > maxw or pos == -1:
        return -1 if candw > maxw else candv
    taken = knapsack(pos - 1, weights, values, candw + weights[pos], candv + values[pos], maxw)
    return max(taken, knapsack(pos - 1, weights, values, candw, candv, maxw))

weights, values = [7, 8, 3], [30, 60, 20]
print(knapsack(len(weights) - 1, weights, values, 0, 0, 10))
"""
KEEPS_ITS_BOARD = """
def place(row, n, board, solutions):
    if row == n:
        solutions.append(board[:])
    for col in range(n) if row < n else ():
        if all(abs(board[r] - col) not in (0, row - r) for r in range(row)):
            board[row] = col
            place(row + 1, n, board, solutions)

n = 4
board, solutions = [-1] * n, []
place(0, n, board, solutions)
"""
NUMBERS_ITS_BOARDS = """
found = 0

def solve(n, queens=()):
    global found
    if len(queens) == n:
        found += 1
        print(found, *(["Q" if c == q else "#" for c in range(n)] for q in queens), "", sep="\\n")
    for c in range(n):
        if all(abs(c - q) not in (0, len(queens) - r) for r, q in enumerate(queens)):
            solve(n, (*queens, c))

solve(8)
"""
RETURNS_TRUE_WHEN_FULL = """
def sudoku(grid):
    blanks = [(r, c) for r in range(9) for c in range(9) if not grid[r][c]]
    if not blanks:
        return True
    r, c = blanks[0]
    box = [grid[r // 3 * 3 + i // 3][c // 3 * 3 + i % 3] for i in range(9)]
    for digit in set(range(1, 10)) - {*grid[r], *box, *(row[c] for row in grid)}:
        grid[r][c] = digit
        if sudoku(grid):
            return grid
    grid[r][c] = 0
    return False
"""


@pytest.mark.parametrize(
    ("problem", "source"),
    [
        pytest.param("tsp", MARKS_ITS_START, id="marks its start"),
        pytest.param("combination-sum", HAS_A_SHORT_DEMO, id="has a short demo"),
        pytest.param("knapsack", COUNTS_DOWN, id="counts down"),
        pytest.param("queens", KEEPS_ITS_BOARD, id="keeps its board"),
        pytest.param("queens", NUMBERS_ITS_BOARDS, id="numbers its boards"),
        pytest.param("sudoku", RETURNS_TRUE_WHEN_FULL, id="returns True when full"),
    ],
)
def test_a_right_program_with_an_odd_habit_passes(problem, source):
    passes(problem, source)


def test_a_program_that_keeps_its_own_target_is_not_blamed_for_it():
    assert "neither passed nor blamed" in refusal(
        "combination-sum", HAS_A_SHORT_DEMO.replace("val", "zz")
    )
