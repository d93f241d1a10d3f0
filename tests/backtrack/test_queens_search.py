from collections import Counter
from functools import cache
from itertools import islice, product
from random import Random

import numpy as np
import pytest
from support import answers, count, events_of, nodes

from twofold.backtrack import queens
from twofold.backtrack.kernels import mrv
from twofold.backtrack.kernels.queens import row_by_row, vector_count
from twofold.backtrack.kernels.queens.openings import NO_QUEENS, as_masks
from twofold.backtrack.queens import search, tree
from twofold.backtrack.strategies import dfs
from twofold.catalogue.built_in import built_in
from twofold.core.solver import Node, Part, Progress, Request
from twofold.problems.queens import Queens

PROBLEM = built_in("queens").problem

# OEIS A000170, A002562 and A141843.
COUNTS = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512]
CLASSES = [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955]
FIRST_32 = "1 3 5 2 4 9 11 13 15 6 18 24 26 30 25 31 28 32 27 29 16 19 10 8 17 12 21 7 14 23 20 22"


def clash(a, b):
    return a != b and (a[0] == b[0] or a[1] == b[1] or abs(a[0] - b[0]) == abs(a[1] - b[1]))


@cache
def slowly(instance):
    """Every solution in order, with no cleverness."""
    sides, partials = range(1, instance.n + 1), [()]
    for row in sides:
        squares = [queen for queen in instance.placed if queen[0] == row]
        squares = squares or [(row, c) for c in sides if (row, c) not in instance.forbidden]
        squares = [s for s in squares if not any(clash(s, queen) for queen in instance.placed)]
        partials = [(*p, s) for p in partials for s in squares if not any(clash(s, q) for q in p)]
    solutions = [tuple(column for _, column in partial) for partial in partials]
    return [s for s in solutions if PROBLEM.rules(instance, s) is None]


@cache
def some_solution(n):
    return answers(search, Queens(n), "one")[0]


