"""Runs a program on batches of instances, and has the judge hold each run against a reference."""

import math
from collections import defaultdict, deque
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from ..core.costs import beats
from ..core.errors import InputError
from ..core.judge import Finding, Standard, conflicts, standard_for
from ..core.problem import AnyProblem
from ..core.program import Guess, Interpretation
from ..core.run import Run
from ..core.solver import Request, Solver
from ..core.transcript import Transcript
from ..run.parallel import on_threads
from ..run.supervisor import Workers
from .plan import Batch, Outcome, Trial
from .pruning_audit import Audit
from .references import References, has_answered

SPARE = 1000  # How many more solutions than the program's a reference lists, to show the missed.
_BATCHES_AHEAD = 4  # So that the program has work while we draw or judge a costly batch.
_DEEP = 100  # From this size, a right recursion may pass Python's limit.
_KINDS = {"invalid": "invalid", "unreadable": "unreadable", "inconsistent": "wrong-count"}
_STOPS = {
    "timeout": "ran out of time",
    "memory": "ran out of memory",
    "limit": "gave more output than can be read",
}


@dataclass
class Examined(Outcome):
    """The outcome of one call to a program, with the evidence."""

    run: Run = field(kw_only=True)
    reference: Run | None = None
    request: Request | None = None  # What the reference was asked.
    finding: Finding | None = None
    bad_cut: tuple[Any, Any] | None = None  # A cut, and a solution that it lost.
    ruled_out: str | None = None  # Why a judge's statement allows no solution.
    after: Trial | None = None  # What the same process had answered just before.

    @property
    def transcript(self) -> Transcript:
        return self.run.transcript or Transcript()


def run_batch(
    problem: AnyProblem, solver: Solver, request: Request, batch: Batch, workers: Workers
) -> list[Run]:
    """The runs, up to the first one that was cut short."""
    request = replace(request, timeout=batch.limit, fair_clock=not batch.by_the_clock)
    runs = []
    for run in workers.runs(problem, solver, [trial.instance for trial in batch.trials], request):
        runs.append(run)
        if run.status in ("timeout", "memory"):
            break
    return runs


