"""Claim 4: three ways to take back a guess, binary branching, and forced moves.

Bytes and the fate of each node are finer than a stored run records, so they are measured here.
Neither depends on the clock.
"""

import math
import tracemalloc
from statistics import linear_regression

from twofold.backtrack.classics import sudoku_bits
from twofold.backtrack.strategies import binary
from twofold.catalogue.built_in import built_in
from twofold.compare.report.exports import markdown_table
from twofold.compare.report.sections import TimedInstance
from twofold.core.solver import Found, Node, Request
from twofold.render.quantities import duration

from .evidence import Check, Claim, Evidence, all_finished, check, finished

WAYS = {"copy": binary.copy, "trail": binary.trail, "heights": binary.heights}
SIDES = (4, 6, 9, 16)
GROUPS = (("sudoku", "unique"), ("nurikabe", "unique"), ("sudoku", "count"))


def claim(evidence: Evidence) -> Claim:
    sudokus, nurikabes, empty = groups = [evidence.entries(*group) for group in GROUPS]
    peaks = {way: [_peak_bytes(way, side) for side in SIDES] for way in WAYS}
    bits = [math.log(side**3) for side in SIDES]
    powers = {way: linear_regression(bits, list(map(math.log, peaks[way]))).slope for way in WAYS}
    copy, trail, heights = (peaks[way][-1] for way in WAYS)
    checks = [
        Check(
            "Copying takes at least twice the memory of either other way",
            f"{copy / trail:.1f}× the undo list's, {copy / heights:.1f}× the heights'",
            copy >= 2 * max(trail, heights),
        ),
        Check(
            "The undo list's and the heights' memory grow as the same power of the state, ±0.25",
            ", ".join(f"{way} {power:.2f}" for way, power in powers.items()),
            abs(powers["trail"] - powers["heights"]) <= 0.25,
        ),
        _same_work([*sudokus, *nurikabes, *empty]),
        _more_nodes([*sudokus, *empty]),
        _pruned_at_once([*sudokus, *nurikabes]),
        _no_search("Sudoku", sudokus),
        _no_search("Nurikabe", nurikabes),
    ]
    memory = ([f"`{way}`", *(f"{peak / 1000:,.0f}" for peak in peaks[way])] for way in WAYS)
    work = [row for group in groups for row in _work_rows(group)]
    return Claim(
        "Taking back a guess",
        "Copying the state, an undo list and heights kept in the state differ in memory, and the "
        "last two have the same complexity. Binary branching makes more nodes, most of them "
        "pruned at once. Forced moves can remove the search altogether.",
        checks,
        [
            "The most kB allocated while filling an empty Sudoku grid, where the search goes "
            "deepest. `trail` is the undo list.",
            markdown_table(["solver"], [f"{side}×{side}" for side in SIDES], memory),
            markdown_table(("instances", "solver"), ("nodes", "total time"), work),
            "After forced moves there is nearly always a cell with just two values, and there "
            "binary and multiway branching are the same thing; they part on the empty grid. "
            "Every guess has two children, so a puzzle with one solution has as many dead nodes as "
            "live ones.",
        ],
    )


def _peak_bytes(way: str, side: int) -> int:
    """Without the puzzle's own tables, which the three ways share."""
    grid = built_in("sudoku").problem.read("\n".join([" ".join("." * side)] * side))
    bits = sudoku_bits.bits(grid)
    tracemalloc.start()
    try:
        events = WAYS[way](lambda _: bits, grid, Request("one"))
        next(event for event in events if isinstance(event, Found))
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def _total(entries: list[TimedInstance], solver: str, figure: str) -> float:
    return sum(getattr(entry.timed[solver], figure) for entry in entries)


def _same_work(entries: list[TimedInstance]) -> Check:
    def decide() -> tuple[str, bool]:
        same = sum(e.timed["trail"].nodes == e.timed["heights"].nodes for e in entries)
        ratio = _total(entries, "heights", "seconds") / _total(entries, "trail", "seconds")
        words = f"equal on {same} of {len(entries)}; heights take {ratio:.2f}× the time"
        return words, same == len(entries) and 0.5 <= ratio <= 2

    statement = "Those two take the same nodes, and times within a factor of 2"
    return check(statement, all_finished(entries, ["trail", "heights"]), decide)


def _more_nodes(entries: list[TimedInstance]) -> Check:
    def decide() -> tuple[str, bool]:
        extra = [e.timed["trail"].nodes - e.timed["multiway"].nodes for e in entries]
        two, many = (_total(entries, solver, "nodes") for solver in ("trail", "multiway"))
        more = f"more on {sum(each > 0 for each in extra)} of {len(entries)} grids"
        return f"{two:,} against {many:,} in all; {more}", two > many

    statement = "Binary branching makes more nodes than multiway branching"
    return check(statement, all_finished(entries, ["trail", "multiway"]), decide)


def _pruned_at_once(entries: list[TimedInstance]) -> Check:
    outcomes = []
    for entry in finished(entries, ["trail"]):
        subject = built_in(entry.comparison.problem)
        instance = subject.problem.read(entry.comparison.instance)
        events = subject.solver("trail").load()(instance, Request("all", trace=True))
        outcomes += [e.outcome for e in events if isinstance(e, Node) and e.parent is not None]
    dead, total = outcomes.count("dead"), len(outcomes)
    return check(
        "On the puzzles, over half of its nodes are dead as soon as they are made",
        total and all_finished(entries, ["trail"]),
        lambda: (f"{dead:,} of {total:,} ({dead / total:.0%})", dead > total / 2),
    )


def _no_search(name: str, entries: list[TimedInstance]) -> Check:
    def decide() -> tuple[str, bool]:
        forced = sum(e.timed["trail"].nodes == 0 and e.timed["trail"].count == 1 for e in entries)
        return f"{forced} of {len(entries)} random puzzles", forced > 0

    statement = f"Forced moves alone solve some {name} puzzles"
    return check(statement, all_finished(entries, ["trail"]), decide)


def _work_rows(entries: list[TimedInstance]) -> list[list[str]]:
    if not entries or not all_finished(entries, solvers := entries[0].comparison.solvers):
        return []
    problem = entries[0].comparison.problem
    name = f"{len(entries)} {problem} puzzles" if len(entries) > 1 else f"all of the 4×4 {problem}"
    return [
        [
            name,
            f"`{solver}`",
            f"{_total(entries, solver, 'nodes'):,}",
            duration(_total(entries, solver, "seconds")),
        ]
        for solver in solvers
    ]
