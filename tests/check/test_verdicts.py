"""No false pass and no false blame: what each verdict rests on."""

from dataclasses import replace

import check_programs as p
import pytest

from twofold.api import InputError, check
from twofold.catalogue.built_in import built_in
from twofold.check import plan
from twofold.core.solver import Progress, Solver


def queens(body):
    return f"{p.QUEENS}\ndef solve(n):\n    {body}\n"


@pytest.mark.parametrize("nothing", ["None", "False", "[]", "iter(())", "''", "0", "-1"])
def test_a_program_that_gives_nothing_for_everything_fails(checked, nothing):
    assert (
        checked("queens", f"def solve(n):\n    return {nothing}", ":solve").failure.instance == "1"
    )


def test_right_debug_prints_do_not_excuse_a_wrong_value(checked):
    source = queens("print(list(placements(n))); return []")
    assert checked("queens", source, advice=True).verdict == "fail"


def test_wrong_debug_prints_do_no_harm(checked):
    assert checked("queens", queens("print([0] * n); return list(placements(n))")).passed


def test_a_list_that_stops_at_one_solution_has_missed_the_others(checked):
    failure = checked("queens", queens("return list(placements(n))[:1]")).failure
    assert (failure.kind, failure.instance, failure.solution) == ("missed", "4", "3 1 4 2")


def test_the_base_is_held_to_when_a_program_changes_it(checked):
    result = checked("queens", queens("return [[c + (n == 6) for c in s] for s in placements(n)]"))
    assert (result.convention, result.failure.instance) == ("columns from 0", "6")


def test_a_convention_that_does_not_exist_is_refused(checked):
    source = p.COVER + "def solve(a, b, options):\n    return list(covers(a, b, options))"
    with pytest.raises(InputError, match="unknown convention"):
        checked("exact-cover", source, convention="numbers from 2")


def test_a_generator_is_read_as_a_loop_would_read_it_but_a_stored_list_is_not(checked):
    body = "cols = []\n    for s in placements(n):\n        cols[:] = s\n        yield cols"
    result = checked("queens", queens(body))
    assert result.passed
    assert "wrong in list(...)" in str(result)
    assert checked("queens", queens(body), call="list(solve(n))").failure.kind == "duplicate"


def test_an_incomplete_printed_board_is_invalid(checked):
    boards = "[*placements(n), [0] + [None] * (n - 1)][: 99 * (n > 1) + 1]"
    body = f"for s in {boards}: print({DRAWN.format('s')}); print()"
    failure = checked("queens", queens(body)).failure
    assert (failure.kind, failure.instance) == ("invalid", "2")


def test_printed_output_with_two_readings_is_unreadable(checked):
    body = f"{EACH}(list(s), {DRAWN.format('range(n)')})"
    assert checked("queens", queens(body), sizes="1..7", budget=4).failure.kind == "unreadable"


EACH = "for s in placements(n): print"
DRAWN = "*(' '.join('.Q'[c == k] for c in range(n)) for k in {}), sep='\\n'"


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (f"{EACH}('Queens at', s)\n    if n == 8: print('Queens at', (0, 2, -1))", "invalid"),
        (f"{EACH}(s)\n    if n == 8: print('Total solutions: 3')", "wrong-count"),
        (f"{EACH}(s)\n    if n == 8: print('No solution exists.')", "unreadable"),
        (f"{EACH}(s, {DRAWN.format('(s if n < 8 else range(n))')})", "unreadable"),
    ],
    ids=["labelled scrap", "total", "denial", "drawn otherwise"],
)
def test_what_is_printed_only_after_the_reading_is_settled_counts_too(checked, body, kind):
    failure = checked("queens", queens(body), more=1, sizes="4..8").failure
    assert (failure.kind, failure.instance) == (kind, "8")


def test_a_total_that_may_be_a_count_or_a_cost_needs_an_ask(checked):
    source = p.CHAIN + "def solve(n):\n    print('Total:', len(chain(n)) - 1)"
    assert checked("addition-chain", source, sizes="1..6", ask="best").passed


def test_a_box_test_that_skips_a_row_is_caught(checked):
    source = p.SUDOKU.replace("for i in range(3)", "for i in range(2)")
    assert checked("sudoku", source, more=8, sizes="4..4").failure.kind == "invalid"


def test_a_printed_total_must_match_the_list(checked):
    body = "print(*placements(n), sep='\\n'); print('Total:', len(list(placements(n))) + (n == 6))"
    assert checked("queens", queens(body)).failure.summary == "it prints a total of 5 and lists 4"


def test_a_cost_has_no_allowance_of_one(checked):
    source = p.CHAIN + "def solve(n):\n    return len(chain(n))"
    assert checked("addition-chain", source).failure.kind == "not-optimal"


@pytest.mark.parametrize(
    ("ask", "right", "wrong", "kind"),
    [
        (
            "first",
            "min(placements(n), default=None)",
            "max(placements(n), default=None)",
            "not-first",
        ),
        ("unique", "len(list(placements(n))) == 1", "len(list(placements(n))) >= 1", "wrong-count"),
        ("unique", "list(placements(n))[:2]", "list(placements(n))[:1]", "missed"),
        ("all", "placements(n)", "next(placements(n), None)", "missed"),
    ],
)
def test_a_named_ask_is_held_to(both_ways, ask, right, wrong, kind):
    both_ways(
        "queens", queens(f"return {right}"), f"return {right}", f"return {wrong}", kind, ask=ask
    )


