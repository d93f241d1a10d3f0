"""No false pass and no false blame: what each verdict rests on."""

from dataclasses import replace

import check_programs as p
import pytest
from check_support import LONG, assert_replays, checked, edited, fails, passes, refusal, write
from in_process import twofold
from support import needs_shell

from twofold.api import check
from twofold.catalogue.built_in import built_in
from twofold.check import plan
from twofold.core.solver import Progress, Solver

pytestmark = pytest.mark.slow

queens = p.queens_solve
EACH = "for s in placements(n): print"
DRAWN = "*(' '.join('.Q'[c == k] for c in range(n)) for k in {}), sep='\\n'"


@pytest.mark.parametrize(
    ("nothing", "kind"),
    [("None", "missed"), ("0", "wrong-count")],
)
def test_a_function_that_gives_nothing_for_everything_fails(nothing, kind):
    result = fails("queens", f"def solve(n):\n    return {nothing}", kind)
    assert result.failure.instance == "1"


def test_output_that_is_not_understood_is_neither_passed_nor_blamed():
    message = refusal("queens", "print('hello,', 'x' * int(input()))", sizes="1..4")
    assert "neither passed nor blamed" in message
    assert "hello, xxxx" in message
    assert "try: twofold check queens mine.py" in message


def test_a_misspelt_name_fails_whatever_the_program_is_handed():
    source = edited(p.SUDOKU, "if not blanks", "if not blank")
    assert "NameError" in fails("sudoku", source, "crash").failure.summary


def test_right_debug_prints_do_not_excuse_a_wrong_value():
    fails("queens", queens("print(list(placements(n))); return []"), "missed")


def test_wrong_debug_prints_do_no_harm():
    passes("queens", queens("print([0] * n); return list(placements(n))"))


def test_a_list_that_stops_at_one_solution_has_missed_the_others():
    failure = fails("queens", queens("return list(placements(n))[:1]"), "missed").failure
    assert (failure.instance, failure.solution) == ("4", "3 1 4 2")


@pytest.mark.parametrize("size", [6, 8], ids=["among the samples", "after them"])
def test_a_reading_is_held_when_the_program_changes_its_base(size):
    source = queens(f"return [[c + (n == {size}) for c in s] for s in placements(n)]")
    result = fails("queens", source, "invalid", sizes="1..8")
    assert (result.convention, result.failure.instance) == ("columns from 0", str(size))


def test_the_place_of_the_answer_is_held_when_the_program_changes_it():
    source = queens("return ([*placements(n)], 1.5)[:: -1 if n == 8 else 1]")
    result = checked("queens", source, sizes="1..8")
    assert (result.verdict, result.failure.instance) == ("fail", "8")


def test_a_generator_is_read_as_a_loop_would_read_it_but_a_stored_list_is_not():
    source = queens("cols = []\n    for cols[:] in placements(n):\n        yield cols")
    assert "wrong in list(...)" in str(passes("queens", source))
    fails("queens", source, "duplicate", call="list(solve(n))")


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (f"{EACH}('Queens at', s)\n    if n == 8: print('Queens at', (0, 2, -1))", "invalid"),
        (f"{EACH}(s)\n    if n == 8: print('No solution exists.')", "unreadable"),
        (f"{EACH}(s, {DRAWN.format('(s if n < 8 else range(n))')})", "unreadable"),
    ],
    ids=["labelled scrap", "denial", "drawn otherwise"],
)
def test_what_is_printed_only_after_the_reading_is_chosen_counts_too(body, kind):
    assert fails("queens", queens(body), kind, sizes="4..8").failure.instance == "8"


def test_an_empty_board_in_a_returned_list_is_not_a_solution():
    boards = "[[[int(c == k) for c in range(n)] for k in s] for s in found]"
    source = queens(f"found = [[None] * n] * (n == 5) + [*placements(n)]\n    return {boards}")
    assert fails("queens", source, "invalid").failure.instance == "5"


def test_a_solver_that_never_succeeds_does_not_pass():
    source = edited(p.SUDOKU, "if fill(grid):", "if fill(grid) is None:")
    done = twofold("check", "sudoku", write(source))
    assert done.returncode in (1, 2), done.stdout


def test_a_printed_total_must_match_the_list():
    body = "print(*placements(n), sep='\\n'); print('Total:', len(list(placements(n))) + (n == 6))"
    failure = fails("queens", queens(body), "wrong-count").failure
    assert failure.summary == "it states a total of 5 and lists 4"


@pytest.mark.parametrize(
    ("ask", "right", "wrong", "kind"),
    [
        ("first", "min(found, default=None)", "max(found, default=None)", "not-first"),
        ("unique", "len(found) == 1", "len(found) >= 1", "wrong-count"),
        ("all", "found", "found[0] if found else None", "missed"),
    ],
)
def test_a_named_ask_is_held_to(ask, right, wrong, kind):
    passes("queens", queens(f"found = list(placements(n)); return {right}"), ask=ask)
    fails("queens", queens(f"found = list(placements(n)); return {wrong}"), kind, ask=ask)


