"""Checks the solutions of one run against the model, at little cost to the solve."""

from array import array
from threading import Lock

import numpy
from ortools.sat.python.cp_model import CpModel, CpSolverSolutionCallback

from ..flat.checker import Checker
from ..flat.reader import flatten

CHECKED_SINGLY = 50  # A count checks this many solutions as they come, and the rest in batches.
VALUES_IN_A_BATCH = 200_000


class BrokenSolution(RuntimeError):
    """CP-SAT gave values that are not a solution of the model."""


class Verifier:
    def __init__(self, cp: CpModel) -> None:
        self._cp, self._indices = cp, range(len(cp.proto.variables))
        self._lock = Lock()
        self._checker: Checker | None = None
        self._seen = 0
        self._batch = array("q")  # The values of one solution after another.

    def prepare(self) -> Checker:
        """Read the model. The caller's thread does this while CP-SAT looks for a first solution."""
        with self._lock:
            self._checker = self._checker or Checker(flatten(self._cp))
            return self._checker

    def check(self, found: CpSolverSolutionCallback) -> None:
        _require(self.prepare().broken(list(map(found.SolutionIntegerValue, self._indices))))

    def check_later(self, found: CpSolverSolutionCallback) -> None:
        """For solutions that are only counted. The count is not checked until `flush`."""
        if self._seen < CHECKED_SINGLY:
            self._seen += 1
            self.check(found)
            return
        self._batch.extend(map(found.SolutionIntegerValue, self._indices))
        if len(self._batch) >= VALUES_IN_A_BATCH:
            self.flush()

    def flush(self) -> None:
        batch, self._batch = self._batch, array("q")
        if batch:
            solutions = numpy.asarray(batch).reshape(-1, len(self._indices))
            _require(self.prepare().broken_by_any(solutions))


def _require(broken: str | None) -> None:
    if broken:
        raise BrokenSolution(f"CP-SAT gave a solution that breaks {broken}")
