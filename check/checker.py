"""One check, from the choice of how to call the program to its verdict."""

import os
import shlex
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, replace
from random import Random

from ..core.check_options import CheckOptions
from ..core.errors import InputError
from ..core.program import Program
from ..run.supervisor import Workers
from .choice import Choice, Chooser
from .confirmation import confirmed_by, second_opinion, smallest
from .examiner import Examined
from .excuses import Excuse, excuses
from .failure import failure_of
from .loop import first_failure
from .messages import Messages
from .plan import Batch, Budget, Instances, Plan, Trial
from .references import Doubt, References
from .result import Checked
from .saved import SavedFailures

_MOST_EXCUSES = 3
_SECOND_OPINIONS = 12  # Passes beyond the samples that the second solver sees too.


@dataclass
class Checker:
    program: Program
    given: CheckOptions
    references: References
    workers: Workers
    problem_word: str  # Names the problem in a command.
    saved: str | os.PathLike[str] | None = None  # The folder in which failures are kept.
    progress: Callable[[Checked], None] = lambda _: None

    def run(self) -> Checked:
        """Raises InputError where the program can be neither passed nor blamed."""
        self.given = self._with_family()
        chooser = Chooser(self.program, self.given, self.references, self.workers)
        try:
            choices = chooser.choices()
        except Doubt as doubt:
            name = self.program.name(self.given)
            return Checked(self.references.problem.name, name, scope=_in_doubt(doubt))
        budget = self.given.budget / len(choices)
        first = _Check(self, chooser, choices[0], budget).run()
        for choice in choices[1:] if first.passed and self.given.instance is None else ():
            name = self.program.name(choice.options)
            try:
                other = _Check(self, chooser, choice, budget).run()
            except InputError:
                first.notes.append(f"{name} was not checked; name it to see why")
                continue
            if other.failure and not (other.failure.kind == "not-optimal" and other.would_pass_as):
                return other
            outcome = (
                "finds a solution that need not be the best"
                if other.failure
                else f"gets {other.verdict} too"
            )
            first.notes.append(f"{name} {outcome}")
            first.program_seconds += other.program_seconds
            first.seconds += other.seconds
        return first

    def _with_family(self) -> CheckOptions:
        """`--instance` or `--only` may call for another family than the usual one."""
        given, problem = self.given, self.references.problem
        usual = name = problem.family_name(given.family)
        if given.instance is not None:
            name = problem.family_name(given.family, problem.read(given.instance))
        elif given.only and not given.family:
            name = max(
                problem.families, key=lambda each: (self._share_allowed(each) >= 0.5, each == usual)
            )
        return given if name == usual else replace(given, family=name)

    def _share_allowed(self, family: str) -> float:
        options = replace(self.given, family=family)
        try:
            instances = Instances(
                self.references.problem, options, self.program.guess(options).accepts
            )
        except InputError:  # That family has other arguments.
            return 0
        return len(instances.required) / max(1, len(instances.family.required))


def _in_doubt(doubt: Doubt) -> str:
    return f"since nobody is blamed on a doubt: {doubt}"


