"""One check from start to verdict."""

import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ..core.text import counted
from ..programs.call.program import Program
from ..programs.read.convention import shown
from .audit import Audit
from .budget import Budget
from .describing import failure_of
from .diagnosis import confirmation, repeated, smallest
from .examiner import Caller, Examiner, Outcome
from .hints import hints
from .judge import Doubt
from .options import Options
from .oracle import Oracle
from .plan import Plan, Trial, family_name
from .probing import Probes
from .result import Checked
from .settling import settled

_ANSWERS_WANTED: dict[str | None, int] = {"one": 1, "first": 1, "unique": 2}  # Of a generator.
REQUIRED_PATIENCE, USUAL_PATIENCE = 20.0, 2.0  # Seconds that the oracle may take.


class Checker:
    def __init__(
        self,
        oracle: Oracle,
        program: Program,
        options: Options,
        problem_word: str,
        first: Sequence[Any] = (),
        progress: Callable[[Checked], None] = lambda _: None,
    ) -> None:
        """`problem_word` names the problem in a command. `first` holds past failures."""
        problem = self.problem = oracle.problem
        self.oracle, self.program, self.options = oracle, program, options
        self.problem_word, self.first, self.progress = problem_word, first, progress
        self.only = None if options.instance is None else problem.read(options.instance)
        method = program.method
        name = family_name(problem, options.family or (method and method.family), self.only)
        self.budget = Budget(options.budget)
        promises = method.promises if method else lambda _: True
        self.plan = Plan(problem, problem.families[name], options, self.budget, promises)
        self.caller = Caller(problem, self.plan.family, program)
        self.caller.most = _ANSWERS_WANTED.get(options.ask, self.caller.most)
        self.probes = Probes(self.caller, options)
        self.result = Checked(
            problem.name, program.name, family=name, options=shlex.join(options.words())
        )
        self._right: dict[str, Any] = {}  # The instances that it answered rightly, by their text.
        self._stops: list[Outcome] = []
        self._remarks: dict[str, None] = {}
        oracle.used, oracle.refund = {}, self.budget.refund

    def run(self) -> Checked:
        self.probes.take(self.plan.probes(), self.budget)
        if self.only is not None and not self.probes.replies:
            self.probes.take([Trial(self.only, self.options.budget)], self.budget)
        try:
            self._examine()
        except Doubt as doubt:
            self.result.verdict = "inconclusive"
            self.result.scope = f"since nobody is blamed on a doubt: {doubt}"
        result = self.result
        result.reference = ", ".join(self.oracle.used) or "rules"
        result.seconds = round(self.budget.spent, 3)
        method = self.program.method
        promised = [method.summary] if method else []
        result.notes += [*promised, *self._remarks, *self.program.notes]
        return result

    def _examine(self) -> None:
        self.oracle.patience = REQUIRED_PATIENCE
        examiner, shown_any, unreadable = settled(self.probes, self.oracle, self.problem_word)
        self.result.ask = examiner.reading.ask
        self.result.convention = str(examiner.reading) if shown_any else None
        examiner.audit = Audit(
            self.oracle, [reply for _, reply in self.probes.replies], examiner.reading
        )
        if unreadable:
            self._report(examiner, unreadable)
        elif outcome := next(filter(self._note, self._outcomes(examiner)), None):
            self._fail(examiner, outcome)
        else:
            self._conclude(examiner)

    def _outcomes(self, examiner: Examiner) -> Iterator[Outcome]:
        plan = self.plan
        if self.only is not None:
            after = None if self.options.after is None else self.problem.read(self.options.after)
            required = self.only in plan.required
            yield examiner.afresh(
                Trial(self.only, plan.hang if required else self.options.budget, required), after
            )
            return
        for instance in filter(plan.allows, self.first):
            yield examiner.attempt(Trial(instance, plan.hang, instance in plan.required))
        for trial, reply in self.probes.replies:
            self.oracle.patience = REQUIRED_PATIENCE if trial.required else USUAL_PATIENCE
            outcome = examiner.judged(trial, reply)
            if outcome.stopped and not trial.required:
                self._stops.append(outcome)  # The plan may yet give it longer.
            else:
                yield outcome
        if self.program.self_contained:
            quick = [
                t
                for t, reply in self.probes.replies
                if reply.output.seconds < self.budget.seconds / 50
            ]
            yield from map(examiner.attempt, quick)
        for trial in plan.trials():
            self.oracle.patience = min(USUAL_PATIENCE, max(trial.limit, 0.2))
            yield examiner.attempt(trial)

    def _note(self, outcome: Outcome) -> bool:
        """Keep count, and say whether it failed."""
        self.plan.record(outcome.trial, outcome.passed)
        if len(self._remarks) < 3:
            self._remarks.update(dict.fromkeys(outcome.reply.output.notes))
        if outcome.stopped:
            self._stops.insert(0, outcome)
        elif outcome.passed:
            self._right[self.problem.write(outcome.trial.instance)] = outcome.trial.instance
            self.result.tried = len(self._right)
            self.progress(self.result)
        return outcome.fault is not None

    def _reach(self, ceiling: float) -> int | None:
        sizes = set(map(self.plan.size, self._right.values()))
        if self.problem.numbered and self.only is None:  # A chosen instance may lie past a gap.
            ceiling = min([ceiling, *(size for size in self.plan.sizes if size not in sizes)])
        return max((size for size in sizes if size < ceiling), default=None)

    def _fail(self, examiner: Examiner, seen: Outcome) -> None:
        if excuse := self.program.excuse(self.caller.question(seen.trial.instance)):
            raise excuse
        self.oracle.patience = USUAL_PATIENCE
        outcome = seen
        if self.only is None:
            earlier = [trial.instance for trial, _ in self.probes.replies] + [*self._right.values()]
            if again := repeated(examiner, seen, earlier[:10] + earlier[10:][-15:]):
                outcome = smallest(examiner, self.plan, again)
            else:
                self._remarks[
                    "it did not fail when asked again, so it depends on chance or on earlier calls"
                ] = None
        confirmed = confirmation(examiner, outcome)
        self._report(examiner, outcome)
        assert self.result.failure is not None
        if confirmed:
            self.result.failure.details.append(
                f"found by {outcome.fault and outcome.fault.rests_on}, confirmed by {confirmed}"
            )
        passed = [self.plan.size(instance) for instance in self._right.values()]
        self.result.notes += hints(examiner, self.plan, self.probes, outcome, passed)

    def _report(self, examiner: Examiner, outcome: Outcome) -> None:
        result, size = self.result, self.plan.size(outcome.trial.instance)
        result.verdict, result.up_to = "fail", self._reach(size)
        named = self.options.family or (
            result.family
            if result.family != next(iter(self.problem.families)) and not self.program.method
            else None
        )
        result.failure = failure_of(
            examiner, outcome, replace(self.options, family=named), self.problem_word
        )
        if self.only is None and outcome.after is None:
            smaller = (str(each) in self._right for each in self.plan.sizes if each < size)
            is_least = result.failure.instance == str(size) and all(smaller)
            result.failure.standing = (
                "the smallest that fails" if is_least else "the smallest found"
            )

    def _conclude(self, examiner: Examiner) -> None:
        result, plan = self.result, self.plan
        wanted = plan.required if self.only is None else [self.only]
        done = sum(self.problem.write(instance) in self._right for instance in wanted)
        stops = (s for s in self._stops if self.problem.write(s.trial.instance) not in self._right)
        stop = min(stops, key=lambda each: plan.size(each.trial.instance), default=None)
        result.up_to = self._reach(plan.size(stop.trial.instance) if stop else float("inf"))
        if stop:
            result.notes.append(self._stop_note(stop))
        if done < len(wanted) or not self._right:
            of = (
                f"{done} of the {len(wanted)} required instances"
                if len(wanted) > 1
                else "no instance"
            )
            result.scope = f"on {self.problem.name}: it got through {of}; try a larger --budget"
            return
        result.verdict, result.scope = "pass", self._scope()
        result.notes.insert(0, self._references(examiner.reading.lists))
        if result.ask == "one":
            result.notes.append("completeness was not checked: it gives only one solution")
        if result.convention is None:
            result.notes.append("none of these has a solution, and it was never seen to give one")
        if examiner.audit:
            result.notes += examiner.audit.summary()

    def _stop_note(self, stop: Outcome) -> str:
        instance = stop.trial.instance
        text = " / ".join(self.problem.write(instance).splitlines())
        size = self.plan.size(instance)
        where = (
            f"{self.problem.name} {text}"
            if text == str(size)
            else f"an instance of size {size} ({shown(text, 90)})"
        )
        limit = f" after {stop.trial.limit:.2g} s" if stop.reply.output.ending == "timeout" else ""
        return f"on {where} it {stop.stopped}{limit}, which is not held against it"

    def _scope(self) -> str:
        if self.only is not None:
            return f"on this one {self.problem.name} instance"
        sizes = Counter(map(self.plan.size, self._right.values()))
        low, high, up_to = min(sizes), max(sizes), self.result.up_to
        reach = "" if up_to is None else f" up to size {up_to}"
        span = f"size {low}" if low == high else f"sizes {low} to {high}"
        tried = f"{counted(sizes.total(), 'instance')} of {span} ({self.plan.family.summary})"
        return f"on {self.problem.name}{reach}: {tried}"

    def _references(self, gives_solutions: bool) -> str:
        used = self.oracle.used
        names = (
            [f"{name} (to size {size})" for name, size in used.items()] if len(used) > 1 else used
        )
        rules = ["the rules"] if self.problem.rules and gives_solutions else []
        against = ", ".join([*rules, *names]).replace("planted", "planted solutions")
        twice = self.program.self_contained and self.only is None
        return f"held against {against}" + ("; the small ones were asked twice" if twice else "")
