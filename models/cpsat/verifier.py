"""Checks the solutions of one run against the model, at little cost to the solve."""

from functools import cached_property
from threading import Lock

import numpy
from ortools.sat.cp_model_pb2 import CpModelProto
from ortools.sat.python.cp_model import CpModel, CpSolverSolutionCallback

from ..flat.checker import Checker, QuickTest
from ..flat.reader import bytes_of, flatten

CHECKED_SINGLY = 50  # This many solutions get the quick test. Reading the whole model then pays.
VALUES_IN_A_BATCH = 200_000


class BrokenSolution(RuntimeError):
    """CP-SAT gave values that are not a solution of the model."""


class Verifier:
    def __init__(self, cp: CpModel) -> None:
        self._data, self._indices = bytes_of(cp), list(range(len(cp.proto.variables)))
        self._lock = Lock()
        self._quick_test: QuickTest | None = None
        self._seen = 0
        self._batch: list[int] = []  # The values of one solution after another.
        self.latest: list[int] = []  # The values that `check` saw last.

    def prepare(self) -> QuickTest:
        """Read the model. The caller's thread does this while CP-SAT looks for a first solution."""
        with self._lock:
            self._quick_test = self._quick_test or QuickTest(self._data)
            return self._quick_test

    def check(self, found: CpSolverSolutionCallback) -> None:
        self.latest = values = list(map(found.SolutionIntegerValue, self._indices))
        self._seen += 1
        if self._seen > CHECKED_SINGLY or not self.prepare().passes(values):
            _require(self._checker.broken(values))

    def check_later(self, found: CpSolverSolutionCallback) -> None:
        """For solutions that are only counted. The count is not checked until `flush`."""
        if self._seen < CHECKED_SINGLY:
            self.check(found)
            return
        self._batch += map(found.SolutionIntegerValue, self._indices)
        if len(self._batch) >= VALUES_IN_A_BATCH:
            self.flush()

    def flush(self) -> None:
        batch, self._batch = self._batch, []
        if batch:
            solutions = numpy.fromiter(batch, numpy.int64, len(batch))
            _require(self._checker.broken_by_any(solutions.reshape(-1, len(self._indices))))

    @cached_property
    def _checker(self) -> Checker:
        return Checker(flatten(CpModelProto.FromString(self._data)))


def _require(broken: str | None) -> None:
    if broken:
        raise BrokenSolution(f"CP-SAT gave a solution that breaks {broken}")
