from itertools import islice
from pathlib import Path
from textwrap import dedent

import pytest

from twofold.api import check
from twofold.catalogue.built_in import built_in, problem_names
from twofold.check import checker, hints
from twofold.check.advising import Advisor
from twofold.check.oracle import Oracle
from twofold.check.plan import Plan

_KNOWN = {}


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def _each_right_answer_is_worked_out_once(monkeypatch):
    """Tests share what our own solvers have said, as the files of one table do."""
    make = Oracle.__init__

    def sharing(oracle, problem, solvers, *more):
        make(oracle, problem, solvers, *more)
        names = tuple(solver.name for solver in solvers)
        if problem.name in problem_names() and set(names) <= built_in(problem.name).solvers.keys():
            oracle._known = _KNOWN.setdefault((problem.name, names), {})

    monkeypatch.setattr(Oracle, "__init__", sharing)


@pytest.fixture
def write():
    def write(source, name="mine.py"):
        Path(name).write_text(dedent(source).lstrip("\n"))
        return name

    return write


@pytest.fixture
def only(monkeypatch):
    """End a check after so many instances past the required ones, whatever the clock says."""
    trials = Plan.trials

    def only(count):
        monkeypatch.setattr(Plan, "trials", lambda plan: islice(trials(plan), count))

    return only


@pytest.fixture
def checked(write, only, monkeypatch):
    def checked(problem, source, name="", more=0, survey=False, advice=False, **options):
        only(more)
        if not (advice or survey):
            monkeypatch.setattr(Advisor, "excuse", lambda *_: None)
        if not survey:
            monkeypatch.setattr(hints, "_other_sizes", lambda *_: ())
            monkeypatch.setattr(hints, "_narrower_families", lambda *_: ())
        return check(problem, write(source) + name, **{"budget": 60} | options)

    return checked


@pytest.fixture
def both_ways(checked, monkeypatch):
    """A right program passes, and with `old` replaced by `new` it fails in the way expected."""
    # Only the kind matters here, and each step of shrinking starts a process.
    monkeypatch.setattr(checker, "repeated", lambda _, outcome, earlier: outcome)
    monkeypatch.setattr(checker, "smallest", lambda _, plan, outcome: outcome)

    def both_ways(problem, source, old, new, kind, **options):
        right = checked(problem, source, **options)
        assert right.verdict == "pass", str(right)
        assert source.count(old) == 1
        broken = checked(problem, source.replace(old, new), **options)
        assert broken.verdict == "fail", str(broken)
        assert broken.failure.kind == kind, str(broken)
        return right

    return both_ways
