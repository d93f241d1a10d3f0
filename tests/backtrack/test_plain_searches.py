"""Each plain Python search, for every ask and with `given`, against the rules and brute force."""

from functools import cache
from itertools import combinations, permutations, product
from random import Random

import pytest
from support import answers, count, events_of

from twofold.catalogue.built_in import built_in
from twofold.core.solver import Bound, Found, Improved, Node, Progress
from twofold.problems.desert import Desert
from twofold.problems.doublets import Doublets
from twofold.problems.knight_cover import KnightCover
from twofold.problems.maze import Maze
from twofold.problems.nurikabe import ANY_SIZE, Nurikabe
from twofold.problems.queens import Queens
from twofold.problems.sudoku import Sudoku
from twofold.problems.udder import Udder

# Each of these yields (instance, candidates, givens). The candidates hold every optimal solution
# that extends any of the givens.


def queens_cases(random, sizes=(1, 2, 3, 4, 4, 5, 5, 6, 6)):
    for n in sizes:
        lines = range(1, n + 1)
        squares = list(product(lines, lines))
        placed = frozenset(random.sample(squares, min(n, random.choice([0, 1, 1, 2]))))
        forbidden = frozenset(random.sample(squares, n // 2)) - placed
        givens = [(2,), (None, random.choice(lines)), (3, None, 4), (0,), (None,) * n + (1,)]
        for board in (Queens(n), Queens(n, up_to_symmetry=True), Queens(n, placed, forbidden)):
            yield board, permutations(lines), givens


def sudoku_cases(random):
    rows = list(permutations(range(1, 5)))
    bands = [a + b for a in rows for b in rows if set(a[:2]) == set(b[2:])]
    grids = [a + b for a in bands for b in bands if all(len({*(a + b)[c::4]}) == 4 for c in (0, 1))]
    for clues in (1, 2, 3, 4, 6, 16):
        source, shown = random.choice(grids), random.sample(range(16), clues)
        cells = tuple(value if cell in shown else 0 for cell, value in enumerate(source))
        yield Sudoku(2, 2, cells), grids, [(None, None, 3), (1, 1), (5,), (None,) * 16 + (1,)]


def nurikabe_cases(random):
    for rows, cols in [(1, 1), (1, 4), (4, 1), (2, 2), (2, 3), (2, 4), (3, 3), (3, 3)] * 4:
        clues = [0] * (rows * cols)
        for _ in range(random.choice([0, 1, 1, 1, 2, 2])):
            clues[random.randrange(len(clues))] = random.choice([1, 2, 3, 4, 5, ANY_SIZE, ANY_SIZE])
        puzzle = Nurikabe(tuple(tuple(clues[at : at + cols]) for at in range(0, len(clues), cols)))
        yield puzzle, product("#.", repeat=len(clues)), [(None, "#"), (".", None, "."), ("x",)]


def superprime_cases(_):
    for length in (1, 2, 3):
        yield length, product(range(10), repeat=length), [(2,), (3, 7), (4,), (2, 3, 3, 3), (0,)]


def knight_cover_cases(random):
    for rows, cols in [(1, 1), (1, 5), (2, 3), (3, 3), (2, 4), (2, 5), (3, 4), (4, 3), (2, 6)]:
        squares = list(product(range(1, rows + 1), range(1, cols + 1)))
        sets = [s for size in range(len(squares) + 1) for s in combinations(squares, size)]
        givens = [random.sample(squares, min(size, len(squares))) for size in (1, 2, 4)]
        yield KnightCover(rows, cols), sets, [*givens, [(rows + 1, 1)]]


def udder_cases(random):
    for orders in [0, 1, 2, 3, 4, 5, 5, 5] * 2:
        farms = range(random.randint(1, 4))
        legs = {frozenset(pair): random.choice([0, 1, 2, 9]) for pair in combinations(farms, 2)}
        table = tuple(tuple(legs.get(frozenset((a, b)), 0) for b in farms) for a in farms)
        udder = Udder(table, tuple(tuple(random.choices(farms, k=2)) for _ in range(orders)))
        yield udder, permutations(range(1, orders + 1)), [(2,), (3, 1), (1, 1), (9,)]


def desert_cases(random):
    for days in [1, 2, 3, 4, 4, 5, 5, 5] * 2:
        drinks = random.choices([1, 1, 2], k=random.choice([3, 4]))
        nomads = tuple((random.randint(days * d // 2 + 1, max(days * d - 1, 2)), d) for d in drinks)
        stays = product(range(days + 1), repeat=len(nomads))
        parties = [tuple((n, day) for n, day in enumerate(stay, 1) if day) for stay in stays]
        givens = [[(2, 1)], [(1, days), (3, days)], [(1, 2), (2, 1)], [(1, 1), (1, 2)], [(9, 1)]]
        yield Desert(days, nomads), parties, givens


def doublets_cases(random):
    every = ["".join(letters) for letters in product("abc", repeat=2)]
    for size in [0, 1, 2, 3, 4] * 3:
        start, goal = random.choices(every, k=2)
        words = sorted(random.sample(every, size))
        listed = sorted({start, goal, *words})
        steps = {a: [b for b in listed if sum(map(str.__ne__, a, b)) == 1] for a in listed}
        ladders = [(start,)]
        for ladder in ladders:
            if len(ladder) < len(listed) + 2:
                ladders += [(*ladder, word) for word in steps[ladder[-1]]]
        givens = [(start,), (goal,), *[(start, word, start) for word in steps[start]]]
        yield Doublets(start, goal, tuple(words)), ladders, givens


def maze_cases(random):
    walks = ["".join(moves) for steps in range(7) for moves in product("DLRU", repeat=steps)]
    for _ in range(12):
        cells = ["S", "E", *random.choices("..#", k=4)]
        random.shuffle(cells)
        maze = Maze(("".join(cells[:3]), "".join(cells[3:])))
        yield maze, walks, ["R", "U", "RL", "DU", "LR", "X"]


WITHOUT_COST = [
    ("queens", queens_cases, "dfs wirth iterative budd dlx permutations"),
    ("queens", lambda random: queens_cases(random, sizes=(1, 3, 4, 5)), "one-per-column"),
    ("queens", lambda random: queens_cases(random, sizes=(1, 2, 3)), "any-square distinct-squares"),
    ("sudoku", sudoku_cases, "multiway copy trail heights dlx"),
    ("nurikabe", nurikabe_cases, "backtrack copy trail heights"),
    ("superprime", superprime_cases, "backtrack dfs"),
]
WITH_COST = [
    ("knight-cover", knight_cover_cases, "backtrack bfs iddfs"),
    ("udder", udder_cases, "backtrack dfs"),
    ("desert", desert_cases, "backtrack bfs iddfs"),
    ("doublets", doublets_cases, "backtrack bfs iddfs"),
    ("maze", maze_cases, "backtrack dfs bfs iddfs"),
]


def each_solver_of(rows):
    runs = [
        pytest.param(name, cases, solver, id=f"{name}-{solver}")
        for name, cases, solvers in rows
        for solver in solvers.split()
    ]
    return pytest.mark.parametrize(("name", "cases", "solver"), runs)


@cache
def by_brute_force(name, cases, seed=0):
    """(instance, given, its answers in order) for each case."""
    problem, rows = built_in(name).problem, []
    for instance, candidates, givens in cases(Random(seed)):
        valid = sorted(one for one in candidates if problem.rules(instance, one) is None)
        for given in [(), *givens]:
            expected = [one for one in valid if problem.extends(one, given)]
            if problem.cost and expected:
                optimum = min(problem.cost(instance, one) for one in expected)
                expected = [one for one in expected if problem.cost(instance, one) == optimum]
            rows.append((instance, given, expected))
    assert any(expected for *_, expected in rows)
    return rows


@each_solver_of(WITHOUT_COST + WITH_COST)
def test_every_ask_gets_what_brute_force_finds(name, cases, solver, seed=0):
    problem, search = built_in(name).problem, built_in(name).solver(solver).load()
    for instance, given, expected in by_brute_force(name, cases, seed):
        case = (instance, given)
        assert sorted(answers(search, instance, "all", given=given)) == expected, case
        assert count(search, instance, given=given) == len(expected), case
        assert answers(search, instance, "first", given=given) == expected[:1], case
        for ask, most in [("unique", 2), ("best" if problem.cost else "one", 1)]:
            found = answers(search, instance, ask, given=given)
            assert len(set(found) & set(expected)) == min(most, len(expected)), case
        found = answers(search, instance, "one", given=given)
        assert len(found) == len(expected[:1]), case
        for one in found:
            assert problem.rules(instance, one) is None and problem.extends(one, given), case


@each_solver_of(WITH_COST)
def test_bounds_and_best_so_far_lie_on_either_side_of_the_optimum(name, cases, solver):
    problem, search = built_in(name).problem, built_in(name).solver(solver).load()
    for instance, given, expected in by_brute_force(name, cases):
        for event in events_of(search, instance, "best", given=given):
            if isinstance(event, Bound) and expected:
                assert event.cost <= problem.cost(instance, expected[0])
            if isinstance(event, Improved):
                assert problem.rules(instance, event.solution) is None
                assert problem.extends(event.solution, given)


@each_solver_of(WITHOUT_COST + WITH_COST)
def test_a_trace_is_a_tree_of_the_nodes_that_were_counted(name, cases, solver):
    search = built_in(name).solver(solver).load()
    for instance, given, expected in by_brute_force(name, cases)[::3]:
        events = events_of(search, instance, given=given, trace=True)
        assert sorted(e.solution for e in events if isinstance(e, Found)) == expected
        if solver == "dlx":  # Its kernel has no trace.
            continue
        outcomes, numbers = {}, []
        for node in (event for event in events if isinstance(event, Node)):
            if node.parent is None:
                outcomes = {}
            else:
                assert outcomes[node.parent] == "open"
                numbers.append(node.number)
            outcomes[node.number] = node.outcome
        counted = sum(event.nodes for event in events if isinstance(event, Progress))
        assert numbers == list(range(1, counted + 1))
        assert not any(isinstance(e, Node) for e in events_of(search, instance, given=given))
