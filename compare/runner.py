"""Runs every solver of a plan on one instance, and builds the comparison."""

import contextlib
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..core.judge import LISTED_UP_TO, Finding, Standard
from ..core.picture import Picture
from ..core.problem import AnyProblem
from ..core.run import Interrupted, Run
from ..core.solver import Request, Solver
from ..render.named_values import named_lines
from ..run.environment import this_environment
from ..run.inputs import with_instance
from ..run.supervisor import SILENT, Workers
from ..run.worker import Listener
from .comparison import Comparison, Setting, Trial, needs_listing
from .job import DEFAULT_TIMEOUT

QUICK_SECONDS, QUICK_REPEATS = 1.0, 3  # By default, a run this quick is made this many times.
LONGEST_COUNTED = 10.0  # Seconds. A user's search that takes longer is not run again for its nodes.
_SLOWER_WATCHED = 40  # At most.


@dataclass(frozen=True)
class Plan:
    """What to run on each instance."""

    problem: AnyProblem
    solvers: Sequence[Solver]
    request: Request
    repeats: int | None = None  # None repeats quick runs only.
    referee: Solver | None = None
    command: str = ""
    # Given a solver's name, an instance and a solution that it lacks: lines that say why.
    diagnose: Callable[[str, Any, Any, Workers], Sequence[str]] | None = None
    audits: Sequence[Solver] = ()
    counts_nodes: bool = True  # A user's search is run once more, to count its nodes.
    script_options: list[str] | None = None  # See `Setting`.

    def setting(self, solver: Solver) -> Setting:
        return Setting(
            threads=self.request.threads,
            timeout=self.request.timeout,
            memory=self.request.memory,
            options=dict(solver.options),
            fingerprint=solver.fingerprint,
            environment=this_environment(),
            command=self.command,
            model=solver.model,
            script_options=self.script_options,
        )


def choose_referee(solvers: Iterable[Solver], taking_part: Iterable[str]) -> Solver | None:
    """A third solver, to decide between two counts. `backtrack` is the likeliest to finish."""
    busy = {name.partition(":")[0] for name in taking_part}
    free = [solver for solver in solvers if not (solver.name in busy or solver.is_heuristic)]
    return min(free, key=lambda solver: solver.name != "backtrack", default=None)


def _for_an_audit(request: Request) -> Request:
    """An audit keeps to `seconds` by itself. It is ended later, since it also builds models."""
    seconds = request.timeout or DEFAULT_TIMEOUT
    options = {"seconds": seconds, "ask": request.ask}
    return replace(request, ask="all", timeout=4 * seconds + 20, fresh=False, options=options)


