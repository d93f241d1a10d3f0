"""Puts a failure into words and a picture."""

from dataclasses import replace
from typing import Any

from ..core.picture import Picture
from ..core.problem import AnyProblem, partial_text
from ..core.run import Run
from ..core.text import counted
from .examiner import Examined
from .partials import Solutions, what_is_missed
from .result import Failure

_MOST_LINES_SHOWN = 6
_HOW_MANY = ("is none", "is just one", "are several")


def failure_of(problem: AnyProblem, outcome: Examined, replay: str) -> Failure:
    return _Description(problem, outcome, replay).failure


def one_line(text: str) -> str:
    return " / ".join(text.splitlines())


class _Description:
    def __init__(self, problem: AnyProblem, outcome: Examined, replay: str) -> None:
        self._problem, self._outcome, self._run = problem, outcome, outcome.run
        kind: Any = outcome.kind
        after = outcome.after and outcome.after.text
        self.failure = Failure(kind, outcome.trial.text, "", replay, after=after)
        self.failure.summary = self._summary()
        if after is not None:
            before = "the same instance" if after == outcome.trial.text else one_line(after)
            self._add(
                f"it keeps state between calls: right when fresh, wrong after answering {before}"
            )
        printed = outcome.transcript.printed.strip().splitlines()
        is_unread = kind == "unreadable" or (kind == "missed" and not self._run.count)
        if printed and is_unread:
            self._add("it printed:", *(f"  {line[:100]}" for line in printed[:_MOST_LINES_SHOWN]))

    def _summary(self) -> str:
        outcome, run = self._outcome, self._run
        if outcome.bad_cut:
            cut, lost = (
                partial_text(self._problem, outcome.trial.instance, each)
                for each in outcome.bad_cut
            )
            self._show("lost", outcome.bad_cut[1])
            kind = "an optimal" if self._problem.cost else "a"
            return f"you cut at {cut}, but {lost} is {kind} solution"
        if outcome.ruled_out:
            return f"it finds a solution, where the judge wants none: {outcome.ruled_out}"
        if run.invalid:
            return self._invalid(*run.invalid)
        if outcome.kind == "duplicate" and outcome.finding and run.solutions:
            times = run.solutions.count(outcome.finding.solution or "")
            self._show(f"given {times:,} times", _value(run, outcome.finding.solution))
            return f"{counted(run.count, 'solution')}, only {len(set(run.solutions)):,} different"
        if outcome.finding and outcome.reference:
            return self._against(outcome.reference, outcome.finding.solution)
        return self._ending()

    def _ending(self) -> str:
        run, traceback = self._run, self._outcome.transcript.traceback.splitlines()
        self._add(*(traceback if len(traceback) > 1 else ()))
        if run.status == "timeout":
            return f"no answer after {run.seconds:.0f} s"
        if run.status == "limit":
            return "it keeps printing, prompting or yielding, and was stopped"
        if run.status == "memory":
            return "it takes ever more memory, and was stopped"
        return str(run.error).replace("the solver's process", "its process")

    def _invalid(self, text: str, rule: str) -> str:
        transcript, instance = self._outcome.transcript, self._outcome.trial.instance
        self.failure.label, self.failure.solution, self.failure.rule = "gave", text or None, rule
        if solution := transcript.solution:
            rules = self._problem.rules
            broken = None if None in list(solution) or not rules else rules(instance, solution)
            self.failure.picture = self._picture(solution, getattr(broken, "squares", frozenset()))
        raw = repr(transcript.raw)
        if (
            transcript.raw is not None
            and len(raw) <= 200
            and not isinstance(transcript.raw, str | int)
        ):
            self._add(f"as it gave it: {raw}")
        return "a solution breaks the rules"

    def _against(self, reference: Run, witness: str | None) -> str:
        run, kind = self._run, self._outcome.kind
        if kind == "invalid":
            self._show("gave", _value(run, witness))
            self.failure.rule = f"{reference.solver} does not allow it"
            if self._outcome.request and self._outcome.request.given and reference.solutions:
                self.failure.rule = (
                    f"it is incomplete: {reference.solver} completes it to {reference.solutions[0]}"
                )
            return "it gives what is no solution"
        if kind == "missed":
            return self._missed(reference, witness)
        if run.solutions:
            self._add(f"it gave: {run.solutions[0]}")
        if kind == "not-first":
            self._show("first", reference.values[0])
            return "its solution is not the first"
        if kind == "not-optimal":
            self._show("better", _value(reference, witness))
            least = (
                "the best is"
                if reference.complete and reference.ask != "one"
                else "there is one of"
            )
            return f"{self._problem.costing(run.cost)}, where {least} {reference.cost}"
        return self._wrong_figure(reference)

    def _missed(self, reference: Run, witness: str | None) -> str:
        run, problem, instance = self._run, self._problem, self._outcome.trial.instance
        if run.ask != "all":
            self._show("missed", _value(reference, witness))
            if run.count:
                return "it gives one solution as the only one, where there are several"
            return "it finds no solution, where there is one"
        listed = set(run.values)
        missed = [each for each in reference.values if each not in listed]
        self._show("missed", min(missed, key=lambda each: problem.order(instance, each)))
        if reference.complete and reference.ask == "all" and isinstance(missed[0], tuple | str):
            self._add(
                *filter(
                    None, [what_is_missed(Solutions(problem, instance, reference.values), listed)]
                )
            )
        return f"{counted(run.count, 'solution')}, where {_there_are(reference)}"

    def _wrong_figure(self, reference: Run) -> str:
        run = self._run
        if run.ask == "best":
            self._show("best", next(iter(reference.values), None))
            if not (reference.count or run.cost):
                self._add("0 is a cost; for no solution, give None or -1")
            truth = f"the best is {reference.cost}" if reference.count else "there is no solution"
            return f"it claims {self._problem.costing(run.cost)}, where {truth}"
        if run.ask == "one":
            return "it says that there is a solution, where there is none"
        if run.ask == "unique" and run.count <= 2:
            said = "is not just one" if run.claim == "not one" else _HOW_MANY[run.count]
            return f"it says there {said}, where there {_HOW_MANY[min(reference.count, 2)]}"
        return f"it counts {run.count:,}, where {_there_are(reference)}"

    def _show(self, label: str, solution: Any) -> None:
        if solution is not None:
            self.failure.label = label
            self.failure.solution = partial_text(
                self._problem, self._outcome.trial.instance, solution
            )
            self.failure.picture = self._picture(solution, frozenset())

    def _picture(self, solution: Any, marked: frozenset[Any]) -> Picture | None:
        if self._problem.draw is None:
            return None
        try:
            picture = self._problem.draw(self._outcome.trial.instance, solution)
        except (LookupError, ValueError, TypeError):  # A wrong answer may be beyond drawing.
            return None
        return replace(picture, marked=picture.marked | marked)

    def _add(self, *details: str) -> None:
        self.failure.details += details


def _value(run: Run, text: str | None) -> Any:
    return dict(zip(run.solutions or (), run.values, strict=False)).get(text or "")


def _there_are(run: Run) -> str:
    if not run.complete or run.ask == "one":
        return "there are more"
    return "there is 1" if run.count == 1 else f"there are {run.count:,}"
