"""A user's own problem: its search is held against its model, and programs get every habit."""

import pytest
from check_support import LONG, edited, fails, passes, refusal, write
from in_process import twofold
from support import needs_shell

from twofold.api import InputError, check, define

pytestmark = pytest.mark.slow

PARTS = """
from twofold.core.solver import Progress

EXAMPLES = [2, 3]

def model(n):
    from ortools.sat.python import cp_model
    cp = cp_model.CpModel()
    pair = [cp.new_int_var(0, n, name) for name in "ab"]
    cp.add(sum(pair) == n)
    cp.minimize(pair[0])
    return cp, pair

def search(n):
    for a in range(n, -1, -1):
        yield Progress(nodes=1)
        yield a, n - a

def rules(n, pair):
    return sum(pair) == n

def cost(n, pair):
    return pair[0]

def random_instance(random, size):
    return size
"""


def test_worse_solutions_and_progress_on_the_way_are_not_blamed():
    done = twofold("check", write(PARTS), "--ask", "all", "--sizes", "0..4")
    assert done.returncode == 0, done.stdout
    assert "took mine.py:search" in done.stdout
    assert "backtrack" not in done.stdout


def test_a_search_that_never_reaches_the_best_fails():
    file = write(PARTS.replace("-1, -1)", "0, -1)"))
    failure = check(file, file).failure
    assert failure.kind == "not-optimal"
    assert failure.replay.startswith("twofold check mine.py mine.py:search --ask best")


@pytest.mark.parametrize(
    ("source", "reference"),
    [("from sums import search as solve", "cpsat"), ("def solve(n): return 0, n", "backtrack")],
    ids=["shared", "apart"],
)
def test_a_program_that_shares_the_search_is_not_held_against_it(source, reference):
    problem = write(PARTS.replace("yield Progress(nodes=1)", "pass"), "sums.py")
    result = passes(problem, source, ":solve", ask="best", sizes="1..4", budget=LONG)
    assert result.reference.startswith(reference)
    assert ("backtrack" in result.reference) == (reference == "backtrack")


def test_a_search_alone_has_nothing_to_be_checked_against():
    def search(n):
        yield (n,)

    alone = define(search=search, random_instance=lambda _, size: size)
    with pytest.raises(InputError, match="against itself"):
        check(alone, lambda n: list(search(n)))


def test_what_a_problem_file_lacks_is_named():
    file = write(PARTS.replace("def random_instance", "def other"))
    with pytest.raises(InputError, match="random_instance"):
        check(file, file)
    done = twofold("check", write(PARTS.replace("def search", "def other")))
    assert (done.returncode, "defines no search" in done.stderr) == (2, True)


RISING = """
SIZES = range(3, 5)

def random_instance(random, size):
    return size

def model(n):
    from ortools.sat.python.cp_model import CpModel
    cp = CpModel()
    items = [cp.new_int_var(1, n, "") for _ in range(n)]
    for place in range(1, n):
        cp.add(items[place - 1] < items[place])
    return cp, items
"""
WITH_A_COST = RISING.replace("return cp,", "cp.minimize(items[0]); return cp,") + (
    "def cost(n, items):\n    return items[0]"
)


@pytest.mark.parametrize("problem", [RISING, WITH_A_COST], ids=["a model", "a cost"])
def test_the_start_of_a_solution_is_not_a_solution(problem):
    source = "def solve(n):\n    return (1, 2, 3)"
    result = fails(write(problem, "rising.py"), source, "invalid", ask="one")
    assert (result.up_to, result.failure.instance) == (3, "4")


# With no model, there is no wait for CP-SAT to load.
SUMS = PARTS.replace("def model", "def unused")


def test_one_solution_is_told_from_a_list_of_them():
    sums = write(SUMS.replace("def cost", "def other"), "sums.py")
    options = {"sizes": "1..4", "budget": LONG}
    assert passes(sums, lambda n: [[a, n - a] for a in range(n + 1)], **options).ask == "all"
    one = fails(sums, lambda n: [n, n // 3], "invalid", **options)
    assert (one.ask, one.failure.instance) == ("one", "3")


SEARCHED = """
from itertools import permutations

SIZES = range(1, 6)

def random_instance(random, size):
    return size

def search(n):
    return (each for each in {candidates} if rules(n, each))

def rules(n, found):
    return {rules}
"""
APART = "all(abs(a - b) > 1 for a, b in zip(found, found[1:]))"
SHAPES = {
    # No two neighbours are consecutive numbers, which 2 and 3 numbers do not allow.
    "a list": ("permutations(range(n))", f"sorted(found) == [*range(n)] and {APART}", "[*found]"),
    # The same, with each number beside its place.
    "a list of lists": (
        "(tuple(enumerate(each)) for each in permutations(range(n)))",
        "[a for a, _ in found] == sorted(found := [b for _, b in found]) == [*range(n)] "
        f"and {APART}",
        "[[*pair] for pair in enumerate(found)]",
    ),
}
SPREAD = """
def spread(n, found=()):
    if len(found) == n:
        return {value}
    for k in range(n):
        if k not in found and (not found or abs(k - found[-1]) > 1):
            if rest := spread(n, (*found, k)):
                return rest
    return []
"""


@pytest.mark.parametrize("shape", SHAPES)
def test_one_solution_may_be_a_list_with_an_empty_list_for_none(shape):
    candidates, rules, value = SHAPES[shape]
    problem = write(SEARCHED.format(candidates=candidates, rules=rules), "apart.py")
    assert passes(problem, SPREAD.format(value=value), budget=LONG).ask == "one"


@needs_shell
def test_a_command_may_print_only_the_cost():
    problem = write(SUMS.replace("pair[0]", "pair[0] + 3 * n"), "sums.py")
    command = ["sh", "-c", "read n; echo $((3 * n))"]
    assert passes(problem, command, sizes="1..4", budget=LONG).ask == "best"


PAIRS = """
from itertools import combinations

SIZES = range(2, 9)

def random_instance(random, size):
    return random.sample(range(1, 40), size)

def shrink(numbers):
    return (numbers[:at] + numbers[at + 1 :] for at in range(len(numbers)))

def search(numbers):
    return (pair for pair in combinations(numbers, 2) if sum(pair) % 2 == 0)

def rules(numbers, pair):
    return len(set(pair) & set(numbers)) == len(pair) == 2 and sum(pair) % 2 == 0
"""
SORTED_PAIRS = """
def solve(numbers):
    return [[a, b] for a in numbers for b in numbers if a < b and (a + b) % 2 == 0]
"""


def test_another_order_is_offered_unordered():
    assert "UNORDERED = True in pairs.py" in refusal(write(PAIRS, "pairs.py"), SORTED_PAIRS)
    problem = write(PAIRS + "UNORDERED = True", "sets.py")
    passes(problem, SORTED_PAIRS)


def test_unordered_excuses_no_missed_solution_and_shrinking_stays_within_the_sizes():
    problem = write(PAIRS + "UNORDERED = True", "sets.py")
    result = fails(problem, edited(SORTED_PAIRS, "a < b", "9 < a < b"), "missed", sizes="5..7")
    assert result.failure.instance.count(",") == 4