class _Check:
    """The check of one entry of the program."""

    def __init__(self, checker: Checker, chooser: Chooser, choice: Choice, seconds: float) -> None:
        self._checker, self._chooser, self._choice = checker, chooser, choice
        self._given, self._problem = checker.given, checker.references.problem
        self._messages = Messages(checker.program, checker.given, checker.problem_word)
        self._budget = Budget(seconds)
        checker.references.refund, checker.references.used = self._budget.refund, {}
        self._plan = Plan(choice.instances, self._budget, checker.given.seed)
        self._result = Checked(self._problem.name, checker.program.name(choice.options))
        self._excuses: list[tuple[Excuse, Examined]] = []
        self._passes: list[Examined] = []  # A sample, for a second opinion.
        self._earlier: list[Trial] = []  # What the loaded program was asked, the latest last.
        self._remarks: dict[str, None] = {}
        self._random = Random(0)
        saved, name = checker.saved, self._result.program
        self._saved = None if saved is None else SavedFailures(saved, self._problem, name)

    def run(self) -> Checked:
        result = self._result
        try:
            while (failure := self._next_failure()) and self._is_excused(failure):
                pass
            result.seconds = result.seconds or self._budget.spent
            if failure:
                self._fail(failure)
            else:
                self._conclude()
        except Doubt as doubt:
            result.verdict, result.scope = "inconclusive", _in_doubt(doubt)
        examiner, options = self._choice.examiner, self._choice.options
        result.ask, result.convention = examiner.program.ask, examiner.program.convention
        result.family = self._choice.instances.family_name
        result.options = shlex.join(options.words())
        result.assumed = shlex.join(options.words(besides=self._given))
        result.reference = ", ".join(examiner.references.used) or "rules"
        result.tried, result.seconds = len(self._plan.passed), round(result.seconds, 3)
        result.program_seconds = round(result.program_seconds + examiner.program_seconds, 3)
        result.notes += [*examiner.references.notes, *self._remarks, *examiner.guess.notes]
        return result

    def _next_failure(self) -> Examined | None:
        plan, choice = self._plan, self._choice
        if self._given.instance is not None:
            return self._one_instance(self._given.instance)
        samples = (each for each in choice.outcomes if each.trial.required or not each.stopped)
        if failure := first_failure(plan, lambda _: self._noted(samples), ()):
            return failure
        failure = first_failure(
            plan, lambda batches: self._noted(choice.examiner.outcomes(batches)), self._batches()
        )
        self._result.seconds = self._budget.spent
        passes = sorted(self._passes, key=lambda each: each.trial.size)
        return failure or second_opinion(choice.examiner, passes, self._budget.seconds)

    def _one_instance(self, text: str) -> Examined | None:
        instances, after = self._choice.instances, self._given.after
        trial = instances.trial(self._problem.read(text))
        trial = next((each for each in instances.required if each.text == text), trial)
        if not instances.allows(trial):
            raise self._messages.outside_limits(self._choice)
        limit = self._plan.hang if trial.required else self._budget.seconds
        earlier = None if after is None else instances.trial(self._problem.read(after))
        outcome = self._choice.examiner.attempt(trial, limit, earlier)
        return first_failure(self._plan, lambda _: self._noted([outcome]), ())

    def _batches(self) -> Iterable[Batch]:
        plan, choice = self._plan, self._choice
        past = [
            t
            for t in map(plan.instances.trial, self._saved.instances() if self._saved else ())
            if plan.instances.allows(t)
        ]
        yield from (Batch([trial], plan.hang) for trial in past)
        if choice.examiner.guess.stays_loaded:  # Asking twice shows state that is left behind.
            quick = [
                o.trial
                for o in choice.outcomes
                if o.passed and o.seconds < self._budget.seconds / 100
            ]
            yield Batch([trial for trial in quick for _ in range(2)], plan.hang)
        yield from plan.batches()

    def _noted(self, outcomes: Iterable[Examined]) -> Generator[Examined, None, None]:
        try:
            for outcome in outcomes:
                if outcome.transcript.notes and len(self._remarks) < 3:
                    self._remarks.update(dict.fromkeys(outcome.transcript.notes))
                if outcome.reference:
                    self._checker.references.credit(outcome.reference.solver, outcome.trial.size)
                if outcome.passed:
                    self._keep(outcome)
                yield outcome
        finally:
            getattr(outcomes, "close", lambda: None)()

    def _keep(self, outcome: Examined) -> None:
        passed = self._result.tried = len(self._plan.passed)
        self._earlier[10:] = [*self._earlier[10:][-14:], outcome.trial]
        is_sampled = self._random.random() * passed < _SECOND_OPINIONS / 4
        if (
            outcome.reference
            and outcome.trial.text not in self._plan.passed
            and (outcome.trial.required or is_sampled)
        ):
            self._passes.append(outcome)
        if passed < 100 or passed % 100 == 0:
            self._checker.progress(self._result)

    def _is_excused(self, failure: Examined) -> bool:
        """If something other than a bug explains the failure, go on with options for that."""
        choice = self._choice
        if choice.examiner.differs_only_in_order(failure):
            raise self._messages.order_only(failure)
        is_open = self._given.instance is None and len(self._excuses) < _MOST_EXCUSES
        for excuse in excuses(choice, self._plan, failure) if is_open else ():
            other = excuse.options != choice.options and self._chooser.with_options(
                excuse.options, choice.trusts_call
            )
            if other and self._explains(other, failure):
                self._result.program_seconds += choice.examiner.program_seconds
                self._choice, self._passes = other, []
                self._excuses.append((excuse, failure))
                self._plan.narrow(
                    other.instances,
                    keeps_passes=other.examiner.program.convention
                    == choice.examiner.program.convention
                    and (other.options.read, other.options.ask)
                    == (choice.options.read, choice.options.ask),
                )
                return True
        return False

    def _explains(self, other: Choice, failure: Examined) -> bool:
        if not other.instances.allows(failure.trial):
            return other.is_understood and any(
                each.passed and each.run.count for each in other.outcomes
            )
        is_better = other.score[1] > self._choice.score[1] or other.is_right
        return (
            other.is_understood
            and is_better
            and other.examiner.attempt(failure.trial, self._plan.hang).passed
        )

    def _fail(self, seen: Examined) -> None:
        choice, result, plan = self._choice, self._result, self._plan
        examiner, failure = choice.examiner, seen
        if not choice.is_understood:
            raise self._messages.not_understood(choice, self._chooser.tried)
        if self._given.instance is None:
            failure = smallest(examiner, plan, seen, self._earlier) or seen
            if failure is seen and seen.kind != "timeout":
                self._remarks[
                    "it did not fail when asked again, so it depends on chance or on earlier calls"
                ] = None
        second = confirmed_by(examiner, failure)
        result.verdict, result.up_to = "fail", self._reach(failure.trial.size or seen.trial.size)
        result.failure = failure_of(self._problem, failure, self._messages.replay(choice, failure))
        if second and failure.reference:
            result.failure.details.append(
                f"found by {failure.reference.solver}, confirmed by {second}"
            )
        if self._given.instance is None and failure.after is None:
            smaller = (
                str(size) in plan.passed
                for size in plan.instances.sizes
                if size < failure.trial.size
            )
            is_least = failure.trial.text == str(failure.trial.size) and all(smaller)
            result.failure.standing = (
                "the smallest that fails" if is_least else "the smallest found"
            )
        self._offer_less(failure)
        if self._saved:
            self._saved.add(result.failure)

    def _offer_less(self, failure: Examined) -> None:
        """A failure stands, but the program may not claim as much as it was taken to."""
        choice, run = self._choice, failure.run
        finds_some = failure.kind == "not-optimal" or (failure.kind == "missed" and run.count == 1)
        if finds_some and not (self._given.ask or run.claim):
            weaker = self._chooser.with_options(
                replace(choice.options, ask="one"), choice.trusts_call
            )
            if weaker and weaker.is_right:
                self._result.would_pass_as = "one"
                self._result.notes.append(
                    "if it is meant to find just any one solution, add --ask one"
                )
        if failure.after and not choice.options.call and choice.examiner.guess.implied_call:
            call = shlex.quote(choice.examiner.guess.implied_call)
            self._result.notes.append(f"if it is meant to be called only once, add --call {call}")

    def _reach(self, ceiling: float) -> int | None:
        """The largest size up to which it answered all that it was asked."""
        sizes = set(self._plan.passed.values())
        if (
            self._problem.numbered and self._given.instance is None
        ):  # A chosen one may lie past a gap.
            instances = self._plan.instances
            gaps = (
                size
                for size in instances.sizes
                if size not in sizes and instances.first_of_size(size)
            )
            ceiling = min(ceiling, next(gaps, ceiling))
        return max((size for size in sizes if size < ceiling), default=None)

    def _conclude(self) -> None:
        result, plan, choice = self._result, self._plan, self._choice
        wanted = [] if self._given.instance is not None else plan.instances.required
        done = sum(trial.text in plan.passed for trial in wanted)
        stops = (each for each in plan.stops if each.trial.text not in plan.passed)
        stop = min(stops, key=lambda each: each.trial.size, default=None)
        result.up_to = self._reach(stop.trial.size if stop else float("inf"))
        if stop:
            result.notes.append(self._messages.stop_note(self._problem, stop))
        if done < len(wanted) or not plan.passed:
            of = (
                f"{done} of the {len(wanted)} required instances"
                if len(wanted) > 1
                else "no instance"
            )
            result.scope = f"on {self._problem.name}: it got through {of}; try a larger --budget"
            return
        if offered := [each for each in self._excuses if not each[0].is_shown]:
            raise self._messages.needs_consent(choice, *offered[0])
        if not (choice.is_understood or choice.examiner.program.convention):
            raise self._messages.not_understood(choice, self._chooser.tried)
        result.verdict = "pass"
        result.scope = self._messages.scope(plan, result.up_to)
        result.notes[:0] = self._messages.pass_notes(
            choice, [excuse.reason for excuse, _ in self._excuses]
        )
