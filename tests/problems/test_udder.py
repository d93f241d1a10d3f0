from itertools import permutations
from random import Random

import pytest

from twofold.catalogue.built_in import built_in
from twofold.core.errors import InputError
from twofold.problems.udder import Udder, planted

PROBLEM = built_in("udder").problem

THREE = Udder(((0, 2, 9), (2, 0, 4), (9, 4, 0)), ((2, 1), (0, 1)))
TABLE = "0 2 9\n2 0 4\n9 4 0\n"


@pytest.mark.parametrize(
    "text",
    [
        TABLE + "C B\nA B",
        "Monday 12 May\n\n" + TABLE + "\n# the cows\nOrders:\ncb\na -> b\n",
        "0\t2 9\n2 0\t4\n9\t4\t0\nC to B\nA-B",
        "0,2,9\n2,0,4\n9,4,0\nC,B,\nA,B,",
        "  A B C\nA 0 2 9\nB 2 0 4\nC 9 4 0\nC B\nA B",
        "A B C\n" + TABLE + "C B\nA B",
        ";A;B;C\nA;0;2.0;9\nB;2;0;4\nC;9;4;0\n;;;\nfrom;to;;\nC;B;;\nA;B;;",
        ",A,B,C\nA,,2,9\nB,2,,4\nC,9,4,\nC,B\nA,B",
        ",A,B,C\n,km,km,km\nA,-,2,9\nB,2,-,4\nC,9,4,-\nC,B\nA,B",
        ",C,A,B\nC,0,9,4\nA,9,0,2\nB,4,2,0\nC,B\nA,B",
        ",C,A,B\nA,9,0,2\nB,4,2,0\nC,0,9,4\nC,B\nA,B",
        ",1,2,3\n1,0,2,9\n2,2,0,4\n3,9,4,0\n3,2\n1,2",
        'km,Elm Hill,"Oak, N",Ash\nElm Hill,0,2,9\n"Oak, N",2,0,4\nAsh,9,4,0\nash,"Oak, N"\nA,B',
    ],
)
def test_a_table_is_read_however_it_was_typed_or_saved(text):
    assert PROBLEM.read(text) == THREE


def test_the_smallest_tables_are_read():
    assert PROBLEM.read("0") == Udder(((0,),), ())
    assert PROBLEM.read("0 1\n1 0\nA B") == Udder(((0, 1), (1, 0)), ((0, 1),))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("0 2 9\n2 0 4\n9 5 0", 3, "not symmetric: column 2 has 5, but column 3 of line 2 has 4"),
        ("0 2 9\n2 1 4\n9 4 0", 2, "diagonal must be 0"),
        ("0 2 9\n2 0\n9 4 0", 2, "has 2 distances"),
        ("0 2 9\n2 0 4\nA B", 2, "ends after 2 rows"),
        ("0 2 x\n2 0 4\n9 4 0", 1, "whole number, not 'x'"),
        ("0 2.5\n2.5 0", 1, "whole number"),
        ("0 -2\n-2 0", 1, "at least 0"),
        ("0 2.000\n2.000 0", 1, "ambiguous"),
        (TABLE + "1 2 3", 4, "more rows than columns"),
        (TABLE + "A B\nA D", 5, "unknown farm 'D'; the table has A, B, C"),
        (TABLE + "A B C", 4, "an order is two farms"),
        ("A B\n" + TABLE, 1, "below the table"),
        (",A,A\nA,0,1\nA,1,0", 2, "same label"),
        ("0 " * 27, 1, "the limit is 26"),
        ("0 " * 10**6, None, "too long: the limit is 26 farms"),
        (TABLE + "A B\n" * 1001, 1004, "too many orders"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_malformed_instance_gets_its_line_and_cause(text, line, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        PROBLEM.read(text)
    assert refusal.value.line == line


@pytest.mark.parametrize(
    ("schedule", "rule"),
    [
        ((2, 1), None),
        ((2,), "order 1 is not served"),
        ((2, 1, 2), "order 2 is served 2 times"),
        ((0, 1), "there is no order 0"),
        ((1, 2, 3), "there is no order 3"),
    ],
)
def test_every_order_is_served_once(schedule, rule):
    assert PROBLEM.rules(THREE, schedule) == rule


def test_the_cost_takes_in_the_way_out_and_home_and_no_detour():
    assert PROBLEM.cost(THREE, (1, 2)) == 9 + 4 + 2 + 2 + 2
    assert PROBLEM.cost(THREE, (2, 1)) == 2 + 4 + 4 + 2
    assert PROBLEM.draw(THREE, (2, 1)).lines[-1].split() == ["B", "→", "A", "home", "+2", "12"]


def test_a_planted_schedule_is_optimal():
    for seed in range(20):
        udder, schedule = planted(Random(seed), 5)
        least = min(PROBLEM.cost(udder, other) for other in permutations(schedule))
        assert PROBLEM.cost(udder, schedule) == least
