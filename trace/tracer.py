"""Runs one search and collects the nodes that it reports into a tree."""

from collections.abc import Callable
from dataclasses import replace

from ..core.errors import InputError
from ..core.problem import AnyProblem
from ..core.run import Run, how_it_ended
from ..core.solver import Node, Request, Solver
from ..core.source import Entry
from ..core.subject import Subject
from ..core.text import counted
from ..render.trace.tree import SearchTree
from ..run.supervisor import Workers
from ..run.worker import Listener
from ..run.worker_pool import session
from .hindsight import add_hindsight, solver_oracle
from .result import Trace

TEXTBOOK = ("bt", "fc", "mac")  # Every problem with a model has these searches.
SILENT_NODES = 1000  # A search that counts this many nodes without reporting one never will.


def choose_search(subject: Subject, name: str | None) -> str:
    """The name of the search to trace. The default is the plainest, so not the fast `backtrack`."""
    models = {"cpsat", "constraint", "classic", *subject.models}
    searches = [each for each in subject.exact_solvers if each not in models]
    if name is None:
        plain = (each for each in searches if each != "backtrack")
        return next(plain, "backtrack") if searches else TEXTBOOK[0]
    if name.partition(":")[0] in models:
        choices = ", ".join(dict.fromkeys([*searches, *(TEXTBOOK if subject.models else ())]))
        raise InputError(f"only a hand-written search can be traced; choose from {choices}")
    return name


class _TreeIsFull(Exception):
    pass


def trace_search(
    subject: Subject,
    solver: Solver,
    entry: Entry,
    request: Request,
    most_nodes: int,
    hindsight: bool,
    on_message: Callable[[str], None],
) -> Trace:
    with session() as workers:
        trace = record_tree(
            subject.problem, solver, entry, request, most_nodes, workers, on_message
        )
        tree = trace.tree
        if hindsight and "engine" in solver.options and not _shows_every_choice(tree):
            tree.notices.append(
                "There is no hindsight: the search sets variables that are no items of a solution."
            )
        elif hindsight and not tree.tells_choices:
            tree.notices.append(
                "There is no hindsight: its state does not show each of its choices."
            )
        elif hindsight:
            on_message("asking CP-SAT which nodes led to a solution")
            cpsat = subject.solver("cpsat")
            add_hindsight(tree, solver_oracle(tree, cpsat, workers, request.timeout))
            if not tree.has_hindsight:
                tree.notices.append("There is no hindsight: CP-SAT did not solve this in time.")
    return trace


def record_tree(
    problem: AnyProblem,
    solver: Solver,
    entry: Entry,
    request: Request,
    most_nodes: int,
    workers: Workers,
    on_message: Callable[[str], None] = lambda _: None,
) -> Trace:
    events, room = [], most_nodes
    untraceable = InputError(f"{solver.name} does not report its nodes, so it cannot be traced")

    def keep(node: Node) -> None:
        nonlocal room
        if room == 0:
            raise _TreeIsFull
        room -= node.parent is not None
        events.append(node)

    def stop_if_silent(run: Run) -> None:
        if not events and (run.nodes or 0) + run.count > SILENT_NODES:
            raise untraceable

    listener = Listener(node=keep, progress=stop_if_silent, message=on_message)
    traced = replace(request, trace=True, options={**request.options, "most_nodes": most_nodes})
    try:
        run = workers.run(problem, solver, entry.instance, traced, listener)
    except _TreeIsFull:
        run = None
    if run and run.fault in ("input", "unsupported") and not events:
        raise InputError(str(run.error))
    if run and not events and (run.complete or run.nodes or run.count):
        raise untraceable
    title = f"{_name(problem, entry)}: {solver.name}, asked for {request.ask}"
    events = events or [Node(0, None, ())]
    tree = SearchTree.grown(problem, entry.instance, events, title, cut_off=not run)
    if run:
        tree.notices += _notices(problem, entry, run, tree)
    return Trace(tree, solver.name, request.ask, run)


def _shows_every_choice(tree: SearchTree) -> bool:
    return all(node.partial != node.parent.partial for node in tree.nodes if node.parent)


def _name(problem: AnyProblem, entry: Entry) -> str:
    """The label is left out if it is only the start of a long text."""
    is_excerpt = "/" in entry.label or entry.label.endswith("...")
    return problem.name if is_excerpt else f"{problem.name} {entry.label}"


def _notices(problem: AnyProblem, entry: Entry, run: Run, tree: SearchTree) -> list[str]:
    """What the run found that the tree does not show."""
    if not run.complete:
        return [f"The search is unfinished: {how_it_ended(run)}."]
    lines = []
    if run.nodes and run.nodes > tree.size:
        lines.append(f"The solver counted {counted(run.nodes, 'node')}, and reported only these.")
    if run.ask == "count" and run.count != tree.solutions:
        lines.append(f"The solver's count is {run.count:,}.")
    if run.count == 0:
        remark = problem.remark and problem.remark(entry.instance)
        lines.append(f"There is no solution{f': {remark}' if remark else ''}.")
    elif run.cost is not None and run.ask != "one":
        lines.append(f"The optimum ({problem.cost_name}) is {run.cost}.")
    return lines