def test_state_left_behind_is_caught_and_replayed(checked):
    source = p.QUEENS + "def solve(n, found=[]):\n    found += placements(n)\n    return found\n"
    failure = checked("queens", source).failure
    assert (failure.instance, failure.after) == ("1", "1")
    assert "--after 1 --instance 1" in failure.replay
    assert check("queens", "mine.py", instance=1, after=1).verdict == "fail"
    assert check("queens", "mine.py", instance=1).passed
    assert checked("queens", source, call="solve(n)").passed


def test_state_from_another_instance_is_caught(checked):
    source = (
        p.QUEENS
        + "def solve(n, memo={}):\n    return memo.setdefault(n % 5, list(placements(n)))\n"
    )
    failure = checked("queens", source).failure
    assert (failure.instance, failure.after) == ("6", "1")


def test_a_failure_shrinks_and_keeps_its_kind(checked):
    source = p.COVER + (
        "def solve(primary, secondary, options):\n"
        "    found = list(covers(primary, secondary, options))\n"
        "    assert len(options) > 1 or len(found) < 5\n"
        "    return found if len(found) < 4 else found[:3]\n"
    )
    result = checked("exact-cover", source)
    assert result.failure.kind == "missed"
    assert result.failure.summary == "3 solutions, where there are 4"
    assert len(result.failure.instance.splitlines()) < 8


def test_the_report_says_what_the_missed_have_in_common(checked):
    report = str(checked("queens", p.QUEENS.replace(*p.SKIPS_A_COLUMN)))
    assert "FAIL on queens 7, the smallest that fails: 36 solutions, where there are 40" in report
    assert "every solution that starts with 1 is missed, and no other" in report
    assert "replay: twofold check queens mine.py:placements --ask all --instance 7" in report


def test_a_crash_shows_the_users_own_traceback(checked):
    failure = checked("queens", queens("return list(placements(n)) if n < 3 else [][n]")).failure
    assert (failure.kind, failure.instance) == ("crash", "3")
    assert 'File "mine.py", line 9, in solve' in failure.details[1]


def test_slow_is_not_wrong(checked):
    source = "import time\n" + queens("time.sleep(99 * (n > 8)); return list(placements(n))")
    result = checked("queens", source, more=1, sizes="8..9", budget=3)
    assert (result.verdict, result.up_to) == ("pass", 8)


def test_not_getting_through_the_required_instances_is_inconclusive(checked):
    source = "import time\n" + queens("time.sleep(0.2); return list(placements(n))")
    assert checked("queens", source, budget=0.3).verdict == "inconclusive"


def test_a_hang_on_a_required_instance_fails(checked, monkeypatch):
    monkeypatch.setattr(plan, "LEAST_HANG", 0.5)
    result = checked("queens", queens("while n == 1: pass\n    return []"), ":solve", budget=1)
    assert (result.failure.kind, result.failure.instance) == ("timeout", "1")


def counting(count):
    def search(instance, request):
        yield Progress(counted=count)
        return True

    return Solver(f"says {count}", lambda: search)


def test_nobody_is_blamed_on_one_solvers_word(write):
    file = write(queens("return len(list(placements(n)))"))
    disputed = replace(built_in("queens"), solvers={"a": counting(0), "b": counting(1)})
    result = check(disputed, file, sizes="1..1")
    assert result.verdict == "inconclusive"
    assert "says 0 and says 1 disagree" in str(result)


def test_a_planted_solution_serves_where_no_solver_can(write, only):
    def gives_up(instance, request):
        yield Progress()
        return False

    only(12)
    subject = replace(built_in("sudoku"), solvers={"none": Solver("none", lambda: gives_up)})
    source = p.SUDOKU + "def solve(grid):\n    return sum(grid, []).count(0) < 14 and fill(grid)"
    result = check(subject, write(source), sizes="12..36", budget=60)
    assert (result.failure.kind, result.reference) == ("missed", "planted")


def test_a_problem_without_families_says_what_it_lacks(write):
    subject = built_in("queens")
    bare = replace(subject, problem=replace(subject.problem, families={}))
    with pytest.raises(InputError, match="needs random instances"):
        check(bare, write(p.QUEENS))


AUDITED = """
from twofold.api import abandon

def solve(n, cols=()):
    if len(cols) == n:
        return cols
    for c in range(1, n + 1):
        if any(c == d or abs(c - d) == len(cols) - r for r, d in enumerate(cols)):
            abandon([*cols, c])
        elif found := solve(n, (*cols, c)):
            return found
"""


def test_a_sound_search_passes_the_audit_and_is_told_its_waste(checked):
    report = str(checked("queens", AUDITED))
    assert "none lost a solution" in report
    assert "lay under one that was already dead" in report


def test_the_audit_finds_a_bad_cut_behind_a_right_answer(checked):
    failure = checked(
        "queens", AUDITED.replace("if any(", "if (*cols, c) == (2, 4) or any(")
    ).failure
    assert (failure.kind, failure.instance) == ("bad-prune", "4")
    assert failure.summary == "you cut at 2 4, but 2 4 1 3 is a solution"


def test_each_call_may_report_its_own_cuts(checked):
    source = AUDITED.replace(
        "    if len(cols) == n:",
        "    [abandon([1, 2]) for _ in range(5000 * (n == 3 and not cols))]\n"
        "    if len(cols) == n:",
    )
    failure = checked(
        "queens", source.replace("if any(", "if (*cols, c) == (2, 4) or any(")
    ).failure
    assert failure.kind == "bad-prune"


def test_other_languages_report_cuts_on_standard_error(write):
    script = write('read n; echo "twofold-abandon: 2 4" >&2; echo 3 1 4 2', "mine.sh")
    assert check("queens", ["sh", script], sizes="4..4").failure.kind == "bad-prune"
