"""A user's search as events: the number of its nodes, or each of them."""

from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Any, TypeVar

from ...core.answers import Form
from ...core.errors import CannotAnswer
from ...core.picture import Picture
from ...core.problem import AnyProblem, Partial
from ...core.solver import Event, Node, Progress, Request
from ...core.tokens import is_list, literal
from .calls import Call, CallRecorder
from .partials import grows, is_solution, partials_of
from .states import changes
from .survey import Survey
from .watcher import Watcher

Result = TypeVar("Result")
_VISITED = "visit"  # The name under which a reported node's value is kept.
_LONGEST_LABEL = 60
NO_NODES = (
    "made no recursive call on this instance, so it has no tree. A search with a stack of its own "
    "can call twofold.api.visit(partial) at each node, or print `twofold-visit: ...` to stderr"
)


def watched(
    run: Callable[[Watcher], Result],
    name: str,
    problem: AnyProblem,
    instance: Any,
    request: Request,
    form: Form | None = None,
) -> Generator[Event, None, Result | None]:
    """`run` runs the search afresh under a watcher. Its result is None if the tree was cut off."""
    most = request.options.get("most_nodes") if request.trace else None
    result = run(survey := Survey(most))
    if most is None:
        yield Progress(survey.nodes or 0)
        return result
    if survey.visits:
        calls, is_cut, what = _calls_of(survey.visits), survey.is_cut, "a reported visit"
    elif search := survey.search:
        result = run(recorder := CallRecorder(search, most))
        calls, is_cut = recorder.calls, recorder.is_cut
        what = "a call of " + " or ".join(code.co_name for code in search)
    else:
        raise CannotAnswer(f"{name} {NO_NODES}")
    calls = _under_one_root(calls) if calls else [Call(None, {})]
    yield from _nodes(calls, is_cut, what, problem, instance, form)
    yield Progress(len(calls) - 1)
    return None if is_cut else result


def _nodes(
    calls: Sequence[Call],
    is_cut: bool,
    what: str,
    problem: AnyProblem,
    instance: Any,
    form: Form | None,
) -> Iterator[Node]:
    found = partials_of(problem, instance, calls, form)
    variable, partials = found and found.variable, list[Partial]()
    for call, partial in zip(calls, found.of_calls if found else [()] * len(calls), strict=True):
        inherited = () if call.parent is None else partials[call.parent]
        partials.append(inherited if partial is None else partial)
    if variable is None:
        shown = " No variable could be read as a partial solution."
    else:
        shown = "" if variable == _VISITED else f" Its partial solution is read from {variable}."
    parents = {call.parent for call in calls}
    for place, (call, partial) in enumerate(zip(calls, partials, strict=True)):
        is_leaf = place not in parents
        is_new = call.parent is None or partial != partials[call.parent]
        if found and problem.rules:
            solves = (is_leaf or is_new) and is_solution(problem, instance, partial)
        else:
            solves = call.has_answer
        is_dead = is_leaf and not (is_cut and place == len(calls) - 1)
        node = Node(
            place,
            call.parent,
            partial,
            "solution" if solves else "dead" if is_dead else "open",
            "" if call.parent is None else _label(calls[call.parent], call, variable),
            None if found else Picture(),
            line=call.line,
        )
        if not place:
            is_told = bool(found) and _tell_the_choices(problem, calls, partials)
            node = node._replace(caption=f"A node is {what}.{shown}", tells_choices=is_told)
        yield node


def _label(parent: Call, call: Call, variable: str | None) -> str:
    """What has changed: in the partial solution if there is one, or else in any variable."""
    changed = changes(parent.state, call.state)
    if variable == _VISITED:
        return changed.get(variable, "").removeprefix(_VISITED).removeprefix("=").strip()
    label = changed.get(variable or "") or ", ".join(changed.values())
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1]}…"


def _tell_the_choices(problem: AnyProblem, calls: Sequence[Call], partials: list[Partial]) -> bool:
    """A branch that only leaves something out does not show that in its partial solution. It can
    still be told from an earlier sibling, but not from a later one."""
    silent: set[int] = set()  # The calls that have had such a branch.
    for call, partial in zip(calls, partials, strict=True):
        if call.parent is not None:
            if call.parent in silent or not grows(problem, partials[call.parent], partial):
                return False
            silent |= {call.parent} if partial == partials[call.parent] else set()
    return True


def _under_one_root(calls: list[Call]) -> list[Call]:
    """Where a loop starts the search several times, those calls are the root's children."""
    if sum(call.parent is None for call in calls) == 1:
        return calls
    for call in calls:
        call.parent = 0 if call.parent is None else call.parent + 1
    return [Call(None, {}), *calls]


def _calls_of(visits: Sequence[str]) -> list[Call]:
    """A visit's parent is the latest one that has all of its items but one, or else fewer."""
    calls, latest, items_at = (
        [Call(None, {_VISITED: []})],
        {frozenset[Any](): 0},
        [frozenset[Any]()],
    )
    for text in visits:
        value = literal(text)
        value = value if is_list(value) else [*map(literal, text.split())]
        value = [
            int(each) if isinstance(each, str) and each.isdecimal() else each for each in value
        ]
        items = frozenset(_filled(value))
        parent = max((latest.get(items - {item}, -1) for item in items), default=-1)
        if parent < 0:
            parent = len(calls) - 1
            while parent and not items_at[parent] < items:
                parent = calls[parent].parent or 0
        latest[items] = len(calls)
        items_at.append(items)
        calls.append(Call(parent, {_VISITED: value}))
    return calls


def _filled(value: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    """Each item that is no blank, with its place. On a board, 0 is a blank too."""
    is_board = len(value) > 2 and all(is_list(row) and len(row) > 2 for row in value)
    for place, item in enumerate(value):
        if is_board:
            yield from (
                (place, at, repr(x)) for at, x in enumerate(item) if x not in (0, None, ".")
            )
        elif item not in (None, -1, "."):
            yield place, repr(item)
