"""The graph, tour and optimisation problems: their forms, and both solvers against brute force."""

import json
from fractions import Fraction
from itertools import combinations, permutations, product
from random import Random

import pytest

from bench.measure import DATA
from twofold.catalogue.built_in import built_in
from twofold.core.errors import InputError
from twofold.core.solver import Request
from twofold.core.source import read_instances
from twofold.run.recorder import run_here

PATH = "p edge 3 2\ne 1 2\ne 2 3"
TABLE = "0 1 2 3\n1 0 4 5\n2 4 0 6\n3 5 6 0"
SHOP = "2 2\n0 3 1 2\n1 1 0 4"
BAG = "2 5\n6 2\n1.5 3"


def canonical(name, text, **options):
    problem = built_in(name).problem
    entries = list(read_instances(problem, [text], options))
    for entry in entries:
        if isinstance(entry, InputError):
            raise entry
    return "\n\n".join(problem.write(entry.instance) for entry in entries)


def run(name, solver, text, ask, **request):
    subject = built_in(name)
    instance = subject.problem.read(text)
    result = run_here(subject.problem, subject.solver(solver), instance, Request(ask, **request))
    assert result.complete, result.error
    return result


def explicit(layout, numbers):
    head = f"TYPE: TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {layout}"
    return f"{head}\nEDGE_WEIGHT_SECTION\n{numbers}\nEOF"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("chromatic", "c a remark\np col 3 4\ne 1 2\ne 2 1\ne 3 2\ne 2 3", PATH),
        ("chromatic", "1 2/2 3", PATH),
        ("chromatic", "source,target\n0,1\n1,2", PATH),
        ("chromatic", "A-B/B-C", PATH),
        ("chromatic", "0 1 0/1 0 1/0 1 0", PATH),
        ("chromatic", "010/101/010", PATH),
        ("chromatic", "3\n0 1 0\n0 0 1\n0 0 0", PATH),
        ("chromatic", ",A,B,C\nA,0,1,0\nB,1,0,1\nC,0,1,0", PATH),
        ("chromatic", "[[0, 1, 0], [1, 0, 1], [0, 1, 0]]", PATH),
        ("chromatic", "[(0, 1), (1, 2)]", PATH),
        ("chromatic", "[[1], [0, 2], [1]]", PATH),
        ("chromatic", "graph = {'a': ['b'], 'b': ['c'], 'c': []}", PATH),
        ("chromatic", "1: 2\n2: 1 3", PATH),
        ("chromatic", "4 2\n1 2\n2 3", "p edge 4 2\ne 1 2\ne 2 3"),
        ("chromatic", "1 2/2 3/3 1", "p edge 3 3\ne 1 2\ne 1 3\ne 2 3"),
        ("coloring", "1 2/2 3/colors 2", f"{PATH}\ncolours 2"),
        ("knight-tour", "3x4 from 2,1", "3x4 from 2,1"),
        ("tsp", explicit("FULL_MATRIX", "99 1 2 3 1 99 4 5\n2 4 99 6 3 5 6 99"), TABLE),
        *(("tsp", explicit(each, "1 2 3 4 5 6"), TABLE) for each in ("UPPER_ROW", "LOWER_COL")),
        *(("tsp", explicit(each, "1 2 4 3 5 6"), TABLE) for each in ("LOWER_ROW", "UPPER_COL")),
        ("tsp", explicit("UPPER_DIAG_ROW", "0 1 2 3 0 4 5 0 6 0"), TABLE),
        ("tsp", explicit("LOWER_DIAG_COL", "0 1 2 3 0 4 5 0 6 0"), TABLE),
        ("tsp", explicit("LOWER_DIAG_ROW", "0 1 0 2 4 0 3 5 6 0"), TABLE),
        ("tsp", explicit("UPPER_DIAG_COL", "0 1 0 2 4 0 3 5 6 0"), TABLE),
        ("tsp", "- 1 2/1 - 3/2 3 -", "0 1 2\n1 0 3\n2 3 0"),
        ("chromatic", "0.0,1.0,0.0\n1.0,0.0,1.0\n0.0,1.0,0.0", PATH),
        ("tsp", "[[0, 1], [2, 0]]", "0 1\n2 0"),
        ("tsp", ",Rome,Oslo\nRome,-,7\nOslo,8,-", "0 7\n8 0"),
        ("job-shop", "# a remark\nA small shop\n2 2\n1 3 2 2\n2 1 1 4", SHOP),
        (
            "job-shop",
            "Nb of jobs, Nb of Machines\n2 2 1 1 9 9\nTimes\n3 2\n1 4\nMachines\n1 2\n2 1",
            SHOP,
        ),
        ("job-shop", "2 2\n3 2\n1 4\n1 2\n2 1", SHOP),
        ("job-shop", "jobs = [[(0, 3), (1, 2)], [(1, 1), (0, 4)]]", SHOP),
        (
            "job-shop",
            f"Two follow.\n+++\ninstance a\n+++\nFirst\n{SHOP}\n+++\ninstance b\n{SHOP}",
            f"{SHOP}\n\n{SHOP}",
        ),
        ("knapsack", "2\n5\n6 2\n1.50 3", BAG),
        ("knapsack", "2 5\nweight,value\n2,6\n3,1.5", BAG),
        ("knapsack", "values = [6, 1.5], weights = [2, 3], capacity = 5", BAG),
        ("knapsack", "knapPI_1\nn 2\nc 5\nz 6\ntime 0\n1,6,2,1\n2,1.5,3,0\n-----", BAG),
        ("knapsack", "3 5\n1 1\n2 2\n3 3\n0 1 1", "3 5\n1 1\n2 2\n3 3"),
    ],
)
def test_each_form_is_read(name, text, expected):
    assert canonical(name, text) == expected


