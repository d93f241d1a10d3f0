"""From what a user names to a program that can be checked, and the solvers to hold it against."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ..core.check_options import CheckOptions
from ..core.errors import InputError, InvalidSolution
from ..core.problem import AnyProblem
from ..core.program import Entry, Guess, Interpretation, Program
from ..core.program_text import ProgramText
from ..core.run import Run
from ..core.solver import Request, Solver
from ..core.subject import Subject
from ..programs.command import CommandProgram
from ..programs.program import accepts_only
from ..programs.python_file import FileProgram, split_target
from ..programs.python_function import FunctionProgram
from ..programs.read.default_forms import own_answers
from ..programs.solver import MOST_ANSWERS
from ..run.supervisor import Workers
from .shared_search import is_same_file, uses_search

# A function; `mine.py` or `mine.py:NAME`; or the words of a command.
Target = Callable[..., Any] | str | os.PathLike[str] | Sequence[str]
_SOLVER_OF = {"search": "backtrack", None: "backtrack"}  # Any other goes by its key in SEARCHES.


def program_of(
    subject: Subject, problem: AnyProblem, target: Target, options: CheckOptions
) -> tuple[Program, CheckOptions]:
    """The program, and the options with the entry that `target` names."""
    if (search := _own_search(subject, target)) and not (
        options.call or options.sets or options.read
    ):
        return _OwnSearch(problem, subject.solvers[search]), options
    if callable(target):
        return FunctionProgram(problem, target), options
    if isinstance(target, str | os.PathLike):
        path, entry = split_target(os.fspath(target))
        return FileProgram(problem, path), replace(options, entry=entry)
    if not isinstance(target, Sequence) or not target:
        raise InputError("a program is a function, a Python file, or the words of a command")
    return CommandProgram(problem, [os.fspath(word) for word in target]), options


def own_search_targets(subject: Subject) -> list[str]:
    """What `check` takes when no program is named."""
    if subject.problem.origin is None:
        raise InputError("name the program: FILE.py, or -- COMMAND for any other language")
    names = ["search" if name == "backtrack" else name for name in subject.own_searches]
    if not names:
        cause = "it defines no search(instance) to check; name another program after it"
        raise InputError(cause, source=subject.problem.name)
    return [f"{subject.problem.name}:{name}" for name in names]


def references_for(subject: Subject, target: Target) -> list[Solver]:
    """The solvers that share no search with the program, in the order in which they are asked."""
    checked, searches = _own_search(subject, target), subject.own_searches
    shared = {
        name
        for name, function in searches.items()
        if function is searches.get(checked or "")
        or (not checked and uses_search(subject, target, function))
    }
    solvers = {name: each for name, each in subject.exact_solvers.items() if name not in shared}
    if not solvers:
        cause = "a search cannot be checked against itself; define model(instance) too"
        raise InputError(cause, source=subject.problem.name)
    first = [solvers.pop(name) for name in ("backtrack", "cpsat") if name in solvers]
    # CP-SAT's known faults lie in its presolve, so without that it can confirm its own answer.
    plain = {"params": {"cp_model_presolve": "false"}}
    models = [each for name, each in subject.solvers.items() if name in subject.models][:1]
    last = [replace(each, name=f"{each.name} without presolve", options=plain) for each in models]
    return [*first, *solvers.values(), *last]


def for_programs(problem: AnyProblem, solvers: Sequence[Solver], workers: Workers) -> AnyProblem:
    """A problem that names no forms for its answers gets them from one of its own solutions."""
    family = problem.families[problem.family_name(None)]
    if problem.answers and not (problem.cost and solvers[0].fingerprint):
        return problem
    request = Request("one", timeout=5)
    instances = problem.typical_instances(family)
    instances += [
        problem.typical_instances(replace(family, sizes=[size], required=()))[0]
        for size in family.sizes
    ]
    runs = (workers.run(problem, solvers[0], instance, request) for instance in instances[:20])
    solved = next((run for run in runs if any(run.values)), None)
    if solved and isinstance(solved.cost, tuple):
        problem = replace(problem, objectives=len(solved.cost))
    if problem.answers:
        return problem
    example = solved and solved.values[0]
    rules = problem.rules and partial(_rules_or_error, problem.rules)
    cost = problem.cost and partial(_cost_or_invalid, problem)
    return replace(problem, answers=own_answers(problem, example), rules=rules, cost=cost)


def _rules_or_error(
    rules: Callable[[Any, Any], str | None], instance: Any, solution: Any
) -> str | None:
    """A program's answer may be too malformed for a user's `rules`, and is then no solution."""
    try:
        return rules(instance, solution)
    except InputError as error:
        return f"`rules` fails on it: {error}"


def _cost_or_invalid(problem: AnyProblem, instance: Any, solution: Any) -> Any:
    """The same goes for `cost`, which sees an answer first where there are no `rules`."""
    assert problem.cost is not None
    try:
        return problem.cost(instance, solution)
    except InputError as error:
        text = problem.write_solution(instance, solution)
        raise InvalidSolution(text, f"`cost` fails on it: {error}") from None


def _own_search(subject: Subject, target: Target) -> str | None:
    """The solver that `target` is, if it names one of the problem file's searches."""
    if subject.problem.origin is None or not isinstance(target, str | os.PathLike):
        return None
    path, name = split_target(os.fspath(target))
    solver = _SOLVER_OF.get(name, name)
    return (
        solver
        if is_same_file(path, subject.problem.name) and solver in subject.own_searches
        else None
    )


@dataclass(frozen=True)
class _OwnSearch:
    """A problem file's search as a `Program`. It is a solver already, so nothing is guessed."""

    problem: AnyProblem
    solver: Solver

    @property
    def source(self) -> ProgramText | None:
        return ProgramText.of_file(self.problem.name) if os.path.isfile(self.problem.name) else None

    def editable(self, options: CheckOptions) -> None:
        """Its solver reads the file itself."""

    def name(self, options: CheckOptions) -> str:
        search = "search" if self.solver.name == "backtrack" else self.solver.name
        return f"{self.problem.name}:{search}"

    def command(self, options: CheckOptions, flags: Sequence[str]) -> list[str]:
        return [self.name(options), *flags]

    def entries(self, options: CheckOptions) -> Sequence[Entry]:
        return [Entry(lambda: iter([self.guess(options)]))]

    def guess(self, options: CheckOptions) -> Guess:
        is_best = self._ask(options) == "best"
        notes = ["whether it yields every optimal solution is checked by --ask all"] * is_best
        accepts = accepts_only(self.problem, options)
        return Guess(
            options,
            accepts,
            needs_no_evidence=True,
            is_function=True,
            stays_loaded=True,
            notes=notes,
        )

    def probe(self, options: CheckOptions) -> tuple[Solver, Request]:
        ask = self._ask(options)
        is_listing = ask in ("all", "count")
        return self.solver, Request("all", MOST_ANSWERS) if is_listing else Request(ask)

    def interpretations(
        self, options: CheckOptions, samples: Sequence[tuple[Any, Run]]
    ) -> Iterator[list[Interpretation]]:
        solver, request = self.probe(options)
        runs = [run for _, run in samples]
        yield [
            Interpretation(
                options, solver, self._ask(options), request, runs, "the problem's own form"
            )
        ]

    def _ask(self, options: CheckOptions) -> Any:
        return options.ask or ("best" if self.problem.cost else "all")
