"""Print how far each solver reaches, as Markdown: python -m bench.reach [PROBLEM...] [--seeds N]

Each run has one thread and a minute. Every solution passes the rules, and each answer is held to a
published value or, for a random instance, to the other solver's. A row of several instances shows
the slowest. Exits with 1 if a run is wrong or does not finish.
"""

import argparse
import json
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import permutations
from pathlib import Path
from typing import Any

from twofold.api import Run, solve

from . import instances
from .measure import DATA, Skipped, WrongAnswer, expect, no_data
from .speed import duration, print_line

LIMIT = 60  # Seconds.
HEADINGS = "problem", "instance", "ask", "solver", "runs", "slowest", "result"
CPSAT, BACKTRACK, BOTH = ("cpsat",), ("backtrack",), ("cpsat", "backtrack")
FIRST_32 = "1 3 5 2 4 9 11 13 15 6 18 24 26 30 25 31 28 32 27 29 16 19 10 8 17 12 21 7 14 23 20 22"

Known = Mapping[str, Any]  # Fields of the `Run`.
Case = tuple[Any, Known | None]  # An instance. With None, the other solver says what it costs.


@dataclass(frozen=True)
class Goal:
    title: str
    ask: str
    solvers: Sequence[str]
    cases: Sequence[Case]
    options: Mapping[str, Any] = field(default_factory=dict)


Goals = Iterator[Goal | Skipped]


def queens(_seeds: range) -> Goals:
    yield Goal("100", "one", BOTH, [(100, {"count": 1})])
    yield Goal("1000", "one", BACKTRACK, [(1000, {"count": 1})])
    yield Goal("32", "first", BOTH, [(32, {"solutions": [FIRST_32]})])
    board = instances.nearly_full_queens(70, 8)
    yield Goal("70×70, 8 rows open", "count", BOTH, [(board, {"count": _completions(board)})])


def _completions(board: str) -> int:
    """By trying every order of the free columns in the open rows, which come last."""
    rows = board.split()
    placed = [row.index("Q") for row in rows if "Q" in row]
    boards = ([*placed, *rest] for rest in permutations(set(range(len(rows))) - set(placed)))
    return sum(
        all(len({c + slope * r for r, c in enumerate(columns)}) == len(rows) for slope in (1, -1))
        for columns in boards
    )


def sudoku(seeds: range) -> Goals:
    for height, width in (2, 2), (2, 3), (3, 3), (4, 4), (5, 5):
        cases = [(instances.sudoku(height, width, 0.5, seed), {"count": 1}) for seed in seeds]
        yield Goal(f"side {height * width}, half blank", "one", BOTH, cases)
    for name in "16x16_hex.sdk", "25x25_acs_70_0.txt", "25x25_gecode_p90.txt":
        yield _of_file(name, "unique", BOTH, DATA / "sudoku" / name, count=1)


def exact_cover(_seeds: range) -> Goals:
    for title, solvers, name, count in (
        ("Langford 8", BOTH, "xcover_langford8.txt", 150),
        ("pentominoes 3×20", BOTH, "pentominoes_3x20.dlx", 8),
        ("pentominoes 6×10", BACKTRACK, "pentominoes_6x10.dlx", 9356),
        ("fillomino, with colours", BOTH, "filomino_10x10.dlx", 1),
        ("word search, with colours", BACKTRACK, "gen_wordsearch_numbers_6x6.dlx", 352),
    ):
        yield _of_file(title, "all", solvers, DATA / "exact-cover" / name, count=count)


def nurikabe(_seeds: range) -> Goals:
    folder = DATA / "nurikabe" / "janko"
    if not folder.exists():
        yield no_data("janko", folder)
        return
    every, small = [], []
    for path in sorted(folder.glob("*.txt")):
        size, *rows = path.with_suffix(".sol").read_text().strip().splitlines()
        shading = "/".join("".join("#" if x == "x" else "." for x in row.split()) for row in rows)
        every.append((path, {"solutions": [shading]}))
        if max(map(int, size.split())) <= 15:
            small.append(every[-1])
    yield Goal("janko, up to 20×36", "unique", CPSAT, every)
    yield Goal("janko, up to 15×15", "unique", BACKTRACK, small)


def knight_cover(_seeds: range) -> Goals:
    yield Goal("14", "best", CPSAT, [(14, {"cost": 36})])
    yield Goal("10", "best", BACKTRACK, [(10, {"cost": 22})])


