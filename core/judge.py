"""Whether the runs on one instance agree and, if they do not, who is wrong.

The verdict is a function of the stored runs alone, so a report can work it out again.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any, Literal

from .costs import beats, surely_tied
from .picture import Picture
from .problem import AnyProblem
from .run import Run

Verdict = Literal["agree", "disagree", "inconclusive"]
Checked = Literal["solutions", "count", "cost"]
Kind = Literal["invalid", "duplicate", "missed", "not-optimal", "not-first", "wrong-count"]

LISTED_UP_TO = 10_000  # A count this small is also compared as a set.


@dataclass(frozen=True)
class Finding:
    """One conflict in the evidence."""

    kind: Kind
    wrong: str | None  # The solver at fault, if that can be told.
    text: str
    solution: str | None = None  # The witness.
    picture: Picture | None = field(default=None, repr=False)
    lacking: str | None = None  # The solver that does not have the witness.
    why: tuple[str, ...] = ()  # Lines on what keeps the witness from that solver.


@dataclass(frozen=True)
class Standard:
    """What a judge has to know of the problem."""

    has_rules: bool = True  # Without rules, a witness shows a difference but not whose fault it is.
    maximise: bool = False
    order: Callable[[str], Any] | None = None  # The key for `first`, of a solution's text.

    def is_earlier(self, solution: str, other: str) -> bool:
        """False too where that cannot be told."""
        try:
            return self.order is not None and self.order(solution) < self.order(other)
        except (TypeError, ValueError):  # A broken solver's answer may be past reading or ordering.
            return False


def standard_for(problem: AnyProblem, instance: Any) -> Standard:
    def order(text: str) -> Any:
        return problem.order(instance, problem.read_solution(instance, text))

    return Standard(bool(problem.rules), problem.maximise, order)


def conflicts(runs: Sequence[Run], standard: Standard) -> list[Finding]:
    """For each solver and kind the first conflict; one with a witness makes bare counts moot."""
    findings: dict[tuple[str, Kind], Finding] = {}
    evidence = _distinct(runs)
    for run in evidence:
        for finding in _alone(run):
            findings.setdefault((run.solver, finding.kind), finding)
        for other in evidence:
            if other is not run and (finding := _refuted(run, other, standard)):
                findings.setdefault((run.solver, finding.kind), finding)
    exact = [run for run in evidence if not run.heuristic]
    return list(findings.values()) or [*_unequal_counts(exact, standard), *_too_good(evidence)]


def shortfalls(runs: Sequence[Run]) -> list[Finding]:
    """For each heuristic that ran to its end, the best solution of a solver that did better."""
    solved = [run for run in runs if run.solutions and not (run.fault or run.claim)]
    if not solved:
        return []
    pick = max if solved[0].maximise else min
    solved.sort(key=lambda run: not run.complete)  # Of equal costs, a proved one says more.
    best = pick(solved, key=lambda run: 0 if run.cost is None else run.cost)
    found: dict[str, Finding] = {}
    is_optimum = best.complete and best.ask != "one"
    for run in (each for each in runs if each.heuristic and each.status == "limit"):
        witness = next(iter(best.solutions or ()))
        if run.cost is None and not run.count:
            text = f"{run.solver} finds no solution, but {best.solver} has one"
            found.setdefault(run.solver, Finding("missed", run.solver, text, witness))
        elif run.cost is None or best.cost is None:
            continue
        elif beats(best.cost, run.cost, run.maximise):
            better = "the optimum is" if is_optimum else f"{best.solver} has"
            text = f"{run.solver} reaches {run.cost}, and {better} {best.cost}"
            found.setdefault(run.solver, Finding("not-optimal", run.solver, text, witness))
    return list(found.values())


def _distinct(runs: Sequence[Run]) -> list[Run]:
    """Repeats that say the same are one piece of evidence."""
    said: dict[Any, Run] = {}
    for run in runs:
        solutions = None if run.solutions is None else tuple(sorted(run.solutions))
        claim = (run.ask, run.complete, run.count, run.precise_cost, run.bound, run.invalid)
        said.setdefault((run.solver, claim, solutions), run)
    return list(said.values())


def _alone(run: Run) -> Iterator[Finding]:
    if run.invalid:
        solution, rule = run.invalid
        yield Finding("invalid", run.solver, f"{run.solver} breaks a rule: {rule}", solution)
    cost, bound = run.precise_cost, None if run.complete else run.bound
    if cost is not None and bound is not None and beats(cost, bound, run.maximise, run.tolerance):
        text = f"{run.solver} says nothing beats {bound}, but has a solution at {cost} itself"
        yield Finding("not-optimal", run.solver, text, next(iter(run.solutions or ()), None))
    for solution, times in Counter(run.solutions or ()).most_common(1):
        if times > 1:
            text = f"{run.solver} gives the same solution {times} times"
            yield Finding("duplicate", run.solver, text, solution)


def _refuted(run: Run, other: Run, standard: Standard) -> Finding | None:
    """What a solution that `other` holds shows to be false among the claims of `run`."""
    if other.claim:
        return None
    theirs = other.solutions or []
    valid = "that obeys the rules" if standard.has_rules else "(there are no rules to ask)"

    def finding(kind: Kind, claim: str, witness: str | None) -> Finding:
        wrong = run.solver if standard.has_rules else None
        return Finding(kind, wrong, f"{run.solver} {claim} {valid}", witness, lacking=run.solver)

    if run.complete and run.count == 0 and (theirs or other.cost is not None):
        claim = f"finds no solution, but {other.solver} has one"
        return finding("missed", claim, theirs[0] if theirs else None)
    if run.ask == "one":
        return None
    floor, cost = run.precise_cost if run.complete else run.bound, other.precise_cost
    maximise, tolerance = standard.maximise or run.maximise, max(run.tolerance, other.tolerance)
    if floor is not None and cost is not None and beats(cost, floor, maximise, tolerance):
        claim = f"says nothing beats {floor}, but {other.solver} has a solution at {cost}"
        return finding("not-optimal", claim, theirs[0] if theirs else None)
    if not run.complete or run.solutions is None or run.claim or _costs_differ(run, other):
        return None
    if run.ask == "first" and theirs and theirs != run.solutions:
        mine = run.solutions[0]
        if standard.is_earlier(theirs[0], mine):
            claim = f"gives {mine} as the first, but {other.solver} has an earlier one"
            return finding("not-first", claim, theirs[0])
        if other.complete and not standard.is_earlier(mine, theirs[0]):
            text = f"{run.solver} and {other.solver} give different first solutions"
            return Finding("not-first", None, text, mine)
    lacking = set(theirs).difference(run.solutions)
    if _is_exhaustive(run) and len(lacking) > other.near_ties:
        witness = next(solution for solution in theirs if solution in lacking)
        claim = f"lacks {len(lacking):,} of {other.solver}'s solutions; here is one"
        return finding("missed", claim, witness)
    return None


def _costs_differ(run: Run, other: Run) -> bool:
    """Then they speak of different solutions, even if the difference is too small to be a fault."""
    mine, theirs = run.precise_cost, other.precise_cost
    return mine is not None and theirs is not None and not surely_tied(mine, theirs)


def _is_exhaustive(run: Run) -> bool:
    """Whether its count is that of all the solutions."""
    stops_at = 2 if run.ask == "unique" else 1
    return run.complete and (run.ask in ("all", "count") or run.count < stops_at)


def _counts_more(other: Run, run: Run) -> bool:
    if other.claim == "not one" and run.count == 0:
        return False
    return other.count - other.near_ties > run.count and not _costs_differ(run, other)


def _too_good(runs: Sequence[Run]) -> Iterator[Finding]:
    """A stated cost that beats a proved optimum. Neither side has a solution that settles it."""
    for run, other in permutations(runs, 2):
        mine, best = run.precise_cost, other.precise_cost
        if not (run.claim and other.complete) or other.ask == "one" or mine is None or best is None:
            continue
        if beats(mine, best, other.maximise, other.tolerance):
            text = f"{run.solver} claims {mine}, but {other.solver} says nothing beats {best}"
            yield Finding("wrong-count", None, text)


def _unequal_counts(runs: Sequence[Run], standard: Standard) -> Iterator[Finding]:
    exhaustive = [run for run in runs if _is_exhaustive(run)]
    too_few = [(run, other) for run in exhaustive for other in runs if _counts_more(other, run)]
    if not too_few:
        return
    claims = {
        f"{run.solver} {'lists' if run.ask == 'all' else 'counts'} "
        f"{'' if run.complete else 'at least '}{run.count:,}": None
        for run in runs
    }
    text = "the counts differ: " + ", ".join(claims)
    for run, other in too_few:
        if standard.has_rules and len(other.solutions or ()) - other.near_ties > run.count:
            proof = f"{other.solver} lists more solutions that obey the rules"
            yield Finding("wrong-count", run.solver, f"{text}; {proof}")
            return
    backers: dict[int, set[str]] = {}
    for run in exhaustive:
        backers.setdefault(run.count, set()).add(run.solver)
    backed = [count for count, solvers in backers.items() if len(solvers) > 1]
    outvoted = {
        run.solver
        for run in runs
        if len(backed) == 1 and run.count != backed[0] and (run.complete or run.count > backed[0])
    }
    for solver in sorted(outvoted):
        yield Finding("wrong-count", solver, f"{text}; {solver} is outvoted")
    if not outvoted:
        yield Finding("wrong-count", None, text)
