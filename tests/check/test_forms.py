"""Each shape of answer is read as what it is: the right program passes and the broken one fails."""

# ruff: noqa: E501 (a program reads best on one line)

import check_programs as p
import pytest

BOARD = '[["Q" if c == col else "." for c in range(n)] for col in cols]'
Q = ("queens", p.QUEENS, "n")
MAZE = ("maze", p.MAZE, "rows")
COVER = ("exact-cover", p.COVER, "primary, secondary, options")
COVERS = "covers(primary, secondary, options)"

RETURNED = [
    (*Q, "list(placements(n))", "all", "columns from 0", p.ONE_DIAGONAL, "invalid"),
    (*Q, "([c + 1 for c in cols] for cols in placements(n))", "all", "columns from 1", p.SKIPS_A_COLUMN, "missed"),
    (*Q, "next(placements(n), [])", "one", "columns from 0", p.ONE_DIAGONAL, "invalid"),
    (*Q, "sum(1 for _ in placements(n))", "count", "a number", p.SKIPS_A_COLUMN, "wrong-count"),
    (*Q, f"[{BOARD} for cols in placements(n)]", "all", "boards of Q", p.ONE_DIAGONAL, "invalid"),
    (*Q, "next(([[int(c == k) for c in range(n)] for k in cols] for cols in placements(n)), False)", "one", "boards of 1", p.ONE_DIAGONAL, "invalid"),
    (*Q, "{frozenset(enumerate(cols)) for cols in placements(n)}", "all", "squares from 0", p.SKIPS_A_COLUMN, "missed"),
    (*Q, '[" ".join(str(c + 1) for c in cols) for cols in placements(n)]', "all", "columns from 1", p.SKIPS_A_COLUMN, "missed"),
    ("sudoku", p.SUDOKU, "grid", "grid if fill(grid) else None", "one", "grids", p.NO_NINE, "missed"),
    ("sudoku", p.SUDOKU, "grid", 'fill(grid) and "".join(map(str, sum(grid, [])))', "one", "grids", p.NO_NINE, "missed"),
    ("sudoku", p.SUDOKU, "grid", "fill(grid)", "one", "grids, left in grid", ("if fill(grid):", "if fill(grid) is None:"), "missed"),
    (*MAZE, "route(rows)[1]", "best", "moves", p.NEVER_UP, "missed"),
    (*MAZE, "list(route(rows)[1] or '')", "best", "moves", p.NEVER_UP, "missed"),
    (*MAZE, "route(rows)[0]", "best", "cells from 0", ("popleft()", "pop()"), "not-optimal"),
    (*MAZE, "[(r + 1, c + 1) for r, c in (route(rows)[0] or [])[1:]]", "best", "cells after the start, from 1", p.NEVER_UP, "missed"),
    (*MAZE, "len(route(rows)[0] or []) - 1", "best", "a number", ("deque([([start],", "deque([([start, start],"), "not-optimal"),
    ("fifteen", p.FIFTEEN, "grid", "slides(grid)[0]", "best", "successive boards", p.STOPS_EARLY, "invalid"),
    ("fifteen", p.FIFTEEN, "grid", "list(slides(grid)[1])", "best", "moves", p.STOPS_EARLY, "invalid"),
    (*COVER, COVERS, "all", "numbers from 0", p.DROPS_OPTION_0, "missed"),
    (*COVER, f"[[options[k] for k in each] for each in {COVERS}]", "all", "the options themselves", p.DROPS_OPTION_0, "missed"),
    ("doublets", p.LADDER, "start, goal, words", "ladder(start, goal, words)", "best", "words", p.TWO_LETTERS, "invalid"),
    ("superprime", p.SUPERPRIME, "n", "grown(n)", "all", "numbers", p.ONE_IS_PRIME, "invalid"),
    ("superprime", p.SUPERPRIME, "n", "len(grown(n))", "count", "a number", p.ONE_IS_PRIME, "wrong-count"),
    ("superprime", p.SUPERPRIME, "n", "min(grown(n), default=None)", "one", "numbers", p.ONE_IS_PRIME, "invalid"),
    ("addition-chain", p.CHAIN, "n", "chain(n)", "best", "terms", p.NEVER_DOUBLES, "not-optimal"),
    ("betsy", p.BETSY, "n", "tours(n)", "all", "cells from 0", p.ENDS_ANYWHERE_LOW, "invalid"),
    ("betsy", p.BETSY, "n", "[[[t.index((r, c)) + 1 for c in range(n)] for r in range(n)] for t in tours(n)]", "all", "numbered boards", p.ENDS_ANYWHERE_LOW, "invalid"),
    ("udder", p.UDDER, "distances, orders", "schedule(distances, orders)[0]", "best", "numbers from 0", p.LONGEST, "not-optimal"),
    ("udder", p.UDDER, "distances, orders", "[orders[k] for k in schedule(distances, orders)[0]]", "best", "the orders themselves", p.LONGEST, "not-optimal"),
    ("nurikabe", p.NURIKABE, "grid", "shadings(grid)", "all", "boards shaded with 1", p.SEA_IN_PIECES, "invalid"),
    ("desert", p.DESERT, "days, nomads", "party(days, nomads)", "best", "pairs from 0", ("-plan.count(0)", "plan.count(0)"), "not-optimal"),
]  # fmt: skip


