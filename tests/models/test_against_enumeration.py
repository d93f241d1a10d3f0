"""Every model, for every ask, against trying every candidate on the problem's rules."""

from functools import cache, partial
from importlib import import_module
from itertools import combinations, permutations, product
from random import Random

import pytest
from support import answers, count

from twofold.catalogue.built_in import built_in
from twofold.models.asks import runner as cpsat_runner
from twofold.models.constraint import runner as constraint_runner
from twofold.problems.betsy import Betsy
from twofold.problems.desert import Desert
from twofold.problems.doublets import Doublets
from twofold.problems.exact_cover import ExactCover
from twofold.problems.fifteen import Fifteen
from twofold.problems.knight_cover import KnightCover
from twofold.problems.maze import Maze
from twofold.problems.nurikabe import ANY_SIZE, Nurikabe
from twofold.problems.queens import Queens
from twofold.problems.sudoku import Sudoku
from twofold.problems.udder import Udder

# Each function draws (instance, candidates). The candidates include every solution, or, where
# there is no end of them, every one up to some cost.


def subsets(items):
    return [chosen for size in range(len(items) + 1) for chosen in combinations(items, size)]


def walks(start, allowed, longest):
    steps = {"D": (1, 0), "L": (0, -1), "R": (0, 1), "U": (-1, 0)}
    found = [("", start)]
    for moves, (r, c) in found:
        if len(moves) < longest:
            ahead = [(moves + move, (r + dr, c + dc)) for move, (dr, dc) in steps.items()]
            found += [(longer, square) for longer, square in ahead if square in allowed]
    return [moves for moves, _ in found]


def queens(rng):
    n = rng.randint(1, 6)
    squares = rng.sample(list(product(range(1, n + 1), repeat=2)), n)
    board = Queens(n, frozenset(squares[: rng.randint(0, 1)]), frozenset(squares[2:]))
    instance = rng.choice([board, Queens(n), Queens(n, up_to_symmetry=True)])
    return instance, permutations(range(1, n + 1))


def sudoku(rng):
    cells = [0] * 16
    for cell in rng.sample(range(16), 4):
        cells[cell] = rng.randint(1, 4)
    grids = [()]
    for _ in range(4):
        grids = [
            grid + row
            for grid in grids
            for row in permutations(range(1, 5))
            if all(digit not in grid[column::4] for column, digit in enumerate(row))
        ]
    return Sudoku(2, 2, tuple(cells)), grids


def superprime(rng):
    length = rng.randint(1, 3)
    return length, product(range(10), repeat=length)


def exact_cover(rng):
    primary = tuple("abcd"[: rng.randint(1, 4)])
    options = [
        tuple((item, None) for item in primary if rng.random() < 0.35)
        + tuple((item, rng.choice([None, "r", "r", "g"])) for item in "xy" if rng.random() < 0.4)
        for _ in range(8)
    ]
    options = tuple(option for option in [*options, options[0]] if option)
    return ExactCover(primary, ("x", "y"), options), subsets(range(1, len(options) + 1))


def nurikabe(rng):
    rows, cols = rng.choice([(1, 1), (1, 5), (2, 4), (3, 3), (3, 3), (3, 4)])
    clues = [[0] * cols for _ in range(rows)]
    for _ in range(rng.choice([0, 1, 1, 2, 2, 2])):
        clues[rng.randrange(rows)][rng.randrange(cols)] = rng.choice([1, 2, 3, 4, ANY_SIZE])
    return Nurikabe(tuple(map(tuple, clues))), product("#.", repeat=rows * cols)


def knight_cover(rng):
    rows, cols = rng.choice([(1, 1), (3, 3), (2, 4), (2, 5), (3, 4), (4, 3), (6, 2)])
    return KnightCover(rows, cols), subsets(list(product(range(1, rows + 1), range(1, cols + 1))))


def betsy(rng):
    rows, cols = rng.choice([(1, 1), (1, 3), (3, 1), (2, 2), (3, 2), (2, 4), (3, 3), (4, 2)])
    squares = set(product(range(rows), range(cols)))
    return Betsy(rows, cols), walks((0, 0), squares, rows * cols - 1)


def udder(rng):
    table = [[0] * 4 for _ in range(4)]
    for a, b in combinations(range(4), 2):
        table[a][b] = table[b][a] = rng.randint(0, 9)
    orders = tuple((rng.randrange(4), rng.randrange(4)) for _ in range(rng.randint(0, 5)))
    return Udder(tuple(map(tuple, table)), orders), permutations(range(1, len(orders) + 1))