def betsy(_seeds: range) -> Goals:
    yield Goal("7", "count", CPSAT, [(7, {"count": 88_418})])
    yield Goal("8", "count", BACKTRACK, [(8, {"count": 8_934_966})])


def udder(seeds: range) -> Goals:
    for orders, solvers in (200, CPSAT), (15, BACKTRACK):
        for farms, groups in (7, 1), (26, 1), (26, 6):
            make = partial(instances.udder, orders, farms, groups=groups)
            apart = f" in {groups} groups" if groups > 1 else ""
            yield _random(f"{orders} orders, {farms} farms{apart}", solvers, make, seeds)


def desert(seeds: range) -> Goals:
    for nomads, solvers in (20, CPSAT), (12, BACKTRACK):
        make = partial(instances.desert, nomads, 12)
        yield _random(f"{nomads} nomads, 12 days", solvers, make, seeds)


def addition_chain(_seeds: range) -> Goals:
    yield Goal("379", "best", CPSAT, [(379, {"cost": 12})])
    yield Goal("12509", "best", BACKTRACK, [(12509, {"cost": 17})])


def doublets(_seeds: range) -> Goals:
    words = DATA / "doublets" / "sgb-words.txt"
    if not words.exists():
        yield no_data("5,757 words", words)
        return
    for ends, solvers, known in (
        ("tears to smile", BOTH, {"cost": 6}),
        ("tears to aloof", BACKTRACK, {"count": 0}),
    ):
        yield Goal(f"{ends}, 5,757 words", "best", solvers, [(ends, known)], {"words": words})


def maze(seeds: range) -> Goals:
    single, scattered = instances.single_route_maze, instances.scattered_maze
    yield _random("101×101, a single route", CPSAT, partial(single, 101), seeds)
    yield _random("51×51, a quarter walled", CPSAT, partial(scattered, 51), seeds)
    for title, make in ("a single route", single), ("a quarter walled", scattered):
        mazes = [make(1001, seed) for seed in seeds]
        cases = [(text, {"cost": _steps_through(text)}) for text in mazes]
        yield Goal(f"1001×1001, {title}", "best", BACKTRACK, cases)
    winding = instances.winding_maze(1001), {"cost": 501 * 1001 + 500 - 1}
    yield Goal("1001×1001, one long corridor", "best", BACKTRACK, [winding])


def _steps_through(maze: str) -> int | None:
    """A plain flood, since CP-SAT cannot vouch for a maze of this size."""
    width, unseen = maze.index("\n") + 1, {at for at, mark in enumerate(maze) if mark in ".E"}
    shore, end, steps = {maze.index("S")}, maze.index("E"), 0
    while shore and end not in shore:
        shore = {at + step for at in shore for step in (1, -1, width, -width)} & unseen
        unseen -= shore
        steps += 1
    return steps if shore else None


def fifteen(_seeds: range) -> Goals:
    yield Goal(
        "3×3, 26 moves", "best", CPSAT, [("7 2 4\n5 0 6\n8 3 1\ngoal blank-first", {"cost": 26})]
    )
    path = DATA / "fifteen" / "korf100.txt"
    if not path.exists():
        yield no_data("Korf's 50 shortest", path)
        return
    lengths = map(int, path.with_name("korf100_optimal_lengths.txt").read_text().split())
    boards = [" ".join(line.split()[1:]) for line in path.read_text().strip().splitlines()]
    shortest = sorted(zip(lengths, boards, strict=True))[:50]
    cases = [(board, {"cost": length}) for length, board in shortest]
    yield Goal("Korf's 50 shortest", "best", BACKTRACK, cases, {"goal": "blank-first"})


def tsp(seeds: range) -> Goals:
    yield from _published("tsp", "tsp")
    yield _random("52 random cities", BACKTRACK, partial(instances.cities, 52), seeds)
    yield _random("100 random cities", CPSAT, partial(instances.cities, 100), seeds)


def job_shop(seeds: range) -> Goals:
    yield from _published("job-shop", "job-shop")
    yield _random("random, 10×10", BOTH, partial(instances.job_shop, 10, 10), seeds)


def chromatic(seeds: range) -> Goals:
    yield from _published("chromatic", "colouring")
    yield _random("45 vertices, half of all edges", BOTH, partial(instances.graph, 45), seeds)


