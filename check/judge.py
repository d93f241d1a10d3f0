"""Whether an answer is right: by the rules first, and then by the oracle."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ..core.costs import beats, same_cost
from ..core.problem import AnyProblem
from ..core.run import Run
from ..core.solver import Ask
from ..core.text import counted
from ..programs.read.reading import Answer, Given, shown
from .oracle import Oracle

Kind = Literal[
    "missed",
    "duplicate",
    "invalid",
    "wrong-count",
    "not-optimal",
    "not-first",
    "bad-prune",
    "crash",
    "timeout",
    "unreadable",
]
_HOW_MANY = ("is none", "is just one", "are several")
SPARE = 5000  # How many more solutions than the program's the oracle lists, to describe the missed.


@dataclass
class Fault:
    kind: Kind
    summary: str
    solution: Any = None  # The one to show, whole or partial.
    label: str = ""  # What that solution is: "missed", "gave".
    rule: str | None = None
    details: Sequence[str] = ()
    # The solver on whose word alone this rests; None if the rules or the output itself show it.
    rests_on: str | None = None
    everything: Sequence[Any] = ()  # All the solutions, where some were missed and all are known.
    too_few: int | None = None  # A count that is below the oracle's.


class Unjudged(Exception):
    """No solver could answer in time."""


class Doubt(Exception):
    """Our own solvers are wrong, or disagree with each other."""


class Judge:
    """For one answer on one instance. `planted` is a valid solution that is known beforehand."""

    def __init__(self, oracle: Oracle, instance: Any, answer: Answer, planted: Any = None) -> None:
        self.oracle, self.instance, self.answer, self.planted = oracle, instance, answer, planted
        self.problem: AnyProblem = oracle.problem
        self.solutions = [given.solution for given in answer.listed or ()]

    def fault(self, ask: Ask) -> Fault | None:
        if fault := self.own_fault(repeats_matter=ask in ("all", "count", "unique")):
            return fault
        if self.answer.listed is None:
            return (
                self._cost(self.answer.figure)
                if ask == "best"
                else self._count(self.answer.figure, ask)
            )
        if ask == "count" and self.answer.total is not None:
            return self._listed_beside_count() or self._count(self.answer.total, ask)
        if ask in ("all", "count"):
            return self._total_against_list() or self._all()
        fault = self._allowed_by_the_model() or (None if self.solutions else self._none())
        if fault or not self.solutions or ask == "one":
            return fault
        if ask == "best":
            return self._optimal([min(self.solutions, key=self._rank)])
        if self.problem.cost and (fault := self._optimal(self.solutions)):
            return fault
        return self._first() if ask == "first" else self._unique()

    def own_fault(self, repeats_matter: bool) -> Fault | None:
        """What the answer shows by itself."""
        seen = set()
        for given in self.answer.listed or ():
            if rule := given.flaw or (
                self.problem.rules and self.problem.rules(self.instance, given.solution)
            ):
                return self._invalid(given, rule)
            if repeats_matter and given.solution in seen:
                times, different = self.solutions.count(given.solution), len(set(self.solutions))
                summary = (
                    f"{counted(len(self.solutions), 'solution')}, only {different:,} different"
                )
                return Fault("duplicate", summary, given.solution, f"given {times:,} times")
            seen.add(given.solution)
        if self.answer.cost is not None and self.solutions:
            best = min(self.solutions, key=self._rank)
            if not same_cost(self._cost_of(best), self.answer.cost):
                stated = self._costing(self.answer.cost)
                summary = f"it states {stated} for a solution of {self._cost_of(best)}"
                return Fault("wrong-count", summary, best, "gave")
        return None

    def _invalid(self, given: Given, rule: str) -> Fault:
        is_plain = isinstance(given.raw, str | int) or len(repr(given.raw)) > 100
        details = [] if is_plain and not given.flaw else [f"as it gave it: {shown(given.raw, 200)}"]
        solution = given.solution if given.solution or not given.flaw else None
        return Fault("invalid", "a solution breaks the rules", solution, "gave", rule, details)

    def _witnessed(self, run: Run) -> str | None:
        """A solution that has passed the rules proves itself. With no rules, a solver vouches."""
        return None if self.problem.rules else run.solver

    def _allowed_by_the_model(self) -> Fault | None:
        for solution in () if self.problem.rules else self.solutions[:5]:
            run = self._complete("one", given=solution)
            if not run.count:
                return self._forbidden(solution, run)
            if run.values != [solution] and self._is_only_partial(solution):
                return self._incomplete(solution, run)
        return None

    def _is_only_partial(self, solution: Any) -> bool:
        """Whether the solutions that extend this one are known not to include it."""
        run = self.oracle.ask(self.instance, "all", SPARE, given=solution)
        if solution in run.values:
            return False
        if not run.complete:
            raise Unjudged
        if run.cost is None:
            return True
        # Only the best were listed, so a dearer solution may be whole and still be absent.
        return bool(self.problem.cost) and self._rank(solution) <= self._sign * run.cost

    def _incomplete(self, solution: Any, run: Run) -> Fault:
        whole = self.problem.write_solution(self.instance, run.values[0])
        rule = f"it is incomplete: {run.solver} completes it to {whole}"
        # A problem's only solver defines the form of its solutions, so it needs no confirmation.
        rests_on = run.solver if any(self.oracle.others(run.solver)) else None
        summary = "it gives only part of a solution"
        return Fault("invalid", summary, solution, "gave", rule, rests_on=rests_on)

    def _forbidden(self, solution: Any, run: Run) -> Fault:
        rule = f"{run.solver} does not allow it"
        return Fault(
            "invalid", "it gives what is no solution", solution, "gave", rule, rests_on=run.solver
        )

    def _complete(self, ask: Ask, given: Any = ()) -> Run:
        run = self.oracle.ask(self.instance, ask, given=given)
        if not run.complete:
            raise Unjudged
        return run

    def _none(self) -> Fault | None:
        run = self.oracle.ask(self.instance, "best" if self.problem.cost else "one")
        if run.values or self.planted is not None:
            witness = run.values[0] if run.values else self._planted()
            summary = "it finds no solution, where there is one"
            return Fault("missed", summary, witness, "missed", rests_on=self._witnessed(run))
        if not run.complete:
            raise Unjudged
        return None

    def _planted(self) -> Any:
        if self.planted is None:
            raise Unjudged
        self.oracle.credit("planted", self.instance)
        return self.planted

    def _total_against_list(self) -> Fault | None:
        total, listed = self.answer.total, len(self.solutions)
        if total is None or total == listed:
            return None
        advice = (
            ["if it is meant to show only some of them, add --ask count"] if total > listed else []
        )
        return Fault(
            "wrong-count", f"it prints a total of {total:,} and lists {listed:,}", details=advice
        )

    def _listed_beside_count(self) -> Fault | None:
        if (self.answer.total or 0) < len(self.solutions):
            return self._total_against_list()
        return self._optimal(self.solutions) if self.problem.cost and self.solutions else None

    def _all(self) -> Fault | None:
        if self.problem.cost and self.solutions and (fault := self._optimal(self.solutions)):
            return fault
        run = self.oracle.ask(self.instance, "all", len(self.solutions) + SPARE)
        known, listed = set(run.values), set(self.solutions)
        extra = [solution for solution in self.solutions if solution not in known]
        if run.complete and extra:
            if self.problem.rules:
                raise Doubt(f"{run.solver} lacks {self._text(extra[0])}, which obeys the rules")
            return self._forbidden(extra[0], run)
        missed = [solution for solution in run.values if solution not in listed]
        if not (missed or run.complete):
            planted = self._planted()
            missed = [planted] if planted not in listed and not self.problem.cost else []
        if not missed:
            return None
        summary = f"{counted(len(listed), 'solution')}, where {_there_are(run)}"
        first = min(missed, key=lambda solution: self.problem.order(self.instance, solution))
        everything = run.values if run.complete else ()
        return Fault(
            "missed", summary, first, "missed", rests_on=self._witnessed(run), everything=everything
        )

    def _count(self, figure: int | bool | None, ask: Ask) -> Fault | None:
        if ask == "unique":
            return self._uniqueness(figure)
        count = int(figure or 0)
        run = self.oracle.ask(self.instance, "count")
        if count == run.count and run.complete:
            return None
        if count >= run.count and not run.complete:
            if count:
                raise Unjudged
            return self._none()
        too_few = count if count < run.count else None
        return Fault(
            "wrong-count",
            f"it counts {count:,}, where {_there_are(run)}",
            rests_on=run.solver,
            too_few=too_few,
        )

    def _uniqueness(self, figure: int | bool | None) -> Fault | None:
        if figure and figure > 2:  # It may stop counting where it likes, but not count too many.
            run = self.oracle.ask(self.instance, "all", min(figure, SPARE))
            if run.complete and run.count < figure:
                summary = f"it counts {figure:,}, where {_there_are(run)}"
                return Fault("wrong-count", summary, rests_on=run.solver)
        run = self._complete("unique")
        said = None if figure is None else _HOW_MANY[max(0, min(figure, 2))]
        if said == _HOW_MANY[run.count] or (said is None and run.count != 1):
            return None
        summary = f"it says there {said or 'is not just one'}, where there {_HOW_MANY[run.count]}"
        return Fault(
            "wrong-count", summary, next(iter(run.values[-1:]), None), "one is", rests_on=run.solver
        )

    def _unique(self) -> Fault | None:
        if len(self.solutions) > 1:
            return None
        run = self._complete("unique")
        other = next((each for each in run.values if each not in self.solutions), None)
        if other is None:
            return None
        summary = "it gives one solution as the only one, where there are several"
        return Fault("missed", summary, other, "missed", rests_on=self._witnessed(run))

    def _first(self) -> Fault | None:
        run, theirs = self._complete("first"), self.solutions[0]
        if run.values == [theirs]:
            return None
        if not run.values or self.problem.order(self.instance, theirs) < self.problem.order(
            self.instance, run.values[0]
        ):
            raise Doubt(f"{run.solver} overlooks {self._text(theirs)}")
        details = [f"it gave: {self._text(theirs)}"]
        summary = "its solution is not the first"
        return Fault(
            "not-first", summary, run.values[0], "first", None, details, self._witnessed(run)
        )

    def _optimal(self, solutions: Sequence[Any]) -> Fault | None:
        theirs = max(solutions, key=self._rank)
        fault = self._cost(self._cost_of(theirs), is_proved=True)
        if fault:
            fault.details = [f"it gave: {self._text(theirs)}"]
            if len({self._rank(solution) for solution in solutions}) > 1:
                fault.details.append(
                    "if it shows worse solutions on the way to its best, add --ask best"
                )
        return fault

    def _cost(self, cost: int | None, is_proved: bool = False) -> Fault | None:
        """`is_proved`: the program has shown a solution of this cost."""
        if cost is None:
            return self._none()
        run = self.oracle.ask(self.instance, "best")
        best = run.values[0] if run.values else None if run.complete else self._planted()
        if best is not None and beats(self._cost_of(best), cost, self._sign < 0, run.tolerance):
            least = "the best is" if run.complete else "there is one of"
            summary = f"{self._costing(cost)}, where {least} {self._cost_of(best)}"
            return Fault("not-optimal", summary, best, "better", rests_on=self._witnessed(run))
        if not run.complete:
            self._planted()
            return None
        if run.precise_cost is not None and same_cost(run.precise_cost, cost, run.tolerance):
            return None
        if is_proved:
            raise Doubt(f"{run.solver} finds no solution as good as one of {self._costing(cost)}")
        truth = "there is no solution" if best is None else f"the best is {run.cost}"
        advice = (
            ["0 is a cost; for no solution, give None or -1"] if best is None and not cost else []
        )
        summary = f"it claims {self._costing(cost)}, where {truth}"
        return Fault("wrong-count", summary, best, "best", None, advice, run.solver)

    @property
    def _sign(self) -> int:
        return -1 if self.problem.maximise else 1

    def _rank(self, solution: Any) -> int:
        return self._sign * self._cost_of(solution)

    def _cost_of(self, solution: Any) -> int:
        assert self.problem.cost is not None
        return self.problem.cost(self.instance, solution)

    def _costing(self, cost: int) -> str:
        unit = self.problem.cost_name
        return counted(cost, unit[:-1]) if unit.endswith("s") else f"{unit} {cost}"

    def _text(self, solution: Any) -> str:
        return self.problem.write_solution(self.instance, solution)


def _there_are(run: Run) -> str:
    if not run.complete:
        return "there are more"
    return "there is 1" if run.count == 1 else f"there are {run.count:,}"
