"""The flat reading of a `CpModel`, against a brute force that was written apart from it."""

import os
import tempfile
from itertools import product

import numpy
import pytest
from ortools.sat.cp_model_pb2 import ConstraintProto, CpModelProto
from ortools.sat.python.cp_model import CpModel, Domain

from bench import random_models
from twofold.models.flat.checker import Checker, QuickTest
from twofold.models.flat.predicates import KINDS
from twofold.models.flat.reader import bytes_of, flatten


def solutions(flat):
    """Each constraint is shown only the variables of its scope."""
    return [
        values
        for values in product(*(variable.domain for variable in flat.variables))
        if all(each.holds({i: values[i] for i in each.scope}) for each in flat.constraints)
    ]


def test_every_kind_of_constraint_has_a_meaning():
    kinds = {field.name for field in ConstraintProto.DESCRIPTOR.oneofs_by_name["constraint"].fields}
    assert set(KINDS) == kinds - {"dummy_constraint"}


def test_random_models_have_the_solutions_and_costs_that_brute_force_finds():
    kinds = set()
    for seed in range(200):
        model = random_models.draw(seed)
        flat, found = flatten(random_models.build(model)[0], for_search=seed % 2 == 0), {}
        kinds |= {constraint.kind for constraint in flat.constraints}
        for values in solutions(flat):
            decisions = tuple(random_models.evaluate(model.decisions, values))
            found.setdefault(decisions, set()).add(flat.objective and flat.objective.value(values))
        assert found == random_models.solutions(model), seed
        assert flat.objective is None or flat.objective.maximise == model.maximise
    assert kinds == set(KINDS)


def test_a_constraint_knows_its_kind_place_and_scope():
    cp = CpModel()
    x, y, z = (cp.new_int_var(0, 2, name) for name in "xyz")
    b = cp.new_bool_var("b")
    cp.add(x < z).only_enforce_if(~b).with_name("order")
    cp.add_all_different([x, y + 1, z])
    assert [each[:4] for each in flatten(cp, for_search=True).constraints] == [
        ("linear", 0, "order", (0, 2, 3)),
        ("all_diff", 1, "", (0, 1)),
        ("all_diff", 1, "", (0, 2)),
        ("all_diff", 1, "", (1, 2)),
    ]


def test_a_huge_domain_is_not_listed():
    cp = CpModel()
    cp.new_int_var_from_domain(Domain.from_intervals([[-5, -5], [0, 2**60]]), "x")
    domain = flatten(cp).variables[0].domain
    assert domain.size == 2**60 + 2
    assert [v for v in (-6, -5, -4, 0, 7, 2**60, 2**60 + 1) if v in domain] == [-5, 0, 7, 2**60]


@pytest.mark.parametrize(
    ("parts", "right"),
    [
        ({"constraints": [{"element": {"index": 0, "target": 1, "vars": [1, 0]}}]}, "00 01 11"),
        ({"constraints": [{"table": {"vars": [1, 0], "values": [0, 1]}}, {}]}, "10"),
        ({"objective": {"vars": [0, 1], "coeffs": [1, 2], "domain": [1, 2]}}, "01 10"),
    ],
)
def test_forms_that_only_model_files_have(parts, right):
    flat = flatten(CpModelProto(variables=[{"domain": [0, 1]}] * 2, **parts))
    assert " ".join(f"{a}{b}" for a, b in solutions(flat)) == right


def test_a_model_is_read_where_no_file_can_be_written(monkeypatch, tmp_path):
    cp, _ = random_models.build(random_models.draw(1))
    usual = bytes_of(cp)
    monkeypatch.delattr(os, "memfd_create", raising=False)
    assert bytes_of(cp) == usual
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    assert bytes_of(cp) == usual


def test_the_checker_names_what_is_broken_whatever_it_saw_before():
    cp = CpModel()
    x, y, z = (cp.new_int_var(0, 3, name) for name in "xyz")
    cp.add(x < y).with_name("rising")
    cp.add_all_different([y, z])
    checker = Checker(flatten(cp))
    for values, broken in [
        ((1, 1, 0), "the linear constraint 'rising'"),
        ((0, 1, 0), None),
        ((0, 1, 1), "the all_diff constraint number 1"),
        ((0, 1, 1), "the all_diff constraint number 1"),
        ((0, 1, 4), "the domain of z"),
        ((2, 3, 0), None),
    ]:
        assert checker.broken(values) == broken


def test_a_batch_is_judged_as_its_solutions_are_one_by_one():
    for seed in range(100):
        flat = flatten(random_models.build(random_models.draw(seed))[0])
        right, checker = solutions(flat), Checker(flat)
        others = sorted(set(product(*(each.domain for each in flat.variables))) - set(right))
        assert not right or checker.broken_by_any(numpy.array(right)) is None
        for wrong in [*others[:3], (99,) * len(flat.variables)]:
            assert checker.broken_by_any(numpy.array([*right[:2], wrong])) and checker.broken(wrong)


def test_the_quick_test_passes_the_solutions_and_nothing_else():
    for seed in range(150):
        cp = random_models.build(random_models.draw(seed))[0]
        flat, quick = flatten(cp), QuickTest(bytes_of(cp))
        every = list(product(*(each.domain for each in flat.variables)))
        right = solutions(flat)
        assert [values for values in every if quick.passes(values)] == right, seed
        for place, (_, domain) in enumerate(flat.variables if right else ()):
            for outside in (domain.bounds[0] - 1, domain.bounds[1] + 1):
                assert not quick.passes([*right[0][:place], outside, *right[0][place + 1 :]])


def test_the_quick_test_takes_models_with_nothing_in_them():
    cp = CpModel()
    assert QuickTest(bytes_of(cp)).passes([])
    cp.proto.constraints.add().linear.domain.extend([1, 2])  # The empty sum is 0.
    assert not QuickTest(bytes_of(cp)).passes([])
