"""`hunt`: compare on random instances until the solvers disagree."""

import warnings
from collections.abc import Callable

from ..check.hunt import Hunt
from ..compare.job import Job, Solvers
from ..compare.results import Results
from ..run.worker import Listener
from .arguments import Named
from .comparisons import plan_of
from .keywords import checks_keywords

DEFAULT_BUDGET = 10.0


@checks_keywords
def hunt(
    problem: Named,
    *,
    ask: str | None = None,
    solvers: Solvers | None = None,
    budget: float = DEFAULT_BUDGET,
    seed: int = 0,
    heuristics: Solvers | None = None,
) -> Results:
    """Draw instances for `budget` seconds. A disagreement is shrunk, and is the last comparison.

    With none, the last ones are the smallest on which a heuristic has one of its `shortfalls`.
    """
    job = Job(problem, ask=ask, solvers=solvers, seed=seed, heuristics=heuristics)
    return Hunt(plan_of(job), budget).run(Results(), warnings.warn)


def run_hunt(
    job: Job,
    budget: float,
    command: str,
    results: Results,
    say: Callable[[str], None],
    on_try: Callable[[str], None],
) -> None:
    """For the command, which shows progress, and prints `results` even after an interrupt."""
    Hunt(plan_of(job, command), budget, on_try).run(results, say, Listener(message=say))
