"""The CP-SAT runner on models such as a user would write, and on the library's traps."""

import signal
import subprocess
import sys
import threading
import time
from functools import partial
from itertools import permutations, product
from random import Random

import pytest
from ortools.sat.python.cp_model import CpModel
from support import answers, count, events_of, needs_signals, nodes

from twofold.core.errors import InputError
from twofold.core.solver import ASKS, Bound, Built, Found, Improved, Note, Progress, Request
from twofold.models import knight_cover, queens
from twofold.models.asks.runner import search
from twofold.models.cpsat.model import Growing, Model
from twofold.models.cpsat.parameters import check_parameters
from twofold.problems.knight_cover import KnightCover
from twofold.problems.queens import Queens

run = partial(search, lambda built: built)  # The instance is the model itself.


def digits(how_many, below, spare_booleans=0):
    cp = CpModel()
    variables = [cp.new_int_var(0, below - 1, f"x{i}") for i in range(how_many)]
    for _ in range(spare_booleans):
        cp.new_bool_var("")
    return cp, variables


def pigeons(holes):
    """No solution, and far too hard to prove with these parameters."""
    cp = CpModel()
    sits = [[cp.new_bool_var("") for _ in range(holes)] for _ in range(holes + 1)]
    for pigeon in sits:
        cp.add_bool_or(pigeon)
    for hole in zip(*sits, strict=True):
        cp.add_at_most_one(hole)
    plain = {"cp_model_presolve": False, "linearization_level": 0, "symmetry_level": 0}
    return Model(cp, sits, parameters=plain)


def to_the_end(events):
    seen = []
    while True:
        try:
            seen.append(next(events))
        except StopIteration as end:
            return seen, end.value


def of_kind(kind, events):
    return [event for event in events if isinstance(event, kind)]


def test_enumeration_is_whole_on_many_threads():
    solutions = answers(partial(search, queens.model), Queens(8), threads=4)
    assert len(solutions) == len(set(solutions)) == 92


@pytest.mark.parametrize("spare", [0, 1, 4, 40])
def test_auxiliary_variables_multiply_nothing_and_are_remarked_on(spare):
    cp, x = digits(5, 5, spare)
    cp.add_all_different(x)
    events = events_of(run, (cp, x))
    assert sorted(e.solution for e in of_kind(Found, events)) == list(permutations(range(5)))
    assert len(of_kind(Note, events)) == (spare > 0)
    assert count(run, (cp, x)) == 120


def test_hundreds_of_solutions_with_endless_repeats_are_each_listed_once():
    cp, x = digits(3, 7, spare_booleans=40)
    assert sorted(answers(run, (cp, x))) == list(product(range(7), repeat=3))


def test_variables_come_flat_from_lists_dicts_and_expressions():
    cp, (x, y) = digits(2, 2, spare_booleans=8)
    nested = {"b": [[y], [~x]], "a": (x + 2 * y, 7)}
    expected = [(0, 0, 1, 7), (0, 1, 0, 7), (1, 0, 3, 7), (1, 1, 2, 7)]
    assert sorted(answers(run, (cp, nested))) == expected
    assert answers(run, (cp, nested), "first") == expected[:1]


def test_a_variable_that_a_hook_adds_multiplies_nothing():
    model = Model(*digits(2, 2), given=lambda cp, _: cp.new_int_var(0, 2, ""))
    assert count(run, model, given=(None,)) == 4


def test_a_clone_may_use_the_variables_of_its_original():
    cp, x = digits(2, 2)
    clone = cp.clone()
    clone.add(x[0] > x[1])
    assert answers(run, (clone, x)) == [(1, 0)]


def test_no_variables_is_one_empty_solution():
    for ask in ("one", "first", "all"):
        assert answers(run, (CpModel(), []), ask) == [()]


