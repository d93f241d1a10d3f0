"""Each rule of the grid puzzles and of exact cover rejects a near miss."""

import itertools

import pytest

from twofold.catalogue.built_in import built_in
from twofold.problems import fifteen

QUEENS, SUDOKU, COVER, NURIKABE, MAZE, FIFTEEN = (
    built_in(name).problem
    for name in ("queens", "sudoku", "exact-cover", "nurikabe", "maze", "fifteen")
)
EMPTY = "." * 16
COLOURS = "a b | x / a x:1 / b x:1 / b x:2 / b x / x:1 / a x / a b"


def judged(problem, text, solution):
    instance = problem.read(text)
    return problem.rules(instance, problem.read_solution(instance, solution))


@pytest.mark.parametrize(
    ("problem", "text", "solution"),
    [
        (QUEENS, "4", "[2, 4, 1, 3]"),
        (QUEENS, "4 up to symmetry", "2 4 1 3"),
        (QUEENS, ".Q../#.../..../....", "2 4 1 3"),
        (SUDOKU, "1..............1", "1234 3412 2143 4321"),
        (SUDOKU, "." * 36, "123456/456123/231564/564231/312645/645312"),
        (COVER, COLOURS, "2 1"),
        (NURIKABE, "2 . ./. . ./. . 2", "..#/###/#.."),
        (NURIKABE, "? ./. .", "../.."),
        (NURIKABE, "1 ./. .", "0 1\n1 1"),
        (MAZE, "S./#E", "right, down"),
        (MAZE, "S./#E", "RLRD"),
        (FIFTEEN, "1 2 3 0", "-"),
        (FIFTEEN, "1 2 0 3", "R"),
        (FIFTEEN, "1 0 2 3\ngoal blank-first", "L"),
    ],
)
def test_a_solution_breaks_no_rule(problem, text, solution):
    assert judged(problem, text, solution) is None


@pytest.mark.parametrize(
    ("problem", "text", "solution", "rule"),
    [
        (QUEENS, "4", "2 4 1", "3 queens, not 4"),
        (QUEENS, "4", "1 3 0 2", "off the board"),
        (QUEENS, "4", "2 4 1 5", "off the board"),
        (QUEENS, "4", "2 4 1 4", "2,4 and 4,4 share a column"),
        (QUEENS, "2", "1 2", "share a falling diagonal"),
        (QUEENS, "2", "2 1", "share a rising diagonal"),
        (QUEENS, "..Q./..../..../....", "2 4 1 3", "placed at 1,3 is missing"),
        (QUEENS, ".#../..../..../....", "2 4 1 3", "forbidden square 1,2"),
        (QUEENS, "4 up to symmetry", "3 1 4 2", "not the least"),
        (SUDOKU, EMPTY, "123434122143432", "15 cells, not 16"),
        (SUDOKU, EMPTY, "1234341221434325", "r4c4 holds 5"),
        (SUDOKU, EMPTY, "123434122143432.", "r4c4 is left blank"),
        (SUDOKU, "...............2", "1234341221434321", "r4c4 is given as 2"),
        (SUDOKU, EMPTY, "3234141221434321", "row 1 has 3 twice"),
        (SUDOKU, EMPTY, "2134341221434321", "column 1 has 2 twice"),
        (SUDOKU, EMPTY, "1234214334124321", "box 1 has 2 twice"),
        (SUDOKU, "." * 36, "123456/345612/561234/214365/436521/652143", "box 1 has 3 twice"),
        (COVER, COLOURS, "1", "item b is not covered"),
        (COVER, COLOURS, "1 7", "both cover item a"),
        (COVER, COLOURS, "1 3", "different colours"),
        (COVER, COLOURS, "1 4", "both cover item x"),
        (COVER, COLOURS, "4 6", "both cover item x"),
        (COVER, COLOURS, "1 2 5", "no primary item"),
        (COVER, COLOURS, "7 7", "chosen twice"),
        (COVER, COLOURS, "0", "no option 0"),
        (COVER, COLOURS, "8", "no option 8"),
        (NURIKABE, "1 .", ".", "1 cell, not 2"),
        (NURIKABE, "1 .", "##", "number at 1,1 is shaded"),
        (NURIKABE, "1 .", "..", "2 cells, not 1"),
        (NURIKABE, "1 . .", ".#.", "0 numbers"),
        (NURIKABE, "? . ?", "...", "2 numbers"),
        (NURIKABE, ". 1 .", "#.#", "2 parts"),
        (NURIKABE, "1 ./. 1", ".#/#.", "2 parts"),
        (NURIKABE, "1 . ./. . .", ".##/###", "block at 1,2"),
        (MAZE, "S./#E", "DR", "wall at 2,1"),
        (MAZE, "S.E", "L", "leaves the grid"),
        (MAZE, "S.E", "R", "not the end"),
        (MAZE, "SE.", "RR", "not the end"),
        (FIFTEEN, "1 0 2 3", "R", "off the board"),
        (FIFTEEN, "1 2 0 3", "-", "tile 3 is out of place"),
        (FIFTEEN, "1 2 3 0\ngoal blank-first", "-", "do not reach the goal"),
    ],
)
def test_a_near_miss_is_told_the_rule_that_it_breaks(problem, text, solution, rule):
    assert rule in judged(problem, text, solution)


def test_a_broken_rule_has_its_squares():
    assert judged(QUEENS, "4", "2 4 1 4").squares == {(2, 4), (4, 4)}


def test_clashing_givens_are_named():
    assert "row 1 has 1 twice, at r1c1 and r1c2" in SUDOKU.remark(SUDOKU.read("11" + "." * 14))
    assert SUDOKU.remark(SUDOKU.read("12" + "." * 14)) is None


def test_the_parity_remark_is_made_of_just_the_positions_that_cannot_reach_the_goal():
    for rows, cols in (2, 3), (3, 2):
        reached = [fifteen.Fifteen(rows, cols, (1, 2, 3, 4, 5, 0))]
        known = set(reached)
        for board in reached:
            fresh = set(fifteen._neighbours(board)) - known
            known |= fresh
            reached += fresh
        boards = (fifteen.Fifteen(rows, cols, tiles) for tiles in itertools.permutations(range(6)))
        assert {board for board in boards if FIFTEEN.remark(board) is None} == known


@pytest.mark.parametrize(("n", "classes"), [(1, 1), (4, 1), (5, 2), (6, 1), (7, 6)])
def test_up_to_symmetry_one_solution_of_each_class_is_left(n, classes):
    board = QUEENS.read(str(n), up_to_symmetry="yes")
    assert (
        sum(not QUEENS.rules(board, c) for c in itertools.permutations(range(1, n + 1))) == classes
    )


def test_the_first_exact_cover_is_ordered_by_items_and_not_by_numbers():
    cover = COVER.read("a b / b / a b / a")
    assert min([(1, 3), (2,)], key=lambda chosen: COVER.order(cover, chosen)) == (2,)


@pytest.mark.parametrize(
    ("problem", "text", "candidates", "total"),
    [
        (QUEENS, "5", itertools.permutations(range(1, 6)), 10),
        (COVER, COLOURS, (c for k in (1, 2) for c in itertools.combinations(range(1, 8), k)), 2),
    ],
)
def test_splitting_to_the_end_gives_each_solution_once(problem, text, candidates, total):
    instance = problem.read(text)
    solutions = [c for c in candidates if not problem.rules(instance, c)]
    assert len(solutions) == total
    parts, leaves = [()], []
    for part in parts:
        further = problem.split(instance, part)
        (leaves if further is None else parts).extend([part] if further is None else further)
    assert sorted(leaves) == sorted(solutions)
