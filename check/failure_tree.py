"""The tree of a program's failing run, and the node in it where the search went wrong."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..core.errors import InputError
from ..core.solver import Solver
from ..core.source import Entry
from ..render.trace.tree import SearchTree, TreeNode
from ..run.supervisor import Workers
from ..trace.hindsight import add_hindsight, solver_oracle
from ..trace.result import Trace
from ..trace.tracer import record_tree
from .choice import Choice
from .examiner import Examined
from .failure import one_line

MOST_NODES = 10_000
_SECONDS = 20.0


def failure_trace(choice: Choice, failure: Examined, workers: Workers) -> Trace:
    """With hindsight, and opened at the node where it went wrong."""
    trace, references = _traced(choice, failure, workers, _SECONDS), choice.examiner.references
    tree = trace.tree
    if tree.tells_choices:
        models: list[Solver] = [each for each in references.solvers if each.model]
        add_hindsight(
            tree, solver_oracle(tree, (models or references.solvers)[0], workers, _SECONDS)
        )
    if found := _wrong_node(tree, failure):
        tree.opens_at, cause = found
        place = f"node {tree.opens_at.event.number}" if tree.opens_at.parent else "the start"
        tree.notices.append(f"It went wrong at {place}: {cause}.")
    return trace


def parting_lines(choice: Choice, failure: Examined, workers: Workers) -> list[int]:
    """The lines of the two calls at which the ways to a repeated solution part."""
    with suppress(InputError):
        if pair := _repeated(_traced(choice, failure, workers, 0.5).tree):
            one, other = (list(node.way_up()) for node in pair)
            apart = [node for node in other if node not in one][-1:]
            apart += [node for node in one if node not in other][-1:]
            return [node.event.line for node in apart if node.event.line]
    return []


def _traced(choice: Choice, failure: Examined, workers: Workers, seconds: float) -> Trace:
    program, trial = choice.examiner.program, failure.trial
    entry = Entry(trial.instance, one_line(trial.text))
    request = replace(program.request, timeout=seconds)
    return record_tree(choice.examiner.problem, program.solver, entry, request, MOST_NODES, workers)


def _repeated(tree: SearchTree) -> tuple[TreeNode, TreeNode] | None:
    first: dict[str, TreeNode] = {}
    for node in (each for each in tree.nodes if each.event.outcome == "solution"):
        earlier = first.setdefault(repr(node.partial), node)
        if node.partial and earlier not in node.way_up():
            return earlier, node
    return None


def _wrong_node(tree: SearchTree, failure: Examined) -> tuple[TreeNode, str] | None:
    if failure.kind in ("crash", "timeout"):
        return tree.nodes[-1], "this is the last call that was seen"
    if failure.kind == "duplicate" and (pair := _repeated(tree)):
        return pair[1], f"node {pair[0].event.number} had this solution already"
    gave: Any = failure.transcript.solution
    if failure.kind == "invalid" and (
        ends := [n for n in tree.nodes if gave and n.partial == gave]
    ):
        lost = [node for node in ends[0].way_up() if node.viable is False and node.parent]
        return (lost or ends)[
            -1 if lost else 0
        ], "this step leads to an answer that breaks the rules"
    for node in tree.nodes if not tree.cut_off else ():
        is_given_up = node.event.outcome != "solution" and not any(c.viable for c in node.children)
        if node.viable and is_given_up:
            return node, f"{tree.goal} lies below it, but no call from here leads there"
    return _lacking_a_branch(tree, failure)


def _lacking_a_branch(tree: SearchTree, failure: Examined) -> tuple[TreeNode, str] | None:
    """The deepest node on the way to a solution that the program did not give."""
    reached = [node.partial for node in tree.nodes if node.event.outcome == "solution"]
    lost = [x for x in (failure.reference.values if failure.reference else ()) if x not in reached]
    if not (lost and tree.tells_choices and failure.kind != "invalid"):
        return None
    on_the_way = [node for node in tree.nodes if tree.problem.extends(lost[0], node.partial)]
    deepest = max(on_the_way, key=lambda node: node.depth, default=tree.nodes[0])
    text = tree.problem.write_solution(tree.instance, lost[0])
    return deepest, f"no call from here leads to the solution {text}"
