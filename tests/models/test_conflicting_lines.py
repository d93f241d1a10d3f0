"""Which lines of a model conflict. Each line that a test names ends in a comment with its tag."""

from itertools import product

import pytest
from ortools.sat.python.cp_model import CpModel

from twofold.api import solve_model
from twofold.models.explain.conflict import why_no_solution


def tags(lines):
    return [line.code.rpartition("# ")[2] for line in lines]


def pigeons(_):
    cp = CpModel()
    x = [cp.NewIntVar(1, 3, f"x{i}") for i in range(4)]  # bounds
    y = cp.NewIntVar(0, 9, "y")
    cp.Add(y >= x[0])
    cp.AddAllDifferent(x)  # differ
    return cp, x


def meetings(_):
    cp = CpModel()
    starts = [cp.new_int_var(-50, 50, name) for name in "abc"]
    slots = [cp.new_fixed_size_interval_var(start, 3, "") for start in starts]  # slots
    cp.add_no_overlap(slots)  # room
    for start in starts:
        cp.add_linear_constraint(start, 0, 5)  # hours
    return cp, starts


def tour(_):
    cp = CpModel()
    arcs = {
        (a, b): cp.new_bool_var(f"go[{a},{b}]") for a, b in product(range(4), repeat=2) if a != b
    }
    cp.add_circuit([(a, b, used) for (a, b), used in arcs.items()])  # circuit
    cp.add_allowed_assignments([arcs[0, 1], arcs[1, 0]], [(1, 1), (0, 1)])  # table
    cp.add_assumptions([arcs[2, 3], arcs[0, 1]])  # assumed
    return cp, arcs


def two_conflicts(_):
    cp = CpModel()
    a, b = cp.new_bool_var("a"), cp.new_bool_var("b")
    cp.add(a == 1)  # a on
    cp.add_bool_and(~a)  # a off
    cp.add_bool_or(b)  # b on
    cp.add_implication(b, ~b)  # b off
    return cp, [a, b]


def sizes(_):
    cp = CpModel()
    size = cp.new_int_var(3, 5, "size")  # bounds
    cp.new_interval_var(0, size, size, "")
    cp.add(size <= 2)  # short
    return cp, [size]


def roster(_):
    cp, nurses, days = CpModel(), range(6), range(20)
    works = {(n, d): cp.new_bool_var(f"works[{n},{d}]") for n in nurses for d in days}
    for d in days:
        cp.add(sum(works[n, d] for n in nurses) >= 4)  # cover
    for n in nurses:
        cp.add(sum(works[n, d] for d in days) <= 18)
    for n, d in [(0, 2), (1, 7), (2, 7), (3, 9), (5, 7)]:
        cp.add(works[n, d] == 0)  # leave
    return cp, works


@pytest.mark.parametrize(
    ("model", "lines", "relax"),
    [
        (pigeons, ["bounds", "differ"], ["differ"]),
        (meetings, ["slots", "room", "hours"], ["hours"]),
        (tour, ["circuit", "table", "assumed"], ["assumed"]),
        (sizes, ["bounds", "short"], ["short"]),
        (roster, ["cover", "leave"], ["leave"]),
    ],
)
def test_the_lines_that_conflict_are_all_needed(model, lines, relax):
    reason = why_no_solution(model, None)
    assert (tags(reason.lines), tags(reason.relax), reason.minimal) == (lines, relax, True)
    assert all(line.file.endswith("test_conflicting_lines.py") for line in reason.lines)


def test_relaxing_mends_every_conflict_and_not_just_the_one_shown():
    reason = why_no_solution(two_conflicts, None)
    assert tags(reason.lines) in (["a on", "a off"], ["b on", "b off"])
    assert [tag[0] for tag in tags(reason.relax)] == ["a", "b"]


def test_under_each_line_are_the_constraints_that_matter():
    cover, leave = why_no_solution(roster, None).lines
    assert cover.names == [f"works[{n},7]" for n in range(6)]
    assert leave.constraints == ["works[1,7] == 0", "works[2,7] == 0", "works[5,7] == 0"]


def test_at_the_time_limit_the_set_so_far_is_not_called_minimal():
    reason = why_no_solution(roster, None, seconds=0, proved=True)
    assert {"cover", "leave"} < set(tags(reason.lines)) and not reason.minimal
    assert "may not be minimal" in reason.summary


def test_a_model_with_no_lines_is_explained_by_its_kinds_of_constraint():
    lines = solve_model(*pigeons(None), explain=True).explanation["lines"]
    assert [(line["line"], line["code"]) for line in lines] == [
        (None, "all_diff constraints on x*"),
        (None, "the bounds of x*"),
    ]
