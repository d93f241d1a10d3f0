"""Problems written by someone who has not read the manual closely."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy
import pytest
from in_process import twofold
from ortools.sat.python.cp_model import CpModel
from support import json_lines

from twofold.api import InputError, compare, define, solve
from twofold.catalogue.forms import write_solution
from twofold.core.commands import split_words

BAGS = """
from dataclasses import dataclass, field

@dataclass
class Bag:
    items: dict
    note: str = field(default="", repr=False)

def search(bag):
    return [(weight,) for weight in bag.items.values()]

SEARCHES = {"hasty": lambda bag: search(bag)[:1]}

def random_instance(random, size):
    return Bag({f"item {n}": n for n in range(size)})
"""


def most_of(n):
    """As many bits as can be, up to two."""
    cp = CpModel()
    bits = [cp.new_bool_var("") for _ in range(n)]
    cp.add(sum(bits) <= 2)
    cp.maximize(sum(bits))
    return cp, bits


def test_a_maximum_is_never_reported_with_the_wrong_sign():
    assert solve(define(most_of), 4, ask="best").cost == 2
    assert solve(define(most_of, maximise=True), 4, ask="best").cost == 2


def test_the_optima_of_parts_are_not_added_up(tmp_path):
    def split(n, partial):
        return [(*partial, 0), (*partial, 1)] if len(partial) < n else None

    problem = define(most_of, split=split, maximise=True)
    with pytest.raises(InputError, match="define cost"):
        solve(problem, 4, ask="count", out=tmp_path, threads=1)


@pytest.mark.parametrize("kind", [bool, float, numpy.bool_, numpy.int8, numpy.float32])
def test_equal_solutions_have_equal_text(kind):
    assert write_solution(None, (kind(1), kind(0))) == "1 0"


def test_rules_that_expect_rows_are_told_that_a_models_solution_is_flat():
    def model(n):
        cp = CpModel()
        return cp, [[cp.new_bool_var("") for _ in range(n)] for _ in range(n)]

    run = solve(define(model, rules=lambda n, rows: len(rows) == n), 2)
    assert (run.fault, "flat tuple" in run.notes[0]) == ("invalid", True)


def test_the_replay_of_a_dataclass_instance_works(tmp_path):
    (tmp_path / "bags.py").write_text(BAGS)
    done = twofold("compare", "bags.py", "--hunt", "--solvers", "backtrack,hasty", cwd=tmp_path)
    replay = split_words(done.stdout.partition("replay: twofold ")[2])
    assert replay[2] == "Bag(items={'item 0': 0, 'item 1': 1})"
    assert twofold(*replay, cwd=tmp_path).returncode == 1


@pytest.mark.parametrize(
    ("text", "instances"),
    [
        ("# Two bags\nBag({'a': 1})\n\nBag({})\n", ["Bag(items={'a': 1})", "Bag(items={})"]),
        ("Bag({\n  'a': 1,\n})\n", ["Bag(items={'a': 1})"]),
    ],
)
def test_a_file_holds_a_literal_on_each_line_or_one_in_all(tmp_path, text, instances):
    (tmp_path / "bags.py").write_text(BAGS)
    (tmp_path / "in.txt").write_text(text)
    done = twofold("solve", "bags.py", "in.txt", "--solver", "backtrack", "--json", cwd=tmp_path)
    assert [run["instance"] for run in json_lines(done.stdout)] == instances


def test_rows_of_digits_are_one_instance_unless_the_examples_are_numbers():
    searches = {"a": lambda _: [], "b": lambda _: []}
    for examples, instances in (([], ["'11\\n10'"]), ([3], ["11", "10"])):
        problem = define(searches=searches, examples=examples)
        results = compare(problem, "11\n10", solvers="a,b", repeat=1)
        assert [each.instance for each in results.comparisons] == instances


def test_instances_that_print_alike_are_kept_apart(tmp_path):
    (tmp_path / "bags.py").write_text(BAGS)
    bags = ["Bag({}, 'this')", "Bag({}, 'that')"]
    done = twofold("solve", "bags.py", *bags, "--solver", "backtrack", "--json", cwd=tmp_path)
    assert len({json.loads(line)["instance"] for line in done.stdout.splitlines()}) == 2


def test_a_dict_is_one_instance_and_a_mistake_in_a_search_is_a_warning():
    problem = define(searches={"a": lambda shop: [(shop["size"],)], "b": lambda shop: shop["typo"]})
    with pytest.warns(UserWarning, match=r"test_habits.py, line \d+: KeyError: 'typo'"):
        [comparison] = compare(problem, {"size": 3}, solvers="a,b", repeat=1).comparisons
    assert (comparison.verdict, comparison.runs[0].count) == ("inconclusive", 1)


@pytest.mark.parametrize(
    "part",
    [{"examples": 4}, {"sizes": 8}, {"sizes": []}, {"models": [most_of]}],
    ids=lambda part: next(iter(part)),
)
def test_a_constant_of_the_wrong_kind_is_named(part):
    with pytest.raises(InputError, match=next(iter(part)).upper()):
        define(most_of, **part)


def test_threads_leave_standard_output_where_it_was():
    before, entered, may_leave = sys.stdout, [Event(), Event()], [Event(), Event()]

    def read(text):
        entered[int(text)].set()
        may_leave[int(text)].wait(60)

    problem, calls = define(most_of, read=read).problem, []
    with ThreadPoolExecutor() as threads:
        for turn in range(2):
            calls.append(threads.submit(problem.read, str(turn)))
            entered[turn].wait(60)
        for turn in range(2):
            may_leave[turn].set()
            calls[turn].result()
    assert sys.stdout is before