def test_the_option_gives_the_number_of_colours():
    assert canonical("colouring", PATH, colours="3") == f"{PATH}\ncolours 3"


@pytest.mark.parametrize(
    ("kind", "second", "distance"),
    [
        ("EUC_2D", "1.5 2", 3),
        ("EUC_3D", "1 2 2", 3),
        ("CEIL_2D", "1 1", 2),
        ("MAN_2D", "1.2 -2.3", 4),
        ("MAN_3D", "1 2 3", 6),
        ("MAX_2D", "1 -2.5", 3),
        ("MAX_3D", "1 5 2", 5),
        ("ATT", "10 0", 4),
        ("GEO", "0 0.30", 56),  # Half a degree of the equator is 55.7 km.
        ("XRAY1", "350 2 3", 1000),
        ("XRAY2", "1 3 1", 200),
    ],
)
def test_each_type_of_distance_is_rounded_as_specified(kind, second, distance):
    first = " ".join("0" for _ in second.split())
    text = f"DIMENSION: 2\nEDGE_WEIGHT_TYPE: {kind}\nNODE_COORD_SECTION\n1 {first}\n2 {second}"
    assert canonical("tsp", text) == f"0 {distance}\n{distance} 0"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("chromatic", "p edge 3 3\ne 1 2\ne 2 3", "promises 3 edges, but only 2"),
        ("chromatic", "p edge 3 1\ne 1 4", "line 2: a vertex must be at most 3"),
        ("chromatic", "p edge 999999 0", "at most 5,000"),
        ("hamiltonian", "0 1 0\n0 0 1\n1 0 0", "not symmetric"),
        ("hamiltonian", "1 2 7\n2 3 9", "expected an edge"),
        ("chromatic", "inf,2\n2,3", "not 'inf'"),
        ("chromatic", "x,1,1,0\n1,0,1,0\n1,1,0,1\n0,0,1,0", "expected an edge"),
        ("tsp", "NaN,10,15\n10,0,35\n15,35,0", "may be labels or distances"),
        ("colouring", PATH, "how many colours"),
        ("knights-tour", "5 from 6,1", "at most 5"),
        ("tsp", explicit("UPPER_ROW", "1 2 3 4 5"), "take 6 numbers here, but there are 5"),
        ("tsp", explicit("UPPER_ROW", "1 2 3 4 5 6\nFIXED_EDGES_SECTION"), "no part of a plain"),
        ("tsp", "TYPE: CVRP\nDIMENSION: 2", "unknown TYPE"),
        ("tsp", "0 1.5\n1.5 0", "whole number"),
        ("tsp", "0 1\n1 0\n2 2", "line 3"),
        ("job-shop", "3 2\n0 3 1 2\n1 1 0 4", "promises 3 jobs"),
        ("job-shop", "1 2\n0 3 2 2", "a machine must be at most 1"),
        ("knapsack", "3 5\n6 2\n1 3", "promises 3 items"),
        ("knapsack", "1 5\n6;2,5", "not '2,5'"),
        ("knapsack", "1 5\n-6 2", "not '-6'"),
    ],
)
def test_what_cannot_be_read_is_refused(name, text, message):
    with pytest.raises(InputError, match=message):
        canonical(name, text)


