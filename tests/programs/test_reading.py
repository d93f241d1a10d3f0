"""Each habit of writing an answer down is read as what it says. No program runs here.

A habit is a function from an instance and its solutions to an output. The solutions below were
worked out by hand or by brute force, and reading the output must give them back.
"""

# ruff: noqa: E501 (a habit reads best on one line)

import pickle
import pprint
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, chain, permutations

import cloudpickle
import pytest

from twofold.api import InputError, define
from twofold.catalogue.built_in import built_in
from twofold.core.tokens import Unordered
from twofold.programs.call.output import Output
from twofold.programs.read.default_forms import own_answers
from twofold.programs.read.inference import infer_readings
from twofold.programs.read.reading import Unreadable, says_no_solution


def placements(n):
    def is_safe(cols):
        return all(abs(a - b) != j - i for j, b in enumerate(cols) for i, a in enumerate(cols[:j]))

    return list(filter(is_safe, permutations(range(1, n + 1))))


GRID = (1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1)
NINE = tuple((r * 3 + r // 3 + c) % 9 + 1 for r in range(9) for c in range(9))


def without(cells, *places):
    return "".join("." if at in places else str(digit) for at, digit in enumerate(cells))


KNOWN = {
    "queens": {str(n): placements(n) for n in range(1, 7)},
    "maze": {
        "SE": ["R"],
        "S#E": [],
        "S/E": ["D"],
        "S../##./E..": ["RRDDLL"],
        "..#./S.#E/....": ["RDRRU"],
        "E.../.##./...S": ["UULLL"],
        "S.#./.#../#..E": [],
        ".S../.#../.E..": ["LDDR"],
    },
    "fifteen": {
        "123/456/780": [""],
        "123/456/708": ["R"],
        "123/046/758": ["RDR"],
        "012/453/786": ["RRDD"],
        "123/405/786": ["RD"],
        "1 2 3 4/5 6 7 8/9 10 0 11/13 14 15 12": ["RD"],
    },
    "doublets": {
        "cold ward/cord card wart": [("cold", "cord", "card", "ward")],
        "none cost/cone cose": [("none", "cone", "cose", "cost")],
        "way day/say": [("way", "day")],
        "hit cog/hot dot": [],
        "hit cog/hot cot": [("hit", "hot", "cot", "cog")],
    },
    "addition-chain": {"1": [(1,)], "2": [(1, 2)], "3": [(1, 2, 3)], "5": [(1, 2, 4, 5)], "7": [(1, 2, 3, 4, 7)]},
    "superprime": {
        "1": [(2,), (3,), (5,), (7,)],
        "2": [tuple(map(int, str(p))) for p in (23, 29, 31, 37, 53, 59, 71, 73, 79)],
        "8": [tuple(map(int, str(p))) for p in (23399339, 29399999, 37337999, 59393339, 73939133)],
        "9": [],
    },
    "sudoku": {
        without(NINE, 0, 10, 80): [NINE],
        without(NINE, *range(5, 60, 3)): [NINE],
        without(NINE, 40): [NINE],
        "2" + without(NINE, 1, 9, 27)[1:].replace("2", ".", 0): [],
    },
    "betsy": {"1": [""], "2": ["RDL"], "3": ["RRDDLULD", "DRURDDLL"]},
    "exact-cover": {
        "a b c\na\nb c\na b\nc": [(1, 2), (3, 4)],
        "a b\na b\na": [(1,)],
        "a b c\na b\nb c": [],
        "a b c\nc\nb\na": [(1, 2, 3)],
    },
    "nurikabe": {"1 . 1\n. . .\n1 . 1": [tuple(".#.###.#.")], "1 .\n. .": [tuple(".###")], "1 1": []},
    "knight-cover": {"3": [((1, 1), (1, 2), (1, 3), (2, 2))], "4": [((2, 2), (2, 3), (3, 2), (3, 3))]},
}  # fmt: skip


def known(name):
    problem = built_in(name).problem
    texts = KNOWN[name].items()
    if name == "doublets":
        texts = [(text.replace("/", "\n"), solutions) for text, solutions in texts]
    return problem, [(problem.read(text), solutions) for text, solutions in texts]


def printed(*parts):
    """Each part is a line, or any nesting of lines."""

    def lines(part):
        return [part] if isinstance(part, str) else [line for each in part for line in lines(each)]

    return Output(printed="".join(f"{line}\n" for line in lines(parts)))


def returned(value):
    return Output(value=value)


def left(value, says=None, changed=True):
    return Output(value=says, left={"grid": value}, changed=frozenset(["grid"] if changed else []))


def spaced(items):
    return " ".join(map(str, items))


def readings_of(problem, cases, habit, **options):
    samples = [(instance, habit(instance, solutions)) for instance, solutions in cases]
    return infer_readings(
        problem, samples, **{"ask": None, "form_name": None, "may_print": True} | options
    )


def solutions_read(reading, instance, output):
    answer = reading.answer(instance, output)
    assert answer.total in (None, len(answer.listed))
    if answer.cost is not None:
        assert answer.cost == reading.problem.cost(instance, answer.listed[-1].solution)
    return [given.flaw or given.solution for given in answer.listed]


def assert_is_read(problem, cases, habit, description, ask):
    """The first reading with this description gives back the solutions. `*` marks a non-default."""
    readings = readings_of(problem, cases, habit)
    names = [f"{'' if each.is_default else '*'}{each}" for each in readings]
    assert description in names

    reading = readings[names.index(description)]
    reading = pickle.loads(cloudpickle.dumps(reading)) if problem.name == "betsy" else reading
    for instance, solutions in cases:
        found = solutions_read(reading, instance, habit(instance, solutions))
        if ask == "all":
            assert found == solutions
        else:
            assert set(found) == set(solutions[:1])
    assert (reading.ask, reading.shown, reading.lists) == (ask, True, True)
    return reading


def from_0(solution):
    return [each - 1 for each in solution]


def board(cols, piece="Q", blank=".", size=None):
    size = size or len(cols)
    rows = [[piece if c == col else blank for c in range(1, size + 1)] for col in cols]
    return rows + [[blank] * size] * (size - len(cols))


def drawn(*arguments, **options):
    return [spaced(row) for row in board(*arguments, **options)]


def numbered(solutions):
    return enumerate(solutions, 1)


def growing(cols):
    return [cols[:length] for length in range(1, len(cols) + 1)]


LISTS, BOARDS = "columns from 0, as printed", "boards of Q, as printed"
QUEENS = [
    ("columns from 0", "all", lambda q, S: returned([from_0(s) for s in S])),
    ("columns from 1", "all", lambda q, S: Output(value=list(S), yielded=True)),
    ("columns from 0", "one", lambda q, S: returned(from_0(S[0]) if S else [])),
    ("columns from 0", "one", lambda q, S: returned(dict(enumerate(from_0(S[0]))) if S else -1)),
    ("columns from 0", "one", lambda q, S: returned(from_0(S[0]) if S else "No solution")),
    ("boards of Q", "all", lambda q, S: returned([board(s) for s in S])),
    ("boards of Q", "all", lambda q, S: returned([["".join(row) for row in board(s, " Q ", " - ")] for s in S])),
    ("boards of Q", "all", lambda q, S: returned([["".join(row) for row in board(s, "Q", " ")] for s in S])),
    ("boards of 1", "one", lambda q, S: returned(board(S[0], 1, 0) if S else False)),
    ("boards of Q", "one", lambda q, S: returned("\n".join(drawn(S[0])) if S else "")),
    ("squares from 0", "all", lambda q, S: returned(Unordered(Unordered(enumerate(from_0(s))) for s in S))),
    ("columns from 1", "all", lambda q, S: returned([spaced(s) for s in S])),
    ("boards of 1, left in grid", "one", lambda q, S: left(board(S[0] if S else (), 1, 0, q.n), bool(S), bool(S))),
    ("columns from 0, left in grid", "all", lambda q, S: left([from_0(s) for s in S], None, bool(S))),
    (BOARDS, "all", lambda q, S: printed((f"Solution {k}", drawn(s), "") for k, s in numbered(S))),
    (LISTS, "all", lambda q, S: printed(f"Solution #{k}: {from_0(s)}" for k, s in numbered(S))),
    (LISTS, "all", lambda q, S: printed(f"{k}. {spaced(from_0(s))}" for k, s in numbered(S))),
    (LISTS, "all", lambda q, S: printed(f"{k}: {spaced(from_0(s))}" for k, s in numbered(S))),
    (LISTS, "all", lambda q, S: printed(f"{k} {from_0(s)}" for k, s in numbered(S))),
    (LISTS, "all", lambda q, S: printed(f"--- Solution {k} ---\n{from_0(s)}" for k, s in numbered(S))),
    (LISTS, "all", lambda q, S: printed("".join(map(str, from_0(s))) for s in S)),
    (BOARDS, "all", lambda q, S: printed((drawn(s, "Q", 0), "") for s in S)),
    (BOARDS, "all", lambda q, S: printed(("=" * 9, map("".join, board(s, "Q", "-"))) for s in S)),
    ("boards of 1, as printed", "all", lambda q, S: printed(drawn(s, 1, 0) for s in S)),
    ("boards of #, as printed", "all", lambda q, S: printed((drawn(s, "#", "o"), "Done") for s in S)),
    ("boards of X, as printed", "all", lambda q, S: printed(([f"{'+-' * q.n}+\n|{'|'.join(row)}|" for row in board(s, "X", " ")], "") for s in S)),
    (BOARDS, "all", lambda q, S: printed(("  " + spaced(range(q.n)), [f"{r} {row}" for r, row in enumerate(drawn(s))]) for s in S)),
    (BOARDS, "all", lambda q, S: printed(("\t" + "\t".join(map(str, range(1, q.n + 1))), [f"\n{r}\t" + "\t".join(row) for r, row in numbered(board(s))]) for s in S)),
    (BOARDS, "all", lambda q, S: printed(([f"\x1b[1m{row}\x1b[0m" for row in drawn(s)], "") for s in S)),
    (BOARDS, "all", lambda q, S: printed(f"N = {q.n}", drawn((), size=q.n), "", ((drawn(s), "") for s in S))),
    ("squares from 0, as printed", "all", lambda q, S: printed(str([[r, c] for r, c in enumerate(from_0(s))]) for s in S)),
    ("squares from 1, as printed", "all", lambda q, S: printed(([f"Queen at ({r}, {c})" for r, c in numbered(s)], "") for s in S)),
    ("squares from 0, as printed", "all", lambda q, S: printed(([f"Row {r}: column {c}" for r, c in enumerate(from_0(s))], "") for s in S)),
    ("columns from 1, as printed", "one", lambda q, S: printed([f"Queen {r} is placed in column {c}" for r, c in numbered(S[0])] if S else "Not possible")),
    ("squares such as a1, as printed", "all", lambda q, S: printed(spaced(f"{chr(96 + c)}{r}" for r, c in numbered(s)) for s in S)),
    ("columns from 1, after an unused place, as printed", "all", lambda q, S: printed(str([0, *s]) for s in S)),
    (LISTS, "all", lambda q, S: printed((str(from_0(s)), drawn(s)) for s in S)),
    ("numbered boards, as printed", "all", lambda q, S: printed((str(from_0(s)), [str([(c == j) * r for c in range(1, q.n + 1)]) for r, j in numbered(s)], "") for s in S)),
    ("columns from 1, as printed", "all", lambda q, S: printed(map(spaced, S), str(len(S)))),
    ("columns from 1, as printed", "all", lambda q, S: printed(str(len(S)), map(spaced, S))),
    (LISTS, "all", lambda q, S: printed((str(from_0(s)) for s in S), f"Found {len(S)} solutions for {q.n} queens in 0.25 s")),
    (LISTS, "all", lambda q, S: printed(str(q.n), (spaced(from_0(s)) for s in S))),
    (LISTS, "all", lambda q, S: printed(((f"Trying {[0] * q.n}", f"Found {from_0(s)}") for s in S), f"No of solutions: {len(S)}")),
    (LISTS, "all", lambda q, S: printed(pprint.pformat([from_0(s) for s in S], width=30), "Nodes visited: 17")),
    (LISTS, "all", lambda q, S: printed(f"{len(S)} solutions: {[from_0(s) for s in S]}")),
    (LISTS, "all", lambda q, S: printed((str(from_0(s)) for s in S), [f"First solution: {from_0(s)}" for s in S[:1]])),
    (LISTS, "all", lambda q, S: printed(f"[{', '.join(f'np.int64({c})' for c in from_0(s))}]" for s in S)),
    (LISTS, "all", lambda q, S: Output(printed="Enter n (1-12): " + "".join(f"{spaced(from_0(s))}\n" for s in S))),
    (BOARDS, "all", lambda q, S: Output(printed="How many queens? " + printed((drawn(s), "") for s in S).printed)),
    ("boards of 1, as printed", "one", lambda q, S: printed(str(bool(S)), map(str, board(S[0] if S else (), 1, 0, q.n)))),
    ("boards of 1, as printed", "one", lambda q, S: printed("[" + "\n ".join(f"[{row}]" for row in drawn(S[0], "1.", "0.")) + "]" if S else "None")),
    ("squares from 0, as printed", "one", lambda q, S: printed([f"{r} {c}" for r, c in enumerate(from_0(S[0]))] if S else "No solution")),
    ("squares from 0, as printed", "one", lambda q, S: printed([f"{r} {c}\r\r" for r, c in enumerate(from_0(S[0]))] if S else "No solution\r\r")),
    ("columns from 1, as printed", "one", lambda q, S: printed(spaced(S[0]) if S else "0")),
    (BOARDS, "one", lambda q, S: printed(((f"Placing a queen in row {len(p)}", drawn(p, size=q.n)) for p in growing(S[0] if S else (1,))), ("Solution:", drawn(S[0])) if S else "No solution")),
    (BOARDS, "one", lambda q, S: printed("Initial board:", drawn(range(1, q.n + 1)), ("Final board:", drawn(S[0])) if S else "Failed")),
    (f"{BOARDS}, among unfinished ones", "one", lambda q, S: printed((drawn(p, size=q.n), "") for p in growing(S[0] if S else (1,)))),
    (LISTS, "all", lambda q, S: printed(([str(from_0(p)) for p in growing(s)[:-1]], f"Solution: {from_0(s)}") for s in S)),
    ("columns from 1, as printed", "all", lambda q, S: printed("".join(f"[{spaced(s)} ] " for s in S) or "-1")),
    ("squares from 1, as printed", "all", lambda q, S: printed(f"Solution {k} : " + ", ".join(map(str, numbered(s))) for k, s in numbered(S))),
    ("columns from 1, as printed", "all", lambda q, S: printed(("".join(f"{c:5}" for c in s) for s in S), str(len(S)))),
    ("columns from 1, as printed", "one", lambda q, S: printed(str({f"Q{r}": c for r, c in numbered(S[0])}) if S else "None")),
    (BOARDS, "one", lambda q, S: printed(drawn(S[0]) if S else "None", f"Total queens: {q.n}", "Assignments: 26", "Total placements: 26")),
    ("*rows from 0", "one", lambda q, S: returned([S[0].index(c) for c in range(1, q.n + 1)] if S else None)),
]  # fmt: skip

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
WORDS = {"U": "up", "D": "down", "L": "left", "R": "right"}


def walk(start, moves):
    return list(
        accumulate(map(STEPS.get, moves), lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=start)
    )


def cells(maze, moves):
    return walk(next((r, row.index("S")) for r, row in enumerate(maze.rows) if "S" in row), moves)


def marked(maze, solutions, mark, symbols="#.SE", with_ends=False):
    route = cells(maze, solutions[0]) if solutions else []
    route = route if with_ends else route[1:-1]
    plain = dict(zip("#.SE", symbols, strict=True))
    return [
        [mark if (r, c) in route else plain[text] for c, text in enumerate(row)]
        for r, row in enumerate(maze.rows)
    ]


MOVES, CELLS = "moves, as printed", "cells from 0, as printed"
MAZE = [
    ("moves", "best", lambda m, S: returned(S[0] if S else None)),
    ("moves", "best", lambda m, S: returned(S[0] if S else "No path")),
    ("moves", "best", lambda m, S: returned([WORDS[move] for move in "".join(S)])),
    ("compass moves", "best", lambda m, S: returned("".join(S).translate(str.maketrans("UDLR", "NSWE")))),
    ("cells from 0", "best", lambda m, S: returned(cells(m, S[0]) if S else [])),
    ("cells after the start, from 1", "best", lambda m, S: returned([(r + 1, c + 1) for r, c in cells(m, S[0])[1:]] if S else None)),
    ("*cells backwards, from 0", "best", lambda m, S: returned(cells(m, S[0])[::-1] if S else None)),
    ("*cells between the ends, from 0", "best", lambda m, S: returned(cells(m, S[0])[1:-1] if S else None)),
    ("*x,y cells from 0", "best", lambda m, S: returned([(c, r) for r, c in cells(m, S[0])] if S else None)),
    ("offsets such as (0, 1)", "best", lambda m, S: returned([STEPS[move] for move in S[0]] if S else None)),
    ("paths drawn with numbers", "best", lambda m, S: returned([[[None, *cells(m, S[0]), (r, c)].index((r, c)) % (len(S[0]) + 2) for c in range(len(row))] for r, row in enumerate(m.rows)] if S else None)),
    (CELLS, "best", lambda m, S: printed("".join(f"{each} -> " for each in cells(m, S[0])) + "Goal" if S else "None")),
    ("paths drawn with 1", "best", lambda m, S: returned(marked(m, S, 1, [0] * 4, with_ends=True) if S else None)),
    ("paths drawn with ., left in grid", "best", lambda m, S: left(marked(m, S, ".", "# SE"), bool(S))),
    (MOVES, "best", lambda m, S: printed(m.rows, f"Shortest path ({len(S[0])} steps): {S[0]}" if S else "No path")),
    (MOVES, "best", lambda m, S: printed(("YES", str(len(S[0])), S[0]) if S else "NO")),
    (MOVES, "best", lambda m, S: printed(f"Path: {S[0]}, length: {len(S[0])}, nodes: 17" if S else "Path: None")),
    (MOVES, "best", lambda m, S: printed(f"{S[0]} ({len(S[0])} steps)" if S else "-1")),
    (MOVES, "best", lambda m, S: printed(f"{(len(S[0]), S[0])}" if S else "None")),
    (MOVES, "best", lambda m, S: printed([f"Step {k}: move {WORDS[move]}" for k, move in numbered(S[0])] if S else "Unreachable")),
    (CELLS, "best", lambda m, S: printed(" -> ".join(map(str, cells(m, S[0]))) if S else "")),
    (CELLS, "best", lambda m, S: printed(f"Start: {cells(m, '')[0]}", (f"Path: {cells(m, S[0])}", f"Length: {len(S[0]) + 1}") if S else "No path exists.")),
    (CELLS, "best", lambda m, S: printed([f"Visiting {each}" for each in cells(m, "RD")], map(spaced, cells(m, S[0])) if S else "Can't reach the exit")),
    (CELLS, "best", lambda m, S: printed((str(len(S[0]) + 1), map(str, cells(m, S[0]))) if S else "0")),
    (CELLS, "best", lambda m, S: printed(f"[{', '.join(f'Cell(row={r}, col={c})' for r, c in cells(m, S[0]))}]" if S else "[]")),
    ("paths drawn with *, as printed", "best", lambda m, S: printed("Maze:", m.rows, ("Solved:", map("".join, marked(m, S, "*"))) if S else "No way out")),
    ("paths drawn with +, as printed", "best", lambda m, S: printed(map(spaced, marked(m, S, "+", "# SE")) if S else "No path")),
    ("paths drawn with 1, as printed", "best", lambda m, S: printed(map(spaced, marked(m, S, 1, [0] * 4, with_ends=True)) if S else "Solution doesn't exist")),
    (CELLS, "best", lambda m, S: printed((map("".join, marked(m, S, "*")), f"Steps: {len(S[0])}", f"Path coordinates: {cells(m, S[0])}") if S else "No path found!")),
]  # fmt: skip


def states(puzzle, moves, blank=0):
    grid = [
        list(puzzle.tiles[at : at + puzzle.cols]) for at in range(0, len(puzzle.tiles), puzzle.cols)
    ]
    route = walk(divmod(puzzle.tiles.index(0), puzzle.cols), moves)
    found = []
    for (r, c), (to_r, to_c) in zip([route[0], *route], route, strict=False):
        grid[r][c], grid[to_r][to_c] = grid[to_r][to_c], grid[r][c]
        found.append([[tile or blank for tile in row] for row in grid])
    return found


SLIDES = "successive boards, as printed"
FIFTEEN = [
    ("successive boards", "best", lambda p, S: returned(states(p, S[0]))),
    ("successive boards", "best", lambda p, S: returned([tuple(chain(*b)) for b in states(p, S[0])[1:]])),
    ("successive boards", "best", lambda p, S: returned(["\n".join(map(spaced, b)) for b in states(p, S[0], "_")])),
    ("successive boards", "best", lambda p, S: returned([str(b) for b in states(p, S[0])])),
    ("successive boards", "best", lambda p, S: returned([(b, "Move", k) for k, b in enumerate(states(p, S[0]))])),
    ("*successive boards backwards", "best", lambda p, S: returned(states(p, S[0])[::-1])),
    ("moves", "best", lambda p, S: returned([None, *(WORDS[move].title() for move in S[0])])),
    ("*moves of the tile", "best", lambda p, S: returned(S[0].translate(str.maketrans("UDLR", "DURL")))),
    (SLIDES, "best", lambda p, S: printed((f"Step {k}", map(spaced, b), "") for k, b in enumerate(states(p, S[0])))),
    (SLIDES, "best", lambda p, S: printed((map(spaced, b), "") for b in states(p, S[0], " "))),
    (SLIDES, "best", lambda p, S: printed((["".join(f"{t:>3}" for t in row) for row in b], "") for b in states(p, S[0], " "))),
    (SLIDES, "best", lambda p, S: printed((map(str, b), "", "  |", " \\'/", "") for b in states(p, S[0]))),
    (SLIDES, "best", lambda p, S: printed(" -> ".join(str([*chain(*b)]) for b in states(p, S[0])))),
    (SLIDES, "best", lambda p, S: printed("Goal:", map(spaced, states(p, S[0])[-1]), "", ((map(spaced, b), "") for b in states(p, S[0])), f"Solved in {len(S[0])} moves")),
    (MOVES, "best", lambda p, S: printed(f"Solution found in {len(S[0])} moves: {[WORDS[move] for move in S[0]]}")),
    (MOVES, "best", lambda p, S: printed((f"state : {k}", map(spaced, b), f"move to: {WORDS.get(move)}") for k, (move, b) in enumerate(zip([None, *S[0]], states(p, S[0], "B"), strict=True)))),
    (MOVES, "best", lambda p, S: printed(f"Moves: {' '.join(S[0])}", "Time: 0.01 s")),
]  # fmt: skip


def rows(flat, width=9):
    return [list(flat[at : at + width]) for at in range(0, len(flat), width)]


def ruled(flat, blank="0"):
    lines = [
        " | ".join(spaced(d or blank for d in part) for part in rows(row, 3)) for row in rows(flat)
    ]
    return [*lines[:3], "- - - + - - - + - - -", *lines[3:6], "- - - + - - - + - - -", *lines[6:]]


GRIDS = "grids, as printed"
OTHERS = [
    ("sudoku", "grids", "one", lambda p, S: returned(rows(S[0]) if S else None)),
    ("sudoku", "grids", "one", lambda p, S: returned(bool(S) and "".join(map(str, S[0])))),
    ("sudoku", "grids, left in grid", "one", lambda p, S: left(rows(S[0] if S else p.cells), bool(S), bool(S))),
    ("sudoku", "grids, left in grid", "one", lambda p, S: left(rows([str(d or ".") for d in (S[0] if S else p.cells)]), None, bool(S))),
    ("sudoku", GRIDS, "one", lambda p, S: printed("Puzzle:", ruled(p.cells), ("Solved:", ruled(S[0])) if S else "No solution exists")),
    ("sudoku", GRIDS, "one", lambda p, S: printed(ruled(p.cells, " "), "", ruled(S[0]) if S else "Unsolvable")),
    ("sudoku", GRIDS, "one", lambda p, S: printed(ruled(p.cells, "-"), "_" * 20, ruled(S[0] if S else p.cells, "-"))),
    ("sudoku", GRIDS, "one", lambda p, S: Output(printed="".join(f"Row {r}: " for r in range(1, 10)) + printed(map(spaced, rows(S[0])) if S else "invalid!").printed)),
    ("sudoku", GRIDS, "one", lambda p, S: printed("Solution: " + "".join(map(str, S[0])) if S else "none")),
    ("sudoku", GRIDS, "one", lambda p, S: printed(("    " + spaced(range(1, 10)), [f"{name} | {spaced(row)}" for name, row in zip("ABCDEFGHI", rows(S[0]), strict=True)]) if S else "None")),
    ("sudoku", GRIDS, "one", lambda p, S: printed(["*" * 21 if "+" in line else line.replace("|", "*") for line in ruled(S[0])] if S else "None")),
    ("exact-cover", "the rows themselves", "all", lambda c, S: returned([[[int((item, None) in c.options[k - 1]) for item in c.primary] for k in s] for s in S])),
    ("doublets", "words", "best", lambda p, S: returned(list(S[0]) if S else [])),
    ("doublets", "*words backwards", "best", lambda p, S: returned(S[0][::-1] if S else None)),
    ("doublets", "*words between the ends", "best", lambda p, S: returned(S[0][1:-1] if S else None)),
    ("doublets", "words, as printed", "best", lambda p, S: printed(f"{p.start} -> {p.goal}", " -> ".join(S[0]) if S else "no ladder")),
    ("doublets", "words, as printed", "best", lambda p, S: printed((spaced(S[0]).upper(), "Done") if S else "None")),
    ("doublets", "words, as printed", "best", lambda p, S: printed(f"Ladder from {p.start} to {p.goal}: [{', '.join(S[0])}]" if S else "No ladder")),
    ("doublets", "words, as printed", "best", lambda p, S: printed((str(len(S[0])), S[0]) if S else "0")),
    ("addition-chain", "terms", "best", lambda n, S: returned([*S[0], None, None])),
    ("addition-chain", "terms, as printed", "best", lambda n, S: printed(str(len(S[0]) - 1), spaced(S[0]))),
    ("addition-chain", "terms, as printed", "best", lambda n, S: printed(f"Chain length: {len(S[0])}", str(list(S[0])), f"Best: {list(S[0])}")),
    ("superprime", "numbers", "all", lambda n, S: returned([int("".join(map(str, s))) for s in S])),
    ("superprime", "numbers", "one", lambda n, S: returned(int("".join(map(str, S[0]))) if S else None)),
    ("superprime", "numbers, as printed", "all", lambda n, S: printed("".join(map(str, s)) for s in S)),
    ("superprime", "numbers, as printed", "all", lambda n, S: printed(spaced("".join(map(str, s)) for s in S))),
    ("superprime", "numbers, as printed", "all", lambda n, S: printed(("".join(map(str, s)) + " is a superprime" for s in S), f"Total: {len(S)}")),
    ("betsy", "cells from 0", "all", lambda t, S: returned([walk((0, 0), s) for s in S])),
    ("betsy", "numbered boards", "all", lambda t, S: returned([[[walk((0, 0), s).index((r, c)) + 1 for c in range(t.cols)] for r in range(t.rows)] for s in S])),
    ("exact-cover", "numbers from 0", "all", lambda c, S: returned([from_0(s)[::-1] for s in S])),
    ("exact-cover", "the options themselves", "all", lambda c, S: returned([[[item for item, _ in c.options[k - 1]] for k in s] for s in S])),
    ("exact-cover", "numbers from 1, as printed", "all", lambda c, S: printed(map(spaced, S))),
    ("exact-cover", "numbers from 0, as printed", "all", lambda c, S: printed(f"answer= {set(from_0(s))}" for s in S)),
    ("nurikabe", "boards shaded with 1", "all", lambda p, S: returned([rows([int(t == "#") for t in s], len(p.clues[0])) for s in S])),
    ("nurikabe", "boards shaded with #, as printed", "one", lambda p, S: printed("/".join(map("".join, rows(s, len(p.clues[0])))) for s in S)),
    ("knight-cover", "squares from 1", "best", lambda b, S: returned(list(S[0])[::-1])),
]  # fmt: skip

HABITS = [
    *(("queens", *row) for row in QUEENS),
    *(("maze", *row) for row in MAZE),
    *(("fifteen", *row) for row in FIFTEEN),
    *OTHERS,
]


def line_of(row):
    return f"line {row[-1].__code__.co_firstlineno}"


@pytest.mark.parametrize("row", HABITS, ids=line_of)
def test_solutions_are_read_back(row):
    name, description, ask, habit = row
    assert_is_read(*known(name), habit, description, ask)


def miswritten(solution):
    """With its last two items exchanged or, where that changes nothing, without the last."""
    exchanged = solution[:-2] + solution[:-3:-1]
    return solution[:-1] if exchanged == solution else exchanged


@pytest.mark.parametrize(
    "row", [row for row in HABITS if row[0] in ("queens", "sudoku", "doublets")], ids=line_of
)
def test_no_reading_takes_a_wrong_solution_for_the_right_one(row):
    name, _, _, habit = row
    problem, cases = known(name)
    instance, right = [case for case in cases if case[1]][-1]
    wrong = [miswritten(right[0]), *right[1:]]
    for reading in readings_of(problem, [(i, wrong if s is right else s) for i, s in cases], habit):
        with suppress(Unreadable):
            answer = reading.answer(instance, habit(instance, wrong))
            if answer.listed and answer.total in (None, len(answer.listed)):
                assert any(each.solution not in right for each in answer.listed)
        assert reading.lists


@pytest.mark.parametrize(
    "text",
    [
        "{k}",
        "{k}\n0.0031",
        "Total solutions for n = {n}: {k}",
        "There are {k} ways to place {n} queens.",
        "{n}-queens has {k} solution(s)",
        "n={n}, count={k}",
        "For n = {n}, {k} solutions were found in 3 ms",
        "Board size: {n}\nAnswer: {k}\nTime taken: 3 ms",
        "Solutions found by backtracking: {k}",
        "Total solutions using recursion = {k} (17 nodes)",
        "Number of solutions for a {n}x{n} board is {k}. Nodes visited: 99",
        "Explored 120 placements\nDistinct arrangements: {k}",
        "Enter the number of queens: {k}",
        "Number of queens: {k}",
        "Enter the number of queens {k}",
        "Enter n = {k}",
        "N = {k}",
        "Anzahl: {k}",
        "There are {k} placements",
        "The total number is {k}",
        "Solution count: {k}\nStep count: 40",
        "Distinct solutions: 1\nAll solutions: {k}",
        "total_solutions = {k}\nnum_calls = 55",
    ],
)
def test_a_printed_count_is_found_by_its_label(text):
    problem, cases = known("queens")

    def habit(queens, solutions):
        return printed(text.format(n=queens.n, k=len(solutions)))

    reading = readings_of(problem, cases, habit)[0]
    assert (reading.ask, str(reading)) == ("count", "a number, as printed")
    assert [reading.answer(q, habit(q, s)).figure for q, s in cases] == [1, 0, 0, 2, 10, 4]


def test_two_totals_that_differ_for_no_reason_are_unreadable():
    def habit(_, solutions):
        return printed(f"Found {len(solutions)} solutions", f"Total: {3 * len(solutions)}")

    problem, cases = known("queens")
    [reading] = readings_of(problem, cases, habit)
    with pytest.raises(Unreadable, match="both 4 and 12"):
        reading.answer(cases[-1][0], habit(*cases[-1]))


def test_a_count_may_have_commas():
    problem, cases = known("queens")
    reading = readings_of(problem, cases, lambda _, s: printed(f"Total: {len(s)}"))[0]
    assert reading.answer(problem.read("12"), printed("Total: 14,200")).figure == 14200


@pytest.mark.parametrize(
    "habit",
    [
        lambda m, S: returned(len(S[0]) if S else -1),
        lambda m, S: returned(len(S[0]) if S else float("inf")),
        lambda m, S: printed(str(len(S[0])) if S else "-1"),
        lambda m, S: printed(f"Shortest path length: {len(S[0]) if S else -1}"),
        lambda m, S: printed(f"The exit is reached in {len(S[0])} moves" if S else "No exit"),
        lambda m, S: printed("Explored 30 cells", f"Steps: {len(S[0])}" if S else "Unreachable"),
        lambda m, S: printed(m.rows, f"Minimum distance is {len(S[0])}" if S else "Not found"),
    ],
)
def test_a_cost_alone_is_a_figure(habit):
    problem, cases = known("maze")
    reading = readings_of(problem, cases, habit)[0]
    answers = [reading.answer(maze, habit(maze, solutions)) for maze, solutions in cases]
    assert (reading.ask, reading.lists) == ("best", False)
    assert [each.figure for each in answers] == [1, None, 1, 6, 5, 5, None, 4]
    assert [each.says_none for each in answers] == [not solutions for _, solutions in cases]


def test_only_the_solved_board_and_a_cost_is_a_figure():
    def habit(puzzle, solutions):
        return printed(map(spaced, states(puzzle, solutions[0])[-1]), f"{len(solutions[0])} moves")

    assert not readings_of(*known("fifteen"), habit)[0].lists


def test_a_total_may_be_a_cost_or_a_count():
    readings = readings_of(
        *known("addition-chain"), lambda _, s: printed(f"Total: {len(s[0]) - 1}")
    )
    assert [each.ask for each in readings] == ["best", "count"]


@pytest.mark.parametrize(
    "habit",
    [
        lambda m, S: returned(bool(S)),
        lambda m, S: returned(len(S)),
        lambda m, S: printed("YES" if S else "NO"),
        lambda m, S: printed("A path exists" if S else "A path does not exist"),
    ],
)
def test_truth_values_answer_the_ask_one(habit):
    problem, cases = known("maze")
    [reading] = readings_of(problem, cases, habit, ask="one")
    assert [reading.answer(m, habit(m, s)).figure for m, s in cases] == [
        bool(s) or None for _, s in cases
    ]


def test_a_bare_number_does_not_answer_a_request_for_solutions():
    [reading] = readings_of(*known("queens"), lambda _, s: returned(len(s)), ask="all")
    assert not reading.shown


@pytest.mark.parametrize("nothing", [None, False, [], "", -1])
def test_a_program_that_never_answers_has_one_reading_that_finds_nothing(nothing):
    problem, cases = known("queens")
    [reading] = readings_of(problem, cases, lambda *_: returned(nothing))
    assert not reading.shown
    assert reading.answer(cases[0][0], returned(nothing)).listed == []


def test_a_list_of_one_solution_claims_to_be_all():
    readings = readings_of(*known("queens"), lambda _, S: returned(S[:1]))
    assert {each.ask for each in readings} == {"all"}


def test_an_unknown_form_is_refused():
    with pytest.raises(InputError, match="unknown convention"):
        readings_of(*known("queens"), QUEENS[0][-1], form_name="columns from 2")


def test_a_named_form_is_the_only_one_tried():
    [reading] = readings_of(*known("queens"), QUEENS[2][-1], form_name="rows from 0")
    assert reading.name == "rows from 0"


def test_prints_do_not_matter_where_a_value_is_returned():
    def habit(_, solutions):
        return Output(value=[], printed=f"{solutions}\n")

    assert not any(each.from_print for each in readings_of(*known("queens"), habit))


@pytest.mark.parametrize("text", ["No solution", "no path found!", "IMPOSSIBLE", "-1", "None", "Solution does not exist", "No Hamiltonian cycle", "can't be solved", "No Path Error"])  # fmt: skip
def test_words_for_no_solution(text):
    assert says_no_solution(text)


@pytest.mark.parametrize("text", ["No of solutions: 4", "No. of ways: 4", "No more solutions", "Solution no. 3", "1 -1", "list index out of range"])  # fmt: skip
def test_words_that_do_not_deny_a_solution(text):
    assert not says_no_solution(text)


SIX = (2, 4, 6, 1, 3, 5)


def spoiled(habit, extra):
    """The answer to 6 queens, with one more thing in it, under a reading from sound samples."""
    problem, cases = known("queens")
    reading = readings_of(problem, cases, habit)[0]
    output = habit(*cases[-1])
    if isinstance(extra, str):
        output.printed += extra + "\n"
    else:
        output.value.append(extra)
    return reading.answer(cases[-1][0], output)


@pytest.mark.parametrize(
    ("habit", "extra"),
    [
        (lambda q, S: returned([board(s) for s in S]), board((), size=6)),
        (lambda q, S: returned([list(s) for s in S]), []),
        (lambda q, S: returned([list(s) for s in S]), [2, 4]),
        (lambda q, S: printed((drawn(s), "") for s in S), "\n".join(drawn((2, 4), size=6))),
        (lambda q, S: printed((drawn(s), "") for s in S), "\n".join(drawn(SIX)[:5])),
        (lambda q, S: printed(map(spaced, S)), "2 4 6"),
        (lambda q, S: printed(f"Queens at {s}" for s in S), "Queens at (1, 3, 0)"),
    ],
)
def test_what_is_incomplete_is_kept_as_a_claim(habit, extra):
    listed = spoiled(habit, extra).listed
    assert len(listed) == 5
    assert listed[-1].flaw or len(listed[-1].solution) < 6


@pytest.mark.parametrize(
    ("habit", "extra"),
    [
        (lambda q, S: returned([list(s) for s in S]), ["a", "b"]),
        (lambda q, S: printed(map(spaced, S)), "No solution exists."),
        (lambda q, S: printed(f"Solution: {list(s)}" for s in S), "Solution: [[1, 2], 3]"),
        (lambda q, S: printed((drawn(s), "") for s in S), "Q . . . . . .\n" * 6),
        (
            lambda q, S: printed((str(s), drawn(s)) for s in S),
            f"{SIX}\n" + "\n".join(drawn(range(1, 7))),
        ),
        (lambda q, S: printed(map(spaced, S), f"Total: {len(S)}"), "Total: 7"),
    ],
)
def test_what_breaks_the_convention_is_unreadable(habit, extra):
    with pytest.raises(Unreadable):
        spoiled(habit, extra)


def test_a_large_solution_need_not_be_drawn():
    problem, cases = known("queens")
    reading = readings_of(problem, cases, lambda _, S: printed((str(s), drawn(s)) for s in S))[0]
    assert solutions_read(reading, cases[-1][0], printed(str(SIX))) == [SIX]


def test_a_list_and_a_drawing_that_never_agree_are_unreadable():
    def habit(queens, solutions):
        return printed((str(s), drawn(range(1, queens.n + 1))) for s in solutions)

    problem, cases = known("queens")
    for reading in readings_of(problem, cases, habit):
        with pytest.raises(Unreadable, match="two readings"):
            reading.answer(cases[-1][0], habit(*cases[-1]))


@pytest.mark.parametrize("text", ["YES\n{wrong}\n{moves}", "Path: {moves} ({wrong} steps)"])
def test_a_cost_that_is_always_one_too_many_is_read_as_stated(text):
    def habit(_, solutions):
        return printed([text.format(wrong=len(s) + 1, moves=s) for s in solutions] or "NO")

    problem, cases = known("maze")
    for reading in readings_of(problem, cases, habit):
        assert reading.answer(cases[3][0], habit(*cases[3])).cost == 7


def test_marks_that_are_not_one_path_are_a_flaw():
    problem, cases = known("maze")
    reading = readings_of(problem, cases, lambda m, S: returned(marked(m, S, "*") if S else None))[
        0
    ]
    maze = problem.read("S..E/..../....")
    for drawing, flawed in [
        ("S**E/..../....", False),
        ("S*.E/..../....", True),
        ("S**E/..../*...", True),
    ]:
        [given] = reading.answer(maze, returned(drawing.split("/"))).listed
        assert bool(given.flaw) == flawed
    [given] = reading.answer(maze, returned(["S*.E", ".***", "...."])).listed
    assert given.solution == "RDRRU"


@pytest.mark.parametrize("row", [row for row in MAZE if "printed" in row[0]], ids=line_of)
def test_a_long_path_is_read_like_a_short_one(row):
    problem, cases = known("maze")
    maze, habit = problem.read("S" + "." * 80 + "E"), row[-1]
    reading = readings_of(problem, cases, habit)[0]
    assert solutions_read(reading, maze, habit(maze, ["R" * 81])) == ["R" * 81]


def test_rows_of_spaces_belong_to_a_drawn_maze():
    def habit(maze, solutions):
        return printed(map("".join, marked(maze, solutions, "*", "# SE")))

    problem, cases = known("maze")
    maze = problem.read("S.E/.../...")
    assert solutions_read(readings_of(problem, cases, habit)[0], maze, habit(maze, ["RR"])) == [
        "RR"
    ]


def test_a_path_that_touches_itself_agrees_with_its_drawing():
    def habit(maze, solutions):
        return printed(map("".join, marked(maze, solutions, "*")), solutions or "No path")

    problem, cases = known("maze")
    reading, maze = readings_of(problem, cases, habit)[0], problem.read("S../.../..E")
    for moves in ("RRDLLDRR", "DDRUURDD"):
        assert solutions_read(reading, maze, habit(maze, [moves])) == [moves]


def test_saying_that_there_is_none_is_told_from_saying_nothing_readable():
    problem, cases = known("queens")
    reading = readings_of(problem, cases, lambda _, S: printed("Queens", map(spaced, S)))[0]
    answers = [
        reading.answer(cases[2][0], printed("Queens", text)) for text in ("", "No way", "Keine")
    ]
    assert [(each.says_none, each.unread) for each in answers] == [
        (False, False),
        (True, False),
        (False, True),
    ]


def test_cuts_are_read_in_their_own_form():
    problem, cases = known("queens")
    samples = [(q, Output(value=len(s), cuts=["[0, 2]", "[1]"])) for q, s in cases[3:]]
    [reading] = infer_readings(problem, samples, ask=None, form_name=None, may_print=True)
    assert reading.cuts_name == "columns from 0"
    assert reading.partials(cases[3][0], ["[1, 3]", "1 3", "[0]"]) == [(2, 4), (1,)]


def own(cases, **parts):
    """A user's problem on which only the given solutions obey the rules."""
    problem = define(search=lambda n: cases[n], rules=lambda n, s: s in cases[n], **parts).problem
    example = next(each for solutions in cases.values() for each in solutions)
    problem = replace(problem, answers=own_answers(problem, example))
    return problem, [(problem.read(str(n)), solutions) for n, solutions in cases.items()]


CYCLES = {
    3: [(0, 1, 2, 0), (0, 2, 1, 0)],
    4: [],
    5: [(0, 2, 4, 1, 3, 0)],
    6: [(0, 5, 0), (0, 4, 0)],
}
MATRICES = {
    1: [((1,),)],
    2: [],
    3: [((1, 2, 3), (3, 1, 2), (2, 3, 1))],
    4: [((1, 2), (2, 1), (3, 4))],
}
NAMES = {1: [("a", "b")], 2: [], 3: [("b", "c", "a")], 4: [("c", "a")]}
OWN, OWN_PRINTED = "the problem's own form", "the problem's own form, as printed"
OWN_HABITS = [
    (CYCLES, OWN, "one", lambda _, S: returned(list(S[0]) if S else [])),
    (CYCLES, OWN, "one", lambda _, S: returned(dict(enumerate(S[0])) if S else -1)),
    (CYCLES, OWN, "all", lambda _, S: returned(list(map(list, S)))),
    (CYCLES, "*numbers from 1", "one", lambda _, S: returned([v + 1 for v in S[0]] if S else None)),
    (CYCLES, f"{OWN}, left in grid", "one", lambda _, S: left(list(S[0]) if S else [0, 1], bool(S))),
    (CYCLES, OWN_PRINTED, "all", lambda _, S: printed((f"Cycle {k}: {' -> '.join(map(str, s))}" for k, s in numbered(S)), f"{len(S)} cycles")),
    (CYCLES, OWN_PRINTED, "all", lambda _, S: printed(str(len(S)), map(spaced, S))),
    (CYCLES, OWN_PRINTED, "one", lambda _, S: printed(map(str, S[0]) if S else "-1")),
    (CYCLES, OWN_PRINTED, "one", lambda _, S: printed("Vertices: [0, 1, 2]", f"Order: {list(S[0])}" if S else "No cycle")),
    (MATRICES, OWN, "one", lambda _, S: returned(list(map(list, S[0])) if S else None)),
    (MATRICES, OWN, "all", lambda _, S: returned([list(map(list, s)) for s in S])),
    (MATRICES, OWN_PRINTED, "one", lambda _, S: printed(map(spaced, S[0]) if S else "Solution does not exist")),
    (MATRICES, OWN_PRINTED, "one", lambda _, S: printed(("Solution:", [str(list(row)) for row in S[0]]) if S else "None")),
    (NAMES, OWN, "one", lambda _, S: returned(list(S[0]) if S else [])),
    (NAMES, OWN_PRINTED, "one", lambda _, S: printed(" -> ".join(S[0]) if S else "No solution")),
]  # fmt: skip


@pytest.mark.parametrize("row", OWN_HABITS, ids=line_of)
def test_a_users_problem_has_the_same_habits(row):
    cases, description, ask, habit = row
    assert_is_read(*own(cases), habit, description, ask)


PACKINGS = {1: [(4,)], 2: [], 3: [(1000, 34)], 4: [(2, 5, 9)], 5: [(3, 3, 1, 1)]}


@pytest.mark.parametrize(
    "text",
    ["{cost}\n{items}", "({cost}, [{items}])", "[{items}] {cost}", "Cost: {cost}, items: {items}", "Best value = {cost}\nChosen: {items}"],
)  # fmt: skip
def test_a_users_cost_is_read_beside_the_solution(text):
    def habit(_, solutions):
        return printed(
            [text.format(cost=sum(s), items=", ".join(map(str, s))) for s in solutions] or "-1"
        )

    problem, cases = own(PACKINGS, cost=lambda _, solution: sum(solution))
    reading = assert_is_read(problem, cases, habit, OWN_PRINTED, "best")
    assert reading.answer(cases[3][0], printed(text.format(cost=17, items="2, 5, 9"))).cost == 17


def test_a_printed_decimal_may_be_rounded():
    problem, cases = own(PACKINGS, cost=lambda _, solution: sum(solution) / 3)
    reading = readings_of(problem, cases, lambda _, S: printed(f"{sum(s) / 3:.2f}" for s in S))[0]
    answer = reading.answer(cases[3][0], printed("5.33"))
    assert (answer.figure, answer.rounding) == (5.33, pytest.approx(0.005, rel=0.01))


@pytest.mark.parametrize("written", [lambda s: str(list(s)), spaced])
def test_an_empty_solution_may_be_printed_among_others(written):
    problem, cases = own({1: [(1,), ()], 2: [(1, 2), (2,), ()], 3: [(1, 3), (2, 3)]})
    assert_is_read(problem, cases, lambda _, S: printed(map(written, S)), OWN_PRINTED, "all")


def test_a_users_cost_alone_is_a_figure():
    problem, cases = own(PACKINGS, cost=lambda _, solution: sum(solution))
    reading = readings_of(problem, cases, lambda _, S: printed(str(sum(S[0]) if S else -1)))[0]
    assert (reading.ask, reading.answer(cases[2][0], printed("1034")).figure) == ("best", 1034)


def test_an_unordered_solution_is_read_in_its_usual_order():
    problem, cases = own({1: [(1, 5)], 2: [(2, 3, 7), (4, 8)]}, unordered=True)
    assert_is_read(problem, cases, lambda _, S: returned([list(s)[::-1] for s in S]), OWN, "all")
