"""Joins a user's program, from the catalogue, to the solvers that it is checked against."""

from dataclasses import replace

from ..catalogue.programs import Target, for_programs, program_of
from ..check import program_as_solver
from ..check.references import References
from ..core.check_options import CheckOptions
from ..core.solver import Solver
from ..core.subject import Subject
from ..run.supervisor import SILENT, Workers
from ..run.worker import Listener
from ..run.worker_pool import session


def program_solver(subject: Subject, name: str, target: Target, given: CheckOptions) -> Solver:
    """A function, `mine.py[:NAME]` or the words of a command, as a solver called `name`."""
    flags = given.words()
    if isinstance(target, list):  # These two are for the Python files beside a command.
        given = replace(given, call=None, sets={})
    with session() as workers:
        references = references_of(subject, list(subject.exact_solvers.values()), workers, SILENT)
        program, options = program_of(subject, references.problem, target, given)
        solver = program_as_solver.program_solver(name, program, options, references, workers)
    # A stored run is reused only under the same flags, and a replay needs them.
    return replace(solver, options={**solver.options, "flags": flags}) if flags else solver


def references_of(
    subject: Subject, solvers: list[Solver], workers: Workers, listener: Listener
) -> References:
    solvers.sort(key=lambda solver: solver.name != "backtrack")
    return References(for_programs(subject.problem, solvers, workers), solvers, workers, listener)