@pytest.mark.parametrize("case", RETURNED, ids=lambda case: f"{case[0]}-{case[4]}-{case[5]}")
def test_a_returned_answer_is_read_by_its_shape(both_ways, case):
    problem, search, parameters, value, ask, convention, (old, new), kind = case
    source = f"{search}\ndef solve({parameters}):\n    return {value}\n"
    result = both_ways(problem, source, old, new, kind)
    assert (result.ask, result.convention) == (ask, convention)


def test_knights_are_read_as_squares(both_ways):
    result = both_ways("knight-cover", p.KNIGHTS, *p.TOO_MANY, "not-optimal", sizes="1..4")
    assert result.convention == "squares from 0"


EACH = "for k, cols in enumerate(placements(n), 1):"
PRINTED_QUEENS = [
    f'{EACH} print("Solution", k); [print(*row) for row in {BOARD}]; print()',
    f'{EACH} print(f"Solution #{{k}}: {{list(cols)}}")',
    f'{EACH} print("=" * 9); [print("".join("Q" if c == j else "-" for c in range(n))) for j in cols]',
    f'{EACH} [print(*(int(c == j) for c in range(n))) for j in cols]',
    f'{EACH} [print(" ".join("#" if c == j else "o" for c in range(n))) for j in cols]; print("Done")',
    f'{EACH} [print("+-" * n + "+\\n|" + "|".join(" X"[c == j] for c in range(n)) + "|") for j in cols]; print()',
    f'{EACH} print(" ", *range(n)); [print(r, *row) for r, row in enumerate({BOARD})]',
    f"{EACH} print([[r, c] for r, c in enumerate(cols)])",
    f'{EACH} [print(f"Queen at ({{r + 1}}, {{c + 1}})") for r, c in enumerate(cols)]; print()',
    f"{EACH} print(cols); [print(*row) for row in {BOARD}]",
    f'print("N =", n); [print(*["."] * n) for _ in range(n)]; print()\n    {EACH} [print(*row) for row in {BOARD}]; print()',
    f"{EACH} print(*(c + 1 for c in cols))\n    print(len(list(placements(n))))",
    f'{EACH} print(cols)\n    print(f"Found {{len(list(placements(n)))}} solutions for {{n}} queens in 0.25 s")',
    f"{EACH} print([0, *(c + 1 for c in cols)])",
    f'{EACH} print(*(f"{{chr(97 + c)}}{{r + 1}}" for r, c in enumerate(cols)))',
    f'{EACH} [print(f"Row {{r}}: column {{c}}") for r, c in enumerate(cols)]; print()',
    f'{EACH} print("", *range(1, n + 1), sep="\\t"); [print("\\n" + str(r), *row, sep="\\t") for r, row in enumerate({BOARD}, 1)]',
    f"{EACH} print(list(cols)); [print([(c == j) * r for c in range(n)]) for r, j in enumerate(cols, 1)]; print()",
    f"print(n)\n    {EACH} print(*cols)",
    f'{EACH} print("Trying", [0] * n); print("Found", cols)\n    print("No of solutions:", len(list(placements(n))))',
    'import pprint; pprint.pprint(list(placements(n))); print("Nodes visited:", 17)',
]  # fmt: skip