@pytest.mark.parametrize("threads", [1, 2])
def test_random_models_match_brute_force_on_every_ask(threads):
    for seed in range(25 // threads):
        rng = Random(seed)
        cp = CpModel()
        *x, hidden = [cp.new_int_var(-2, 1, "") for _ in range(5)]
        rows = [[rng.randint(-3, 3) for _ in range(5)] for _ in range(3)]
        gain = [rng.randint(-1, 1) for _ in range(5)]

        def dot(weights, values):
            return sum(w * v for w, v in zip(weights, values, strict=True))

        for row in rows:
            cp.add(dot(row, [*x, hidden]) >= 2)
        cp.maximize(dot(gain, [*x, hidden]) + 5)
        valid = [v for v in product(range(-2, 2), repeat=5) if all(dot(r, v) >= 2 for r in rows)]
        most = max((dot(gain, v) for v in valid), default=0)
        optima = sorted({v[:4] for v in valid if dot(gain, v) == most})
        found = of_kind(Found, events_of(run, (cp, x), threads=threads, seed=seed))
        assert sorted(found) == [Found(optimum, -(most + 5)) for optimum in optima]
        assert answers(run, (cp, x), "first", threads=threads, seed=seed) == optima[:1]
        assert len(answers(run, (cp, x), "one", threads=threads)) == bool(valid)


def test_a_fractional_objective_is_optimised_exactly_or_to_a_tolerance():
    cp, (x, y) = digits(2, 4)
    cp.add(x + 3 * y >= 3)
    cp.minimize(0.1 * x + 0.3 * y + 0.25)
    assert sorted(of_kind(Found, events_of(run, (cp, [x, y])))) == [((0, 1), 0.55), ((3, 0), 0.55)]
    cp.minimize(2**0.5 * x + y)
    assert of_kind(Found, events_of(run, (cp, [x, y]))) == [((0, 1), 1)]


def test_an_optimum_too_large_for_a_float_is_exact():
    cp = CpModel()
    x = cp.new_int_var(2**60, 2**60 + 9, "x")
    cp.add(x != 2**60)
    cp.minimize(x)
    events = events_of(run, (cp, [x]), "best")
    assert of_kind(Found, events) == [Found((2**60 + 1,), 2**60 + 1)]
    assert of_kind(Bound, events)[-1] == Bound(2**60 + 1)


def test_bounds_rise_and_improvements_fall_to_the_optimum():
    events = events_of(partial(search, knight_cover.model), KnightCover(8, 8), "best")
    bounds = [event.cost for event in of_kind(Bound, events)]
    sizes = [len(event.solution) for event in of_kind(Improved, events)]
    assert isinstance(events[0], Built)
    assert bounds == sorted(set(bounds)) and sizes == sorted(set(sizes), reverse=True)
    assert bounds[-1] == sizes[-1] == 14


def test_assumptions_hold_and_hints_hide_nothing():
    cp, x = digits(3, 2)
    cp.add_assumption(~x[0])
    for variable in x:
        cp.add_hint(variable, 0)
    assert sorted(answers(run, (cp, x))) == [(0, *rest) for rest in product((0, 1), repeat=2)]


def test_the_model_handed_in_is_never_changed():
    cp, x = digits(3, 3, spare_booleans=8)
    cp.minimize(x[0])
    before = str(cp.proto)
    for ask in ASKS:
        events_of(run, (cp, x), ask, given=(None, 1))
    assert str(cp.proto) == before


def test_refine_rejects_candidates_under_every_ask():
    cp, (x, y) = digits(2, 12)
    cp.maximize(x)

    def odd_sums_below_nine(cp, values):
        if sum(values) % 2 == 0 or sum(values) > 8:
            cp.Add(x + y != sum(values))  # The old names work on the copy too.

    model = Model(cp, [x, y], refine=odd_sums_below_nine)
    for ask in ("best", "first", "all", "unique"):
        assert answers(run, model, ask) == [(7, 0)]
    assert all(sum(e.solution) in (1, 3, 5, 7) for e in of_kind(Improved, events_of(run, model)))


def test_a_refinement_that_excludes_nothing_is_an_error_and_no_endless_loop():
    cp, x = digits(1, 1)
    with pytest.raises(InputError, match="refine"):
        answers(run, Model(cp, x, refine=lambda cp, _: cp.add(x[0] >= 0)), "one")


def test_a_horizon_stops_at_the_first_round_with_a_solution():
    def rounds(_given):
        for length in range(1, 9):
            cp, x = digits(length, 3)
            cp.add(sum(x) == 5)
            cp.minimize(length)
            yield cp, x

    events = events_of(run, Growing(rounds))
    assert sorted(of_kind(Found, events)) == [((1, 2, 2), 3), ((2, 1, 2), 3), ((2, 2, 1), 3)]
    assert of_kind(Bound, events) == [(1,), (2,), (3,)] and len(of_kind(Built, events)) == 3


def test_a_count_stops_at_its_limit():
    events = search(queens.model, Queens(9), Request(ask="count", limit=10))
    assert next(e.counted for e in events if isinstance(e, Progress) and e.counted) <= 10
    events.close()


@pytest.mark.parametrize("ask", ASKS)
@pytest.mark.parametrize("limit", [{"max_time_in_seconds": "0"}, {"max_number_of_conflicts": "5"}])
def test_a_limit_leaves_the_run_unfinished(ask, limit):
    events, finished = to_the_end(run(pigeons(12), Request(ask=ask, options={"params": limit})))
    assert finished is False and not of_kind(Found, events)


def test_a_cut_optimisation_or_enumeration_claims_nothing():
    options = {"params": {"max_number_of_conflicts": "20", "linearization_level": "0"}}
    request = Request(ask="best", options=options)
    events, finished = to_the_end(search(knight_cover.model, KnightCover(12, 12), request))
    assert finished is False and of_kind(Improved, events) and not of_kind(Found, events)
    events, finished = to_the_end(search(queens.model, Queens(10), Request(options=options)))
    assert finished is False and len(of_kind(Found, events)) < 724


@pytest.mark.parametrize("limit", ["max_time_in_seconds", "max_deterministic_time"])
def test_a_time_limit_is_for_the_whole_run(limit):
    request = Request(ask="count", options={"params": {limit: "0.001"}})
    assert to_the_end(search(queens.model, Queens(16), request))[1] is False
    cp, x = digits(9, 9, spare_booleans=40)  # Each solve is quick, but there is no end of them.
    cp.add_all_different(x)
    assert to_the_end(run((cp, x), request))[1] is False


def test_a_long_solve_sends_heartbeats_and_ends_when_closed():
    before = threading.active_count()
    events = run(pigeons(30), Request(ask="one"))
    assert [type(next(events)) for _ in range(3)] == [Built, Progress, Progress]
    events.close()
    assert threading.active_count() == before


def test_the_solver_waits_while_its_caller_holds_an_answer():
    cp, x = digits(9, 9)
    read = []
    events = run(Model(cp, x, read=read.append, determined=True), Request())
    next(event for event in events if isinstance(event, Found))
    time.sleep(0.05)
    assert len(read) == 1
    events.close()
    assert len(read) == 1


def test_an_exception_in_a_hook_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        answers(run, Model(*digits(2, 2), read=lambda _: 1 / 0))


SCRIPT = """
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell mutes it for background jobs.

from twofold.models import queens
from twofold.models.asks.runner import search
from twofold.core.solver import Request
from twofold.problems.queens import Queens

abandoned = search(queens.model, Queens(16), Request(ask="count"))
next(abandoned), next(abandoned)
try:
    for event in search(queens.model, Queens(16), Request(ask="count")):
        if getattr(event, "counted", 0):
            print("solving", flush=True)
except KeyboardInterrupt:
    print("interrupted")
"""


@needs_signals
def test_ctrl_c_reaches_python_and_an_abandoned_search_does_not_abort_the_exit():
    with subprocess.Popen(
        [sys.executable, "-c", SCRIPT], stdout=subprocess.PIPE, text=True
    ) as child:
        try:
            assert child.stdout and child.stdout.readline() == "solving\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=30)[0].endswith("interrupted\n")
            assert child.returncode == 0
        finally:
            child.kill()


def test_the_seed_decides_the_search():
    effort = partial(nodes, partial(search, queens.model), Queens(30), "one")
    options = {"params": {"random_branches_ratio": "0.5"}}
    assert effort(seed=1, options=options) == effort(seed=1, options=options)
    assert len({effort(seed=seed, options=options) for seed in (1, 2, 3, 2**70)}) > 1


@pytest.mark.parametrize("ask", ["one", "all", "best"])
def test_an_invalid_model_is_bad_input_and_not_an_empty_answer(ask):
    cp = CpModel()
    with pytest.raises(InputError, match="domain"):
        answers(run, (cp, [cp.new_int_var(3, 1, "empty")]), ask)
    cp, x = digits(2, 2**40)
    cp.add(2**40 * x[0] + 2**40 * x[1] == 2**41)
    with pytest.raises(InputError, match="overflow"):
        answers(run, (cp, x), ask)


def test_what_is_not_a_model_is_bad_input():
    cp, x = digits(2, 2)
    stranger = digits(5, 2)[1][4]
    for built in (
        None,
        cp,
        (x, cp),
        (cp, ["x"]),
        (cp, set(x)),
        (cp, [0.5 * x[0]]),
        (cp, [stranger]),
    ):
        with pytest.raises(InputError):
            answers(run, built)
    with pytest.raises(InputError, match="given"):
        answers(run, Model(cp, x, read=str), given=(1,))


@pytest.mark.parametrize(
    ("name", "value", "ask"),
    [
        ("num_workers", "2", "count"),
        ("num_workers", "0", "all"),
        ("num_search_workers", "8", "unique"),
        ("keep_all_feasible_solutions_in_presolve", "false", "all"),
        ("fill_tightened_domains_in_response", "true", "count"),
        ("interleave_search", "true", "count"),
        ("enumerate_all_solutions", "true", "best"),
        ("relative_gap_limit", "0.1", "best"),
        ("absolute_gap_limit", "2", "first"),
        ("stop_after_first_solution", "True", "count"),
        ("stop_after_presolve", "1", "one"),
        ("fix_variables_to_their_hinted_value", "true", "one"),
        ("catch_sigint_signal", "true", "one"),
        ("use_pb_resolution", "true", "one"),
        ("encode_cumulative_as_reservoir", "true", "count"),
        ("subsolver_params", "{relative_gap_limit: 1}", "best"),
    ],
)
def test_a_parameter_that_would_falsify_the_answer_is_refused(name, value, ask):
    with pytest.raises(InputError, match="refused"):
        check_parameters({name: value}, ask)
    with pytest.raises(InputError, match="refused"):
        answers(run, Model(*digits(1, 2), parameters={name: value}), ask)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("num_worker", "2", "did you mean 'num_workers'"),
        ("num_workers", "two", "not a value"),
        ("random_seed", "1 relative_gap_limit: 1", "not a value"),
        ("search_branching", "sideways", "FIXED_SEARCH"),
        ("num_workers", "-3", "num_workers"),
    ],
)
def test_a_bad_parameter_is_named(name, value, message):
    with pytest.raises(InputError, match=message):
        answers(run, digits(1, 2), "one", options={"params": {name: value}})


