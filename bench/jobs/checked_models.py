"""What it costs to check each of CP-SAT's solutions against the model, on one worker.

The last two models take CP-SAT almost no time for each solution or constraint, so they are the
worst cases, and have no target.
"""

from functools import partial
from itertools import pairwise, product
from typing import Any

from ortools.sat.python.cp_model import CpModel

from twofold.core.solver import Ask, Request
from twofold.models.asks.runner import search

from ..measure import Peers, Row, Rows, answers, count, expect, timed


def rows(peers: Peers) -> Rows:
    for job, model, ask, right, must in (
        ("count 9 queens", _queens(9), "count", 352, 0.9),
        ("count a roster", _roster(), "count", 5184, 0.9),
        ("list a roster", _roster(), "all", 5184, 0.9),
        ("place 40 queens", _queens(40), "one", 1, 0.9),
        ("count 13 free Booleans", _free(13), "count", 8192, None),
        ("colour a path of 5,000", _path(5000), "one", 1, None),
    ):
        plain, checked = (timed(partial(_solve, model, ask, verify), 5) for verify in (False, True))
        expect(job, (plain.result, checked.result), (right, right))
        ratio = plain.seconds / checked.seconds
        yield Row(f"checked model, {job}", checked.seconds, "unchecked", ratio, must=must)


def _solve(model: Any, ask: Ask, verify: bool) -> int:
    solver = partial(search, lambda built: built, verify=verify)
    return count(solver, model) if ask == "count" else len(answers(solver, model, Request(ask)))


def _queens(n: int) -> Any:
    cp = CpModel()
    columns = [cp.new_int_var(1, n, "") for _ in range(n)]
    for slope in (0, 1, -1):
        cp.add_all_different([column + slope * row for row, column in enumerate(columns)])
    return cp, columns


def _roster() -> Any:
    """Four nurses share three shifts on each of three days, as evenly as they can."""
    cp, nurses, three = CpModel(), range(4), range(3)
    works = {key: cp.new_bool_var("") for key in product(nurses, three, three)}
    for day, shift in product(three, three):
        cp.add_exactly_one(works[nurse, day, shift] for nurse in nurses)
    for nurse, day in product(nurses, three):
        cp.add_at_most_one(works[nurse, day, shift] for shift in three)
    for nurse in nurses:
        cp.add_linear_constraint(sum(works[key] for key in works if key[0] == nurse), 2, 3)
    return cp, works


def _free(size: int) -> Any:
    cp = CpModel()
    return cp, [cp.new_bool_var("") for _ in range(size)]


def _path(size: int) -> Any:
    cp = CpModel()
    colours = [cp.new_int_var(0, 9, "") for _ in range(size)]
    for left, right in pairwise(colours):
        cp.add(left != right)
    return cp, colours
