"""Chooses, once, how a program is called and read. It is then held to that on every instance.

Where a program is started is decided by the look of its code and of its answers. Only the form of
its input, and readings that no shape tells apart, are decided by which gets the samples right.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..core.check_options import CheckOptions
from ..core.errors import InputError
from ..core.program import Entry, Guess, Program
from ..core.run import Run
from ..core.solver import Request
from ..run.supervisor import Workers
from .evidence import is_understood
from .examiner import Examined, Examiner, run_batch
from .plan import LEAST_HANG, REQUIRED_SHARE, Batch, Instances, Trial
from .references import References

_LEAST_SAMPLES = 8
_GLANCE = 3  # Samples for a first look at each guess.
_MOST_GUESSES = 70  # For one entry.
_FEW_GUESSES = 10  # More, once one of them is clearly understood.
_MOST_FINALISTS = 3
_MOST_HANGS = 6  # Each costs seconds. After so many, only the likeliest guess of an entry is tried.


@dataclass
class Choice:
    examiner: Examiner
    instances: Instances
    outcomes: Sequence[Examined]  # On the samples.
    trusts_call: bool  # It is the program's likeliest entry, read in the plain way.

    @property
    def options(self) -> CheckOptions:
        return self.examiner.program.options

    @cached_property
    def is_right(self) -> bool:
        """On every sample that it finished and did not turn down."""
        wrong = (each.kind and not each.transcript.refusal for each in self.outcomes)
        return any(each.passed for each in self.outcomes) and not any(wrong)

    @cached_property
    def is_understood(self) -> bool:
        is_sure = self.is_right and (self.trusts_call or any(o.run.count for o in self.outcomes))
        return is_sure or is_understood(self.examiner, self.outcomes, self.trusts_call)

    @cached_property
    def ignores_input(self) -> bool:
        """It gives the same for every sample. Where that is right, it is so by chance."""
        runs = [(each.transcript, each.run) for each in self.outcomes]
        said = {
            (t.printed, t.returned, r.count, r.cost, str(r.solutions), r.invalid) for t, r in runs
        }
        return len(runs) > 2 and len(said) == 1

    @property
    def share_right(self) -> float:
        return sum(each.passed for each in self.outcomes) / len(self.outcomes)

    @property
    def score(self) -> tuple[float, ...]:
        outcomes = [] if self.ignores_input else self.outcomes
        return (
            self.is_right,
            sum(each.passed * (3 if each.run.count else 1) for each in outcomes),
            sum(each.transcript.is_neat or bool(each.run.count) for each in outcomes),
            -sum(each.kind in ("crash", "timeout") for each in self.outcomes) / len(self.outcomes),
        )


class Chooser:
    def __init__(
        self, program: Program, given: CheckOptions, references: References, workers: Workers
    ) -> None:
        self._program, self._given = program, given
        self._references, self._workers, self._problem = references, workers, references.problem
        self._hang = max(LEAST_HANG, given.budget / 2)
        self._probed: dict[tuple[str, str], Run] = {}
        self._slowest = 0.0
        self._hangs = 0
        self._error: InputError | None = None
        self.tried = 0

    def choices(self) -> list[Choice]:
        """One for each search that the program offers. If none was understood, the nearest one."""
        chosen: list[Choice] = []
        others: list[Choice] = []
        for entry in self._program.entries(self._given):
            if chosen and not entry.is_peer:
                break
            if choice := self._best_of(entry, trusts_call=not others):
                (chosen if choice.is_understood else others).append(choice)
            if chosen and not entry.is_peer:
                break
        if chosen or others:
            return [*map(self._without_needless_limits, chosen)] or [
                max(others, key=lambda each: each.score[:2])
            ]
        raise self._error or InputError(
            "it has its instance written in, or takes it in no way that was recognised; say how to "
            "hand it one, with --call or --set",
            source=self._program.name(self._given),
        )

    def with_options(self, options: CheckOptions, trusts_call: bool) -> Choice | None:
        return self._tried(self._program.guess(options), trusts_call, is_glance=False)

    def _best_of(self, entry: Entry, trusts_call: bool) -> Choice | None:
        glances: list[tuple[Choice, Guess]] = []
        best, patience = None, _MOST_GUESSES
        for guess in entry.guesses():
            patience -= 1
            if glance := self._tried(guess, trusts_call, is_glance=True):
                self.tried += 1
                if glance.is_understood and (best is None or glance.share_right > 0.5):
                    best = self._better(best, guess, trusts_call)
                else:
                    glances.append((glance, guess))
            if best and best.is_understood:
                if best.is_right or (guess.is_certain and not guess.is_opaque):
                    return best
                # To be right that there is no solution, it must have seen what forbids one.
                if (
                    any(each.passed and not each.run.count for each in best.outcomes)
                    and best.share_right > 0.5
                ):
                    patience = min(patience, _FEW_GUESSES)
            if patience <= 0 or self._hangs >= (_MOST_HANGS // 3 if best else _MOST_HANGS):
                break
        glances.sort(key=lambda each: each[0].score, reverse=True)
        for _, guess in glances[: 1 if best else _MOST_FINALISTS]:
            best = self._better(best, guess, trusts_call)
        return best

    def _better(self, best: Choice | None, guess: Guess, trusts_call: bool) -> Choice | None:
        other = self._tried(guess, trusts_call, is_glance=False)
        return other if best is None or (other and other.score > best.score) else best

    def _tried(self, guess: Guess, trusts_call: bool, is_glance: bool) -> Choice | None:
        """The guess with its best reading. None if it cannot be tried at all."""
        try:
            instances = Instances(self._problem, guess.options, guess.accepts)
            trials = instances.samples(_LEAST_SAMPLES)
            if not trials:
                raise InputError(
                    "the family has no instance of these sizes, or none that --only allows"
                )
            trials = self._telling(trials) if is_glance else trials
            runs = self._probe(guess.options, trials, is_glance)
            samples = [(trial.instance, run) for trial, run in zip(trials, runs, strict=False)]
            nearest = None
            for readings in self._program.interpretations(guess.options, samples):
                choices = []
                for each in readings:
                    examiner = Examiner(guess, each, self._references, self._workers)
                    is_plain = each.options.read == guess.options.read
                    choices.append(
                        Choice(
                            examiner,
                            instances,
                            examiner.judged(trials, each.runs),
                            trusts_call and is_plain,
                        )
                    )
                    if choices[-1].is_right:
                        break
                best = max(choices, key=lambda each: each.score, default=None)
                if best and best.is_understood:
                    return best
                nearest = nearest or best
            return nearest
        except InputError as error:
            self._error = self._error or error
            return None

    def _telling(self, trials: list[Trial]) -> list[Trial]:
        """The few that have a solution, and the most in them."""
        runs = self._references.runs(trials, Request("one"))
        ranked = sorted(
            range(len(trials)), key=lambda at: (runs[at].count, len(set(trials[at].text)), at)
        )
        return [trials[at] for at in sorted(ranked[-_GLANCE:])]

    def _probe(self, options: CheckOptions, trials: Sequence[Trial], is_glance: bool) -> list[Run]:
        """The raw runs, up to the first one that is cut short. None is made twice."""
        key = repr(replace(options, family=None, sizes=None, only=None, convention=None))
        (solver, request), runs, worked = self._program.probe(options), [], 0.0
        limit = (
            self._hang
            if not (is_glance and self._hangs)
            else min(self._hang, 0.5 + 3 * self._slowest)
        )
        for trial in trials:
            run = self._probed.get((key, trial.text)) if solver.is_program else None
            if run is None or (run.status == "timeout" and run.seconds < limit):
                batch = Batch([trial], limit if trial.required or not runs else limit / 5)
                [run] = run_batch(self._problem, solver, request, batch, self._workers)
                self._probed[key, trial.text] = run
                self._hangs += run.status in ("timeout", "memory")
            runs.append(run)
            seconds = run.transcript.own_seconds if run.transcript else 0
            self._slowest, worked = max(self._slowest, seconds), worked + seconds
            if (
                is_glance
                and run.transcript
                and run.transcript.misfed
                and not run.transcript.refusal
            ):
                break
            is_refusal = run.transcript and run.transcript.refusal
            if (
                (run.status in ("timeout", "memory") and not is_refusal)
                or worked > REQUIRED_SHARE * self._given.budget
                or (seconds > 0.25 and not trial.required)
            ):
                break
        return runs

    def _without_needless_limits(self, choice: Choice) -> Choice:
        """A limit that the code suggests is dropped if the program is right beyond it too."""
        given = self._given
        for limit in choice.examiner.guess.shown_limits if choice.is_right else ():
            options = choice.options
            if limit.family and limit.family == options.family != given.family:
                wider = replace(options, family=given.family)
            elif (
                limit.only
                and limit.only in (options.only or "")
                and limit.only not in (given.only or "")
            ):
                wider = replace(options, only=given.only)
            else:
                continue
            self._hangs += 1  # A short time limit is enough here.
            glance = self._tried(self._program.guess(wider), True, is_glance=True)
            lifted = glance and glance.is_right and self.with_options(wider, choice.trusts_call)
            if lifted and all(each.passed for each in lifted.outcomes):
                choice = lifted
        return choice