def test_harmless_parameters_are_taken():
    cp, x = digits(2, 3)
    cp.add(x[0] > x[1])
    for ask, params in [
        ("first", {"search_branching": "fixed_search", "num_workers": "2"}),
        ("first", {"num_search_workers": "2", "absolute_gap_limit": "0", "subsolvers": "no_lp"}),
        ("one", {"stop_after_first_solution": "true", "cp_model_presolve": "false"}),
    ]:
        found = answers(run, (cp, x), ask, options={"params": params})
        assert found == [(1, 0)] or (ask == "one" and found[0] in [(2, 0), (2, 1)])


def test_the_log_goes_to_standard_error(capfd):
    answers(run, digits(2, 2), "one", options={"log": True})
    printed = capfd.readouterr()
    assert printed.out == "" and "CP-SAT" in printed.err


def test_the_export_holds_the_objective_and_failure_is_bad_input(tmp_path):
    cp, x = digits(2, 5)
    cp.maximize(x[0])
    answers(run, (cp, x), "one", options={"export": tmp_path / "modèle.txt"})
    exported = CpModel()
    assert exported.proto.parse_text_format((tmp_path / "modèle.txt").read_text())
    assert str(exported.proto) == str(cp.proto)
    with pytest.raises(InputError, match="cannot write"):
        answers(run, (cp, x), "one", options={"export": tmp_path / "missing" / "model.txt"})