class Runner:
    """`comparison` is up to date after every run, so an interruption loses nothing."""

    def __init__(
        self,
        plan: Plan,
        instance: Any,
        label: str = "",
        earlier: Sequence[Trial] = (),
        skipped: Collection[str] = (),
    ) -> None:
        self.plan, self.instance = plan, instance
        self.solvers = [solver for solver in plan.solvers if solver.name not in skipped]
        problem = plan.problem
        self.comparison = Comparison(
            problem=problem.name,
            instance=problem.write(instance),
            ask=plan.request.ask,
            solvers=tuple(solver.name for solver in plan.solvers),
            trials=tuple(earlier),
            label=label,
            standard=Standard(problem.rules is not None, problem.maximise, self._order),
            needed_audits=tuple(a.name for a in plan.audits if a.options["audit"] == "models"),
        )
        if earlier:  # Stored runs take on the number of repeats that is asked for now.
            trials = (replace(trial, repeats=self._repeats(trial.run.solver)) for trial in earlier)
            self.comparison = replace(self.comparison, trials=tuple(trials))
        self._values: dict[str, Any] = {}  # Solutions by their text, for drawing and ordering.
        self._explanations: dict[Finding, Finding] = {}

    def due(self) -> list[tuple[Solver, int]]:
        """The (solver, repeat) pairs known to be left. The solvers take turns."""
        done = {(run.solver, run.repeat) for run in self.comparison.runs}
        due = [
            (solver, repeat)
            for solver in self.solvers
            for repeat in range(self._repeats(solver.name))
            if (solver.name, repeat) not in done
        ]
        return sorted(due, key=lambda turn: turn[1])

    def run(
        self,
        workers: Workers,
        record: Callable[[Comparison], None],
        listener: Listener = SILENT,
    ) -> Comparison:
        plan = self.plan
        self._explain_findings(workers)
        while due := self.due():
            waiting = {solver.name: solver for solver, _ in due}
            workers.warm_up(plan.problem, list(waiting.values()), plan.request, listener)
            self._run_once(*due[0], True, workers, record, listener)
        audited = {run.solver for run in self.comparison.audits}
        for audit in plan.audits:
            if audit.name not in audited and not self.comparison.mistakes:
                self._run_once(audit, 0, False, workers, record, listener)
        unsettled = any(f.kind == "wrong-count" and not f.wrong for f in self.comparison.findings)
        if plan.referee and unsettled and all(trial.timed for trial in self.comparison.trials):
            self._run_once(plan.referee, 0, False, workers, record, listener)
        if plan.request.ask != "first":  # Only the verdict on `first` needs the values again.
            self._values.clear()
        return self.comparison

    def _run_once(
        self,
        solver: Solver,
        repeat: int,
        timed: bool,
        workers: Workers,
        record: Callable[[Comparison], None],
        listener: Listener,
    ) -> None:
        plan = self.plan
        request = replace(plan.request, seed=plan.request.seed + repeat)
        if "audit" in solver.options:
            request = _for_an_audit(request)
        done: list[Run] = []
        try:
            done.append(workers.run(plan.problem, solver, self.instance, request, listener))
            if repeat == 0 and needs_listing(done[0]):
                listing = replace(request, ask="all", limit=LISTED_UP_TO + 1, fresh=False)
                done.append(workers.run(plan.problem, solver, self.instance, listing, listener))
            if repeat == 0 and timed and self._lacks_nodes(solver, done[0]):
                done[0].nodes = self._counted_nodes(solver, request, done[0], workers)
        except Interrupted as interrupted:
            done.append(interrupted.run)
            raise
        finally:
            if done:
                self._add(solver, repeat, timed, *done)
                try:
                    self._explain_findings(None if done[-1].status == "interrupted" else workers)
                finally:
                    record(self.comparison)

    def _lacks_nodes(self, solver: Solver, run: Run) -> bool:
        is_quick = run.complete and run.seconds < LONGEST_COUNTED
        return self.plan.counts_nodes and run.nodes is None and is_quick and not solver.model

    def _counted_nodes(
        self, solver: Solver, request: Request, timed: Run, workers: Workers
    ) -> int | None:
        """Watching a search slows it down, so this is a run of its own."""
        timeout = min(request.timeout or DEFAULT_TIMEOUT, 2 + _SLOWER_WATCHED * timed.seconds)
        request = replace(
            request, timeout=timeout, options={**request.options, "count_nodes": True}
        )
        run = workers.run(self.plan.problem, solver, self.instance, request)
        return run.nodes if run.complete else None

    def _add(
        self, solver: Solver, repeat: int, timed: bool, run: Run, listing: Run | None = None
    ) -> None:
        run.repeat, run.ask = repeat, self.plan.request.ask  # An audit is stored under this ask.
        run.heuristic = solver.is_heuristic
        run.startup_seconds = solver.startup_seconds and min(solver.startup_seconds, run.seconds)
        for each in filter(None, (run, listing)):
            self._values.update(zip(each.solutions or (), each.values, strict=True))
            each.values, each.inputs = [], with_instance(each.inputs, self.instance)
        repeats = self._repeats(solver.name, run)
        trial = Trial(run, self.plan.setting(solver), repeats, timed, listing)
        trials = (*self.comparison.trials, trial)
        self.comparison = replace(self.comparison, trials=trials, explained=())

    def _repeats(self, solver: str, *newest: Run) -> int:
        if self.plan.repeats is not None:
            return self.plan.repeats
        runs = (*self.comparison.runs, *newest)
        first = next((run for run in runs if run.solver == solver and run.repeat == 0), None)
        has_ended = first and (first.complete or (first.heuristic and first.status == "limit"))
        return QUICK_REPEATS if first and has_ended and first.seconds < QUICK_SECONDS else 1

    def _value(self, solution: str) -> Any:
        if solution in self._values:
            return self._values[solution]
        return self.plan.problem.read_solution(self.instance, solution)

    def _order(self, solution: str) -> Any:
        return self.plan.problem.order(self.instance, self._value(solution))

    def _explain_findings(self, workers: Workers | None) -> None:
        findings = self.comparison.findings
        for finding in findings:
            if finding not in self._explanations:
                self._explanations[finding] = self._with_explanation(finding, workers)
        if findings:
            explained = tuple(self._explanations[finding] for finding in findings)
            self.comparison = replace(self.comparison, explained=explained)

    def _with_explanation(self, finding: Finding, workers: Workers | None) -> Finding:
        problem, diagnose = self.plan.problem, self.plan.diagnose
        if finding.solution is None:
            return finding
        # A broken solver's answer may be impossible to read or draw. The finding still holds.
        with contextlib.suppress(Exception):
            solution = self._value(finding.solution)
            if diagnose and workers and finding.lacking and not finding.why:
                why = diagnose(finding.lacking, self.instance, solution, workers)
                finding = replace(finding, why=(*why[:1], *(f"  {line}" for line in why[1:])))
            if problem.draw:
                picture = problem.draw(self.instance, solution)
                broken = problem.rules and problem.rules(self.instance, solution)
                marked = getattr(broken, "squares", picture.marked)
                finding = replace(finding, picture=replace(picture, marked=marked))
            elif names := next((t.run.names for t in self.comparison.trials if t.run.names), None):
                finding = replace(finding, picture=Picture(lines=(*named_lines(names, solution),)))
        return finding