def desert(rng):
    days = rng.randint(1, 6)
    drinks = [rng.randint(1, 2) for _ in range(rng.randint(1, 4))]
    nomads = tuple(
        (rng.randint(max(1, drink * days // 2), drink * days), drink) for drink in drinks
    )
    ends = product(range(days + 1), repeat=len(nomads))
    parties = [tuple((nomad, day) for nomad, day in enumerate(end, 1) if day) for end in ends]
    return Desert(days, nomads), parties


def addition_chain(rng):
    target = rng.randint(1, 13)
    return target, [(1, *rest) for rest in subsets(range(2, target + 1))]


def doublets(rng):
    words = rng.sample(["".join(letters) for letters in product("ab", "ab", "abc")], 7)
    start, goal = words[0], rng.choice(words)
    ladders = [(start,)]
    for ladder in ladders:
        if len(ladder) < 7:
            near = [word for word in words if sum(map(str.__ne__, word, ladder[-1])) == 1]
            ladders += [(*ladder, word) for word in near]
    return Doublets(start, goal, tuple(sorted(set(words) - {start, goal}))), ladders


def maze(rng):
    squares = rng.sample(list(product(range(3), range(3))), rng.randint(5, 9))
    marks = dict.fromkeys(squares, ".") | {squares[0]: "S", squares[1]: "E"}
    rows = tuple("".join(marks.get((r, c), "#") for c in range(3)) for r in range(3))
    return Maze(rows), walks(squares[0], marks, 7)


def fifteen(rng):
    rows, cols = rng.choice([(2, 2), (2, 3), (3, 2), (3, 3)])
    blank_first = rng.random() < 0.5
    tiles = [(tile + (not blank_first)) % (rows * cols) for tile in range(rows * cols)]
    for _ in range(rng.randint(0, 7)):
        blank = tiles.index(0)
        beside = [
            cell
            for cell in range(len(tiles))
            if abs(cell // cols - blank // cols) + abs(cell % cols - blank % cols) == 1
        ]
        other = rng.choice(beside)
        tiles[blank], tiles[other] = tiles[other], 0
    squares = set(product(range(rows), range(cols)))
    moves = walks(divmod(tiles.index(0), cols), squares, 7)
    return Fifteen(rows, cols, tuple(tiles), blank_first), moves


THIRD_OPINIONS = [queens, sudoku, superprime, exact_cover, knight_cover, udder]
DRAWS = [*THIRD_OPINIONS, nurikabe, betsy, desert, addition_chain, doublets, maze, fifteen]
SOLVERS = [("cpsat", draw) for draw in DRAWS] + [("constraint", draw) for draw in THIRD_OPINIONS]
each_solver = pytest.mark.parametrize(("solver", "draw"), SOLVERS)
SEEDS = range(12)


def search_for(solver, draw):
    runner, folder = (cpsat_runner, "") if solver == "cpsat" else (constraint_runner, ".constraint")
    return partial(runner.search, import_module(f"twofold.models{folder}.{draw.__name__}").model)


@cache
def case(draw, seed):
    problem = built_in(draw.__name__.replace("_", "-")).problem
    instance, candidates = draw(Random(seed))
    return problem, instance, [each for each in candidates if problem.rules(instance, each) is None]


def assert_every_ask(search, problem, instance, valid, given=()):
    expected = [solution for solution in valid if problem.extends(solution, given)]
    some = answers(search, instance, "one", given=given)
    assert len(some) == min(1, len(expected))
    for solution in some:
        assert problem.rules(instance, solution) is None and problem.extends(solution, given)
    if problem.cost and expected:
        least = min(problem.cost(instance, solution) for solution in expected)
        expected = [solution for solution in expected if problem.cost(instance, solution) == least]
    expected.sort(key=partial(problem.order, instance))
    assert sorted(answers(search, instance, "all", given=given)) == sorted(expected)
    assert count(search, instance, given=given) == len(expected)
    assert answers(search, instance, "first", given=given) == expected[:1]
    for ask, wanted in (("best", 1), ("unique", 2)):
        found = answers(search, instance, ask, given=given)
        assert len(set(found) & set(expected)) == len(found) == min(wanted, len(expected))


@each_solver
def test_every_ask_matches_the_enumeration(solver, draw):
    for seed in SEEDS:
        assert_every_ask(search_for(solver, draw), *case(draw, seed))


@each_solver
def test_answers_are_the_best_of_those_that_extend_a_given(solver, draw):
    for seed in SEEDS:
        problem, instance, valid = case(draw, seed)
        if not valid:
            continue
        rng = Random(seed)
        solution = rng.choice(valid)  # Seldom optimal, and for a path seldom free of detours.
        if problem.partial == "prefix":
            given = solution[: rng.randint(0, len(solution))]
        elif problem.partial == "subset":
            given = tuple(item for item in solution if rng.random() < 0.5)
        else:
            given = tuple(item if rng.random() < 0.3 else None for item in solution)
        assert_every_ask(search_for(solver, draw), problem, instance, valid, given)


IMPOSSIBLE = {
    queens: [(0,), (None, 10**30), (1, 1), (None,) * 9 + (1,)],
    sudoku: [(5,), (-1,), (1, 1)],
    superprime: [(1,), (10,), (2, 3, 3, 3)],
    exact_cover: [(0,), (99,)],
    knight_cover: [((0, 1),), ((9, 9),)],
    udder: [(0,), (1, 1), (1, 2, 3, 4, 5, 6), (99,)],
    nurikabe: [("x",), (None,) * 20 + ("#",)],
    betsy: ["U", "RL", "X", "D" * 20],
    desert: [((9, 1),), ((1, 0),), ((1, 1), (1, 2)), ((1, 99),)],
    addition_chain: [(2,), (1, 3), (1, 2, 2), (1, 2, 4, 8, 16)],
    doublets: [("zzz",), ("aaa", "bbb")],
    maze: ["UUU", "X"],
    fifteen: ["LLL", "X"],
}


@each_solver
def test_an_impossible_given_leaves_no_solution(solver, draw):
    for seed, given, ask in product(SEEDS[:4], IMPOSSIBLE[draw], ("one", "all")):
        assert answers(search_for(solver, draw), case(draw, seed)[1], ask, given=given) == []
