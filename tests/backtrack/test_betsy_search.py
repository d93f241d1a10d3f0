from itertools import product

import pytest
from support import answers, count, nodes

from twofold.backtrack import betsy
from twofold.backtrack.betsy import search, tree
from twofold.backtrack.kernels.betsy import tours
from twofold.backtrack.strategies import dfs
from twofold.catalogue.built_in import built_in
from twofold.core.solver import Request
from twofold.problems.betsy import Betsy

PROBLEM = built_in("betsy").problem

SMALL = [(rows, cols) for rows, cols in product(range(1, 8), repeat=2) if rows * cols <= 21]


def naive(rows, cols, path=((0, 0),), moves=""):
    if len(path) == rows * cols and path[-1] == (rows - 1, 0):
        yield moves
    row, col = path[-1]
    beside = (row + 1, col), (row, col - 1), (row, col + 1), (row - 1, col)
    for move, square in zip("DLRU", beside, strict=True):
        if 0 <= square[0] < rows and 0 <= square[1] < cols and square not in path:
            yield from naive(rows, cols, (*path, square), moves + move)


def by_dfs(instance, request):
    return dfs.search(tree, instance, request)


@pytest.mark.parametrize(("rows", "cols"), SMALL)
def test_tours_are_those_of_a_naive_walk_and_in_order(rows, cols, monkeypatch):
    monkeypatch.setattr(betsy, "BUDGET", 3)
    town, expected = Betsy(rows, cols), sorted(naive(rows, cols))
    assert answers(search, town) == expected
    assert answers(search, town, trace=True) == expected
    assert answers(by_dfs, town) == expected
    assert count(search, town) == len(expected)


def test_published_counts():
    counts = [count(search, Betsy(side, side)) for side in range(1, 9)]
    assert counts == [1, 1, 2, 8, 86, 1770, 88418, 8934966]


@pytest.mark.parametrize("town", [Betsy(1, 1), Betsy(2, 2), Betsy(3, 1), Betsy(4, 4), Betsy(4, 5)])
def test_a_given_keeps_just_the_tours_that_begin_with_it(town):
    every = sorted(naive(town.rows, town.cols))
    short = ["".join(moves) for length in range(5) for moves in product("DLRU", repeat=length)]
    for given in [*short, *every, *(tour + move for tour in every for move in "DU"), "X"]:
        expected = [tour for tour in every if tour.startswith(given)]
        assert answers(search, town, given=given) == expected
        assert count(search, town, given=tuple(given)) == len(expected)


@pytest.mark.parametrize("town", [Betsy(3, 23), Betsy(4, 16), Betsy(16, 4)])
def test_the_memo_changes_no_count_on_64_squares_or_more(town, monkeypatch):
    remembering = count(search, town)
    monkeypatch.setattr(tours, "KEY_SQUARES", 0)
    assert remembering == count(search, town) > 0


def test_narrow_boards_of_over_64_squares_follow_their_formulas():
    assert count(search, Betsy(27, 3)) == 2**25
    assert count(search, Betsy(3, 27)) == 2**13
    assert count(search, Betsy(2, 100)) == count(search, Betsy(100, 1)) == 1


def test_the_memo_saves_nodes(monkeypatch):
    remembering = nodes(search, Betsy(7, 7), "count")
    monkeypatch.setattr(tours, "KEY_SQUARES", 0)
    assert 2 * remembering < nodes(search, Betsy(7, 7), "count")


@pytest.mark.parametrize("town", [Betsy(10, 12), Betsy(11, 11), Betsy(2, 100), Betsy(100, 100)])
def test_a_large_board_has_its_first_tour_at_once(town):
    (tour,) = answers(search, town, "first")
    assert PROBLEM.rules(town, tour) is None


def test_the_wrong_colours_need_no_search():
    assert list(search(Betsy(99, 100), Request("count"))) == []
