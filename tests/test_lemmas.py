"""Where a model and a search rely on one lemma, both must match a search that does not."""

from functools import partial
from importlib import import_module
from itertools import permutations, product

import pytest
from support import answers, count

from twofold.backtrack import queens, superprime
from twofold.models.asks import runner
from twofold.problems.betsy import Betsy
from twofold.problems.fifteen import Fifteen
from twofold.problems.queens import Queens

each_side = pytest.mark.parametrize("side", ["model", "search"])


def solver(side, problem):
    if side == "search":
        return import_module(f"twofold.backtrack.{problem}").search
    return partial(runner.search, import_module(f"twofold.models.{problem}").model)


def beside(square):
    row, col = square
    return {(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)}


@each_side
def test_the_colour_argument_rules_out_no_board_that_has_a_tour(side):
    def tours(here, free, goal):
        if not free:
            return here == goal
        return sum(tours(step, free - {step}, goal) for step in beside(here) & free)

    for rows, cols in product(range(1, 7), repeat=2):
        if rows * cols <= 20:
            free = set(product(range(rows), range(cols))) - {(0, 0)}
            expected = tours((0, 0), free, (rows - 1, 0))
            assert count(solver(side, "betsy"), Betsy(rows, cols)) == expected, (rows, cols)


@each_side
@pytest.mark.parametrize("n", range(1, 10))
def test_the_corner_argument_keeps_the_least_solution_of_every_class(side, n, monkeypatch):
    monkeypatch.setattr(queens, "SMALL", 1)  # The search uses the lemma only above this size.
    every = [()]
    for row in range(n):
        every = [
            (*done, col)
            for done in every
            for col in range(1, n + 1)
            if all(abs(col - other) not in (0, row - above) for above, other in enumerate(done))
        ]

    def images(columns):
        for _ in range(4):
            columns = tuple(n - columns.index(col) for col in range(1, n + 1))  # A quarter turn.
            yield from (columns, columns[::-1])

    least = [columns for columns in every if columns == min(images(columns))]
    assert sorted(answers(solver(side, "queens"), Queens(n, up_to_symmetry=True))) == least
    assert count(solver(side, "queens"), Queens(n)) == len(every)


@each_side
@pytest.mark.parametrize(("rows", "cols"), [(2, 2), (2, 3), (3, 2)])
def test_parity_and_manhattan_distance_lose_no_sliding_solution(side, rows, cols):
    squares = list(product(range(rows), range(cols)))
    goal = (*range(1, len(squares)), 0)
    distance, queue = {goal: 0}, [goal]
    for tiles in queue:
        for square in beside(squares[tiles.index(0)]).intersection(squares):
            moved = tiles[squares.index(square)]
            after = tuple({0: moved, moved: 0}.get(tile, tile) for tile in tiles)
            if after not in distance:
                distance[after] = distance[tiles] + 1
                queue.append(after)
    for tiles in permutations(goal):
        if side == "search" or distance.get(tiles, 0) <= 6:  # Longer plans take CP-SAT too long.
            found = answers(solver(side, "fifteen"), Fifteen(rows, cols, tiles, False), "best")
            assert list(map(len, found)) == ([distance[tiles]] if tiles in distance else []), tiles


@each_side
def test_doubling_and_used_terms_lose_no_shortest_chain(side):
    chains, shortest = {(1,)}, {}
    for _ in range(7):
        for target in {chain[-1] for chain in chains} - shortest.keys():
            shortest[target] = sorted(chain for chain in chains if chain[-1] == target)
        chains = {(*c, a + b) for c in chains for a in c for b in c if c[-1] < a + b <= 28}
    for target in range(1, 29):
        assert sorted(answers(solver(side, "addition_chain"), target)) == shortest[target]


def test_the_primality_test_of_the_search_matches_a_sieve():
    composite = {
        multiple for factor in range(2, 200) for multiple in range(2 * factor, 30_000, factor)
    }
    primes = [number for number in range(2, 30_000) if number not in composite]
    assert list(filter(superprime._is_prime, range(30_000))) == primes
    assert not superprime._is_prime(2251 * 11251)  # Only the base 7 shows that this is composite.
    counts = [count(superprime.search, length) for length in range(1, 10)]
    assert counts == [4, 9, 14, 16, 15, 12, 8, 5, 0]  # OEIS A050986.
