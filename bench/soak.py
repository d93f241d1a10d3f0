"""Every solver of every problem against the others and the rules, on random instances.

    python -m bench.soak [--instances N] [--seed N] [--bounds-checks] [PROBLEM...]

Each case is a distinct instance with a random ask and, for some, a random partial solution to
extend. A problem that has only a few small instances, such as superprime, is topped up with other
asks and partial solutions on the same ones; those are counted apart. Exit status 1 on any conflict.
"""

import argparse
import os
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any

from twofold.catalogue.built_in import built_in, problem_names
from twofold.core.judge import Standard, conflicts
from twofold.core.problem import AnyProblem, Partial
from twofold.core.run import Run
from twofold.core.solver import ASKS, Request
from twofold.core.subject import Subject
from twofold.run.recorder import run_here

SECONDS_A_RUN = 2.0
MOST_SOLUTIONS = 200
# The largest instances, in each problem's own unit, that its slowest solver does in milliseconds.
LARGEST = {
    "queens": 7,
    "sudoku": 36,
    "superprime": 4,
    "exact-cover": 12,
    "nurikabe": 16,
    "knight-cover": 5,
    "betsy": 5,
    "udder": 4,
    "desert": 4,
    "addition-chain": 40,
    "doublets": 14,
    "maze": 25,
    "fifteen": 6,
    **dict.fromkeys(("permutations", "combination-sum", "parentheses", "rat", "knights-tour"), 5),
    **dict.fromkeys(("subsets", "combinations", "cryptarithm", "job-shop", "colouring"), 6),
    **dict.fromkeys(
        ("subset-sum", "palindromes", "chromatic", "hamiltonian", "knapsack", "tsp"), 9
    ),
    "word-search": 16,
}
LARGEST_FOR_SOLVER = {"any-square": 3, "distinct-squares": 3, "one-per-column": 5}
DRAWS_FOR_A_NEW_ONE = 30


def draws(problem: AnyProblem, random: Random) -> Iterator[tuple[Any, bool]]:
    """Instances without end, each with whether it is new."""
    seen: set[str] = set()
    families = list(problem.families.values())
    while True:
        for _ in range(DRAWS_FOR_A_NEW_ONE):
            family = random.choice(families)
            largest = LARGEST.get(problem.name, family.sizes[len(family.sizes) // 3])
            sizes = [size for size in family.sizes if size <= largest] or family.sizes[:1]
            instance = family.random(random, random.choice(sizes))
            if is_new := (text := problem.write(instance)) not in seen:
                break
        seen.add(text)
        yield instance, is_new


def random_partial(subject: Subject, instance: Any, random: Random) -> Partial:
    """A piece of some solution, at times with one item swapped for another of its items."""
    request = Request("all", limit=20, timeout=SECONDS_A_RUN)
    solutions = run_here(subject.problem, subject.solver("backtrack"), instance, request).values
    if not solutions or not (solution := random.choice(solutions)):
        return ()
    items: list[Any] = list(solution[: random.randint(1, len(solution))])
    if subject.problem.partial == "subset":
        items = sorted(random.sample(list(solution), len(items)))
    elif random.random() < 0.4:
        items[-1] = random.choice(solution)
    if subject.problem.partial == "positions":
        items = [None if random.random() < 0.5 else item for item in items]
    return "".join(items) if isinstance(solution, str) else tuple(items)


def cross_check(subject: Subject, instance: Any, request: Request) -> tuple[list[Run], list[str]]:
    problem = subject.problem
    assert problem.size is not None
    runs = [
        run_here(problem, solver, instance, request)
        for name, solver in subject.exact_solvers.items()
        if problem.size(instance) <= LARGEST_FOR_SOLVER.get(name, sys.maxsize)
    ]

    def order(text: str) -> Any:
        return problem.order(instance, problem.read_solution(instance, text))

    faults = [finding.text for finding in conflicts(runs, Standard(True, problem.maximise, order))]
    faults += [f"{run.solver}: {run.error}" for run in runs if run.status == "crash"]
    return runs, faults


def soak(names: list[str], wanted: int, seed: int) -> Counter[str]:
    random, tally, said = Random(seed), Counter[str](), time.monotonic()
    streams = {name: draws(built_in(name).problem, random) for name in names}
    stale = Counter[str]()
    while tally["instances"] < wanted and any(stale[name] < wanted for name in names):
        for name in names:
            if stale[name] > 100 and random.random() > 0.1:  # It has no new instances left.
                stale[name] += 1
                continue
            subject, (instance, is_new) = built_in(name), next(streams[name])
            stale[name] += not is_new
            ask = random.choice([a for a in ASKS if a != "best" or subject.problem.cost])
            wants_given = not is_new or random.random() < 0.3
            given = random_partial(subject, instance, random) if wants_given else ()
            limit = MOST_SOLUTIONS if ask in ("all", "count") else None
            request = Request(ask, limit, given, random.randrange(1000), timeout=SECONDS_A_RUN)
            runs, faults = cross_check(subject, instance, request)
            tally.update(["instances" if is_new else "more cases", *([name] * is_new)])
            tally.update(runs=len(runs), conflicts=bool(faults))
            tally.update(timeouts=sum(run.status == "timeout" for run in runs))
            if faults:
                print(name, repr(runs[0].instance), request, *faults, sep="\n  ", flush=True)
        if time.monotonic() > said + 60:
            said = time.monotonic()
            print(dict(tally), file=sys.stderr, flush=True)
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("problems", nargs="*", default=problem_names())
    parser.add_argument("--instances", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--bounds-checks", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as cache:
        if options.bounds_checks:  # Kernels in the usual cache were compiled without them.
            os.environ.update(NUMBA_BOUNDSCHECK="1", NUMBA_CACHE_DIR=cache)
        tally = soak(options.problems, options.instances, options.seed)
    print(", ".join(f"{number:,} {what}" for what, number in tally.most_common()))
    return 1 if tally["conflicts"] else 0


if __name__ == "__main__":
    sys.exit(main())
