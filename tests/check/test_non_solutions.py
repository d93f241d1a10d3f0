"""What is not a whole solution fails, however much it looks like part of one."""

from itertools import permutations

import pytest
from ortools.sat.python.cp_model import CpModel

from twofold.api import check, define


def rising(n):
    """The only solution is 1, 2, ..., n."""
    cp = CpModel()
    items = [cp.new_int_var(1, n, "") for _ in range(n)]
    for place in range(1, n):
        cp.add(items[place - 1] < items[place])
    return cp, items


def search(n):
    yield tuple(range(1, n + 1))


def rising_at_a_cost(n):
    cp, items = rising(n)
    cp.minimize(items[0])
    return cp, items


@pytest.mark.parametrize(
    "parts",
    [
        {"model": rising},
        {"model": rising, "search": search},
        {"model": rising_at_a_cost, "cost": lambda _, solution: solution[0]},
    ],
    ids=["a model", "a model and a search", "a cost"],
)
def test_the_start_of_a_solution_is_not_a_solution(parts):
    problem = define(**parts, random_instance=lambda _, size: size, sizes=range(3, 5))
    options = {"ask": "one", "sizes": "3..4", "budget": 2}
    assert check(problem, lambda n: tuple(range(1, n + 1)), **options).passed
    short = check(problem, lambda n: tuple(range(1, n)), **options)
    assert (short.verdict, short.failure.kind) == ("fail", "invalid")


def boards(n, queen, empty):
    return [
        [[queen if column == chosen else empty for column in range(n)] for chosen in columns]
        for columns in permutations(range(n))
        if len({c + r for r, c in enumerate(columns)}) == n
        and len({c - r for r, c in enumerate(columns)}) == n
    ]


@pytest.mark.parametrize(("queen", "empty"), [(1, 0), ("Q", ".")])
def test_an_empty_board_in_a_returned_list_is_not_a_solution(queen, empty):
    def padded(n):
        return [[[empty] * n] * n] * (n == 5) + boards(n, queen, empty)

    assert check("queens", lambda n: boards(n, queen, empty), sizes="1..5").passed
    failure = check("queens", padded, sizes="1..5").failure
    assert (failure.instance, failure.kind) == ("5", "invalid")
