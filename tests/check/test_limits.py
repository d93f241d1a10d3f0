"""A limit is not a bug, a bug is not a limit, and what would excuse a bug is only offered."""

# ruff: noqa: E501 (a program reads best on one line)

import check_programs as p
import pytest
from check_support import (
    LONG,
    assert_offer_passes,
    both_ways,
    edited,
    fails,
    passes,
    refusal,
    write,
)
from in_process import twofold
from support import as_printed

pytestmark = pytest.mark.slow

queens = p.queens_solve
GUARDS = {
    "asks again": p.QUEENS + "while (n := int(input('Size? '))) < 4:\n    print('Too small, try again')\nprint(list(placements(n)))",
    "raises": queens("if n < 4:\n        raise ValueError('n must be at least 4')\n    return list(placements(n))"),
}  # fmt: skip


@pytest.mark.parametrize("guard", GUARDS)
def test_a_guard_limits_the_check_and_excuses_nothing_within_it(guard):
    entry = ":__main__" if guard == "asks again" else ":solve"
    right, broken = both_ways("queens", GUARDS[guard], p.SKIPS_A_COLUMN, "missed", entry=entry)
    assert as_printed("--only 'n >= 4'") in right.assumed
    assert "checked only within its limit" in str(right)
    assert broken.failure.instance == "7"


def test_a_wrong_answer_behind_a_test_of_the_size_is_no_limit():
    source = queens("if n < 5:\n        return [[0]] * (n == 1)\n    return list(placements(n))")
    assert fails("queens", source, "missed", ":solve").failure.instance == "4"


def test_a_crash_at_one_small_size_is_no_limit():
    source = queens("return len([*placements(n)]) * (n - 2) // (n - 2)")
    assert fails("queens", source, "crash", ":solve").failure.instance == "2"


def test_an_array_of_a_fixed_size_may_be_a_limit_or_a_bug():
    source = queens("([0] * 8)[n]\n    return list(placements(n))")
    message = refusal("queens", source, ":solve", sizes="1..10")
    assert "IndexError" in message
    assert as_printed("--only 'n < 8'") in message
    assert_offer_passes(message, LONG)


def test_the_size_of_a_demo_is_no_limit():
    source = queens("return list(placements(n))[: 99 * (n == 6) + 1]") + "print(solve(6))"
    assert fails("queens", source, "missed").failure.instance == "4"


ONE_SIZE = """
def solve(grid):
    start = tuple(grid[r][c] for r in range({side}) for c in range({side}))
    goal = (*range(1, {side} * {side}), 0)
    queue, seen = [(start, "")], {{start}}
    for board, moves in queue:
        if board == goal:
            return moves
        r, c = divmod(board.index(0), {side})
        for move, y, x in (("U", r - 1, c), ("D", r + 1, c), ("L", r, c - 1), ("R", r, c + 1)):
            if y in range({side}) and x in range({side}):
                tile = board[y * {side} + x]
                after = tuple(tile if t == 0 else 0 if t == tile else t for t in board)
                if after not in seen:
                    seen.add(after)
                    queue.append((after, moves + move))
"""
ENDS_EARLY = ("board == goal", "board[-1] == 0 and board[0] == 1")


@pytest.mark.parametrize("side", [3, 4])
def test_a_size_written_into_the_search_is_a_limit(side):
    right = passes("fifteen", ONE_SIZE.format(side=side), sizes="0..6")
    assert right.family == f"{side}x{side}"
    assert any(f"written for {side}×{side} boards" in note for note in right.notes)


def test_a_size_written_into_the_search_excuses_nothing_at_that_size():
    fails("fifteen", edited(ONE_SIZE.format(side=3), *ENDS_EARLY), "invalid", sizes="0..6")


def test_a_script_for_one_size_may_print_a_space_for_the_blank():
    source = ONE_SIZE.format(side=3).replace('""', "[start]").replace("+ move", "+ [after]") + (
        "for board in solve([[*map(int, input().split())] for _ in range(3)]):\n"
        "    for at in range(0, 9, 3): print(*(tile or ' ' for tile in board[at : at + 3]))\n"
        "    print()\n"
    )
    assert passes("fifteen", source, ":__main__", budget=2, sizes="0..6").family == "3x3"


