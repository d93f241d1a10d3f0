"""Models that plain CP-SAT gets wrong, each against brute force, and the check of its solutions."""

import subprocess
import sys
from pathlib import Path

import numpy
import pandas
import pytest
from ortools.sat.python.cp_model import CpModel

from bench import model_soak, random_models
from bench.random_models import Call, Interval, Literal, RandomModel, Sum
from twofold.api import InputError, compare, define, solve, solve_model
from twofold.models.cpsat import hazards, session, verifier

BOOLEAN = [0, 1]


def x(variable, times=1, plus=0):
    return Sum(((times, variable),), plus)


def number(value):
    return Sum((), value)


def yes(variable):
    return Literal(variable, False)


def no(variable):
    return Literal(variable, True)


def fixed(start, size, present=None):
    return Interval(start, number(size), None, present)


def model(domains, *calls):
    lists = [each for call in calls for each in call.arguments if isinstance(each, list)]
    intervals = [each for items in lists for each in items if isinstance(each, Interval)]
    decisions = [x(variable) for variable in range(len(domains))]
    return RandomModel(domains, list(dict.fromkeys(intervals)), calls, decisions, None, False, {})


def call(method, *arguments, only_if=()):
    return Call(f"add_{method}", arguments, only_if)


BYTES = Sum(
    tuple(
        zip(
            (6 * 10**8 + 1, 25 * 10**8 + 3, 8 * 10**8, 8 * 10**8, 33 * 10**8 + 7),
            range(5),
            strict=True,
        )
    )
)
STRIP = Interval(x(0, 3), x(3, plus=2), number(2), no(1))
MODELS = {
    "huge sum": model(
        [BOOLEAN] * 6,
        call("at_most_one", [yes(0), yes(1)]),
        call("at_most_one", [yes(2), yes(3), no(5)]),
        call("linear_constraint", BYTES, -(2**60), 39 * 10**8, only_if=(yes(5),)),
    ),
    "target among the arguments": model(
        [BOOLEAN, [-2, -1, 0, 1], [0]],
        call("max_equality", x(1, -2, 1), [x(2, -2, -1), x(1, plus=1), x(0, -2)]),
    ),
    "element over shared variables": model(
        [BOOLEAN] * 3, call("element", x(0, plus=1), [x(1, plus=-1), x(0), x(2, 2)], x(2, plus=-1))
    ),
    "optional box": model(
        [BOOLEAN] * 4,
        call(
            "no_overlap_2d",
            [fixed(x(0), 4, yes(2)), fixed(x(1), 2, yes(3))],
            [fixed(number(0), 2), fixed(number(1), 3, yes(3))],
        ),
    ),
    "optional box and variable size": model(
        [BOOLEAN, BOOLEAN, BOOLEAN, [0], [-2, 3, 4], [0, 1, 2]],
        call(
            "no_overlap_2d",
            [STRIP, STRIP],
            [fixed(x(3, 2, 1), 2), Interval(x(5), number(2), x(4, 3, -6), no(2))],
        ),
    ),
    "presence as capacity": model(
        [BOOLEAN, [0], [-3, -1, 1], [-2, -1, 0, 1, 2]],
        call("cumulative", [fixed(x(3), 2, no(0)), fixed(x(1), 1, no(0))], [x(2, plus=4), 2], x(0)),
    ),
    "unused depot": model(
        [BOOLEAN] * 3,
        call("bool_and", [no(1)]),
        call("multiple_circuit", [[0, 1, yes(0)], [1, 0, yes(1)], [1, 1, yes(2)]]),
    ),
    "enforced division": model(
        [BOOLEAN, [-2, -1, 0, 2, 4], BOOLEAN, BOOLEAN, BOOLEAN],
        call("modulo_equality", x(4), x(2), x(3, plus=1), only_if=(yes(2),)),
        call("division_equality", x(1, -2, -1), x(1), 3, only_if=(no(0),)),
    ),
    "quotient among the arguments": model(
        [[-2, -1, 5]], call("division_equality", x(0, plus=2), x(0), 2)
    ),
    "reservoir with a negated literal": model(
        [BOOLEAN, BOOLEAN, [0], [3, 4, 6]],
        call(
            "reservoir_constraint_with_active",
            [-1, x(0), x(3), 1],
            [-3, 2, x(2, plus=-2), 2],
            [yes(0), yes(1), yes(0), no(1)],
            -3,
            0,
        ),
    ),
    "reservoir with a variable change": model(
        [BOOLEAN] * 3 + [[-1, 0, 1, 2], [1, 2, 3, 4, 5]],
        call(
            "reservoir_constraint_with_active",
            [x(2), x(0), x(4)],
            [x(3), x(4), x(1)],
            [no(1), no(2), yes(2)],
            0,
            2,
        ),
        call("assumptions", [no(2)]),
    ),
    "enforced expansion": model(
        [BOOLEAN] * 4 + [[1, 2, 3, 4]],
        call("multiplication_equality", x(0), [x(4), x(3), x(2)], only_if=(yes(1),)),
    ),
}


