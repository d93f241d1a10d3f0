import pytest
from ortools.sat.python.cp_model import CpModel

from twofold.models import knight_cover, superprime
from twofold.models.cpsat.model import Model
from twofold.models.cpsat.pieces.givens import as_subset
from twofold.models.cpsat.pieces.lexicographic import add_lex_at_most
from twofold.models.explain.conflict import why_no_solution
from twofold.models.explain.forbidding import forbidding
from twofold.problems.knight_cover import KnightCover


def three_numbers(_):
    cp = CpModel()
    x = [cp.new_int_var(0, 9, f"x{i}") for i in range(3)]
    product = cp.new_int_var(0, 81, "product")
    cp.add_all_different(x).with_name("distinct")
    cp.add_multiplication_equality(product, x[0], x[1])
    cp.add(x[2] < 9)
    cp.add(product <= 20).with_name("small")
    add_lex_at_most(cp, [x[0]], [x[1]])
    cp.maximize(x[0])
    return cp, x


def codes(explanation):
    return [culprit.code for culprit in explanation.culprits]


def test_a_solution_that_the_model_has_needs_no_explaining():
    assert forbidding(three_numbers, None, (1, 2, 3)) is None
    reason = why_no_solution(three_numbers, None)
    assert reason.summary.startswith("the model has a solution") and not reason.lines


def test_the_forbidding_constraint_comes_with_its_name_and_line():
    (culprit,) = forbidding(three_numbers, None, (1, 2, 2)).culprits
    assert (culprit.kind, culprit.name, culprit.file) == ("all_diff", "distinct", __file__)
    assert culprit.line == three_numbers.__code__.co_firstlineno + 4


def test_constraints_that_forbid_only_together_are_all_named():
    assert codes(forbidding(three_numbers, None, (5, 6, 0))) == [
        "cp.add_multiplication_equality(product, x[0], x[1])",
        'cp.add(product <= 20).with_name("small")',
    ]


def test_a_shared_piece_is_traced_to_the_line_that_called_it():
    assert set(codes(forbidding(three_numbers, None, (2, 1, 0)))) == {
        "add_lex_at_most(cp, [x[0]], [x[1]])"
    }


def test_a_narrow_domain_or_a_wrong_shape_is_the_culprit():
    (culprit,) = forbidding(three_numbers, None, (1, 10, 3)).culprits
    assert (culprit.kind, culprit.name) == ("domain", "x1") and "new_int_var(0, 9" in culprit.code
    assert [c.kind for c in forbidding(three_numbers, None, (1, 2)).culprits] == ["variables"]


def test_constraints_added_by_refine_are_found():
    explanation = forbidding(superprime.model, 2, (2, 7))
    assert [culprit.file for culprit in explanation.culprits] == [superprime.__file__]


def test_a_set_is_not_mistaken_for_its_supersets():
    def pick_two(_):
        cp = CpModel()
        holds = {item: cp.new_bool_var(item) for item in "abc"}
        cp.add(sum(holds.values()) >= 2).with_name("two")

        def read(values):
            return tuple(item for item, value in zip(holds, values, strict=True) if value)

        return Model(cp, holds, read, given=as_subset(holds))

    assert [culprit.name for culprit in forbidding(pick_two, None, ("a",)).culprits] == ["two"]
    assert forbidding(pick_two, None, ("a", "c")) is None


def meetings(labelled):
    cp = CpModel()
    starts = [cp.new_int_var(0, 9, name) for name in "abc"]
    slots = [cp.new_fixed_size_interval_var(start, 3, "") for start in starts]
    constraints = {
        "one room": [cp.add_no_overlap(slots)],
        "c is late": [cp.add(starts[2] >= 7)],
        "early": [cp.add(start <= 2) for start in starts[:2]],
        "a first": [cp.add(starts[0] <= starts[2])],
    }
    for name, group in constraints.items() if labelled else ():
        for constraint in group:
            constraint.with_name(name)
    return cp, starts


def test_a_conflict_is_minimal_among_the_labels():
    reason = why_no_solution(meetings, True)
    assert [item.partition(" (")[0] for item in reason.items] == ["one room", "early"]
    assert reason.summary == "2 constraints cannot hold together; each is needed for that"


def test_intervals_are_named_with_the_constraint_that_uses_them():
    kinds = [culprit.kind for culprit in forbidding(meetings, True, (0, 1, 8)).culprits]
    assert kinds == ["interval", "interval", "no_overlap"]


def test_no_time_is_no_verdict():
    with pytest.raises(TimeoutError):
        why_no_solution(knight_cover.model, KnightCover(8, 8), seconds=0)
