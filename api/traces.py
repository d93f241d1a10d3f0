"""`trace`: the tree that a search walks, to read, to draw or to step through."""

import json
import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from time import monotonic
from typing import Any

from ..core.errors import InputError
from ..core.problem import Partial
from ..core.run import Run, how_it_ended
from ..core.solver import Node, Request, Solver
from ..core.source import Entry
from ..core.subject import Subject
from ..core.text import counted
from ..render.trace.text import tree_json, tree_text
from ..render.trace.tree import SearchTree
from ..run.journal import cannot_write
from ..run.shared import session
from ..run.supervisor import Workers
from ..run.worker import Listener
from ..trace.hindsight import Oracle, add_hindsight
from .arguments import Named, only_entry, request_for, solver_of, subject_of
from .keywords import checks_keywords

# How many nodes are shown unless asked otherwise, for the terminal and for each kind of file.
DEFAULT_NODES = {"": 200, ".svg": 200, ".html": 2500, ".json": 2500}
MOST_NODES = 50_000
SECONDS_FOR_A_QUESTION = 10
_SURELY_SILENT = 1000  # A search that counts so many nodes before it sends one will send none.


@dataclass(frozen=True)
class Trace:
    tree: SearchTree
    solver: str
    ask: str
    run: Run | None  # None where the search was stopped because the tree was cut off.

    def text(self, *, colour: bool = False, unicode: bool = True, boards: bool = True) -> str:
        return tree_text(self.tree, colour=colour, unicode=unicode, boards=boards)

    def svg(self, *, boards: bool = True) -> str:
        from ..render.trace.diagram import tree_svg

        return tree_svg(self.tree, boards)

    def html(self, *, boards: bool = True) -> str:
        from ..render.trace.page import tree_html

        return tree_html(self.tree, boards)

    def to_json(self) -> dict[str, Any]:
        complete = self.run is not None and self.run.complete
        return {
            "solver": self.solver,
            "ask": self.ask,
            "complete": complete,
            **tree_json(self.tree),
        }

    def save(self, path: str | os.PathLike[str], *, boards: bool = True) -> None:
        """As SVG, HTML or JSON, by the file's extension."""
        path = Path(path)
        kind = file_kind(path)
        if kind == ".json":
            content = json.dumps(self.to_json())
        else:
            content = (self.svg if kind == ".svg" else self.html)(boards=boards)
        try:
            path.write_text(content + "\n", encoding="utf-8")
        except OSError as error:
            raise cannot_write(path, error) from None

    def __str__(self) -> str:
        return self.text()

    def _repr_svg_(self) -> str:
        return self.svg()


def file_kind(path: Path) -> str:
    if path.suffix.lower() not in (".svg", ".html", ".json"):
        raise InputError("a trace is saved as .svg, .html or .json", source=str(path))
    return path.suffix.lower()


@checks_keywords
def trace(
    problem: Named,
    instance: Any,
    *,
    solver: str | None = None,
    ask: str | None = None,
    nodes: int = DEFAULT_NODES[""],
    hindsight: bool = False,
    timeout: float = 60,
    seed: int = 0,
    on_progress: Callable[[str], None] = lambda _: None,
    **reader_options: Any,
) -> Trace:
    """Run one search, by default the problem's plainest, and keep its first `nodes` nodes.

    With `hindsight`, CP-SAT says of each node whether it still led to a solution. The search and
    the hindsight each get `timeout` seconds. Bad input raises `InputError`.
    """
    subject = subject_of(problem)
    chosen = _searcher(subject, solver)
    request = request_for(subject.problem, ask, "one", seed=seed, timeout=timeout)
    if not 1 <= nodes <= MOST_NODES:
        raise InputError(f"--nodes must be from 1 to {MOST_NODES:,}")
    entry = only_entry(subject, instance, reader_options)
    is_scrap = "/" in entry.label or entry.label.endswith("...")  # Of a long text: it says nothing.
    name = subject.problem.name if is_scrap else f"{subject.problem.name} {entry.label}"
    title = f"{name}: {chosen.name}, asked for {request.ask}"
    listener = Listener(message=on_progress)
    with session() as workers:
        events, run = _record(workers, subject, chosen, entry, request, nodes, listener)
        tree = SearchTree.grown(subject.problem, entry.instance, events, title, cut_off=not run)
        if run:
            tree.notices += _ending(subject, entry, run, tree)
        if hindsight:
            on_progress("asking CP-SAT which nodes led to a solution")
            add_hindsight(tree, _oracle(workers, subject, entry, timeout))
            if not tree.has_hindsight:
                tree.notices.append("There is no hindsight: CP-SAT did not solve this in time.")
    return Trace(tree, chosen.name, request.ask, run)


