"""`check` and `assert_correct`: a person's own program, held against our solvers."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..catalogue.likely_problem import problem_not_named
from ..catalogue.programs import (
    Target,
    own_search_targets,
    program_of,
    references_for,
)
from ..check.batch import checked_or_error
from ..check.checker import Checker
from ..check.references import References
from ..check.result import Checked
from ..check.table import table_lines, write_csv
from ..core.check_options import DEFAULT_BUDGET, CheckOptions, read_sizes
from ..core.errors import InputError
from ..core.subject import Subject
from ..run.supervisor import SILENT
from ..run.worker import Listener
from ..run.worker_pool import session
from ..trace.result import file_kind
from .arguments import Named, entries_of, subject_of
from .keywords import checks_keywords
from .programs import references_of

__all__ = ["Checked", "assert_correct", "check", "check_each", "table_lines", "write_csv"]

SAVED_FAILURES = os.path.join(".twofold", "failures")


@checks_keywords
def check(
    problem: Named,
    program: Target,
    *,
    ask: str | None = None,
    budget: float = DEFAULT_BUDGET,
    seed: int = 0,
    family: str | None = None,
    sizes: range | str | int | None = None,
    instance: Any = None,
    after: Any = None,
    convention: str | None = None,
    call: str | None = None,
    set: Mapping[str, str] | None = None,
    stdin: str | None = None,
    read: str | None = None,
    only: str | None = None,
    saved: str | os.PathLike[str] | None = None,
    out: str | os.PathLike[str] | None = None,
) -> Checked:
    """Look for the smallest instance on which a program is wrong. Print the result for a report.

    The options are those of `twofold check`. With `saved`, a folder, failures are kept there and
    tried first the next time. A program that can be neither passed nor blamed raises InputError.
    """
    options = CheckOptions(
        ask=ask,
        budget=budget,
        seed=seed,
        family=family,
        sizes=read_sizes(sizes),
        convention=convention,
        call=call,
        sets=dict(set or {}),
        stdin=stdin,
        read=read,
        only=only,
    )
    with _checking(problem, options, instance, after, SILENT) as run:
        return run(program, saved=saved, out=out)


def assert_correct(problem: Named, program: Target, **options: Any) -> Checked:
    """For a test: unless `check` passes, raise AssertionError with its report."""
    __tracebackhide__ = True
    options.setdefault("saved", SAVED_FAILURES)
    result = check(problem, program, **options)
    if not result.passed:
        raise AssertionError(f"twofold check\n{result}")
    return result


def check_each(
    problem: str,
    targets: Sequence[Target],
    options: CheckOptions,
    instance: str | None,
    after: str | None,
    say: Callable[[str], None],
    progress: Callable[[Checked, int], None],
    out: Path | None = None,
) -> Iterator[Checked]:
    """For the command. With no targets, it checks the problem file's own searches."""
    subject = subject_of(problem)
    if subject.problem.command_lines:
        raise problem_not_named(problem)
    targets = targets or own_search_targets(subject)
    if out and targets[1:]:
        raise InputError("--out takes the tree of one program, and there are several")
    with _checking(problem, options, instance, after, Listener(message=say)) as run:
        for target in targets:

            def checked(target: Target = target) -> Checked:
                return run(target, progress=lambda result: progress(result, len(targets)), out=out)

            yield checked_or_error(checked, problem, str(target)) if targets[1:] else checked()


@contextmanager
def _checking(
    problem: Named, options: CheckOptions, instance: Any, after: Any, listener: Listener
) -> Iterator[Callable[..., Checked]]:
    """A function that checks one program after another, and shares the right answers among them."""
    subject = subject_of(problem)
    word = subject.problem.name if isinstance(problem, Subject) else os.fspath(problem)
    options = replace(options, instance=_text(subject, instance), after=_text(subject, after))
    if options.ask == "best" and subject.problem.cost is None:
        raise InputError(f"{subject.problem.name} has no cost, so there is no best")
    subject.problem.family_name(options.family)
    shared: dict[tuple[str, ...], References] = {}

    def run(
        target: Target,
        progress: Callable[[Checked], None] = lambda _: None,
        saved: str | os.PathLike[str] | None = None,
        out: str | os.PathLike[str] | None = None,
    ) -> Checked:
        if path := Path(out) if out else None:
            file_kind(path)
        solvers = references_for(subject, target)
        if (names := tuple(solver.name for solver in solvers)) not in shared:
            shared[names] = references_of(subject, solvers, workers, listener)
        program, given = program_of(subject, shared[names].problem, target, options)
        return Checker(program, shared[names], workers, word, saved, progress, path).run(given)

    with session() as workers:
        yield run


def _text(subject: Subject, instance: Any) -> str | None:
    if instance is None:
        return None
    entry, *more = entries_of(subject, [instance], {})
    if isinstance(entry, InputError):
        raise entry
    if more:
        raise InputError("--instance takes one instance; for a range of sizes there is --sizes")
    return subject.problem.write(entry.instance)
