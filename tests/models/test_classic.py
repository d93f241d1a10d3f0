"""OR-Tools' classic solver as a second opinion on a CP-SAT model."""

import pytest
from ortools.sat.cp_model_pb2 import ConstraintProto
from ortools.sat.python.cp_model import CpModel

from bench import model_soak
from twofold.api import InputError, solve_model
from twofold.models.classic.translation import Translation


def test_every_kind_of_constraint_is_translated():
    kinds = {field.name for field in ConstraintProto.DESCRIPTOR.oneofs_by_name["constraint"].fields}
    assert {kind for kind in kinds if not hasattr(Translation, f"_post_{kind}")} == {
        "dummy_constraint"
    }


@pytest.mark.parametrize("solver", ["classic", "bt:order=degree", "fc:order=mrv", "mac:values=lcv"])
def test_a_slice_of_the_soak_is_answered_rightly(solver):
    results = list(model_soak.soak(solver, range(250)))
    assert [(run.instance, wrong) for run, wrong in results if wrong or not run.complete] == []


def test_a_weighted_sum_of_booleans_cannot_equal_what_it_skips_over():
    cp = CpModel()
    a, b = cp.new_bool_var("a"), cp.new_bool_var("b")
    cp.add(2 * a + 2 * b == 3)
    run = solve_model(cp, [a, b], ask="count", solver="classic")
    assert run.complete and run.count == 0


def test_tasks_may_start_before_time_zero():
    cp = CpModel()
    a, b = cp.new_int_var(-3, -1, "a"), cp.new_int_var(-3, -1, "b")
    cp.add_no_overlap([cp.new_fixed_size_interval_var(x, 2, "") for x in (a, b)])
    cp.maximize(a - b)
    assert solve_model(cp, [a, b], solver="classic").values == [(-1, -3)]


def test_a_wide_domain_is_optimised_without_trying_each_value():
    cp = CpModel()
    x, y = cp.new_int_var(0, 10**12, "x"), cp.new_int_var(0, 10**12, "y")
    cp.add(x != y)
    cp.add(3 * x + y <= 10**12 + 1)
    cp.maximize(x)
    run = solve_model(cp, [x], solver="classic", timeout=20)
    assert run.complete and run.cost == 333_333_333_333


def test_a_count_that_is_cut_short_is_unfinished_and_keeps_what_it_has():
    cp = CpModel()
    bits = [cp.new_bool_var(f"b{i}") for i in range(60)]
    run = solve_model(cp, bits, ask="count", solver="classic", timeout=0.3)
    assert run.status == "timeout" and not run.complete and run.count > 0


def test_a_constraint_that_is_too_large_is_refused_by_name():
    cp = CpModel()
    items = [cp.new_int_var(0, 10**6, f"x{i}") for i in range(800)]
    cp.add_all_different(items).with_name("apart")
    with pytest.raises(InputError, match="classic cannot take the constraint apart: all_different"):
        solve_model(cp, items, solver="classic")