def _searcher(subject: Subject, name: str | None) -> Solver:
    models = {"cpsat", "constraint", *subject.models}
    searches = [each for each in subject.solvers if each not in models]
    if name is None and searches:
        name = next((each for each in searches if each != "backtrack"), "backtrack")
    if name is None or name.partition(":")[0] in models:
        advice = f"choose from {', '.join(searches)}" if searches else "this problem has none"
        raise InputError(f"only a hand-written search can be traced; {advice}")
    solver = solver_of(subject, name)
    if solver.is_program:
        raise _untraceable(solver)
    return solver


def _untraceable(solver: Solver) -> InputError:
    return InputError(f"{solver.name} does not report its nodes, so it cannot be traced")


class _Enough(Exception):
    """The tree has all the nodes that it may."""


def _record(
    workers: Workers,
    subject: Subject,
    solver: Solver,
    entry: Entry,
    request: Request,
    most: int,
    listener: Listener,
) -> tuple[list[Node], Run | None]:
    events: list[Node] = []
    room = most

    def keep(node: Node) -> None:
        nonlocal room
        if room == 0:
            raise _Enough
        room -= node.parent is not None
        events.append(node)

    def refuse_silence(run: Run) -> None:
        if not events and run.nodes + run.count > _SURELY_SILENT:
            raise _untraceable(solver)

    tracing = replace(request, trace=True)
    listener = replace(listener, node=keep, progress=refuse_silence)
    try:
        run = workers.run(subject.problem, solver, entry.instance, tracing, listener)
    except _Enough:
        return events, None
    if run.fault in ("input", "unsupported"):
        raise InputError(str(run.error))
    if not events and (run.complete or run.nodes or run.count):
        raise _untraceable(solver)
    return events or [Node(0, None, ())], run


def _ending(subject: Subject, entry: Entry, run: Run, tree: SearchTree) -> list[str]:
    problem = subject.problem
    if not run.complete:
        return [f"The search is unfinished: {how_it_ended(run)}."]
    lines = []
    if run.nodes > tree.size:
        lines.append(f"The solver counted {counted(run.nodes, 'node')}, and reported only these.")
    if run.ask == "count" and run.count != tree.solutions:
        lines.append(f"The solver's count is {run.count:,}.")
    if run.count == 0:
        remark = problem.remark and problem.remark(entry.instance)
        lines.append(f"There is no solution{f': {remark}' if remark else ''}.")
    elif run.cost is not None and run.ask != "one":
        lines.append(f"The optimum ({problem.cost_name}) is {run.cost}.")
    return lines


def _oracle(workers: Workers, subject: Subject, entry: Entry, seconds: float) -> Oracle:
    cpsat, deadline = subject.solver("cpsat"), monotonic() + seconds

    def solutions(given: Partial, limit: int) -> Run | None:
        left = deadline - monotonic()
        if left <= 0:
            return None
        timeout = min(left, SECONDS_FOR_A_QUESTION) if given else left / 2
        request = Request("all", limit, given, timeout=timeout)
        return workers.run(subject.problem, cpsat, entry.instance, request)

    return solutions
