"""Chooses, once, how a program is called and read. It is then held to that on every instance.

Where a program is started is decided by the look of its code and of its answers. Only the form of
its input, and readings that no shape tells apart, are decided by which gets the samples right.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..core.check_options import CheckOptions
from ..core.errors import InputError
from ..core.input_habits import Limit
from ..core.program import Entry, Guess, Interpretation, Program
from ..core.solver import Request
from ..run.supervisor import Workers
from .choice import Choice
from .examiner import Examiner
from .plan import Instances, Trial
from .probes import Probes
from .references import References

_LEAST_SAMPLES, _MOST_SAMPLES = 8, 40
_GLANCE = 3  # Samples for a first look at each guess.
_MOST_GUESSES = 70  # For one entry.
_FEW_GUESSES = 10  # The most that follow one which is clearly understood.
_MOST_FINALISTS = 3
_MOST_HANGS = 6  # Each costs seconds. After so many, only the likeliest guess of an entry is tried.


class Chooser:
    def __init__(
        self, program: Program, given: CheckOptions, references: References, workers: Workers
    ) -> None:
        self._program, self._given = program, given
        self._references, self._workers, self._problem = references, workers, references.problem
        self._probes = Probes(self._problem, program, given.budget, workers)
        self._error: InputError | None = None
        self.guesses_tried = 0

    def choices(self) -> list[Choice]:
        """One for each search that the program offers. If none was understood, the nearest one."""
        chosen: list[Choice] = []
        others: list[Choice] = []
        for entry in self._program.entries(self._given):
            if chosen and not entry.is_peer:
                break
            if choice := self._best_of(entry, is_likeliest=not others):
                (chosen if _is_final(choice) else others).append(choice)
            if chosen and not entry.is_peer:
                break
        if chosen:
            return [self._without_needless_limits(choice) for choice in chosen]
        if others and not (self._error and self._given.read):
            nearest = max(others, key=lambda each: (each.is_understood, each.score[1]))
            return [self._on_more_samples(nearest)]
        cause = (
            "--call is the same for every instance; hand it one, as in 'solve(n)', or add --set"
            if self._given.call
            else "it has its instance written in, or takes it in a way that was not recognised; "
            "say how to hand it one, with --call or --set"
        )
        raise self._error or InputError(cause, source=self._program.name(self._given))

    def with_options(self, options: CheckOptions, like: Choice) -> Choice | None:
        """An earlier choice, with its options changed. None if it cannot be tried like that."""
        return self._tried(self._program.guess(options), like.is_likeliest)

    def within(self, limit: Limit, like: Choice) -> Choice | None:
        """An earlier choice, on fewer instances. It is made again if those are of another family,
        since a form that was chosen on instances that the program cannot take may be the wrong one.
        """
        kept = self.with_options(like.options.keeping_to(limit), like)
        if not limit.family or like.examiner.guess.is_certain or (kept and kept.is_right):
            return kept
        given = replace(self._given.keeping_to(limit), entry=like.options.entry)
        return _best([kept, self._best_of(self._program.entries(given)[0], like.is_likeliest)])

    def _best_of(self, entry: Entry, is_likeliest: bool) -> Choice | None:
        """Each guess gets a glance, and only the promising ones get all the samples."""
        others: list[Choice] = []
        best, patience = None, _MOST_GUESSES
        has_run = False  # Whether it has taken an earlier form without a crash.
        for guess in entry.guesses():
            patience -= 1
            if glance := self._tried(guess, is_likeliest, _GLANCE):
                self.guesses_tried += 1
                if has_run and glance.is_right and not glance.has_answer:
                    continue  # Where no instance has a solution, a misread one has none either.
                has_run |= not any(each.kind == "crash" for each in glance.outcomes)
                if glance.is_understood and (best is None or glance.share_right > 0.5):
                    best = _best([best, self._tried(guess, is_likeliest)])
                else:
                    others.append(glance)
            if best and _is_final(best):
                is_sure = best.examiner.guess.is_certain and not guess.is_opaque
                if best.is_right or best.counts_places or best.always_crashes or is_sure:
                    return best
                # To be right that there is no solution, it must have seen what forbids one.
                if best.can_say_none and best.share_right > 0.5:
                    patience = min(patience, _FEW_GUESSES)
            if patience <= 0 or self._probes.hangs >= _MOST_HANGS / (3 if best else 1):
                break
        others.sort(key=lambda each: each.score, reverse=True)
        finalists = others[: 1 if best else _MOST_FINALISTS]
        return _best([best, *(self._tried(f.examiner.guess, is_likeliest) for f in finalists)])

    def _on_more_samples(self, nearest: Choice) -> Choice:
        """A program that is seldom right needs more instances to show that it was understood."""
        if nearest.is_understood or nearest.ignores_input or not nearest.solves_some:
            return nearest
        again = self._tried(nearest.examiner.guess, nearest.is_likeliest, _MOST_SAMPLES)
        return again if again and again.is_understood else nearest

    def _tried(
        self, guess: Guess, is_likeliest: bool, count: int = _LEAST_SAMPLES
    ) -> Choice | None:
        """The guess with its best reading, on `count` samples. None if it cannot be tried."""
        is_glance = count == _GLANCE
        try:
            instances = Instances(self._problem, guess.options, guess.accepts)
            if not (trials := instances.samples(max(count, _LEAST_SAMPLES))):
                raise InputError("the family has no instance that --sizes and --only allow")
            trials = self._most_telling(trials) if is_glance else trials
            runs = self._probes.runs(guess.options, trials, is_glance)
            samples = [(trial.instance, run) for trial, run in zip(trials, runs, strict=False)]

            def choices(readings: Iterable[Interpretation]) -> Iterator[Choice]:
                for reading in readings:
                    examiner = Examiner(guess, reading, self._references, self._workers)
                    outcomes = examiner.judged(trials, reading.runs)
                    is_plain = reading.options.read == guess.options.read
                    yield (
                        choice := Choice(examiner, instances, outcomes, is_likeliest and is_plain)
                    )
                    # A bad cut behind right answers says nothing against their reading.
                    if choice.is_right or {each.kind for each in outcomes} == {None, "bad-prune"}:
                        return

            nearest = None
            for readings in self._program.interpretations(guess.options, samples):
                if (best := _best(choices(readings))) and best.shows_answers:
                    return best
                # An answer in one of its variables says more than that it gave nothing.
                if best and best.share_right and nearest and _is_blamed_for_silence(nearest):
                    nearest = replace(best, is_likeliest=True)
                nearest = nearest or best
                if best and _is_final(best):
                    break
            return nearest
        except InputError as error:
            self._error = self._error or error
            return None

    def _most_telling(self, trials: list[Trial]) -> list[Trial]:
        """The few that have a solution and the most different symbols, in their order."""
        runs = self._references.runs(trials, Request("one"))
        ranks = [(runs[at].count, len(set(each.text)), at) for at, each in enumerate(trials)]
        return [trials[at] for at in sorted(rank[-1] for rank in sorted(ranks)[-_GLANCE:])]

    def _without_needless_limits(self, choice: Choice) -> Choice:
        """A limit that the code suggests is dropped if the program is right beyond it too."""
        given = self._given
        for limit in choice.examiner.guess.assumed_limits(given) if choice.is_right else ():
            changed = "family" if limit.family else "only"
            wider = replace(choice.options, **{changed: getattr(given, changed)})
            self._probes.hangs += 1  # It has answered, so a short time limit is enough.
            glance = self._tried(self._program.guess(wider), True, _GLANCE)
            lifted = glance and glance.is_right and self.with_options(wider, choice)
            choice = lifted if lifted and lifted.share_right == 1 else choice
        return choice


def _best(choices: Iterable[Choice | None]) -> Choice | None:
    """The first of those with the highest score."""
    return max(filter(None, choices), key=lambda each: each.score, default=None)


def _is_blamed_for_silence(choice: Choice) -> bool:
    return choice.is_understood and choice.examiner.program.convention is None


def _is_final(choice: Choice) -> bool:
    """A call that we made up may give nothing because it is the wrong call."""
    return choice.shows_answers or (choice.is_understood and not choice.options.call)