@pytest.mark.parametrize("printing", PRINTED_QUEENS, ids=range(len(PRINTED_QUEENS)))
def test_printed_solutions_are_found_among_labels_and_frames(both_ways, printing):
    source = f"{p.QUEENS}\ndef solve(n):\n    {printing}\n"
    assert both_ways("queens", source, *p.SKIPS_A_COLUMN, "missed").ask == "all"


@pytest.mark.parametrize(
    "line",
    [
        "Total solutions for n = {n}: {k}",
        "There are {k} ways to place {n} queens.",
        "{n}-queens has {k} solution(s)",
        "n={n}, count={k}",
        "Board size: {n}\\nAnswer: {k}\\nTime taken: 3 ms",
    ],
)
def test_a_labelled_total_is_a_count(both_ways, line):
    source = f'{p.QUEENS}\ndef solve(n):\n    k = len(list(placements(n)))\n    print(f"{line}")\n'
    assert both_ways("queens", source, *p.SKIPS_A_COLUMN, "wrong-count").ask == "count"


RULED = """
def show(grid):
    for r, row in enumerate(grid):
        if r in (3, 6):
            print("- - - + - - - + - - -")
        print(" | ".join(" ".join(map(str, row[at : at + 3])) for at in (0, 3, 6)))

def solve(puzzle):
    grid = [row[:] for row in puzzle]
    print("Puzzle:")
    show(grid)
    if fill(grid):
        print("Solved:")
        show(grid)
    else:
        print("No solution exists")
"""
PRINTED = [
    ("sudoku", p.SUDOKU + RULED, p.NO_NINE, "missed"),
    ("maze", p.MAZE + 'def solve(rows):\n    print("\\n".join(rows)); m = route(rows)[1]\n    print(f"Shortest path ({len(m)} steps): {m}" if m else "No path")', p.NEVER_UP, "missed"),
    ("maze", p.MAZE + 'def solve(rows):\n    print(" -> ".join(map(str, route(rows)[0] or [])))', p.NEVER_UP, "missed"),
    ("fifteen", p.FIFTEEN + 'def solve(grid):\n    for k, b in enumerate(slides(grid)[0]):\n        print("Step", k); [print(*row) for row in b]; print()', p.STOPS_EARLY, "invalid"),
    ("doublets", p.LADDER + 'def solve(start, goal, words):\n    print(start, "->", goal); w = ladder(start, goal, words)\n    print(" -> ".join(w) if w else "no ladder")', p.TWO_LETTERS, "invalid"),
    ("superprime", p.SUPERPRIME + 'def solve(n):\n    print(*grown(n), sep="\\n")', p.ONE_IS_PRIME, "invalid"),
    ("superprime", p.SUPERPRIME + 'def solve(n):\n    print(*grown(n))', p.ONE_IS_PRIME, "invalid"),
    ("addition-chain", p.CHAIN + 'def solve(n):\n    print(len(chain(n)) - 1); print(*chain(n))', p.NEVER_DOUBLES, "not-optimal"),
    ("addition-chain", p.CHAIN + 'def solve(n):\n    print("Chain length:", len(chain(n))); print(chain(n)); print("Best:", chain(n))', p.NEVER_DOUBLES, "not-optimal"),
    ("udder", p.UDDER + 'def solve(distances, orders):\n    print(schedule(distances, orders)[1])', p.LONGEST, "not-optimal"),
    ("exact-cover", p.COVER + f'def solve(primary, secondary, options):\n    for each in {COVERS}: print(*(k + 1 for k in each))', p.DROPS_OPTION_0, "missed"),
    ("nurikabe", p.NURIKABE + 'def solve(grid):\n    for s in shadings(grid): print("/".join("".join(".#"[b] for b in row) for row in s))', p.SEA_IN_PIECES, "invalid"),
]  # fmt: skip


@pytest.mark.parametrize("case", PRINTED, ids=lambda case: case[0])
def test_a_printed_answer_is_read_by_its_shape(both_ways, case):
    problem, source, (old, new), kind = case
    assert both_ways(problem, source, old, new, kind).convention.endswith("as printed")