WALLED = """
def bfs(maze, start, end):
    before, queue = {start: None}, [start]
    for r, c in queue:
        for to in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if to not in before and maze[to[0]][to[1]] != "#":
                before[to] = (r, c)
                queue.append(to)
    path = [end]
    while before.get(path[0]):
        path.insert(0, before[path[0]])
    return path if end in before else None

print(bfs(["#####", "#S.E#", "#####"], (1, 1), (1, 3)))
"""
MATRIX = """
def covers(matrix, covered=frozenset(), rows=()):
    left = [c for c in range(len(matrix[0])) if c not in covered]
    if not left:
        print(list(rows))
    for r in range(len(matrix) if left else 0):
        ones = {c for c in range(len(matrix[r])) if matrix[r][c] == 1}
        if left[0] in ones and not ones & covered:
            covers(matrix, covered | ones, (*rows, r))

covers([[1, 1, 0], [0, 0, 1], [0, 1, 1]])
"""


def test_a_search_that_never_tests_the_edge_is_checked_on_walled_mazes():
    right, broken = both_ways("maze", WALLED, ("(r - 1, c), ", ""), "missed")
    assert "a wall all round" in str(right)
    assert broken.family == "walled"


def test_a_search_that_tests_three_edges_does_not_pass_as_one_for_walled_mazes():
    source = edited(p.MAZE, "0 <= to[0] < len(rows) and", "0 <= to[0] and")
    fails("maze", source + "def solve(rows):\n    return route(rows)[0]", "crash", ":solve")


def test_a_matrix_has_only_primary_items():
    right, _ = both_ways(
        "exact-cover",
        MATRIX,
        ("range(len(matrix) if", "range(1, len(matrix) if"),
        "missed",
        sizes="1..10",
    )
    assert right.family == "primary-only"


def test_only_leaves_instances_out():
    source = queens("return len([*placements(n)]) + n % 2")
    result = passes("queens", source, ":solve", only="n % 2 == 0")
    assert (result.tried, result.assumed) == (3, "")
    assert fails("queens", source, "wrong-count", ":solve", only="n > 3").failure.instance == "5"


def test_only_holds_in_shrinking_too():
    source = edited(p.MAZE, *p.NEVER_UP) + "def solve(rows):\n    return route(rows)[0]"
    result = fails("maze", source, "missed", ":solve", only="len(rows) >= 4 and len(rows[0]) >= 3")
    rows = result.failure.instance.split()
    assert (len(rows), len(rows[0])) == (4, 3)


def test_a_count_of_words_gets_status_2_and_the_command_that_passes():
    file = write(
        p.LADDER
        + "def solve(start, goal, words):\n    return len(ladder(start, goal, words) or [])"
    )
    done = twofold("check", "doublets", f"{file}:solve", "--budget", 0.4, "--sizes", "1..12")
    assert (done.returncode, done.stdout) == (2, "")
    assert "one more than the steps" in done.stderr
    assert_offer_passes(done.stderr)


def test_a_cost_that_is_only_sometimes_one_too_many_fails():
    source = p.CHAIN + "def solve(n):\n    return len(chain(n)) - (n != 7)"
    assert fails("addition-chain", source, "not-optimal", ":solve").failure.instance == "7"


def test_a_path_that_is_not_the_shortest_fails_and_is_offered_a_weaker_ask():
    source = edited(p.MAZE, "popleft()", "pop()") + "def solve(rows):\n    return route(rows)[0]"
    assert "add --ask one" in str(fails("maze", source, "not-optimal", ":solve"))
    assert "whether it is the best was not checked" in str(
        passes("maze", source, ":solve", ask="one")
    )


@pytest.mark.parametrize("has_usual_names", [False, True])
def test_marks_of_visited_cells_in_a_maze_that_is_written_in_are_not_blamed(has_usual_names):
    source = """
        cells = [list("####"), list("#  #"), list("## #"), list("####")]

        def leads(y, x, to_y, to_x):
            cells[y][x] = "o"
            near = [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]
            return (y, x) == (to_y, to_x) or any(cells[r][c] == " " and leads(r, c, to_y, to_x) for r, c in near)

        print(leads(1, 1, 2, 2))
    """
    if has_usual_names:
        source = source.replace("to_y", "end_r").replace("to_x", "end_c").replace("cells", "field")
    assert "instance written in" in refusal("maze", source)


def test_a_search_for_one_size_is_checked_on_that_size():
    source = p.QUEENS.replace("(n, ", "(").replace("== n", "== 6").replace("(n)", "(6)")
    source += "for cols in placements(): print(*cols)"
    right, _ = both_ways("queens", source, p.ONE_DIAGONAL, "invalid", sizes=None)
    assert "written for the one size 6" in str(right)
