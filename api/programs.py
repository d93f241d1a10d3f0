"""Joins a user's program, from the catalogue, to the solvers that it is checked against."""

from ..catalogue.programs import for_programs, program_of
from ..check import program_as_solver
from ..check.references import References
from ..core.check_options import CheckOptions
from ..core.solver import Solver
from ..core.subject import Subject
from ..run.supervisor import SILENT, Workers
from ..run.worker import Listener
from ..run.worker_pool import session


def program_solver(subject: Subject, target: str) -> Solver:
    """`mine.py[:NAME]` as a solver for `solve` and `compare`."""
    with session() as workers:
        references = references_of(subject, list(subject.solvers.values()), workers, SILENT)
        program, options = program_of(subject, references.problem, target, CheckOptions())
        return program_as_solver.program_solver(target, program, options, references, workers)


def references_of(
    subject: Subject, solvers: list[Solver], workers: Workers, listener: Listener
) -> References:
    solvers.sort(key=lambda solver: solver.name != "backtrack")
    return References(for_programs(subject.problem, solvers, workers), solvers, workers, listener)
