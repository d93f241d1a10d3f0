from functools import cache, partial
from itertools import islice, permutations, product
from random import Random

import pytest
from support import DATA, answers, count, needs_data, nodes

from twofold.backtrack import fifteen
from twofold.backtrack.fifteen import search, tree
from twofold.backtrack.kernels.fifteen import pattern_tables
from twofold.backtrack.strategies import bfs, iddfs
from twofold.catalogue.built_in import built_in
from twofold.core.solver import Bound, Improved, Request
from twofold.problems.fifteen import Fifteen

PROBLEM = built_in("fifteen").problem

SHAPES = list(product((2, 3, 4), (2, 3, 4), (False, True)))


@pytest.fixture(scope="module", autouse=True)
def cache_folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TWOFOLD_CACHE", str(tmp_path_factory.mktemp("tables")))
        yield


def goal(rows, cols, blank_first):
    tiles = tuple(range(1, rows * cols))
    return (0, *tiles) if blank_first else (*tiles, 0)


def neighbours(rows, cols, tiles):
    row, col = divmod(tiles.index(0), cols)
    beside = (row + 1, col), (row, col - 1), (row, col + 1), (row - 1, col)
    for move, (r, c) in zip("DLRU", beside, strict=True):
        if 0 <= r < rows and 0 <= c < cols:
            moved = tiles[r * cols + c]
            yield move, tuple({0: moved, moved: 0}.get(tile, tile) for tile in tiles)


@cache
def distances(rows, cols, blank_first):
    """Of the positions nearest to the goal, breadth-first."""
    queue = [goal(rows, cols, blank_first)]
    distance = {queue[0]: 0}
    for tiles in islice(queue, 4000):
        for _, moved in neighbours(rows, cols, tiles):
            if moved not in distance:
                distance[moved] = distance[tiles] + 1
                queue.append(moved)
    return distance


def naive(board, tiles):
    distance = distances(board.rows, board.cols, board.blank_first)
    if distance[tiles] == 0:
        yield ""
    for move, moved in neighbours(board.rows, board.cols, tiles):
        if distance.get(moved) == distance[tiles] - 1:
            yield from (move + rest for rest in naive(board, moved))


def near_goal(rows, cols, blank_first, boards):
    positions = Random(1).choices(list(distances(rows, cols, blank_first)), k=boards)
    return [Fifteen(rows, cols, tiles, blank_first) for tiles in positions]


def scrambled(rows, cols, blank_first, moves, rng):
    path = [goal(rows, cols, blank_first)]
    for _ in range(moves):
        onward = [tiles for _, tiles in neighbours(rows, cols, path[-1]) if tiles not in path[-2:]]
        path.append(rng.choice(onward))
    return Fifteen(rows, cols, path[-1], blank_first)


@pytest.mark.parametrize("shape", SHAPES)
def test_solutions_are_those_of_a_breadth_first_search_and_in_order(shape, monkeypatch):
    monkeypatch.setattr(fifteen, "BUDGET", 7)
    for board in [Fifteen(*shape[:2], goal(*shape), shape[2]), *near_goal(*shape, 15)]:
        expected = list(naive(board, board.tiles))
        assert answers(search, board) == expected
        assert count(search, board) == len(expected)
        assert PROBLEM.rules(board, answers(search, board, "one")[0]) is None


@pytest.mark.parametrize("shape", SHAPES)
def test_two_swapped_tiles_are_refused_without_a_search(shape):
    for board in near_goal(*shape, 10):
        swapped = tuple({1: 2, 2: 1}.get(tile, tile) for tile in board.tiles)
        assert list(search(Fifteen(*shape[:2], swapped, shape[2]), Request("best"))) == []


@pytest.mark.parametrize("shape", [(2, 2, False), (2, 3, True), (3, 2, False)])
def test_just_the_reachable_positions_are_solved(shape):
    for tiles in permutations(goal(*shape)):
        lengths = map(len, answers(search, Fifteen(*shape[:2], tiles, shape[2]), "best"))
        assert next(lengths, None) == distances(*shape).get(tiles)


def test_a_given_may_turn_back_or_pass_through_the_goal():
    board = Fifteen(2, 3, (1, 2, 3, 4, 0, 5))
    assert answers(search, board, given="R") == ["R"]
    assert answers(search, board, given="RU") == ["RUD"]
    assert answers(search, board, given=tuple("LRL")) == ["LRLRR"]
    for impossible in "D", "RR", "LLR", "X":
        assert answers(search, board, given=impossible) == []


def test_the_hardest_eight_puzzle_and_easy_boards_build_no_table(monkeypatch):
    monkeypatch.delattr(pattern_tables, "databases")
    hardest = answers(search, Fifteen(3, 3, (8, 6, 7, 2, 5, 4, 3, 0, 1)))
    assert {len(moves) for moves in hardest} == {31}
    rng = Random(2)
    for _ in range(30):
        assert len(answers(search, scrambled(4, 4, False, 30, rng), "best")[0]) <= 30


@pytest.mark.parametrize(("rows", "cols"), pattern_tables.GROUPS)
@pytest.mark.parametrize("blank_first", [False, True])
def test_the_tables_save_nodes_and_lose_no_solution(rows, cols, blank_first, monkeypatch):
    rng = Random(3)
    boards = [scrambled(rows, cols, blank_first, 36, rng) for _ in range(15)]
    results = []
    for easy in 10**18, -1:
        monkeypatch.setattr(fifteen, "EASY", easy)
        work = sum(nodes(search, board) for board in boards)
        results.append((work, [answers(search, board) for board in boards]))
    assert results[1][1] == results[0][1]
    assert 4 * results[1][0] < results[0][0]


def test_an_unfinished_run_has_a_solution_and_a_bound():
    board = Fifteen(4, 4, (0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1))  # 80 moves.
    bound = 0
    for event in search(board, Request("best")):
        if isinstance(event, Improved):
            break
        bound = event.cost if isinstance(event, Bound) else bound
    assert PROBLEM.rules(board, event.solution) is None
    assert 58 <= bound <= 80 <= len(event.solution)


@pytest.mark.parametrize("strategy", [bfs, iddfs])
def test_the_plain_tree_has_every_shortest_solution(strategy):
    for board in near_goal(2, 2, False, 12) + near_goal(2, 3, True, 4):
        expected = list(naive(board, board.tiles))
        assert sorted(answers(partial(strategy.search, tree), board)) == expected
        assert answers(search, board, trace=True) == expected


@needs_data
def test_the_shortest_fifty_of_korfs_hundred():
    lines = (DATA / "fifteen" / "korf100.txt").read_text().strip().splitlines()
    lengths = map(int, (DATA / "fifteen" / "korf100_optimal_lengths.txt").read_text().split())
    for length, line in sorted(zip(lengths, lines, strict=True))[:50]:
        board = Fifteen(4, 4, tuple(map(int, line.split()[1:])), blank_first=True)
        (moves,) = answers(search, board, "best")
        assert (len(moves), PROBLEM.rules(board, moves)) == (length, None)