def test_state_left_behind_is_caught_and_replayed():
    source = p.QUEENS + "def solve(n, found=[]):\n    found += placements(n)\n    return found\n"
    result = checked("queens", source)
    assert (result.failure.instance, result.failure.after) == ("1", "1")
    assert "--after 1 --instance 1" in result.failure.replay
    assert_replays(result)
    assert check("queens", "mine.py", instance=1).passed
    passes("queens", source, call="solve(n)")


def test_state_from_another_instance_is_caught():
    source = "def solve(n, memo={}):\n    return memo.setdefault(n % 5, list(placements(n)))\n"
    failure = checked("queens", p.QUEENS + source).failure
    assert (failure.instance, failure.after) == ("6", "1")


def test_a_failure_shrinks_and_keeps_its_kind():
    source = p.COVER + (
        "def solve(primary, secondary, options):\n"
        "    found = list(covers(primary, secondary, options))\n"
        "    assert len(options) > 1 or len(found) < 5\n"
        "    return found if len(found) < 4 else found[:3]\n"
    )
    failure = fails("exact-cover", source, "missed").failure
    assert failure.summary == "3 solutions, where there are 4"
    assert len(failure.instance.splitlines()) < 8


def test_the_report_says_what_the_missed_have_in_common():
    report = str(fails("queens", edited(p.QUEENS, *p.SKIPS_A_COLUMN), "missed", sizes=None))
    assert "FAIL on queens 7, the smallest that fails: 36 solutions, where there are 40" in report
    assert "every solution that starts with 1 is missed, and no other" in report
    assert "replay: twofold check queens mine.py:placements --ask all --instance 7" in report


def test_a_wrong_count_is_confirmed_by_the_other_solver():
    result = fails("queens", queens("return len(list(placements(n))) + (n == 6)"), "wrong-count")
    assert "found by backtrack, confirmed by cpsat" in result.failure.details


def test_a_crash_shows_the_users_own_traceback():
    source = queens("return list(placements(n)) if n != 5 else [][n]")
    failure = fails("queens", source, "crash").failure
    assert failure.instance == "5"
    assert 'File "mine.py", line 9, in solve' in "\n".join(failure.details)


def test_slow_is_not_wrong():
    source = "import time\n" + queens("time.sleep(99 * (n > 7)); return list(placements(n))")
    assert passes("queens", source, sizes="1..8", budget=1).up_to == 7


def test_not_getting_through_the_required_instances_is_inconclusive():
    source = "import time\n" + queens("time.sleep(0.2); return list(placements(n))")
    assert checked("queens", source, budget=0.2).verdict == "inconclusive"


def test_a_hang_on_a_required_instance_fails(monkeypatch):
    monkeypatch.setattr(plan, "LEAST_HANG", 0.5)
    source = "import time\n" + queens("time.sleep(99 * (n == 6)); return list(placements(n))")
    assert fails("queens", source, "timeout", budget=1).failure.instance == "6"


def test_program_seconds_is_the_time_spent_in_the_program():
    """A sleep takes at least as long as asked, whatever the load."""
    source = "import time\n" + queens("time.sleep(0.3 * (n == 8)); return [*placements(n)]")
    result = passes("queens", source, sizes="1..8")
    assert 0.3 <= result.program_seconds <= result.seconds


def counting(count):
    def search(instance, request):
        yield Progress(counted=count)
        return True

    return Solver(f"says {count}", lambda: search)


def test_nobody_is_blamed_on_one_solvers_word():
    disputed = replace(built_in("queens"), solvers={"a": counting(0), "b": counting(1)})
    result = checked(disputed, queens("return len(list(placements(n)))"), "", LONG, sizes="1..1")
    assert result.verdict == "inconclusive"
    assert "says 0 and says 1 disagree" in str(result)


def test_a_planted_solution_serves_where_no_solver_can():
    def gives_up(instance, request):
        yield Progress()
        return False

    subject = replace(built_in("sudoku"), solvers={"none": Solver("none", lambda: gives_up)})
    source = p.SUDOKU + "def solve(grid):\n    return sum(grid, []).count(0) < 14 and fill(grid)"
    assert fails(subject, source, "missed", ":solve", sizes="12..36").reference == "planted"


def test_a_problem_without_families_says_what_it_lacks():
    subject = built_in("queens")
    bare = replace(subject, problem=replace(subject.problem, families={}))
    assert "needs random instances" in refusal(bare, p.QUEENS)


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


def test_a_sound_search_passes_the_audit_and_is_told_its_waste():
    report = str(passes("queens", AUDITED))
    assert "none lost a solution" in report
    assert "lay under one that was already dead" in report


def test_the_audit_finds_a_bad_cut_behind_a_right_answer_and_many_earlier_cuts():
    many = "    [abandon([1, 2]) for _ in range(5000 * (n == 3 and not cols))]\n"
    source = edited(AUDITED, "    if len(cols) == n:", f"{many}    if len(cols) == n:")
    source = edited(source, "if any(", "if (*cols, c) == (2, 4) or any(")
    failure = fails("queens", source, "bad-prune").failure
    assert (failure.instance, failure.summary) == ("4", "you cut at 2 4, but 2 4 1 3 is a solution")


@needs_shell
def test_other_languages_report_cuts_on_standard_error():
    script = write('read n; echo "twofold-abandon: 2 4" >&2; echo 3 1 4 2', "mine.sh")
    fails("queens", ["sh", script], "bad-prune", sizes="4..4")