def is_answered_rightly(name, ask="count"):
    run = solve_model(*random_models.build(MODELS[name]), ask=ask, threads=1)
    return run.complete and model_soak.mistake(MODELS[name], run) is None


@pytest.mark.parametrize("name", hazards.HAZARDS)
def test_a_hazardous_model_is_answered_rightly_and_left_unchanged(name):
    assert all(is_answered_rightly(name, ask) for ask in ("count", "all", "first"))
    cp, _ = random_models.build(MODELS[name])
    before = str(cp.proto)
    hazards.made_safe(cp)
    assert str(cp.proto) == before


def test_a_reservoir_that_loses_a_solution_even_without_the_presolve_is_counted_rightly():
    times, changes = [1, x(0), x(1), x(4)], [x(3), -3, x(4), -1]
    actives = [yes(2), yes(0), no(2), yes(2)]
    drawn = model(
        [BOOLEAN] * 3 + [[-2, -1, 2, 3, 4], BOOLEAN],
        call("reservoir_constraint_with_active", times, changes, actives, 0, 1, only_if=(yes(1),)),
        call("modulo_equality", x(1), x(0), x(2, plus=3)),
    )
    assert solve_model(*random_models.build(drawn), ask="count", threads=1).count == 21


WITHOUT_EACH_ENTRY = """
from test_hazards import hazards, is_answered_rightly

for name in sys.argv[1:]:
    hazard = hazards.HAZARDS.pop(name)
    print(name, is_answered_rightly(name), sep=": ")
    hazards.HAZARDS[name] = hazard
"""


def test_without_its_entry_each_model_fails_and_the_process_lives():
    here = Path(__file__).parent
    script = f"import sys; sys.path += {[str(here), str(here.parents[1])]}{WITHOUT_EACH_ENTRY}"
    names = [name for name in hazards.HAZARDS if "negated" not in name]  # That one would abort.
    done = subprocess.run([sys.executable, "-c", script, *names], capture_output=True, text=True)
    assert done.stdout.splitlines() == [f"{name}: False" for name in names], done.stderr
    assert done.returncode == 0


def test_ordinary_models_are_solved_as_written():
    cp = CpModel()
    a, b, c = (cp.new_int_var(0, 1000, name) for name in "abc")
    on = cp.new_bool_var("on")
    cp.add(300 * a + 20 * b <= 10**5).only_enforce_if(on)
    cp.add_abs_equality(c, a - b)
    cp.add_multiplication_equality(c, [a, a])
    cp.add_element(a, [a, b, 5], c)
    sides = [cp.new_optional_fixed_size_interval_var(start, 2, on, "") for start in (a, b)]
    cp.add_no_overlap_2d(sides, sides)
    assert hazards.made_safe(cp) == (cp, {})


