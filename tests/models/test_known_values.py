"""Published values, mostly the OEIS's, and the cases that a horizon or a symmetry could spoil."""

from functools import partial
from itertools import product

import pytest
from support import DATA, answers, count, needs_data

from twofold.core.solver import ASKS, Part
from twofold.models import (
    addition_chain,
    betsy,
    desert,
    doublets,
    fifteen,
    knight_cover,
    maze,
    nurikabe,
    queens,
    sudoku,
    superprime,
)
from twofold.models.asks.runner import search
from twofold.problems.betsy import Betsy
from twofold.problems.desert import Desert
from twofold.problems.doublets import Doublets
from twofold.problems.fifteen import Fifteen
from twofold.problems.knight_cover import KnightCover
from twofold.problems.maze import Maze
from twofold.problems.nurikabe import ANY_SIZE, Nurikabe
from twofold.problems.queens import Queens
from twofold.problems.sudoku import Sudoku


def by(module):
    return partial(search, module.model)


@pytest.mark.parametrize(
    ("module", "instances", "counts"),
    [
        (queens, map(Queens, range(1, 12)), [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680]),
        (queens, [Queens(n, up_to_symmetry=True) for n in range(4, 11)], [1, 2, 1, 6, 12, 46, 92]),
        (sudoku, [Sudoku(2, 2, (0,) * 16)], [288]),
        (superprime, [*range(1, 10), 30], [4, 9, 14, 16, 15, 12, 8, 5, 0, 0]),
        (betsy, [Betsy(n, n) for n in range(1, 7)], [1, 1, 2, 8, 86, 1770]),
        (
            addition_chain,
            [*range(1, 16), 29, 47],
            [1, 1, 1, 1, 2, 2, 5, 1, 3, 4, 15, 3, 10, 14, 4, 132, 220],
        ),
    ],
)
def test_counts(module, instances, counts):
    assert [count(by(module), instance) for instance in instances] == counts


def test_fewest_knights():
    covers = [answers(by(knight_cover), KnightCover(n, n), "best")[0] for n in range(4, 11)]
    assert list(map(len, covers)) == [6, 7, 8, 10, 14, 18, 22]


def test_the_parts_of_a_count_with_symmetry_sum_to_the_whole():
    cells = list(product(range(1, 8), repeat=2))
    parts = [
        count(by(queens), Queens(7), given=cell, part=Part(number, len(cells)))
        for number, cell in enumerate(cells)
    ]
    assert sum(parts) == 40


def test_a_given_alone_is_counted_without_symmetry():
    counts = [count(by(queens), Queens(8), given=(column,)) for column in range(1, 9)]
    assert counts == [4, 8, 16, 18, 18, 16, 8, 4]


def test_a_nearly_full_wide_board_is_counted():
    columns = [*range(2, 71, 2), *range(1, 70, 2)]  # A solution, since 70 is 4 modulo 6.
    board = Queens(70, placed=frozenset(list(enumerate(columns, 1))[:-1]))
    assert answers(by(queens), board) == [tuple(columns)] and count(by(queens), board) == 1


def test_oblong_boxes_are_two_high_and_three_wide():
    (grid,) = answers(by(sudoku), Sudoku(2, 3, (0,) * 36), "first")
    assert grid[:18] == (1, 2, 3, 4, 5, 6, 4, 5, 6, 1, 2, 3, 2, 1, 4, 3, 6, 5)


def test_water_may_have_to_be_shared_out():
    party = ((1, 2), (2, 3), (3, 3))
    assert answers(by(desert), Desert(3, ((6, 1), (2, 1), (2, 1))), given=party) == [party]
    assert answers(by(desert), Desert(6, ((5, 1),) * 3), "first") == [((1, 1), (2, 6))]


def test_a_26_move_eight_puzzle():
    puzzle = Fifteen(3, 3, (7, 2, 4, 5, 0, 6, 8, 3, 1), blank_first=True)
    assert len(answers(by(fifteen), puzzle, "best")[0]) == 26


@pytest.mark.parametrize("ask", ASKS)
def test_no_solution_is_proved_where_a_horizon_would_grow_for_ever(ask):
    assert answers(by(fifteen), Fifteen(4, 4, (*range(1, 14), 15, 14, 0)), ask) == []
    assert answers(by(fifteen), Fifteen(4, 4, (*range(1, 16), 0), blank_first=True), ask) == []
    assert answers(by(maze), Maze(("S..#..", "...#..", "...#.E")), ask) == []
    assert answers(by(doublets), Doublets("aa", "zz", ("ab", "ba", "bb", "yy", "yz")), ask) == []
    assert answers(by(betsy), Betsy(9, 10), ask) == []


def test_a_given_may_pass_the_goal_and_come_back():
    assert answers(by(maze), Maze(("SE.",)), given="RR") == ["RRL"]
    assert answers(by(doublets), Doublets("a", "b", ()), given=tuple("aba")) == [tuple("abab")]
    assert answers(by(fifteen), Fifteen(2, 2, (1, 2, 3, 0)), given="UL") == ["ULRD"]


def test_one_chain_is_found_far_beyond_the_reach_of_the_best():
    (chain,) = answers(by(addition_chain), 1_000_003, "one")
    assert chain[0] == 1 and chain[-1] == 1_000_003 and list(chain) == sorted(set(chain))
    assert all(any(term - earlier in chain for earlier in chain) for term in chain[1:])


@needs_data
@pytest.mark.parametrize("name", ["07x07_0026", "09x12_0329", "10x10_0726", "12x12_0164"])
def test_published_nurikabe(name):
    path = DATA / "nurikabe" / "janko" / name
    rows = [line.split() for line in path.with_suffix(".txt").read_text().strip().splitlines()[1:]]
    marks = {"-": 0, "?": ANY_SIZE}
    clues = tuple(tuple(marks[c] if c in marks else int(c) for c in row) for row in rows)
    cells = path.with_suffix(".sol").read_text().split()[2:]
    published = tuple("#" if cell == "x" else "." for cell in cells)
    assert answers(by(nurikabe), Nurikabe(clues), "unique") == [published]
