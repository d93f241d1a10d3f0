"""Checking a person's own program: from Python, from pytest, and as a solver to be timed."""

import functools
import hashlib
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ..catalogue.checking import references, search_named, search_program
from ..check.advising import Advisor
from ..check.checker import Checker
from ..check.examiner import question_for
from ..check.options import DEFAULT_BUDGET, Options, read_sizes
from ..check.oracle import Oracle
from ..check.plan import family_name, sample_of
from ..check.result import Checked
from ..check.saved import SavedFailures
from ..check.timing import TimedProgram
from ..core.errors import InputError
from ..core.problem import AnyProblem
from ..core.solver import Search, Solver
from ..core.source import read_text
from ..core.subject import Subject
from ..programs.call.command import Command
from ..programs.call.loading import FileProgram, split_target
from ..programs.call.program import Program, Question, Uncallable
from ..programs.call.python import function_program
from ..programs.read.own import own_answers
from ..run.shared import session
from ..run.supervisor import Workers
from ..run.worker import Listener
from .arguments import Named, entries_of, subject_of
from .keywords import checks_keywords

# A function; `mine.py` or `mine.py:NAME`; or the words of a command.
Target = Callable[..., Any] | str | os.PathLike[str] | Sequence[str]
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
    saved: str | os.PathLike[str] | None = None,
) -> Checked:
    """Look for the smallest instance on which a program is wrong. Print the result for a report.

    The options are those of `twofold check`. With `saved`, a folder, failures are kept there and
    tried first the next time.
    """
    options = Options(
        ask,
        budget,
        seed,
        family,
        sizes_of(sizes),
        None,
        None,
        convention,
        call,
        dict(set or {}),
        stdin,
    )
    with checking(problem, options, instance, after) as run:
        return run(program, saved=saved)


def assert_correct(problem: Named, program: Target, **options: Any) -> Checked:
    """For a test: unless `check` passes, raise AssertionError with its report."""
    __tracebackhide__ = True
    options.setdefault("saved", SAVED_FAILURES)
    result = check(problem, program, **options)
    if not result.passed:
        raise AssertionError(f"twofold check\n{result}")
    return result


def sizes_of(sizes: range | str | int | None) -> range | None:
    if isinstance(sizes, range) and (not sizes or sizes.step != 1):
        raise InputError("sizes must be a range that is not empty and has no gaps")
    return sizes if sizes is None or isinstance(sizes, range) else read_sizes(str(sizes))


@contextmanager
def checking(
    problem: Named,
    options: Options,
    instance: Any = None,
    after: Any = None,
    say: Callable[[str], None] | None = None,
) -> Iterator[Callable[..., Checked]]:
    """A function that checks one program after another, and shares the right answers among them."""
    subject = subject_of(problem)
    word = subject.problem.name if isinstance(problem, Subject) else os.fspath(problem)
    options = replace(options, instance=_text(subject, instance), after=_text(subject, after))
    if options.ask == "best" and subject.problem.cost is None:
        raise InputError(f"{subject.problem.name} has no cost, so there is no best")
    sample = _sample(subject.problem, options)

    def run(
        target: Target,
        progress: Callable[[Checked], None] = lambda _: None,
        saved: str | os.PathLike[str] | None = None,
    ) -> Checked:
        chosen = options
        if (search := search_named(subject, target)) and not (options.call or options.sets):
            ask: Any = options.ask or ("best" if subject.problem.cost else "all")
            chosen, program = replace(options, ask=ask), search_program(subject, search, ask)
        else:
            try:
                program = _program(subject.problem, word, target, options, sample)
            except Uncallable as error:
                raise Advisor(oracle_for(target), options, word).refusal(error) from None
        with program:
            store = None if saved is None else SavedFailures(saved, subject.problem, program.name)
            first = store.instances() if store else ()
            result = Checker(oracle_for(target), program, chosen, word, first, progress).run()
        if store and result.failure:
            store.add(result.failure)
        return result

    def oracle_for(target: Target) -> Oracle:
        solvers = references(subject, target)
        names = tuple(solver.name for solver in solvers)
        if names not in oracles:
            readable = _readable(subject.problem, solvers, workers)
            oracles[names] = Oracle(readable, solvers, workers, Listener(message=say))
        return oracles[names]

    oracles: dict[tuple[str, ...], Oracle] = {}
    with session() as workers:
        yield run


def _readable(problem: AnyProblem, solvers: Sequence[Solver], workers: Workers) -> AnyProblem:
    """A problem that names no forms for its answers gets one, modelled on a solution of its own."""
    if problem.answers:
        return problem
    oracle = Oracle(problem, solvers, workers, Listener())
    family = problem.families[family_name(problem, None)]
    instances = (*map(problem.read, family.required), sample_of(problem, family))
    example = next(
        (found for each in instances for found in oracle.ask(each, "one").values if found), None
    )
    return replace(problem, answers=own_answers(problem, example))


def _text(subject: Subject, instance: Any) -> str | None:
    if instance is None:
        return None
    entry, *more = entries_of(subject, [instance], {})
    if isinstance(entry, InputError):
        raise entry
    if more:
        raise InputError("--instance takes one instance; for a range of sizes there is --sizes")
    return subject.problem.write(entry.instance)


def _sample(problem: AnyProblem, options: Options) -> Question:
    """Shows what a program will be handed."""
    only = None if options.instance is None else problem.read(options.instance)
    family = problem.families[family_name(problem, options.family, only)]
    instance = sample_of(problem, family)
    return question_for(problem, family.arguments(instance), instance)


def _program(
    problem: AnyProblem, word: str, target: Target, options: Options, sample: Question
) -> Program:
    if callable(target):
        if options.call or options.sets or options.stdin:
            raise InputError(
                "call, set and stdin are for files; wrap a function in a lambda instead"
            )
        return function_program(target, sample.arguments)
    if isinstance(target, str | os.PathLike):
        methods = problem.answers.methods if problem.answers else {}
        return FileProgram(os.fspath(target), options, word, sample, methods)
    if not isinstance(target, Sequence) or not target:
        raise InputError("a program is a function, a Python file, or the words of a command")
    return Command([os.fspath(each) for each in target], options)


def program_solver(subject: Subject, target: str) -> Solver:
    """`mine.py[:NAME]` as a solver. It must be one that `check` can call with no options."""
    with session() as workers:
        problem = _readable(subject.problem, list(subject.solvers.values()), workers)
    source = read_text(split_target(target)[0])
    _timed_program(problem, target, _sample(problem, Options()))
    fingerprint = hashlib.sha256(source.encode()).hexdigest()[:16]
    load = functools.partial(_search, problem, target)
    return Solver(target, load, "your program", fingerprint=fingerprint, is_program=True)


def _search(problem: AnyProblem, target: str) -> Search:
    return TimedProgram(problem, functools.partial(_timed_program, problem, target))


def _timed_program(problem: AnyProblem, target: str, sample: Question) -> Program:
    try:
        return _program(problem, problem.name, target, Options(), sample)
    except InputError as error:
        if not ("--call" in error.cause or "--set" in error.cause):
            raise
        cause = error.cause.partition(";")[0]
        function = f"solve({', '.join(sample.arguments)})"
        advice = f"compare takes no --call or --set, so add a function {function}"
        raise InputError(f"{cause}; {advice}", source=error.source) from None