class Examiner:
    def __init__(
        self, guess: Guess, program: Interpretation, references: References, workers: Workers
    ) -> None:
        self.guess, self.program, self.references = guess, program, references
        self.problem, self._workers = references.problem, workers
        self.audit = Audit(references)

    def outcomes(
        self, batches: Iterable[Batch], fresh: bool = False
    ) -> Generator[Examined, None, None]:
        """While one batch is judged, the program works on the next. `fresh` reloads it."""
        request = replace(self.program.request, fresh=fresh)
        running: deque[tuple[Batch, Future[list[Run]]]] = deque()
        task = partial(run_batch, self.problem, self.program.solver, request)
        with on_threads(self._workers, 1) as threads:
            try:
                for batch in batches:
                    running.append((batch, threads.submit(partial(task, batch))))
                    while len(running) > _BATCHES_AHEAD * batch.may_overlap:
                        yield from self._finished(*running.popleft())
                while running:
                    yield from self._finished(*running.popleft())
            finally:
                for _, future in running:
                    future.cancel()

    def attempt(self, trial: Trial, limit: float, after: Trial | None = None) -> Examined:
        """From a fresh start, after which it first answers `after` if there is one."""
        [outcome] = self.outcomes([Batch([after or trial], limit)], fresh=True)
        if after:
            [outcome] = self.outcomes([Batch([trial], limit)])
        return replace(outcome, after=after)

    def restart(self) -> None:
        self._workers.retire(self.program.solver)

    def _finished(self, batch: Batch, future: Future[list[Run]]) -> list[Examined]:
        return self.judged(batch.trials, future.result())

    def judged(self, trials: Sequence[Trial], runs: Sequence[Run]) -> list[Examined]:
        outcomes = [self._by_itself(trial, run) for trial, run in zip(trials, runs, strict=False)]
        waiting: dict[tuple[Any, ...], list[Examined]] = defaultdict(list)
        for outcome in (each for each in outcomes if each.passed):
            if question := self._question(outcome):
                waiting[question].append(outcome)
        for (ask, limit), group in waiting.items():
            request = Request(ask, limit)
            references = self.references.runs([each.trial for each in group], request)
            for outcome, reference in zip(group, references, strict=True):
                self._hold_against(outcome, reference, request)
        for outcome in outcomes:
            if not self.problem.rules and outcome.kind in (None, "not-optimal"):
                self._hold_against_model(outcome)
            if outcome.transcript.cuts_read_as:
                self._audit(outcome)
        return outcomes

    def _by_itself(self, trial: Trial, run: Run) -> Examined:
        """What the run shows with no reference."""
        transcript = run.transcript
        outcome = Examined(
            trial, run=run, seconds=(transcript and transcript.own_seconds) or run.seconds
        )
        if run.fault in ("input", "unsupported") and self.program.solver.is_program:
            raise InputError(str(run.error))
        if run.count > 1 and (repeats := conflicts([run], Standard())):
            outcome.kind, outcome.finding = repeats[0].kind, repeats[0]
        elif run.status == "crash" and "RecursionError" in str(run.error) and trial.size >= _DEEP:
            outcome.stopped = "passed Python's limit on recursion"
        elif run.status == "crash":
            outcome.kind = _KINDS.get(run.fault or "", "crash")
        elif not run.complete and trial.required:
            outcome.kind = "crash" if run.status == "memory" else "timeout"
        elif not run.complete:
            outcome.stopped = _STOPS.get(run.status, "was stopped")
        if run.count or outcome.kind == "invalid":
            outcome.ruled_out = self.guess.rules_out(trial.instance)
            outcome.kind = outcome.kind or (outcome.ruled_out and "wrong-count")
        return outcome

    def _question(self, outcome: Examined) -> tuple[Any, int | None] | None:
        """The ask and the limit for its reference. None if it needs none."""
        run = outcome.run
        if self.guess.rules_out(outcome.trial.instance) or (run.ask == "one" and run.solutions):
            return None
        if run.ask == "all":
            return "all", SPARE * (1 + math.ceil(run.count / SPARE))
        if (
            run.ask == "unique" and run.count > 2
        ):  # It may stop where it likes, but not count too many.
            return "all", min(run.count, SPARE)
        return run.ask, None

    def conflict(self, run: Run, reference: Run) -> Finding | None:
        """The judge's finding. A solution that the reference does not allow comes first."""
        instance = self.problem.read(run.instance) if run.ask == "first" else None
        findings = conflicts([run, reference], standard_for(self.problem, instance))
        return min(findings, key=lambda each: each.lacking != reference.solver, default=None)

    def _hold_against(self, outcome: Examined, reference: Run, request: Request) -> None:
        run, trial = outcome.run, outcome.trial
        finding = self.conflict(run, reference)
        if (
            finding
            and finding.wrong == reference.solver
            and not self.differs_only_in_order(outcome)
        ):
            self.references.set_aside(reference.solver, finding.text)
            return self._hold_against(outcome, self.references.run(trial, request), request)
        outcome.our_seconds = reference.seconds
        if not (finding or has_answered(reference)):
            if trial.planted is None or (run.claim and run.count and run.ask != "best"):
                outcome.stopped = "answered, but no solver of ours could in time"
                return None
            finding = self.conflict(run, reference := self._planted(trial))
        outcome.reference, outcome.request, outcome.finding = reference, request, finding
        if finding:
            is_figure = run.claim and run.ask in ("count", "unique")
            is_extra = finding.lacking == reference.solver
            outcome.kind = "wrong-count" if is_figure else "invalid" if is_extra else finding.kind
        return None

    def differs_only_in_order(self, outcome: Examined) -> bool:
        """Whether its solutions would be right if their items came in another order."""
        run, is_users = outcome.run, bool(self.references.solvers[0].fingerprint)
        if self.problem.unordered or not is_users or not run.values:
            return False
        reference = self.references.run(outcome.trial, Request("all", 10 * SPARE))
        try:
            ours, theirs = ([tuple(sorted(each)) for each in r.values] for r in (reference, run))
        except TypeError:
            return False
        # Where two solutions differ only in order, the order matters.
        is_set = reference.complete and len(set(ours)) == len(ours)
        is_same = sorted(ours) == sorted(theirs) if run.ask == "all" else set(theirs) <= set(ours)
        return is_set and is_same and not set(run.values) <= set(reference.values)

    def _planted(self, trial: Trial) -> Run:
        """The solution that the instance was built around, as a run that found it."""
        problem = self.problem
        run = Run(
            problem.name, trial.text, "planted", "one", True, "finished", 1, values=[trial.planted]
        )
        run.solutions = [problem.write_solution(trial.instance, trial.planted)]
        run.set_cost(problem.cost and problem.cost(trial.instance, trial.planted))
        return run

    def _hold_against_model(self, outcome: Examined) -> None:
        """With no rules, a lone solution must be among those that a reference completes it to."""
        run, trial = outcome.run, outcome.trial
        for text, solution in zip(
            run.solutions or () if run.ask != "all" else (), run.values, strict=False
        ):
            request = Request("all", SPARE, solution if isinstance(solution, tuple) else ())
            reference = self.references.run(trial, request)
            if reference.status == "crash":  # It takes no partial solution of this form.
                reference = self.references.run(trial, request := Request("all", 10 * SPARE))
            if text in (reference.solutions or ()):
                continue
            # With a cost, only the best are listed, so a dearer one may be absent and still valid.
            best, cost = reference.precise_cost, run.precise_cost
            is_dearer = best is not None and cost is not None and beats(best, cost, run.maximise)
            if reference.complete and not is_dearer:
                outcome.kind, outcome.reference, outcome.request = "invalid", reference, request
                outcome.finding = Finding("missed", None, "", text, lacking=reference.solver)
            elif not outcome.kind:
                outcome.stopped = "answered, but no solver of ours could confirm it"

    def _audit(self, outcome: Examined) -> None:
        """A search that lists, counts or optimises may leave a node after using it up, or for a
        tie. So there, a cut is blamed only if the answer is the worse for it."""
        run, reference = outcome.run, outcome.reference
        too_few = outcome.kind == "wrong-count" and reference and run.count < reference.count
        lost_some = outcome.kind in ("missed", "not-optimal", "not-first") or bool(too_few)
        if outcome.passed or lost_some:
            blames = lost_some or (run.ask in ("one", "first") and not self.problem.cost)
            outcome.bad_cut = self.audit.bad_cut(
                outcome.trial, outcome.transcript, run.values, blames
            )
            outcome.kind = "bad-prune" if outcome.bad_cut else outcome.kind
