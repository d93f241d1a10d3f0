"""The runner for python-constraint, on that library's traps."""

import subprocess
import sys
import threading
from functools import partial

import pytest
from support import answers

from twofold.core.solver import Built, Progress, Request
from twofold.models.constraint import queens
from twofold.models.constraint.model import ConstraintModel
from twofold.models.constraint.runner import search
from twofold.problems.queens import Queens

run = partial(search, lambda built: built)


def test_no_variables_is_one_solution_and_an_empty_domain_none():
    assert answers(run, ConstraintModel([], [])) == [()]
    assert answers(run, ConstraintModel([[1], []], [])) == []


def test_a_repeated_value_repeats_no_solution():
    assert sorted(answers(run, ConstraintModel([[1, 2, 1]], []))) == [(1,), (2,)]


def test_a_rule_on_no_variables_is_not_a_rule_on_all():
    assert answers(run, ConstraintModel([[1]], [(lambda *values: any(values), [])])) == []


def test_the_cost_binds_a_single_variable_too():
    model = ConstraintModel([[3, -2, 2, 5]], [], cost=lambda values: abs(values.get(0, 0)))
    assert sorted(answers(run, model)) == [(-2,), (2,)]


def test_an_exception_in_a_rule_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        answers(run, ConstraintModel([[0], [0]], [(lambda a, b: a / b, [0, 1])]))


def test_a_long_search_sends_heartbeats_and_ends_when_closed():
    before = set(threading.enumerate())
    events = search(queens.model, Queens(20), Request(ask="count"))
    assert [type(next(events)) for _ in range(3)] == [Built, Progress, Progress]
    (worker,) = set(threading.enumerate()) - before
    events.close()
    worker.join(30)
    assert not worker.is_alive()


def test_the_third_opinion_does_not_load_or_tools():
    names = "runner, queens, sudoku, superprime, exact_cover, knight_cover, udder"
    script = f"import sys; from twofold.models.constraint import {names}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "constraint" in loaded and "ortools" not in loaded
