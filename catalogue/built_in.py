"""The built-in problems and their solvers. Nothing is imported until it is used."""

import functools
import importlib
from typing import Any, NamedTuple

from ..core.errors import unknown
from ..core.solver import Search, Solver
from ..core.subject import Subject

# Each problem has `cpsat` and `backtrack`, and then these. `trace` takes the first search here.
PROBLEMS = {
    "queens": "constraint dfs wirth iterative budd dlx"
    " permutations one-per-column distinct-squares any-square",
    "sudoku": "constraint multiway copy trail heights dlx",
    "superprime": "constraint dfs",
    "exact-cover": "constraint",
    "nurikabe": "copy trail heights",
    "knight-cover": "constraint iddfs bfs",
    "betsy": "dfs",
    "udder": "constraint dfs",
    "desert": "iddfs bfs",
    "addition-chain": "iddfs bfs",
    "doublets": "bfs iddfs",
    "maze": "dfs bfs iddfs",
    "fifteen": "iddfs bfs",
}


class _Kind(NamedTuple):
    """Where a solver lives, as "module:name" with {} for the problem's file name."""

    summary: str
    search: str
    description: str | None = None  # What a general search takes first: a model, a tree.


_CLASSIC, _STRATEGY = "backtrack.classics.", "backtrack.strategies."
_TREE, _BITS = "backtrack.{}:tree", _CLASSIC + "{}_bits:bits"
_MODEL = "models.{}:model"
_GENERATE = _CLASSIC + "generate_and_test:"
SOLVERS = {
    "cpsat": _Kind("the CP-SAT model", "models.cpsat.runner:search", _MODEL),
    "backtrack": _Kind("the fast hand-written search", "backtrack.{}:search"),
    "constraint": _Kind(
        "the python-constraint model",
        "models.constraint.runner:search",
        "models.constraint.{}:model",
    ),
    "dfs": _Kind("plain recursive depth-first search", _STRATEGY + "dfs:search", _TREE),
    "bfs": _Kind("breadth-first search with a queue", _STRATEGY + "bfs:search", _TREE),
    "iddfs": _Kind("iterative deepening", _STRATEGY + "iddfs:search", _TREE),
    "any-square": _Kind("tests every queen on every square", _GENERATE + "any_square"),
    "distinct-squares": _Kind("tests queens on distinct squares", _GENERATE + "distinct_squares"),
    "one-per-column": _Kind("tests one queen in each column", _GENERATE + "one_per_column"),
    "permutations": _Kind("tests every permutation", _GENERATE + "permutations"),
    "wirth": _Kind("Wirth's 1971 program, with three Boolean arrays", _CLASSIC + "wirth:search"),
    "iterative": _Kind("loops only, with no recursion", _CLASSIC + "iterative:search"),
    "budd": _Kind("Budd's objects: each queen knows her neighbour", _CLASSIC + "budd:search"),
    "dlx": _Kind("through the exact-cover engine", _CLASSIC + "dlx:{}"),
    "multiway": _Kind("forced moves, then a child for each value", _CLASSIC + "multiway:search"),
    "copy": _Kind("binary branching, copying the state", _STRATEGY + "binary:copy", _BITS),
    "trail": _Kind("binary branching, with an undo list", _STRATEGY + "binary:trail", _BITS),
    "heights": _Kind("binary branching, with no stack", _STRATEGY + "binary:heights", _BITS),
}


def solver_names(problem: str) -> list[str]:
    return ["cpsat", "backtrack", *PROBLEMS[problem].split()]


@functools.cache
def built_in(name: str) -> Subject:
    if name not in PROBLEMS:
        raise unknown("problem", name, PROBLEMS)
    file = name.replace("-", "_")
    solvers = {
        solver: Solver(solver, functools.partial(_load, solver, file), SOLVERS[solver].summary)
        for solver in solver_names(name)
    }
    models = {"cpsat": functools.partial(_imported, _MODEL, file)}
    return Subject(_imported("problems.{}:PROBLEM", file), solvers, models)


def _load(solver: str, file: str) -> Search:
    kind = SOLVERS[solver]
    search = _imported(kind.search, file)
    if kind.description is None:
        return search
    return functools.partial(search, _imported(kind.description, file))


def _imported(place: str, file: str) -> Any:
    module, _, name = place.format(file).partition(":")
    return getattr(importlib.import_module(f"..{module}", __package__), name)
