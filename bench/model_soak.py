"""A solver for any model against brute force, on random small CP-SAT models.

    python -m bench.model_soak [--models N] [--seed N] [--solver NAME]

Model number `seed` is `random_models.draw(seed)`. It gets one ask, and over a run the models get
every ask. The solver runs in a worker, so an abort costs one answer and not the soak. The exit
status is 1 if any answer is wrong, or if 1% of the models or more go unanswered.
"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator

from twofold.catalogue import forms
from twofold.catalogue.engines import ENGINES, solve_with_engine, with_engine
from twofold.core.problem import Problem
from twofold.core.run import Run
from twofold.core.solver import ASKS, Events, Request, Solver
from twofold.run.supervisor import Workers

from . import random_models

ASK_CYCLE = (*ASKS, "count", "count", "count")  # Counts show the most faults for their time.
THREAD_CYCLE = (1, 1, 1, 1, 2)
BATCH = 1000
OUTCOMES = ("right", "wrong", "unanswered", "with a solution")
SECONDS_A_RUN = 10.0
PROBLEM = Problem(
    name="random model",
    read=int,
    write=str,
    read_solution=forms.read_solution,
    write_solution=forms.write_solution,
)


def mistake(model: random_models.RandomModel, run: Run) -> str | None:
    """What is wrong with the run, if anything. An unfinished run must still show only solutions."""
    objectives = random_models.solutions(model)
    if strays := [solution for solution in run.values if solution not in objectives]:
        return f"{strays[0]} is no solution"
    if not run.complete:
        return None
    right = sorted(objectives)
    if model.objective and right and run.ask != "one":
        best = (max if model.maximise else min)(set.union(*objectives.values()))
        right = [solution for solution in right if best in objectives[solution]]
        if run.cost != (-best if model.maximise else best):  # `PROBLEM` minimises.
            return f"the cost is {run.cost}, and the optimum {best}"
    wanted = len(right[: Request(run.ask).wanted])
    if run.count != wanted:
        return f"it has {run.count} solutions, and should have {wanted}"
    allowed = set(right[:1] if run.ask == "first" else right)
    if run.ask != "count" and len(allowed & set(run.values)) != wanted:
        return f"it gives {run.values}, and the right ones are {sorted(allowed)}"
    return None


def threads_for(seed: int) -> int:
    return THREAD_CYCLE[seed % len(THREAD_CYCLE)]


def _search(seed: int, request: Request) -> Events:
    return solve_with_engine(random_models.build, random_models.draw(seed), request, verify=True)


def soak(solver_name: str, seeds: range) -> Iterator[tuple[Run, str | None]]:
    """A run for each seed, with its mistake if it has one."""
    solver = Solver("cpsat", lambda: _search)
    engine, *settings = solver_name.split(":")
    if engine != "cpsat":
        solver = with_engine(solver, solver_name, engine, dict(s.split("=") for s in settings))
    with Workers() as workers:
        for start in range(0, len(seeds), BATCH):
            batches = defaultdict(list)
            for seed in seeds[start : start + BATCH]:
                batches[ASK_CYCLE[seed % len(ASK_CYCLE)], threads_for(seed)].append(seed)
            for (ask, threads), batch in batches.items():
                request = Request(ask, threads=threads, timeout=SECONDS_A_RUN)
                for run in workers.runs(PROBLEM, solver, batch, request):
                    yield run, mistake(random_models.draw(int(run.instance)), run)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("--models", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0, help="the number of the first model")
    parser.add_argument("--solver", default="cpsat", help=f"cpsat, {', '.join(ENGINES)}")
    options = parser.parse_args()
    tally, began = Counter[str](), time.monotonic()
    seeds = range(options.seed, options.seed + options.models)
    for done, (run, wrong) in enumerate(soak(options.solver, seeds), 1):
        outcome = "wrong" if wrong else "right" if run.complete else "unanswered"
        tally[outcome] += 1
        tally["with a solution"] += run.count > 0
        if outcome != "right":
            print(f"model {run.instance}, {run.ask}: {outcome}: {wrong or run.error}", flush=True)
        if done % BATCH == 0 or done == options.models:  # A later run can go on from here.
            totals = ", ".join(f"{tally[outcome]:,} {outcome}" for outcome in OUTCOMES)
            seconds = time.monotonic() - began
            print(f"{seeds[0]} to {seeds[done - 1]} in {seconds:.0f} s: {totals}", flush=True)
    return int(tally["wrong"] > 0 or tally["unanswered"] >= options.models / 100)


if __name__ == "__main__":
    from . import model_soak  # The worker finds `_search` by this module's own name.

    sys.exit(model_soak.main())
