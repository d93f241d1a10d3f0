"""The whole harness, with solvers that are broken on purpose."""

import ctypes
import os
import signal
import sys
import time
from dataclasses import replace
from itertools import islice, permutations

import pytest
from support import WINDOWS, needs_signals

from twofold.api import compare, solve
from twofold.catalogue.built_in import built_in
from twofold.core.solver import Found, Improved, Progress, Solver, off_the_clock

QUEENS = built_in("queens")


def with_solver(search, subject=QUEENS):
    solvers = {**subject.solvers, "mine": Solver("mine", lambda: search)}
    return replace(subject, solvers=solvers)


def against_dfs(search, instances, **options):
    return compare(with_solver(search), instances, solvers="dfs,mine", repeat=1, **options)


def listing(change):
    def search(queens, request):
        lines = range(1, queens.n + 1)
        solutions = [
            columns
            for columns in permutations(lines)
            if all(len({c + way * r for r, c in enumerate(columns)}) == queens.n for way in (1, -1))
        ]
        yield from map(Found, change(solutions))
        return True

    return search


def the_finding(results):
    [comparison] = results.comparisons
    assert results.verdict == "disagree"
    return comparison.findings[0]


def test_a_right_solver_agrees():
    results = against_dfs(listing(list), range(1, 7))
    assert results.verdict == "agree"
    assert [c.runs[1].count for c in results.comparisons] == [1, 0, 0, 2, 10, 4]


def test_a_missing_solution_is_shown_and_drawn():
    finding = the_finding(against_dfs(listing(lambda found: found[1:]), 4))
    assert (finding.kind, finding.wrong, finding.solution) == ("missed", "mine", "2 4 1 3")
    assert len(finding.picture.cells) == 4


def test_the_right_count_of_the_wrong_solutions_is_caught():
    def search(queens, request):
        if request.ask == "count":
            yield Progress(counted=2)
        else:
            yield from (Found((2, 4, 1, 3)), Found((1, 2, 3, 4)))
        return True

    finding = the_finding(against_dfs(search, 4))
    assert (finding.kind, finding.wrong, finding.solution) == ("invalid", "mine", "1 2 3 4")
    assert "diagonal" in finding.text
    assert finding.picture.marked


def test_the_right_count_of_one_solution_twice_is_caught():
    finding = the_finding(against_dfs(listing(lambda found: [found[0]] * 2), 4))
    assert (finding.kind, finding.wrong) == ("duplicate", "mine")


def test_a_bare_count_goes_to_a_third_solver():
    def search(queens, request):
        yield Progress(counted=14_201)
        return True

    options = {"solvers": "mine,dlx", "repeat": 1}
    results = compare(with_solver(search), 12, **options)
    finding = the_finding(results)
    assert (finding.kind, finding.wrong) == ("wrong-count", "mine")
    assert "backtrack counts 14,200" in finding.text
    assert [run.solver for run in results.comparisons[0].runs] == ["mine", "dlx"]


def test_an_invalid_solution_is_never_reported():
    run = solve(with_solver(listing(lambda _: [(1, 2, 3, 4)])), 4, solver="mine")
    assert (run.solutions, run.complete, run.fault) == ([], False, "invalid")


def hang():
    time.sleep(1000)


def hang_without_letting_other_threads_run():
    return 10**10**9


def write_nowhere():
    ctypes.c_int.from_address(8).value = 1


def eat_memory():
    hoard = []
    while True:
        hoard.append(b"x" * 10**7)


@pytest.mark.parametrize(
    ("mishap", "status", "error"),
    [
        (hang, "timeout", None),
        (hang_without_letting_other_threads_run, "timeout", None),
        (eat_memory, "memory", None),
        (write_nowhere, "crash", "access violation" if WINDOWS else "SIGSEGV"),
        pytest.param(
            lambda: os.kill(os.getpid(), signal.SIGKILL), "crash", "SIGKILL", marks=needs_signals
        ),
        (lambda: os._exit(0), "crash", "exited with status 0"),
        (lambda: sys.exit(0), "crash", "SystemExit"),
        (lambda: 1 / 0, "crash", "ZeroDivisionError"),
    ],
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_mishap_becomes_a_row_and_the_rest_goes_on(mishap, status, error):
    right = listing(list)

    def search(queens, request):
        if queens.n == 5:
            mishap()
        return (yield from right(queens, request))

    results = against_dfs(search, [5, 6], timeout=1 if status == "timeout" else 60, memory=300)
    assert [each.verdict for each in results.comparisons] == ["inconclusive", "agree"]
    run = results.comparisons[0].runs[1]
    assert (run.status, run.complete) == (status, False)
    assert error is None or error in run.error


def test_a_solver_that_forgets_to_say_it_finished_has_not():
    def search(queens, request):
        yield Progress()

    assert against_dfs(search, 3).verdict == "inconclusive"


def test_a_solver_ended_from_outside_keeps_the_best_it_had():
    def search(n, request):
        yield Improved((1, 2, 3, 4, 5))
        time.sleep(1000)

    run = solve(with_solver(search, built_in("addition-chain")), 5, solver="mine", timeout=0.5)
    assert (run.status, run.cost, run.solutions) == ("timeout", 4, ["1 2 3 4 5"])


def test_one_time_work_is_outside_the_time_limit():
    def search(queens, request):
        with off_the_clock("compiling"):
            time.sleep(1.2)
        yield Progress()
        return True

    assert solve(with_solver(search), 3, solver="mine", timeout=0.5).complete


def test_what_a_solver_prints_does_no_harm():
    def search(queens, request):
        print("chatter")
        os.write(1, b"\x80\x04 more chatter")
        yield Found((1,))
        return True

    assert solve(with_solver(search), 1, solver="mine").solutions == ["1"]


def test_repeats_are_interleaved_and_each_has_its_own_seed():
    [comparison] = compare("queens", 5, solvers="dfs,wirth", seed=7, repeat=2).comparisons
    turns = [(run.solver, run.repeat, run.seed) for run in comparison.runs]
    assert turns == [("dfs", 0, 7), ("wirth", 0, 7), ("dfs", 1, 8), ("wirth", 1, 8)]


def test_a_solver_out_of_its_depth_is_not_made_to_try_every_larger_size():
    right = listing(list)

    def search(queens, request):
        while queens.n > 4:
            yield Progress()
        return (yield from right(queens, request))

    results = against_dfs(search, [3, 4, 5, 6, 7, 8, 1], timeout=0.3)
    tried = [any(run.solver == "mine" for run in each.runs) for each in results.comparisons]
    assert tried == [True, True, True, True, False, False, True]
    assert {each.verdict for each in islice(results.comparisons, 2, 6)} == {"inconclusive"}
