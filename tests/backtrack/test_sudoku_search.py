from itertools import islice
from random import Random

import numpy as np
import pytest
from support import DATA, answers, count, needs_data

from twofold.backtrack import sudoku
from twofold.backtrack.kernels import mrv
from twofold.backtrack.kernels.sudoku import any_side, clause_learning
from twofold.backtrack.sudoku import search
from twofold.catalogue.built_in import built_in
from twofold.core.solver import Progress, Request
from twofold.problems.sudoku import Sudoku

PROBLEM = built_in("sudoku").problem

SHAPES = [(2, 2), (2, 3), (3, 3), (4, 4), (5, 5)]


def empty(height, width):
    return Sudoku(height, width, (0,) * (height * width) ** 2)


def slowly(puzzle):
    """Every solution in order, cell by cell."""
    side, cells = puzzle.side, list(puzzle.cells)

    def units(at):
        row, column = divmod(at, side)
        return row, column, (row // puzzle.box_height, column // puzzle.box_width)

    def fill(blanks):
        if not blanks:
            yield tuple(cells)
            return
        at, *rest = blanks
        for digit in sorted(set(range(1, side + 1)) - {cells[other] for other in peers[at]}):
            cells[at] = digit
            yield from fill(rest)
        cells[at] = 0

    where = [set(enumerate(units(at))) for at in range(len(cells))]
    peers = {
        a: [b for b, w in enumerate(where) if w & where[a]] for a, d in enumerate(cells) if not d
    }
    return [grid for grid in fill(list(peers)) if PROBLEM.rules(puzzle, grid) is None]


def random_puzzle(rng, height, width, blanks):
    """A full grid with some cells blanked, and now and then one changed."""
    side = height * width
    given = rng.sample(range(1, side + 1), side)
    cells = list(answers(search, empty(height, width), "one", given=given)[0])
    for at in rng.sample(range(len(cells)), blanks):
        cells[at] = 0
    if rng.random() < 0.3:
        cells[rng.randrange(len(cells))] = rng.randint(1, side)
    return Sudoku(height, width, tuple(cells))


@pytest.mark.parametrize(
    ("shape", "blanks", "puzzles"),
    [((2, 2), 13, 30), ((2, 3), 26, 30), ((3, 3), 44, 25), ((4, 4), 90, 4), ((5, 5), 150, 2)],
)
def test_every_ask_matches_a_slow_search(shape, blanks, puzzles):
    rng = Random(blanks)
    for _ in range(puzzles):
        puzzle = random_puzzle(rng, *shape, blanks)
        right = slowly(puzzle)
        assert sorted(answers(search, puzzle)) == right
        assert answers(search, puzzle, "first") == right[:1]
        assert count(search, puzzle) == len(right)


@pytest.mark.parametrize("budget", [1, 5, 100_000])
def test_the_two_kernels_agree_however_often_they_pause(budget, monkeypatch):
    monkeypatch.setattr(sudoku, "NODES_PER_SLICE", budget)
    rng = Random(budget)
    for _ in range(60):
        puzzle = random_puzzle(rng, 3, 3, rng.randint(0, 55))
        general = sum(e.counted for e in sudoku._by_mrv(puzzle, puzzle.cells, False, 0))
        assert count(search, puzzle) == len(set(answers(search, puzzle))) == general


@pytest.mark.parametrize(("shape", "blanks"), [((2, 3), 28), ((3, 3), 55), ((4, 4), 150)])
def test_calling_on_the_search_that_learns_changes_no_answer(shape, blanks, monkeypatch):
    rng = Random(blanks)
    puzzles = [random_puzzle(rng, *shape, blanks) for _ in range(20)]
    right = [sorted(answers(search, puzzle, limit=300)) for puzzle in puzzles]
    monkeypatch.setattr(sudoku, "NODES_PER_SLICE", 1)
    monkeypatch.setattr(any_side, "PATIENCE", 1)
    monkeypatch.setattr(mrv, "STEPS_PER_SLICE", 3000)
    monkeypatch.setattr(clause_learning, "DEAD_ENDS_PER_SLICE", 1)
    for puzzle, grids in zip(puzzles, right, strict=True):
        found = sorted(answers(search, puzzle, limit=300))
        assert found == grids or len(set(found)) == len(grids) == 300


def test_learning_solves_and_refutes_hard_puzzles_while_it_forgets(monkeypatch):
    monkeypatch.setattr(clause_learning, "DEAD_ENDS_PER_SLICE", 3)
    # Arto Inkala's puzzle of 2012, with each digit in its second cell.
    hard = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
    for digit in ".123456789":
        puzzle = PROBLEM.read(hard[0] + digit + hard[2:])
        cells = np.array(puzzle.cells)[:, None]
        moves = np.flatnonzero((cells == 0) | (cells == np.arange(1, 10)))
        *_, (_, made) = clause_learning.find(any_side._places(3, 3)[moves], 4 * 81, seed=0)
        found = [] if made is None else [tuple(moves[made] % 9 + 1)]
        assert found == answers(search, puzzle)
        assert len(found) == (digit in ".1")


def test_the_empty_4x4_has_288_solutions():
    assert count(search, empty(2, 2)) == len(set(answers(search, empty(2, 2)))) == 288


@pytest.mark.parametrize("shape", SHAPES)
def test_an_empty_grid_streams_different_solutions(shape):
    grids = answers(search, empty(*shape), limit=20)
    assert len(set(grids)) == 20
    assert not any(PROBLEM.rules(empty(*shape), grid) for grid in grids)


def test_the_first_9x9_grid():
    rows = "123456789456789123789123456214365897365897214897214365531642978642978531978531642"
    assert answers(search, empty(3, 3), "first") == [tuple(map(int, rows))]


@pytest.mark.parametrize("shape", SHAPES)
def test_two_givens_that_clash_leave_no_solution(shape):
    side = shape[0] * shape[1]
    for other in side - 1, side * (side - 1), side + 1:  # In the row, the column and the box.
        cells = [int(at in (0, other)) for at in range(side * side)]
        assert count(search, Sudoku(*shape, tuple(cells))) == 0


@pytest.mark.parametrize("shape", [(2, 2), (3, 3)])
def test_given_narrows_the_solutions(shape):
    puzzle = random_puzzle(Random(5), *shape, blanks={2: 13, 3: 52}[shape[0]])
    everything, size = sorted(answers(search, puzzle)), len(puzzle.cells)
    assert len(everything) > 1
    for at in range(size + 1):
        for digit in -1, 0, 1, 3, puzzle.side, puzzle.side + 1, 300:
            given = (*[None] * at, digit)
            right = [grid for grid in everything if PROBLEM.extends(grid, given)]
            assert answers(search, puzzle, "first", given=given) == right[:1]
            assert count(search, puzzle, given=given) == len(right)


def test_a_small_contradiction_in_a_sparse_grid_is_found():
    # In the bottom middle box, 1, 5 and 6 have only two cells between them.
    marks = {(1, 4): 1, (2, 4): 5, (3, 4): 6, (1, 6): 6, (2, 6): 1, (3, 6): 5, (9, 5): 2}
    cells = tuple(marks.get((r, c), 0) for r in range(1, 10) for c in range(1, 10))
    assert answers(search, Sudoku(3, 3, cells), "one") == []


@pytest.mark.parametrize("shape", [(3, 3), (4, 4)])
def test_an_endless_count_keeps_reporting(shape):
    events = list(islice(search(empty(*shape), Request("count")), 2))
    assert [type(event) for event in events] == [Progress, Progress]


@needs_data
@pytest.mark.parametrize("name", ["top95", "17clue_first1000", "hardest_1905_11plus_first500"])
def test_published_puzzles_have_just_their_solution(name):
    puzzles = (DATA / "sudoku" / f"{name}.txt").read_text().split()
    solutions = (DATA / "sudoku" / f"{name}.solutions").read_text().split()
    for puzzle, solution in zip(puzzles, solutions, strict=True):
        assert answers(search, PROBLEM.read(puzzle), "unique") == [tuple(map(int, solution))]


@needs_data
def test_tdokus_puzzles_have_their_published_counts():
    for line in (DATA / "sudoku" / "tdoku_test_puzzles.txt").read_text().split():
        puzzle, solutions, *_ = line.split(":")
        assert count(search, PROBLEM.read(puzzle)) == int(solutions)


@needs_data
@pytest.mark.parametrize("name", ["16x16_puzzlekit_544", "25x25_acs_70_0", "25x25_gecode_p90"])
def test_large_puzzles_are_solved_and_proved_unique(name):
    puzzle = PROBLEM.read((DATA / "sudoku" / f"{name}.txt").read_text())
    [grid] = answers(search, puzzle, "unique")
    assert PROBLEM.rules(puzzle, grid) is None