def knapsack(seeds: range) -> Goals:
    yield from _published("knapsack", "knapsack")
    yield _random("200 correlated items", BOTH, partial(instances.correlated_knapsack, 200), seeds)


def knights_tour(_seeds: range) -> Goals:
    yield Goal("8", "one", CPSAT, [(8, {"count": 1})])
    yield Goal("50", "one", BACKTRACK, [(50, {"count": 1})])
    yield Goal("5", "count", BOTH, [(5, {"count": 1728})])


def _published(problem: str, folder: str) -> Goals:
    """A row for each file."""
    if not (path := DATA / folder / "optima.json").exists():
        yield no_data(problem, path)
        return
    for name, cost in json.loads(path.read_text()).items():
        yield Goal(name, "best", BOTH, [(path.with_name(name), {"cost": cost})])


PROBLEMS = {
    goals.__name__.replace("_", "-"): goals
    for goals in (
        *(queens, sudoku, exact_cover, nurikabe, knight_cover, betsy),
        *(udder, desert, addition_chain, doublets, maze, fifteen),
        *(tsp, job_shop, chromatic, knapsack, knights_tour),
    )
}


def _of_file(
    title: str, ask: str, solvers: Sequence[str], path: Path, **known: Any
) -> Goal | Skipped:
    return Goal(title, ask, solvers, [(path, known)]) if path.exists() else no_data(title, path)


def _random(title: str, solvers: Sequence[str], make: Callable[[int], str], seeds: range) -> Goal:
    return Goal(title, "best", solvers, [(make(seed), None) for seed in seeds])


def _result(problem: str, goal: Goal, solver: str) -> tuple[Run, str]:
    """The slowest run, and "met" if all were finished and right."""
    runs, unconfirmed = [], 0
    for instance, known in goal.cases:
        by = partial(solve, problem, instance, ask=goal.ask, threads=1, **goal.options)
        runs.append(run := by(solver=solver, timeout=LIMIT))
        if not run.complete:
            return run, f"**missed**: {run.error or run.status}"
        if known is None:
            other = by(solver=next(name for name in BOTH if name != solver), timeout=LIMIT / 20)
            _expect_within(run, other)
            unconfirmed += not other.complete
        for name, value in (known or {}).items():
            got = getattr(run, name)
            expect(solver, round(got, 4) if isinstance(value, float) else got, value)
    remark = f"; {unconfirmed} held only to the other's bounds" if unconfirmed else ""
    return max(runs, key=lambda run: run.seconds), f"met{remark}"


def _expect_within(run: Run, other: Run) -> None:
    sign = -1 if run.maximise else 1
    if other.complete:
        expect(run.solver, run.cost, other.cost)
    elif other.cost is not None and (run.cost is None or sign * other.cost < sign * run.cost):
        raise WrongAnswer(f"{run.solver} gave {run.cost}, but {other.solver} found {other.cost}")
    elif other.bound is not None and run.cost is not None and sign * run.cost < sign * other.bound:
        raise WrongAnswer(f"{run.solver} gave {run.cost}, past the bound {other.bound}")


def _rows(problem: str, goals: Iterable[Goal | Skipped]) -> Iterator[list[str]]:
    for goal in goals:
        if isinstance(goal, Skipped):
            yield [problem, goal.job, "", "", "", "", f"skipped: {goal.why}"]
            continue
        for solver in goal.solvers:
            start = [problem, goal.title, goal.ask, solver, str(len(goal.cases))]
            try:
                slowest, result = _result(problem, goal, solver)
                yield [*start, duration(slowest.seconds), result]
            except WrongAnswer as error:
                yield [*start, "", f"**wrong**: {error}"]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.reach", description=__doc__)
    parser.add_argument("problems", nargs="*", metavar="PROBLEM", help="by default, all")
    parser.add_argument("--seeds", type=int, default=4, help="instances in each random row")
    arguments = parser.parse_args()
    if arguments.seeds < 1 or not PROBLEMS.keys() >= set(arguments.problems):
        parser.error(f"give at least one seed, and problems among {', '.join(PROBLEMS)}")
    print_line(*HEADINGS)
    print_line(*["---"] * len(HEADINGS))
    failed = False
    for problem in arguments.problems or PROBLEMS:
        for row in _rows(problem, PROBLEMS[problem](range(arguments.seeds))):
            print_line(*row)
            failed |= not row[-1].startswith(("met", "skipped"))
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