@pytest.mark.parametrize("solver", ["cpsat", "backtrack"])
@pytest.mark.parametrize(
    ("name", "text", "count", "cost"),
    [
        ("colouring", "1 2/2 3/1 3/colours 3", 6, None),
        ("colouring", "1 1/2 3/colours 3", 0, None),
        ("colouring", "p edge 0 0/colours 0", 1, None),
        ("chromatic", "p edge 0 0", 1, 0),
        ("hamiltonian", "1 2/1 3/1 4/2 3/2 4/3 4/4 4", 6, None),
        ("hamiltonian", "p edge 2 1/e 1 2", 0, None),
        ("knights-tour", "1", 1, None),
        ("knights-tour", "3x4", 16, None),
        ("knights-tour", "5 from 1,1", 304, None),
        ("knights-tour", "5", 1728, None),
        ("job-shop", "2 2/0 3 1 3/1 1 0 1", 9, 6),
        ("knapsack", "2 0.3/0.1 0.1/0.2 0.2", 1, 0.3),
        ("tsp", "0", 1, 0),
        ("tsp", "0 1/5 0", 1, 6),
    ],
)
def test_known_counts(name, text, count, cost, solver):
    result = run(name, solver, text, "count")
    assert (result.count, result.cost) == (count, cost)


def drawn(name, random):
    """An instance with the corner cases that no family draws, and every candidate solution."""
    if name == "knapsack":
        items = [
            f"{random.choice([0, 1, 2, 1.5])} {random.choice([0, 1, 2, 0.5])}" for _ in range(5)
        ]
        subsets = (each for size in range(6) for each in combinations(range(1, 6), size))
        return "/".join([f"5 {random.randint(0, 4)}", *items]), subsets
    if name == "job-shop":
        steps = [f"{random.randrange(2)} {random.choice([0, 0, 1, 2])}" for _ in range(4)]
        return f"2 2/{steps[0]} {steps[1]}/{steps[2]} {steps[3]}", product(range(7), repeat=4)
    if name == "chromatic":
        edges = [f"e {u} {v}" for u, v in combinations(range(1, 6), 2) if random.random() < 0.4]
        return "/".join([f"p edge 5 {len(edges)}", *edges]), product(range(1, 6), repeat=5)
    table = [[random.randrange(9) * (a != b) for b in range(8)] for a in range(8)]
    if random.random() < 0.5:
        table = [[table[min(a, b)][max(a, b)] for b in range(8)] for a in range(8)]
    return str(table), ((1, *rest) for rest in permutations(range(2, 9)))


@pytest.mark.parametrize("name", ["knapsack", "job-shop", "chromatic", "tsp"])
def test_both_solvers_find_the_optima_that_the_rules_and_brute_force_do(name):
    problem = built_in(name).problem
    for seed in range(8):
        text, candidates = drawn(name, Random(seed))
        instance = problem.read(text)
        valid = [each for each in candidates if not problem.rules(instance, each)]
        costs = [Fraction(problem.cost(instance, each)) for each in valid]
        best = (max if problem.maximise else min)(costs)
        optima = sorted(each for each, cost in zip(valid, costs, strict=True) if cost == best)
        for solver in ("cpsat", "backtrack"):
            assert sorted(run(name, solver, text, "all").values) == optima, (solver, text)
            assert run(name, solver, text, "first").values == optima[:1], (solver, text)


def test_a_large_knights_tour_is_found():
    assert len(run("knights-tour", "backtrack", "50", "one").values[0]) == 2500


@pytest.mark.skipif(not DATA.exists(), reason="needs TWOFOLD_DATA")
@pytest.mark.parametrize(
    ("name", "file"),
    [
        *(
            ("tsp", f"tsp/{each}.tsp")
            for each in ("burma14", "gr17", "bayg29", "att48", "berlin52")
        ),
        *(("job-shop", f"job-shop/{each}") for each in ("ft06", "la01", "orb07")),
        ("chromatic", "colouring/queen6_6.col"),
        ("knapsack", "knapsack/knapPI_3_200_1000_1"),
    ],
)
def test_the_search_finds_the_published_optimum(name, file):
    path = DATA / file
    published = json.loads(path.with_name("optima.json").read_text())[path.name]
    assert run(name, "backtrack", path.read_text(), "best").cost == published
