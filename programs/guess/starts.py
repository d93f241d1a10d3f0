"""The places where a Python file may be meant to be started, the likeliest first."""

import ast
import re
from collections.abc import Sequence
from typing import NamedTuple

from ...core.check_options import SCRIPT, CheckOptions
from ...core.errors import InputError, unknown
from ..call.at_hand import INPUT_FILE, names_in
from ..source.outline import Outline, calls_itself, functions_in
from ..source.routines import Routine, all_routines, routine_named, run_by
from ..source.slices import sliced, unset_globals
from .calls import calls_to
from .roles import Roles

_MOST_ROUTINES = 6
_HELPER_NAME = re.compile(
    r"(?i)(?!.*solve(?!d))"
    r"(_|test|demo|main$|print|show|display|draw|format|read|parse|load|is_?|valid|safe|check"
    r"|init|make|create|build|copy|sieve|neighbo|succ|time|bench|visuali|verify|reconstruct|trace"
    r"|gen\w*_?(puz|grid|board)|remove|shuffle|random|carve|(un)?cover$|get_?path$)"
)
_IS_TEST = re.compile(r"(?i)test|demo|_|time|bench|verify|valid|is_?(valid|safe|pal)")
_SOLVER_NAME = re.compile(
    r"(?i)sol[vu]|search|bfs|dfs|star|count|short|best|backtrack|queen|ladder|cover|dijk|breadth"
)
_ANY_PATH_NAME = re.compile(r"(?i)dfs|depth|greedy|best_?first|hill|dls")
_START_VALUE = re.compile(r" = |[(,] ?(\d|\[|board\b)")  # In a call, an argument that is not ours.


class Start(NamedTuple):
    entry: str | None  # As in `FILE.py:NAME`. None for the user's own `--call`.
    calls: Sequence[str | None]  # Texts for `--call`. None is no `--call`.
    routine: Routine | None = None
    is_peer: bool = False  # It is one of several searches that the file offers side by side.


_WHOLE_FILE = Start(SCRIPT, [None])


def starts(
    outline: Outline, given: CheckOptions, roles: Roles, judged: Sequence[Routine]
) -> list[Start]:
    """`judged` holds the routines that have a judge's well-known signature."""
    reads_input = outline.reads_input(outline.tree)
    if given.call:
        return [Start(None, [given.call])]
    if given.entry == SCRIPT or (given.stdin and reads_input and not given.entry):
        return [_WHOLE_FILE]
    if name := given.entry or _assigned_solve(outline):
        return _named(outline, name, roles, judged)
    routines = list(dict.fromkeys([*judged, *_may_solve(outline, roles)]))[:_MOST_ROUTINES]
    found = [Start(each.name, calls_to(outline, each, roles), each) for each in routines]
    found = [start for start in found if start.calls or start.routine in judged]
    # A function that takes the whole instance comes first. But where the file is run as a script,
    # a function with an odd name is more likely one of its helpers.
    is_script = reads_input or bool(given.sets and outline.has_demo) or _loops_by_itself(outline)
    whole = [s for s in found if s.routine in judged or _takes_instance(outline, s, roles, given)]
    named = [s for s in whole if s.routine in judged or _is_solver(outline, s.routine, roles)]
    first = named if is_script else whole
    others = [start for start in found if start not in first]
    inner = {each for s in first if s.routine for each in run_by(outline, s.routine)[1:]}
    peers = [start for start in named if start.routine not in inner]
    first = [start._replace(is_peer=start in peers and len(peers) > 1) for start in first]
    return [*first, _WHOLE_FILE, *others] if is_script else [*first, *others, _WHOLE_FILE]


def _named(outline: Outline, name: str, roles: Roles, judged: Sequence[Routine]) -> list[Start]:
    """NAME may be a function, a method, a class, or a variable that holds a function."""
    of_class = [each for each in (*judged, *_may_solve(outline, roles)) if each.root == name]
    routine = routine_named(outline, name)
    if routines := [routine] if routine else list(dict.fromkeys(of_class)):
        return [Start(each.name, calls_to(outline, each, roles), each) for each in routines]
    if name not in outline.bound:
        known = [each.name for each in all_routines(outline)] or [SCRIPT]
        raise InputError(unknown("function", name, known).cause, source=outline.path)
    return [Start(name, [None])]


def _assigned_solve(outline: Outline) -> str | None:
    """As in `solve = lambda n: ...` or `solve = cache(search)`, which no `def` shows."""
    value = outline.value_of("solve")
    while isinstance(value, ast.Call) and value.args:
        value = value.args[0]
    is_defined = getattr(value, "id", None) in outline.definitions
    return "solve" if is_defined or isinstance(value, ast.Lambda) else None


def _takes_instance(outline: Outline, start: Start, roles: Roles, given: CheckOptions) -> bool:
    """Whether it needs the instance as arguments, and neither start values nor globals."""
    assert start.routine is not None
    call, roots = start.calls[0] or "", [start.routine.root]
    return (
        not names_in(call).isdisjoint([*roles.names, INPUT_FILE])
        and not _START_VALUE.search(call.removeprefix("it = "))
        and not unset_globals(outline, roots, given.sets)
        and set(given.sets) <= sliced(outline, roots, given.sets).needed
    )


def _is_solver(outline: Outline, routine: Routine | None, roles: Roles) -> bool:
    if routine is None:
        return False
    if not (_SOLVER_NAME.search(name := routine.function.name) or roles.is_solver_name(name)):
        return False
    return not _loops_by_itself(outline) or _searches(outline, routine)


def _loops_by_itself(outline: Outline) -> bool:
    return any(isinstance(statement, ast.While) for statement in outline.statements)


def _may_solve(outline: Outline, roles: Roles) -> list[Routine]:
    """Each comes before those that it calls. Helpers are left out, unless there is nothing else."""
    routines = all_routines(outline)
    routines = [r for r in routines if r == r.constructor or not r.function.name.startswith("__")]
    searching = [each for each in routines if _searches(outline, each) or each.name == "solve"]

    def is_helper(routine: Routine) -> bool:
        name = routine.function.name
        is_named = roles.is_solver_name(name) and routine.required and not _IS_TEST.match(name)
        return bool(_HELPER_NAME.match(name) and not is_named)

    def without_helpers(some: list[Routine]) -> list[Routine]:
        return [r for r in some if r == r.constructor or not is_helper(r)]

    found = without_helpers(searching) or searching
    found = found or [each for each in without_helpers(routines) if each != each.constructor]

    def rank(routine: Routine) -> tuple[int, ...]:
        name = routine.function.name
        return (
            sum(routine in run_by(outline, other)[1:] for other in found),
            name != "solve",
            not _SOLVER_NAME.search(name),
            bool(_ANY_PATH_NAME.search(name)),
        )

    return sorted(found, key=rank)


def _searches(outline: Outline, routine: Routine) -> bool:
    """Whether it, or anything that it calls, recurses or works through a queue."""
    if routine.owner is None and outline.searches & outline.reach([routine.root]):
        return True
    functions = [each.function for each in run_by(outline, routine)]
    recurses = any(calls_itself(inner) for each in functions for inner in functions_in(each))
    return recurses or any(_is_open_ended(node) for each in functions for node in ast.walk(each))


def _is_open_ended(node: ast.AST) -> bool:
    """A `while` loop, or one such as `for path in queue: queue.append(...)`."""
    if isinstance(node, ast.For) and isinstance(node.iter, ast.Name):
        return bool(re.search(rf"\b{node.iter.id}(\.append|\.extend| \+=)", ast.unparse(node)))
    return isinstance(node, ast.While)