def test_a_slice_of_the_soak_is_answered_rightly():
    results = list(model_soak.soak("cpsat", range(200)))
    assert [
        (run.instance, wrong, run.error) for run, wrong in results if wrong or not run.complete
    ] == []
    assert sum(run.count > 0 for run, _ in results) > 150


def test_the_soak_notices_a_wrong_answer():
    right = MODELS["unused depot"]
    for other in (model(right.domains), model(right.domains, call("bool_or", []))):
        for ask in ("one", "all", "count"):
            assert model_soak.mistake(right, solve_model(*random_models.build(other), ask=ask))


def all_but_one(_=None):
    cp = CpModel()
    bits = [cp.new_bool_var("") for _ in range(4)]
    cp.add(sum(bits) != 4).with_name("not all")
    return cp, bits


@pytest.fixture
def solver_ignores_constraints(monkeypatch):
    def without_constraints(cp):
        copy = CpModel()
        bits = [copy.new_bool_var("") for _ in cp.proto.variables]
        for bit in bits:
            copy.add_hint(bit, 1)
        return hazards.SafeModel(copy, {"cp_model_presolve": False})

    monkeypatch.setattr(session, "made_safe", without_constraints)


@pytest.mark.usefixtures("solver_ignores_constraints")
@pytest.mark.parametrize(("ask", "singly"), [("one", 0), ("all", 0), ("count", 0), ("count", 99)])
def test_a_solution_that_breaks_the_model_is_never_an_answer(monkeypatch, ask, singly):
    monkeypatch.setattr(verifier, "CHECKED_SINGLY", singly)
    run = solve_model(*all_but_one(), ask=ask, threads=2)
    assert (run.status, run.complete) == ("crash", False) and (1, 1, 1, 1) not in run.values
    assert "CP-SAT gave a solution that breaks the linear constraint 'not all'" in run.error


@pytest.mark.usefixtures("solver_ignores_constraints")
def test_a_problem_without_rules_is_checked_too():
    problem = define(all_but_one)
    search = problem.solvers["cpsat"].load()
    with pytest.raises(verifier.BrokenSolution):
        list(search(problem.problem.read("0"), model_soak.Request("all")))


def test_variables_may_be_in_a_dataframe_a_series_or_an_array():
    cp = CpModel()
    rows = [[cp.new_int_var(3 * r + c, 3 * r + c, "") for c in range(3)] for r in range(2)]
    frame = pandas.DataFrame(rows, columns=[7, 8, 9])
    for held in (frame, frame.stack(), frame.to_numpy(), {"a": frame}, numpy.array(rows)):
        assert solve_model(cp, held).values == [(0, 1, 2, 3, 4, 5)]


def test_labels_and_the_variables_of_another_model_are_refused():
    cp, other = CpModel(), CpModel()
    by_place = {(r, c): cp.new_bool_var(f"x{r}{c}") for r in range(2) for c in range(2)}
    own, stranger = by_place[0, 0], other.new_bool_var("z")
    for variables, message in [
        (list(by_place), "plain numbers"),
        (by_place.keys(), "plain numbers"),
        (pandas.Series(by_place).index, "plain numbers"),
        (by_place.items(), "keys"),
        ([own + 1, stranger + 1], "another CpModel"),
        ([~own, ~stranger], "another CpModel"),
        ([own + 2 * stranger], "another CpModel"),
    ]:
        with pytest.raises(InputError, match=message):
            solve_model(cp, variables, ask="count")


@pytest.mark.parametrize(
    ("setting", "message"),
    [("linearization_level=-1", "CP-SAT refuses"), ("max_presolve_iterations=0", "refused")],
)
def test_a_bad_parameter_is_bad_input_and_not_a_crashed_run(setting, message):
    with pytest.raises(InputError, match=message):
        compare("queens", 4, solvers=["cpsat", f"cpsat:{setting}"])
    with pytest.raises(InputError, match=message):
        solve("queens", 4, solver=f"cpsat:{setting}")
    with pytest.raises(InputError, match=message):
        solve_model(*all_but_one(), params=dict([setting.split("=")]))
