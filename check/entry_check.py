"""The check of one entry of a program: its instances, its first real failure, and its verdict."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from random import Random

from ..core.commands import shell_word, shell_words
from .choice import Choice
from .chooser import Chooser
from .confirmation import confirmed_by, second_opinion, smallest
from .examiner import Examined
from .excuses import Excuse, excuses, is_unread
from .failure import failure_of
from .loop import first_failure
from .notes_and_advice import Messages
from .plan import Batch, Budget, Plan, Trial
from .references import Doubt
from .result import Checked
from .saved import SavedFailures

_MOST_EXCUSES = 3
_MOST_REMARKS = 3


class EntryCheck:
    def __init__(
        self,
        chooser: Chooser,
        choice: Choice,
        seconds: float,
        messages: Messages,
        saved: SavedFailures | None,
        progress: Callable[[Checked], None],
    ) -> None:
        self._chooser, self._choice, self._messages = chooser, choice, messages
        self._saved, self._progress, self._given = saved, progress, messages.given
        self._problem, self._references = choice.examiner.problem, choice.examiner.references
        self._plan = Plan(choice.instances, Budget(seconds), self._given.seed)
        self._references.refund, self._references.used = self._plan.budget.refund, {}
        self._result = Checked(self._problem.name, messages.program.name(choice.options))
        self._excused: list[tuple[Excuse, Examined]] = []
        self._passes: list[Examined] = []  # A sample, for a second opinion.
        self._earlier: list[Trial] = []  # The first and the latest that it was asked.
        self._remarks: dict[str, None] = {}
        self._random = Random(0)
        self.failure: Examined | None = None  # The one in the result.
        self.others: list[Examined] = []  # With a failure: outcomes on further instances.

    @property
    def choice(self) -> Choice:
        return self._choice

    def run(self) -> Checked:
        result = self._result
        try:
            while (failure := self._next_failure()) and self._is_excused(failure):
                pass
            if failure:
                self._fail(failure)
            else:
                self._conclude()
        except Doubt as doubt:
            result.verdict, result.scope = "inconclusive", doubt.scope
        examiner, options = self._choice.examiner, self._choice.options
        result.ask, result.convention = examiner.program.ask, examiner.program.convention
        result.family = self._choice.instances.family_name
        result.options = shell_words(options.words())
        result.assumed = shell_words(options.words(besides=self._given))
        result.reference = ", ".join(self._references.used) or "rules"
        result.tried = len(self._plan.passed)
        result.program_seconds = round(result.program_seconds, 3)
        result.notes += [*self._references.notes, *self._remarks, *examiner.guess.notes]
        result.notes += filter(None, [examiner.program.note])
        return result

    def _next_failure(self) -> Examined | None:
        failure = first_failure(self._plan, self._noted(self._outcomes()))
        self._result.seconds = round(self._plan.budget.spent, 3)
        passes = sorted(self._passes, key=lambda each: each.trial.size)
        return failure or second_opinion(self._choice.examiner, passes, self._plan.budget.seconds)

    def _outcomes(self) -> Generator[Examined, None, None]:
        choice = self._choice
        if self._given.instance is not None:
            yield self._on_one_instance(self._given.instance)
            return
        # A sample that was cut short gets longer in its turn.
        yield from (each for each in choice.outcomes if not each.stopped)
        yield from choice.examiner.outcomes(self._batches())

    def _on_one_instance(self, text: str) -> Examined:
        instances, after = self._choice.instances, self._given.after
        trial = instances.trial(self._problem.read(text))
        trial = next((each for each in instances.required if each.text == text), trial)
        if not instances.allows(trial):
            raise self._messages.outside_limits(self._choice)
        limit = self._plan.hang if trial.required else self._given.budget
        earlier = None if after is None else instances.trial(self._problem.read(after))
        return self._choice.examiner.attempt(trial, limit, earlier)

    def _batches(self) -> Iterator[Batch]:
        plan, choice = self._plan, self._choice
        past = map(plan.instances.trial, self._saved.instances() if self._saved else ())
        yield from (Batch([trial], plan.hang) for trial in past if plan.instances.allows(trial))
        if choice.examiner.guess.stays_loaded:  # Asking twice shows state that is left behind.
            brief = plan.budget.seconds / 100
            quick = [each.trial for each in choice.outcomes if each.passed and each.seconds < brief]
            yield Batch([trial for trial in quick for _ in range(2)], plan.hang)
        yield from plan.batches()

    def _noted(self, outcomes: Generator[Examined, None, None]) -> Generator[Examined, None, None]:
        with closing(outcomes):
            for outcome in outcomes:
                self._result.program_seconds += outcome.run.seconds
                if len(self._remarks) < _MOST_REMARKS:
                    self._remarks.update(dict.fromkeys(outcome.transcript.notes))
                if outcome.reference:
                    self._references.credit(outcome.reference.solver, outcome.trial.size)
                if outcome.passed:
                    self._note_pass(outcome)
                yield outcome

    def _note_pass(self, outcome: Examined) -> None:
        trial, passed = outcome.trial, len(self._plan.passed)
        self._earlier[10:] = [*self._earlier[10:][-14:], trial]
        # Later passes are sampled ever more thinly, so that any number of them gives a few dozen.
        is_sampled = trial.required or self._random.random() * passed < 3
        if is_sampled and outcome.reference and trial.text not in self._plan.passed:
            self._passes.append(outcome)
        if passed < 100 or passed % 100 == 0:
            self._result.tried = passed
            self._progress(self._result)

    def _is_excused(self, failure: Examined) -> bool:
        """If something other than a bug explains the failure, go on with options for that."""
        choice = self._choice
        if choice.examiner.differs_only_in_order(failure):
            raise self._messages.order_only(failure)
        if self._given.instance is not None or len(self._excused) == _MOST_EXCUSES:
            return False
        for excuse in excuses(choice, self._plan, failure):
            if excuse.limit:
                other = self._chooser.within(excuse.limit, choice)
            else:
                other = self._chooser.with_options(excuse.options, choice)
            if other and other.is_understood and self._explains(excuse, other, failure):
                is_narrower = replace(other.options, only=choice.options.only) == choice.options
                self._plan.narrow(other.instances, keeps_passes=is_narrower)
                self._choice, self._passes = other, []
                self._excused.append((excuse, failure))
                return True
        return False

    def _explains(self, excuse: Excuse, other: Choice, failure: Examined) -> bool:
        if not other.instances.allows(failure.trial):
            solved = (o.trial for o in self._choice.outcomes if o.passed and o.run.count)
            if self._problem.numbered and sum(not other.instances.allows(t) for t in solved) > 1:
                return False  # It solves other sizes, so it is not written for just these.
            return excuse.is_shown or other.solves_some
        is_better = other.is_right or other.score > self._choice.score
        return is_better and other.examiner.attempt(failure.trial, self._plan.hang).passed

    def _fail(self, seen: Examined) -> None:
        choice, result, plan = self._choice, self._result, self._plan
        is_trail = choice.examiner.program.may_be_trail and seen.kind in ("invalid", "not-optimal")
        if not choice.is_understood or is_unread(choice, seen) or is_trail:
            raise self._messages.not_understood(choice, seen, self._chooser.guesses_tried)
        failure, is_searched = seen, self._given.instance is None
        if is_searched and not (failure := smallest(choice.examiner, plan, seen, self._earlier)):
            failure = seen
            result.notes.append("it did not fail again, so it depends on chance or earlier calls")
        second = confirmed_by(choice.examiner, failure)
        result.verdict, result.up_to = "fail", self._reach(failure.trial.size or seen.trial.size)
        result.failure = failure_of(self._problem, failure, self._messages.replay(choice, failure))
        if second and failure.reference:
            confirmation = f"found by {failure.reference.solver}, confirmed by {second}"
            result.failure.details.append(confirmation)
        if is_searched and failure.after is None:
            size = failure.trial.size
            smaller = [str(each) for each in self._sizes() if each < size]
            is_least = failure.trial.text == str(size) and plan.passed.keys() >= set(smaller)
            result.failure.standing = "the smallest " + ("that fails" if is_least else "found")
        self._offer_less(failure)
        self.failure, self.others = failure, [*choice.outcomes, *self._passes, seen]
        if self._saved:
            self._saved.add(result.failure)

    def _offer_less(self, failure: Examined) -> None:
        """The failure stands, but the program may not claim as much as it was taken to."""
        choice, run, notes = self._choice, failure.run, self._result.notes
        finds_some = failure.kind == "not-optimal" or (failure.kind == "missed" and run.count == 1)
        finds_some &= not (self._problem.answers and self._problem.answers.are_all_listed)
        if finds_some and not (self._given.ask or run.claim):
            weaker = self._chooser.with_options(replace(choice.options, ask="one"), choice)
            if weaker and weaker.is_right:
                self._result.would_pass_as = "one"
                notes.append("if it is meant to find just any one solution, add --ask one")
        if failure.trial.size == 0 and self._given.instance is None:
            narrower = self._chooser.with_options(choice.options.within("size > 0"), choice)
            if narrower and narrower.is_right:
                only = shell_word("size > 0")
                notes.append(f"if it is not meant for an instance of size 0, add --only {only}")
        usual = next(iter(self._problem.families))
        habits = self._problem.answers and self._problem.answers.input_habits
        if habits and habits.families and not self._given.family and choice.options.family != usual:
            plain = self._chooser.with_options(replace(choice.options, family=usual), choice)
            if plain and plain.is_right and not plain.instances.allows(failure.trial):
                summary = plain.instances.family.summary
                notes.append(f"if it is meant only for {summary}, add --family {usual}")
        if failure.after and (call := choice.examiner.guess.implied_call):
            notes.append(f"if it is meant to be called only once, add --call {shell_word(call)}")

    def _sizes(self) -> Iterable[int]:
        """Those that the options allow, where an instance is one number."""
        instances = self._plan.instances
        return filter(instances.first_of_size, instances.sizes) if self._problem.numbered else ()

    def _reach(self, ceiling: float) -> int | None:
        """The largest size up to which it answered all that it was asked."""
        sizes = set(self._plan.passed.values())
        if self._given.instance is None:  # A chosen instance may lie past a gap.
            ceiling = min(ceiling, next((n for n in self._sizes() if n not in sizes), ceiling))
        return max((size for size in sizes if size < ceiling), default=None)

    def _conclude(self) -> None:
        result, plan, choice, messages = self._result, self._plan, self._choice, self._messages
        wanted = plan.instances.required if self._given.instance is None else []
        done = sum(trial.text in plan.passed for trial in wanted)
        stops = (each for each in plan.stops if each.trial.text not in plan.passed)
        stop = min(stops, key=lambda each: each.trial.size, default=None)
        result.up_to = self._reach(stop.trial.size if stop else float("inf"))
        if stop:
            result.notes.append(messages.stop_note(self._problem, stop))
        if done < len(wanted) or not plan.passed:
            result.scope = messages.unfinished(self._problem, done, len(wanted))
            return
        for excuse, failure in self._excused:
            if not excuse.is_shown:
                raise messages.needs_consent(choice, excuse.reason, failure)
        if choice.examiner.program.needs_consent:
            raise messages.needs_consent(choice, choice.examiner.program.needs_consent, None)
        result.verdict, result.scope = "pass", messages.scope(plan, result.up_to)
        refusals = [excuse.reason for excuse, _ in self._excused]
        result.notes[:0] = messages.pass_notes(choice, refusals)
