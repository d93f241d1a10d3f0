"""A user's program as a solver for `solve` and `compare`, called and read as `check` would."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from ..core.check_options import CheckOptions
from ..core.errors import CannotAnswer, InputError
from ..core.program import Program
from ..core.solver import Events, Request, Search, Solver
from ..run.supervisor import Workers
from .choice import Choice
from .chooser import Chooser
from .references import References

# Whether a solver can be handed an instance, and that solver.
Option = tuple[Callable[[Any], bool], Solver]


def program_solver(
    name: str, program: Program, given: CheckOptions, references: References, workers: Workers
) -> Solver:
    """A family with other arguments, such as boards with given queens, gets its own choice."""
    problem, by_arguments = references.problem, {}
    for family_name, family in problem.families.items():
        arguments = tuple(family.arguments(problem.typical_instances(family)[0]))
        by_arguments.setdefault(arguments, []).append(family_name)
    options: list[Option] = []
    groups = [names for names in by_arguments.values() if given.family in (None, *names)]
    startup = None
    for place, names in enumerate(groups or [[problem.family_name(given.family)]]):
        asked = replace(given, family=given.family or (names[0] if place else None))
        try:
            choice = Chooser(program, asked, references, workers).choices()[0]
        except InputError:
            if place:
                continue
            raise
        if choice.is_understood and (
            not place or any(each.passed and each.run.count for each in choice.outcomes)
        ):
            startup = startup or _startup_seconds(choice)
            options.append(
                (_test_of_instances(choice, asked, names), choice.examiner.program.solver)
            )
    if not options:
        raise InputError(
            "its answers have no one reading; see what `twofold check` says", source=name
        )
    return replace(
        options[0][1], name=name, load=partial(_load, name, options), startup_seconds=startup
    )


def _startup_seconds(choice: Choice) -> float | None:
    """A command starts afresh for each instance. On the tiny samples that is all it does."""
    if choice.examiner.guess.is_function:
        return None
    return min((each.run.seconds for each in choice.outcomes if each.run.seconds), default=None)


def _test_of_instances(
    choice: Choice, asked: CheckOptions, names: Sequence[str]
) -> Callable[[Any], bool]:
    """Within the limits that the program shows, if it shows any."""
    options, guess, families = (
        choice.options,
        choice.examiner.guess,
        choice.examiner.problem.families,
    )
    is_limited = any(limit.family for limit in guess.assumed_limits(asked))
    tests = [families[name].holds for name in ([options.family or ""] if is_limited else names)]
    accepts = guess.accepts if options.only else lambda _: True
    is_one_of_a_kind = len(names) == len(families) and not is_limited
    return lambda instance: (
        (is_one_of_a_kind or any(holds(instance) for holds in tests)) and accepts(instance)
    )


def _load(name: str, options: Sequence[Option]) -> Search:
    loaded = cache(lambda place: options[place][1].load())

    def search(instance: Any, request: Request) -> Events:
        for place, (takes, _) in enumerate(options):
            if takes(instance):
                return loaded(place)(instance, request)
        raise CannotAnswer(f"{name} is not written for this kind of instance")

    return search
