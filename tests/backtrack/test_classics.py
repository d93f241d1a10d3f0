from functools import partial
from math import factorial, perm

import pytest
from support import DATA, answers, count, events_of, needs_data, nodes

from twofold.backtrack import queens
from twofold.backtrack.classics import (
    budd,
    dlx,
    generate_and_test,
    iterative,
    multiway,
    nurikabe_bits,
    sudoku_bits,
    wirth,
)
from twofold.backtrack.strategies import binary, dfs
from twofold.core.solver import Node, Progress
from twofold.problems.nurikabe import Nurikabe
from twofold.problems.queens import Queens
from twofold.problems.sudoku import Sudoku

IN_ORDER = [partial(dfs.search, queens.tree), wirth.search, iterative.search, budd.search]
BINARY = [binary.copy, binary.trail, binary.heights]
ON_SUDOKU = [multiway.search, dlx.sudoku, *(partial(way, sudoku_bits.bits) for way in BINARY)]
EMPTY_4X4 = Sudoku(2, 2, (0,) * 16)
LONE_SIX = Nurikabe(((6, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 2)))


def trace(search, instance, ask="all"):
    return [e for e in events_of(search, instance, ask, trace=True) if isinstance(e, Node)]


def last_progress(search, instance):
    return [e for e in events_of(search, instance) if isinstance(e, Progress)][-1]


@pytest.mark.parametrize("search", IN_ORDER)
def test_a_node_is_a_queen_placed_and_solutions_come_in_order(search):
    five = answers(search, Queens(5))
    assert (five[0], five[9]) == ((1, 3, 5, 2, 4), (5, 3, 1, 4, 2))
    assert five == sorted(five)
    assert nodes(search, Queens(4), "first") == 8
    assert nodes(search, Queens(8)) == 2056
    assert count(search, Queens(8)) == 92
    assert count(search, Queens(8, up_to_symmetry=True)) == 12


@pytest.mark.parametrize("search", IN_ORDER)
def test_the_trace_of_four_queens_marks_its_dead_ends(search):
    shown = [(n.parent, tuple(n.partial), n.outcome) for n in trace(search, Queens(4), "first")]
    assert shown == [
        (None, (), "open"),
        (0, (1,), "open"),
        (1, (1, 3), "dead"),
        (1, (1, 4), "open"),
        (3, (1, 4, 2), "dead"),
        (0, (2,), "open"),
        (5, (2, 4), "open"),
        (6, (2, 4, 1), "open"),
        (7, (2, 4, 1, 3), "solution"),
    ]


@pytest.mark.parametrize(
    ("search", "candidates"),
    [
        (generate_and_test.any_square, 16**4),
        (generate_and_test.distinct_squares, perm(16, 4)),
        (generate_and_test.one_per_column, 4**4),
        (generate_and_test.permutations, factorial(4)),
    ],
)
def test_generate_and_test_tries_its_whole_space_and_reports_each_solution_once(search, candidates):
    assert nodes(search, Queens(4)) == candidates
    assert answers(search, Queens(4)) == [(2, 4, 1, 3), (3, 1, 4, 2)]


@pytest.mark.parametrize("search", [*IN_ORDER[1:], dlx.queens, generate_and_test.permutations])
def test_a_nearly_full_wide_board_is_finished(search):
    columns = (*range(2, 71, 2), *range(1, 71, 2))
    board = Queens(70, frozenset(enumerate(columns, 1)) - {(1, 2), (70, 69)})
    assert answers(search, board) == [columns]


def test_prefix_testing_finds_the_first_solution_in_fewer_nodes_than_searching_in_order():
    board = Queens(20)
    assert answers(dlx.queens, board, "first")[0][:9] == (1, 3, 5, 2, 4, 13, 15, 12, 18)
    assert nodes(dlx.queens, board, "first") < 199_635 == nodes(wirth.search, board, "first")


@pytest.mark.parametrize("search", ON_SUDOKU)
def test_the_empty_4x4_sudoku_has_288_solutions(search):
    assert count(search, EMPTY_4X4) == 288


@pytest.mark.parametrize("search", ON_SUDOKU)
def test_boxes_of_side_6_are_two_high_and_three_wide(search):
    (grid,) = answers(search, Sudoku(2, 3, (0,) * 36), "first")
    assert grid[:18] == (1, 2, 3, 4, 5, 6, 4, 5, 6, 1, 2, 3, 2, 1, 4, 3, 6, 5)


@needs_data
@pytest.mark.parametrize("search", ON_SUDOKU)
def test_hard_sudokus_get_their_known_solutions(search):
    puzzles = (DATA / "sudoku/hardest.txt").read_text().split()
    solutions = next((DATA / "sudoku").glob("hardest.*solutions*")).read_text().split()
    for puzzle, solution in zip(puzzles[:3], solutions, strict=False):
        sudoku = Sudoku(3, 3, tuple(map(int, puzzle.replace(".", "0"))))
        assert answers(search, sudoku, "unique") == [tuple(map(int, solution))]


@pytest.mark.parametrize(
    ("bits", "puzzle"), [(sudoku_bits.bits, EMPTY_4X4), (nurikabe_bits.bits, LONE_SIX)]
)
def test_copy_trail_and_heights_walk_one_tree_and_differ_in_memory(bits, puzzle):
    searches = [partial(way, bits) for way in BINARY]
    copy, trail, heights = ([n._replace(picture=None) for n in trace(s, puzzle)] for s in searches)
    assert len(copy) > 10
    assert copy == trail == heights
    copy, trail, heights = (last_progress(search, puzzle) for search in searches)
    assert copy.depth == trail.depth == heights.depth
    assert (copy.held, trail.held, heights.held) == (copy.depth + 1, 1, 1)


def test_heights_shows_guesses_and_takes_a_reversed_guess_down_a_height():
    shown = trace(partial(binary.heights, sudoku_bits.bits), EMPTY_4X4)
    assert [cell.note for cell in shown[3].picture.cells[0]] == ["1?", "2?", "3?", "3"]
    reversal = next(node for node in shown if node.label == "r1c3 is not 3")
    assert [cell.note for cell in reversal.picture.cells[0]] == ["1?", "2?", "2", "2"]
    assert reversal.partial[:4] == (1, 2, 4, 3)
