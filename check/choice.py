"""One way to call and read a program, with what it did on the samples, and what that shows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..core.check_options import CheckOptions
from .examiner import Examined, Examiner
from .plan import Instances

_LONG_SOLUTION = 7  # Characters. Chance does not give a valid solution of this length.
_TINY_SOLUTION = 4  # Almost any output can be taken for a solution of this length.
_RIGHT_EACH_WAY = 4  # How often a program that says only yes or no must be right about each.


@dataclass
class Choice:
    examiner: Examiner
    instances: Instances
    outcomes: Sequence[Examined]  # On the samples.
    is_likeliest: bool  # It starts the program where it most likely starts, and reads it plainly.

    @property
    def options(self) -> CheckOptions:
        return self.examiner.program.options

    @cached_property
    def is_right(self) -> bool:
        """On every sample that it finished and did not turn down."""
        is_wrong = any(each.kind and not each.transcript.refusal for each in self.outcomes)
        return self.share_right > 0 and not is_wrong

    @property
    def has_answer(self) -> bool:
        return any(each.run.count for each in self.outcomes)

    @property
    def solves_some(self) -> bool:
        return any(each.passed and each.run.count for each in self.outcomes)

    @property
    def can_say_none(self) -> bool:
        """On some sample it is right that there is no solution."""
        return any(each.passed and not each.run.count for each in self.outcomes)

    @property
    def counts_places(self) -> bool:
        """It would be right, but that it counts the cells of a path and not its steps."""
        return self.shows_answers and all(o.passed or _is_one_too_many(o) for o in self.outcomes)

    @property
    def always_crashes(self) -> bool:
        """Wherever it fails, it is by a crash that no other form of input would cure."""
        failed = [o.transcript for o in self.outcomes if o.kind not in (None, "unreadable")]
        return bool(failed) and all(each.always_crashes for each in failed)

    @property
    def share_right(self) -> float:
        return sum(each.passed for each in self.outcomes) / len(self.outcomes)

    @property
    def score(self) -> tuple[bool, int, int, int, float]:
        """Higher is better. To be right that there is no solution is the easier thing."""
        outcomes = [] if self.ignores_input else self.outcomes
        crashes = sum(each.kind in ("crash", "timeout") for each in self.outcomes)
        return (
            self.is_right,
            sum(o.passed * (3 if o.run.count else 1) + 2 * _is_one_too_many(o) for o in outcomes),
            sum(bool(each.transcript.is_neat or each.run.count) for each in outcomes),
            len({each.run.cost for each in outcomes if each.run.claim}),
            -crashes / len(self.outcomes),
        )

    @cached_property
    def ignores_input(self) -> bool:
        """It gives the same for every sample. Where that is right, it is so by chance."""
        said = {(each.transcript.printed, each.transcript.returned) for each in self.outcomes}
        read = {(str(o.transcript.solution), o.run.count, o.run.cost) for o in self.outcomes}
        if self.examiner.guess.is_function or self.options.read:
            return len(self.outcomes) > 2 and len(said) == len(read) == 1
        is_one_answer = len(read) == 1 and self.outcomes[0].transcript.is_neat
        return len(self.outcomes) > 2 and (len(said) == 1 or is_one_answer)

    @cached_property
    def is_understood(self) -> bool:
        """Without evidence of this, no failure is held against the program."""
        return self.shows_answers or (self.is_likeliest and self._cannot_be_misread())

    @cached_property
    def shows_answers(self) -> bool:
        """It gets something right that chance would not, or plainly answers this problem."""
        is_all_right = self.is_right and (self.is_likeliest or self.has_answer)
        if is_all_right or self.examiner.program.may_be_trail:
            return is_all_right
        return self._beats_chance() or self._is_plainly_wrong()

    def _is_plainly_wrong(self) -> bool:
        if self.ignores_input and not self.examiner.guess.is_function:
            return False  # It may be right about an instance of its own.
        if self.options.read == "printed" and not self.is_likeliest:
            return False  # What it prints beside its result may be a trace of its search.
        return self.examiner.program.is_plainly_wrong or any(map(_breaks_a_rule, self.outcomes))

    def _beats_chance(self) -> bool:
        has_rules = bool(self.examiner.problem.rules)
        valid = {
            text
            for each in self.outcomes
            for text in each.run.solutions or ()
            # A full grid is its own solution, even where it is only echoed.
            if (has_rules or each.passed) and text != each.trial.text
        }
        right = (each.run for each in self.outcomes if each.passed)
        figures = {(run.count, run.cost) for run in right if run.claim and run.count}
        is_long = any(len(text) >= _LONG_SOLUTION for text in valid)
        if self.examiner.program.needs_consent:  # Such a reading makes short answers fit by chance.
            return is_long
        # A count of the cells on a path follows its cost just as closely.
        one_more = {o.run.cost for o in self.outcomes if _is_one_too_many(o)}
        is_varied = len(valid) > 1 or len(figures) > 1 or len(one_more) > 1
        return is_long or is_varied or self._tells_yes_from_no()

    def _tells_yes_from_no(self) -> bool:
        if self.examiner.program.lists or any(each.kind == "crash" for each in self.outcomes):
            return False
        said = [bool(each.run.count) for each in self.outcomes if each.passed]
        is_often = min(said.count(True), said.count(False)) >= _RIGHT_EACH_WAY
        return self.examiner.program.ask == "one" and is_often and self.share_right >= 0.75

    def _cannot_be_misread(self) -> bool:
        """It was surely handed what it expects, and nothing that it gave was left unread."""
        guess = self.examiner.guess
        outcomes = [each for each in self.outcomes if not each.transcript.refusal] or self.outcomes
        transcripts = [each.transcript for each in outcomes]
        if guess.needs_no_evidence or self.always_crashes:
            return True
        if any(each.misfed or each.unread for each in transcripts):
            return False
        if not (guess.is_certain or guess.has_our_parameters):
            return self._solves_only_the_solved(outcomes)
        if len({(each.run.count, each.run.cost) for each in outcomes if each.run.claim}) > 1:
            return True
        if all(each.kind == "crash" for each in outcomes):
            return guess.is_certain and not guess.opens_files
        # A script that always gives the same may not be reading its input at all.
        is_constant = all(each.run.count for each in outcomes)
        is_constant &= self.ignores_input or not guess.has_our_parameters
        is_returned = guess.is_function and "printed" not in str(self.examiner.program.convention)
        says_none = all(o.kind in (None, "missed") and o.transcript.printed for o in outcomes)
        is_seen = not guess.is_opaque or (says_none and not guess.opens_files)
        return is_returned or (is_seen and not is_constant)

    def _solves_only_the_solved(self, outcomes: Sequence[Examined]) -> bool:
        """It knows an instance that needs no move, and says that the others have no solution."""
        solved = [each.trial for each in outcomes if each.passed and each.run.cost == 0]
        # Of several arguments, it may have understood only some.
        is_whole = bool(solved) and len(self.instances.family.arguments(solved[0].instance)) == 1
        return is_whole and all(each.kind in (None, "missed") for each in outcomes)


def _is_one_too_many(outcome: Examined) -> bool:
    best = outcome.reference and outcome.reference.cost
    if not best or isinstance(best, tuple):
        return False
    return bool(outcome.run.claim and outcome.run.cost == best + 1)


def _breaks_a_rule(outcome: Examined) -> bool:
    """It has just the shape of a solution, and breaks a rule."""
    text = outcome.run.invalid[0] if outcome.run.invalid else ""
    return outcome.transcript.is_neat and len(text) > _TINY_SOLUTION
