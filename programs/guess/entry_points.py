"""Ranks the functions of a file by how likely each is to be the one that solves the problem."""

import ast
import re

from ..source.outline import Outline, calls_itself, functions_in
from ..source.routines import Routine, all_routines, run_by

_HELPER_NAME = re.compile(
    r"(?i)_|test|demo|main$|print|show|display|draw|format|read|parse|load|is_?|valid|safe|check"
    r"|init|make|create|build|copy|sieve|neighbo|succ|time|bench|visuali|verify|reconstruct|trace"
    r"|gen\w*_?(puz|grid|board|sud|maze)|remove|shuffle|random|carve|(un)?cover$|get_?path$"
)
_SOLVER_NAME = re.compile(
    r"(?i)sol[vu]|search|bfs|dfs|star|count|short|best|backtrack|queen|ladder|cover|dijk|breadth"
)
_ANY_PATH_NAME = re.compile(r"(?i)dfs|depth|greedy|best_?first|hill|dls")


def is_named_for_solving(routine: Routine) -> bool:
    return bool(_SOLVER_NAME.search(routine.function.name))


def may_solve(outline: Outline) -> list[Routine]:
    """Each comes before those that it calls. Helpers are left out, unless there is nothing else."""
    routines = [
        each
        for each in all_routines(outline)
        if not each.function.name.startswith("__") or each == each.constructor
    ]
    searching = [each for each in routines if searches(outline, each) or each.name == "solve"]
    is_helper = {
        each: bool(_HELPER_NAME.match(each.function.name))
        and not re.search("(?i)solve(?!d)", each.function.name)
        for each in routines
    }
    found = (
        [each for each in searching if not is_helper[each]]
        or searching
        or [each for each in routines if not is_helper[each]]
    )
    found += [each for each in searching if each == each.constructor and each not in found]
    callers = {each: sum(each in run_by(outline, other)[1:] for other in found) for each in found}

    def rank(routine: Routine) -> tuple[int, ...]:
        name = routine.function.name
        return (
            callers[routine],
            name != "solve",
            not is_named_for_solving(routine),
            bool(_ANY_PATH_NAME.search(name)),
        )

    return sorted(found, key=rank)


def searches(outline: Outline, routine: Routine) -> bool:
    """Whether it, or anything that it calls, recurses or has a `while` loop."""
    if routine.owner is None and outline.searches & outline.reach([routine.root]):
        return True
    functions = [each.function for each in run_by(outline, routine)]
    return any(
        any(map(calls_itself, functions_in(function)))
        or any(isinstance(node, ast.While) for node in ast.walk(function))
        or _grows_its_loop(function)
        for function in functions
    )


def _grows_its_loop(function: ast.AST) -> bool:
    """As in `for path in queue: queue.append(...)`."""
    loops = (node for node in ast.walk(function) if isinstance(node, ast.For))
    return any(
        re.search(rf"\b{loop.iter.id}(\.append|\.extend| \+=)", ast.unparse(loop))
        for loop in loops
        if isinstance(loop.iter, ast.Name)
    )
