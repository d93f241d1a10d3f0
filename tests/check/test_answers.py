"""An answer to each problem goes the whole way, and `--read` says where an unusual one is.

The many ways of writing an answer down are in tests/programs/test_reading.py.
"""

# ruff: noqa: E501 (a program reads best on one line)

import check_programs as p
import pytest
from check_support import assert_replays, both_ways, checked, edited, fails, passes, refusal
from support import as_printed

from twofold.core.commands import split_words

pytestmark = pytest.mark.slow

queens = p.queens_solve
COVERS = "covers(primary, secondary, options)"
ANSWERS = [
    ("queens", p.QUEENS, "n", "print('Solutions found by searching the nodes:', len([*placements(n)]))", "count", "a number, as printed", p.SKIPS_A_COLUMN, "wrong-count"),
    ("queens", p.QUEENS, "n", "for k in next(placements(n), []): print([int(c == k) for c in range(n)])", "one", "boards of 1, as printed", p.ONE_DIAGONAL, "invalid"),
    ("sudoku", p.SUDOKU, "grid", "return fill(grid)", "one", "grids, left in grid", ("for i in range(3)", "for i in range(2)"), "invalid"),
    ("maze", p.MAZE, "rows", "return route(rows)[0]", "best", "cells from 0", ("popleft()", "pop()"), "not-optimal"),
    ("fifteen", p.FIFTEEN, "grid", "return slides(grid)[0]", "best", "successive boards", p.STOPS_EARLY, "invalid"),
    ("exact-cover", p.COVER, "primary, secondary, options", f"return {COVERS}", "all", "numbers from 0", p.DROPS_OPTION_0, "missed"),
    ("doublets", p.LADDER, "start, goal, words", "print(' -> '.join(ladder(start, goal, words) or ['no ladder']))", "best", "words, as printed", p.TWO_LETTERS, "invalid"),
    ("superprime", p.SUPERPRIME, "n", "return grown(n)", "all", "numbers", p.ONE_IS_PRIME, "invalid"),
    ("addition-chain", p.CHAIN, "n", "return chain(n)", "best", "terms", p.NEVER_DOUBLES, "not-optimal"),
    ("betsy", p.BETSY, "n", "return tours(n)", "all", "cells from 0", p.ENDS_ANYWHERE_LOW, "missed"),
    ("knight-cover", p.KNIGHTS, "n", "return knights(n)", "best", "squares from 0", p.TOO_MANY, "not-optimal"),
    ("udder", p.UDDER, "distances, orders", "return schedule(distances, orders)[0]", "best", "numbers from 0", p.LONGEST, "not-optimal"),
    ("nurikabe", p.NURIKABE, "grid", "return shadings(grid)", "all", "boards shaded with 1", p.SEA_IN_PIECES, "invalid"),
    ("desert", p.DESERT, "days, nomads", "return party(days, nomads)", "best", "pairs from 0", p.LARGEST_PARTY, "not-optimal"),
]  # fmt: skip
# These searches are too plain for the larger instances.
SIZES = {"fifteen": "0..5", "udder": "0..5", "nurikabe": "1..9", "desert": "1..3", "exact-cover": "1..10", "doublets": "1..12"}  # fmt: skip


@pytest.mark.parametrize("case", ANSWERS, ids=lambda case: f"{case[0]}-{case[4]}")
def test_a_right_answer_passes_and_a_wrong_one_fails(case):
    problem, search, parameters, body, ask, convention, mistake, kind = case
    source = f"{search}\ndef solve({parameters}):\n    {body}\n"
    sizes = {"sizes": SIZES[problem]} if problem in SIZES else {}
    right, _ = both_ways(problem, source, mistake, kind, entry=":solve", **sizes)
    assert (right.ask, right.convention) == (ask, convention)


READS = {
    "result": ("return 2 * len([*placements(n)])", "result // 2"),
    "printed": ("print(f'{len([*placements(n)]):b}')", "int(printed, 2)"),
    "error": ("raise LookupError([*placements(n)])", "error.args[0]"),
    "arguments": ("return len([*placements(n)]) + n", "result - n"),
}


@pytest.mark.parametrize("source", READS)
def test_read_says_where_the_answer_is(source):
    body, read = READS[source]
    assert passes("queens", queens(body), ":solve", read=read).assumed == ""


def test_a_wrong_answer_fails_under_read_and_the_replay_has_it():
    body, read = READS["error"]
    source = edited(queens(body), *p.SKIPS_A_COLUMN)
    assert_replays(fails("queens", source, "missed", ":solve", read=read))


def test_read_hides_no_crash_unless_it_asks_for_the_error():
    source = queens("return [len([*placements(n)]) // (n != 5)]")
    assert fails("queens", source, "crash", read="result[0]").failure.instance == "5"


def test_the_part_of_a_result_that_holds_the_solutions_is_assumed():
    right, broken = both_ways(
        "queens", queens("return 17, [*placements(n)]"), p.SKIPS_A_COLUMN, "missed"
    )
    assert right.assumed == broken.assumed
    assert split_words(right.assumed)[-1].endswith("result[1]")


def test_a_total_that_may_be_a_count_or_a_cost_follows_the_ask():
    passes(
        "addition-chain",
        p.CHAIN + "def solve(n):\n    print('Total:', len(chain(n)) - 1)",
        ask="best",
    )


def test_a_convention_that_does_not_exist_is_refused():
    assert "unknown convention" in refusal("queens", p.QUEENS, convention="columns from 2")


def test_lists_of_rows_are_told_from_lists_of_columns_unless_the_user_says_otherwise():
    source = p.QUEENS + (
        "def solve(rows):\n    n = len(rows)\n    return [s for s in placements(n) if all(\n"
        '        rows[r][c] != "#" and all(line[c] != "Q" for line in rows[:r] + rows[r + 1 :])\n'
        "        for c, r in enumerate(s))]\n"
    )
    options = {"entry": ":solve", "family": "boards", "sizes": "1..6"}
    assert as_printed("--convention 'rows from 0'") in passes("queens", source, **options).assumed
    result = checked("queens", source, convention="columns from 0", **options)
    assert result.verdict == "fail"
