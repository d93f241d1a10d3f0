"""`trace`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..trace.result import Trace, file_kind
from ..trace.tracer import choose_search, trace_search
from .arguments import Named, NamedSolver, only_entry, request_for, solver_of, subject_of
from .keywords import checks_keywords

DEFAULT_NODES = 200
MOST_NODES = 50_000


def default_nodes(out: Path | None, as_json: bool) -> int:
    """How many nodes the command shows unless asked. HTML and JSON have room for more."""
    is_roomy = file_kind(out) != ".svg" if out else as_json
    return 2500 if is_roomy else DEFAULT_NODES


@checks_keywords
def trace(
    problem: Named,
    instance: Any = None,
    *,
    solver: NamedSolver | None = None,
    ask: str | None = None,
    nodes: int = DEFAULT_NODES,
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
    if isinstance(solver, str | None):
        name = choose_search(subject, solver)
        chosen = solver_of(subject, name)
    else:
        chosen = solver_of(subject, solver)
    request = request_for(
        subject.problem, ask or chosen.only_ask, "one", seed=seed, timeout=timeout
    )
    if not 1 <= nodes <= MOST_NODES:
        raise InputError(f"--nodes must be from 1 to {MOST_NODES:,}")
    entry = only_entry(subject, instance, reader_options)
    return trace_search(subject, chosen, entry, request, nodes, hindsight, on_progress)
