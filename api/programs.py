"""Joins a user's program, from the catalogue, to the solvers that it is checked against."""

import os
import re

from ..catalogue.programs import Target, for_programs, program_of
from ..check import program_as_solver
from ..check.references import References
from ..core.check_options import CheckOptions
from ..core.commands import split_words
from ..core.solver import Solver
from ..core.subject import Subject
from ..run.supervisor import SILENT, Workers
from ..run.worker import Listener
from ..run.worker_pool import session


def command_solver(subject: Subject, name: str) -> Solver | None:
    """A command such as `./mine` or `java Mine` as a solver. None if `name` is no command."""
    try:
        words = split_words(name)
    except ValueError:
        return None
    has_folder = "/" in name or os.sep in name
    is_path = len(words) == 1 and has_folder and not re.search(r"\.py(:|$)", name)
    is_command = is_path or (len(words) > 1 and not os.path.exists(re.sub(r":\w*$", "", name)))
    return program_solver(subject, name, words) if is_command else None


def program_solver(subject: Subject, name: str, target: Target | None = None) -> Solver:
    """`mine.py[:NAME]` as a solver, or under that name a function or the words of a command."""
    with session() as workers:
        references = references_of(subject, list(subject.solvers.values()), workers, SILENT)
        program, options = program_of(subject, references.problem, target or name, CheckOptions())
        return program_as_solver.program_solver(name, program, options, references, workers)


def references_of(
    subject: Subject, solvers: list[Solver], workers: Workers, listener: Listener
) -> References:
    solvers.sort(key=lambda solver: solver.name != "backtrack")
    return References(for_programs(subject.problem, solvers, workers), solvers, workers, listener)
