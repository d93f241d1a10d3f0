"""`hunt`: compare on random instances until the solvers disagree."""

import math
import warnings
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from itertools import chain

from ..check.hunt import Hunt
from ..compare import store
from ..compare.job import Job
from ..compare.report.folder import write_report
from ..compare.results import Results
from ..core.errors import InputError
from ..core.text import counted
from ..run.journal import Journal
from ..run.shared import session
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
    solvers: Sequence[str] | str | None = None,
    budget: float = DEFAULT_BUDGET,
    seed: int = 0,
) -> Results:
    """Draw instances for `budget` seconds. A disagreement is shrunk, and is the last comparison."""
    results = Results()
    job = Job(problem, ask=ask, solvers=solvers, seed=seed)
    run_hunt(job, budget, "", results, warnings.warn)
    return results


def run_hunt(
    job: Job,
    budget: float,
    command: str,
    results: Results,
    say: Callable[[str], None] = lambda _: None,
    on_try: Callable[[str], None] = lambda _: None,
    on_message: Callable[[str], None] | None = None,
) -> None:
    """`results` holds what is done, however this ends."""
    if not 0 < budget < math.inf:
        raise InputError("--budget must be a number above 0")
    hunting, folder = Hunt(plan_of(job, command), budget, on_try), results.folder
    with ExitStack() as stack:
        journal = folder and stack.enter_context(Journal(folder / store.RUNS))
        try:
            hunting.run(stack.enter_context(session()), Listener(message=on_message))
        finally:
            results.comparisons += [*hunting.agreed, *filter(None, [hunting.catch])]
            if journal:
                for record in chain.from_iterable(map(store.all_records, results.comparisons)):
                    journal.append(record)
        if hunting.unfinished:
            first, times = hunting.unfinished[0], counted(len(hunting.unfinished), "instance")
            if first.mistakes and not results.comparisons:
                raise InputError(str(first.mistakes[0].error))
            example = f"on {first.label}, {first.gaps[0]}"
            say(f"{times} went unfinished, so the hunt kept smaller ({example})")
        if folder and results.comparisons:
            write_report(folder, say)