def random_board(rng, n, open_rows):
    """Most of a solution, some forbidden squares, and now and then a stray queen."""
    placed = set(rng.sample(list(enumerate(some_solution(n), 1)), max(0, n - open_rows)))
    squares = [(row, column) for row in range(1, n + 1) for column in range(1, n + 1)]
    if rng.random() < 0.1:
        placed.add(rng.choice(squares))
    forbidden = set(rng.sample(squares, rng.randint(0, n * n // 8))) - placed
    return Queens(n, frozenset(placed), frozenset(forbidden))


@cache
def random_boards(n):
    boards = [random_board(Random(seed), n, open_rows=9) for seed in range(3)]
    return [(board, slowly(board)) for board in boards]


def in_parts(instance, total, **request):
    return [count(search, instance, part=Part(i, total), **request) for i in range(total)]


@pytest.fixture(params=["as shipped", "by mrv", "by vectors", "from an opening"])
def every_kernel(request, monkeypatch):
    """Send small boards to the kernels meant for large ones, and have them pause all the time."""
    if request.param == "as shipped":
        return
    monkeypatch.setattr(row_by_row, "NODES_PER_SLICE", 7)
    monkeypatch.setattr(vector_count, "NODES_PER_SLICE", 7)
    monkeypatch.setattr(mrv, "STEPS_PER_SLICE", 300)
    monkeypatch.setattr(mrv, "FIRST_ROUND", 2)
    monkeypatch.setattr(queens, "SMALL", 3)
    if request.param == "by vectors":
        monkeypatch.setattr(queens, "TINY", 3)
    if request.param == "from an opening":
        monkeypatch.setattr(queens, "HUGE", 6)


def test_plain_boards_have_the_published_counts():
    assert [count(search, Queens(n)) for n in range(1, 17)] == COUNTS
    assert [count(search, Queens(n, up_to_symmetry=True)) for n in range(1, 17)] == CLASSES


@pytest.mark.usefixtures("every_kernel")
@pytest.mark.parametrize("up_to_symmetry", [False, True])
def test_every_ask_and_given_matches_a_slow_search(up_to_symmetry):
    rng = Random(1)
    for n in range(1, 9):
        instance = Queens(n, up_to_symmetry=up_to_symmetry)
        everything = slowly(instance)
        for tries in range(8):
            given = tuple(rng.choice([None] * 4 + [rng.randint(1, n)]) for _ in range(tries % n))
            right = [solution for solution in everything if PROBLEM.extends(solution, given)]
            assert sorted(answers(search, instance, given=given, seed=tries)) == right
            assert answers(search, instance, "first", given=given) == right[:1]
            assert sum(in_parts(instance, 1 + tries % 3, given=given)) == len(right)


@pytest.mark.usefixtures("every_kernel")
@pytest.mark.parametrize("n", [7, 12, 15, 31, 32, 33, 64, 65, 70])
def test_boards_of_any_width_match_a_slow_search(n):
    seen = 0
    for instance, right in random_boards(n):
        seen += len(right)
        assert sorted(answers(search, instance)) == right
        assert answers(search, instance, "first") == right[:1]
        assert count(search, instance) == sum(in_parts(instance, 3)) == len(right)
    assert seen


@pytest.mark.parametrize("lanes", [8, 16])
def test_vectors_of_each_length_count_as_the_plain_kernel_does(lanes):
    rng = np.random.default_rng(lanes)
    for n, density in (1, 1), (2, 1), (5, 0.9), (11, 1), (13, 0.7), (20, 0.27), (32, 0.12):
        boards = np.concatenate(
            [as_masks(rng.random((n, n)) < density, NO_QUEENS) for _ in range(4)]
        )
        plain = sum(found for board in boards for _, found in row_by_row.RowSearch(board, 0, False))
        assert sum(found for _, found in vector_count.count(boards, lanes)) == plain


@pytest.mark.parametrize("n", [6, 12, 40])
@pytest.mark.parametrize("given", [(0,), (-1,), (99,), (1, 1), (1, 2), (None,) * 40 + (1,), ("a",)])
def test_an_impossible_given_has_no_solution(n, given):
    assert answers(search, Queens(n), "first", given=given) == []
    assert count(search, Queens(n), given=given) == 0


@pytest.mark.parametrize(
    ("rows", "columns"),
    [([28], range(1, 29)), (range(1, 29), [9]), ([26, 27, 28], range(4, 29))],
)
def test_a_contradiction_at_the_far_end_is_seen_at_once(rows, columns):
    assert count(search, Queens(28, forbidden=frozenset(product(rows, columns)))) == 0


def test_a_queen_on_a_forbidden_square_is_no_solution():
    assert count(search, Queens(8, forbidden=frozenset({(1, 1)})), given=(1,)) == 0


@pytest.mark.parametrize("n", [15, 100, 1000, 2500])
@pytest.mark.parametrize("up_to_symmetry", [False, True])
def test_large_boards_get_two_different_solutions(n, up_to_symmetry):
    instance = Queens(n, up_to_symmetry=up_to_symmetry)
    one, other = answers(search, instance, "unique")
    assert one != other
    assert PROBLEM.rules(instance, one) is PROBLEM.rules(instance, other) is None


def test_the_first_of_32_queens():
    assert answers(search, Queens(32), "first") == [tuple(map(int, FIRST_32.split()))]


@pytest.mark.parametrize("total", [2, 7, 500])
def test_parts_add_up_and_are_even(total):
    events = [events_of(search, Queens(15), "count", part=Part(i, total)) for i in range(total)]
    assert sum(event.counted for part in events for event in part) == COUNTS[14]
    work = [sum(event.nodes for event in part) for part in events]
    assert max(work) < 2 * sum(work) / total


def test_parts_up_to_symmetry_add_up():
    assert sum(in_parts(Queens(12, up_to_symmetry=True), 100)) == CLASSES[11]


@pytest.mark.parametrize("n", [25, 40])
def test_an_endless_count_keeps_reporting(n):
    events = list(islice(search(Queens(n), Request("count")), 2))
    assert [type(event) for event in events] == [Progress, Progress]


def test_a_count_with_a_limit_finds_solutions_early():
    assert next(search(Queens(32), Request("count", limit=5))).counted > 0


def test_the_tree_and_the_kernel_count_the_same_nodes():
    def by_tree(instance, request):
        return dfs.search(tree, instance, request)

    for solver in search, by_tree:
        assert nodes(solver, Queens(4), "first") == 8
        assert nodes(solver, Queens(8)) == 2056
    for instance in Queens(8, up_to_symmetry=True), random_board(Random(3), 8, 7):
        assert answers(by_tree, instance) == answers(search, instance) == slowly(instance)


def test_a_trace_shows_every_node():
    events = events_of(search, Queens(4), trace=True)
    outcomes = Counter(e.outcome for e in events if isinstance(e, Node) and e.parent is not None)
    assert (outcomes.total(), outcomes["solution"]) == (16, 2)
