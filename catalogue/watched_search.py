"""A problem file's own search, when it is watched for its nodes or edited to find a faulty line."""

import ast
import inspect
import linecache
from collections.abc import Callable, Sequence
from contextlib import closing
from types import CodeType
from typing import Any

from ..core.errors import CannotAnswer
from ..core.problem import AnyProblem
from ..core.solver import Event, Events, Found, Progress, Request, Search, Uncounted
from ..core.suspects import Experiment
from ..programs.suspects.experiment import suspects
from ..programs.watch.nodes import watched
from ..programs.watch.watcher import Watcher

Function = Callable[..., Any]


def with_nodes(answer: Search, problem: AnyProblem, instance: Any, request: Request) -> Events:
    """The nodes come first, since the caller stops listening once it has its answers."""
    errors: list[Exception] = []

    def run(watcher: Watcher) -> list[Event]:
        kept: list[Event] = []
        answers = 0
        try:
            with watcher.watching(), closing(answer(instance, request)) as events:
                for event in (each for each in events if not isinstance(each, Progress)):
                    answers += isinstance(event, Found)
                    kept += [event] if request.trace and not isinstance(event, Uncounted) else []
                    if answers == request.wanted:
                        break
        except Exception as error:  # The tree up to a crash is worth seeing.
            errors.append(error)
        return kept

    yield Uncounted()
    try:
        events = yield from watched(run, "your search", problem, instance, request)
    except CannotAnswer as error:
        raise (errors or [error])[0] from None
    yield from events or ()
    if errors:
        raise errors[0]
    return events is not None


def with_edits(
    generate: Function,
    as_search: Callable[[Function], Search],
    problem: AnyProblem,
    asked: Experiment,
) -> Events:
    """The search and what it calls are defined again, among a copy of the file's other names."""
    function = inspect.unwrap(generate)
    path = function.__code__.co_filename
    body = ast.parse("".join(linecache.getlines(path))).body
    defined = {each.name: each for each in body if isinstance(each, ast.FunctionDef | ast.ClassDef)}
    used = [function.__name__] if function.__name__ in defined else []
    for name in used:
        names = (getattr(node, "id", "") for node in ast.walk(defined[name]))
        used += [each for each in dict.fromkeys(names) if each in defined and each not in used]

    def load(codes: Sequence[CodeType]) -> Search:
        names = dict(function.__globals__)
        for code in codes:
            exec(code, names)
        return as_search(names[function.__name__])

    trees = [ast.Module([each], []) for name, each in defined.items() if name in used]
    return (yield from suspects(problem, asked, path, trees, load)) if trees else True
