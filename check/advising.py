"""Finds the options that a program needs, by trying the likely ones on a few small instances.

What is found is only ever suggested. Calls are told apart by whether answers come of them, right
or wrong, so a broken program is led to its failure and not around it.
"""

import re
import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from statistics import fmean
from time import monotonic
from typing import Any, NamedTuple

from ..core.errors import InputError
from ..programs.call.program import Output, Program, Uncallable
from ..programs.read.own import answers_of
from .budget import Budget
from .examiner import Caller, Examiner, Outcome
from .options import Options
from .oracle import Oracle
from .plan import Plan, Trial, family_name
from .probing import Probes

ADVISING_SECONDS = 8.0
_LIMIT = 0.5
_MOST_TRIALS = 5
_WRONG_TYPE = re.compile(r"(?m)^(Type|Attribute)Error: .*(list|str|tuple|int)\b")
_LIBRARY = re.compile(r"(\w+)\.array\(")
Build = Callable[[Options], Program]


def _is_mistyped(output: Output) -> bool:
    return output.ending == "crash" and bool(_WRONG_TYPE.search(output.error))


class Attempt(NamedTuple):
    probes: Probes
    answers: int  # Replies that hold a whole answer.

    @property
    def crashed(self) -> bool:
        return any(reply.output.ending == "crash" for _, reply in self.probes.replies)


class Advisor:
    def __init__(self, oracle: Oracle, options: Options, problem_word: str) -> None:
        problem = oracle.problem
        self.oracle, self.options, self.problem_word = oracle, options, problem_word
        only = None if options.instance is None else problem.read(options.instance)
        self.family = problem.families[family_name(problem, options.family, only)]
        self.handing = answers_of(problem).handing
        self.failed: list[Any] = []  # The instance that it has been seen to fail on.
        self.deadline = monotonic() + ADVISING_SECONDS

    def refusal(self, error: Uncallable) -> InputError:
        """For a file that cannot be called as it is: the first likely call that gives answers."""
        if found := self._first(error.build, error.calls):
            return self._suggesting(error.reason, found)
        self.deadline = monotonic() + ADVISING_SECONDS
        tried = next(filter(None, (self._tried(error.build, each) for each in error.calls)), None)
        if tried is None:
            advice = "say how to call it with --call"
            return InputError(f"{error.reason}; {advice}", source=error.source)
        if all(reply.output.ending == "crash" for _, reply in tried.probes.replies):
            cause = tried.probes.replies[0][1].output.error.splitlines()[-1]
            advice = f"say how to call it, since it crashes ({cause}) under {self._command(tried)}"
            return InputError(f"{error.reason}; {advice}", source=error.source)
        return self._suggesting(error.reason, tried)

    def excuse(self, probes: Probes, failure: Outcome) -> InputError | None:
        """For a program that failed at once: another way to call it, in which it does answer."""
        program, output = probes.caller.program, failure.reply.output
        if program.method or not program.has_command:
            return None
        is_mistyped = _is_mistyped(output)
        has_answers = bool(probes.whole_answers())
        if has_answers and not (is_mistyped or self._is_subtle(program)):
            return None
        own = replace(self.options, call=self.options.call or program.implied_call)
        if not has_answers and output.ending in ("timeout", "flood"):  # Perhaps on that one alone.
            again = self._tried(program.rebuilt, self.options)
            has_answers = bool(again and again.answers)
        self.failed = [failure.trial.instance] if has_answers else []
        attempts = self._attempts(program.rebuilt, self._forms(program, own))
        if not has_answers:
            others = program.other_calls(is_mistyped or output.at_input)
            found = self._best(attempts) or self._first(program.rebuilt, others)
        elif is_mistyped:
            found = next((each for each in attempts if not each.crashed), None)
        elif not self._is_subtle(program):
            found = None
        elif self._share_right(probes) == 0:
            found = self._best(each for each in attempts if self._share_right(each.probes))
        else:
            found = next((each for each in attempts if self._share_right(each.probes) == 1), None)
        how = "fed" if program.reads_text else "called"
        cause = f"it does not seem meant to be {how} like this"
        return self._suggesting(cause, found) if found else None

    def _first(self, build: Build, calls: Iterable[Options]) -> Attempt | None:
        for call in calls:
            if plain := self._tried(build, call):
                others = self._forms(plain.probes.caller.program, call)
                first = [plain] if plain.answers else []
                if found := self._best(chain(first, self._attempts(build, others))):
                    return found
        return None

    def _best(self, attempts: Iterator[Attempt]) -> Attempt | None:
        """Among forms of the input. Where a wrong one is answered too, the truth must tell."""
        best, most = None, -1.0
        for attempt in attempts:
            if self._is_subtle(attempt.probes.caller.program):
                share = self._share_right(attempt.probes)
            else:
                share = not any(_is_mistyped(reply.output) for _, reply in attempt.probes.replies)
            if share > most:
                best, most = attempt, share
            if most == 1:
                break
        return best

    def _is_subtle(self, program: Program) -> bool:
        """Whether it may seem to answer what it has misread, as `scanf` lets it."""
        return self.handing.is_subtle or (program.reads_text and not self.oracle.problem.numbered)

    def _attempts(self, build: Build, calls: Iterable[Options]) -> Iterator[Attempt]:
        """Those that give answers."""
        for call in calls:
            if (attempt := self._tried(build, call)) and attempt.answers:
                yield attempt

    def _forms(self, program: Program, options: Options) -> Iterator[Options]:
        """The same call, with the instance in each other form."""
        if program.reads_text:
            inputs = () if options.stdin else self.handing.inputs
            yield from (replace(self.options, stdin=each) for each in inputs)
            return
        # A form that needs a library comes first if the file imports it, and never if it does not.
        needs = [(form, _LIBRARY.findall(" ".join(form.values()))) for form in self.handing.forms]
        for form, libraries in sorted(needs, key=lambda each: not each[1]):
            if not set(libraries) <= set(program.global_names):
                continue
            sets = {name: form.get(value, value) for name, value in options.sets.items()}
            call = options.call or ""
            steps = [
                f"{name} = {value}"
                for name, value in form.items()
                if re.search(rf"(?<![.\w]){name}\b(?! =)", call) and name not in sets
            ]
            if steps or sets != options.sets:
                yield replace(options, sets=sets, call="; ".join([*steps, call]) or None)

    def _tried(self, build: Build, options: Options) -> Attempt | None:
        if monotonic() > self.deadline:
            return None
        try:
            with build(options) as program:
                probes = Probes(Caller(self.oracle.problem, self.family, program), options)
                probes.glance(Trial(instance, _LIMIT) for instance in self._instances(options))
            if (place := probes.part_that_fits()) is not None:
                call = options.call or program.implied_call
                return self._tried(build, replace(options, call=f"{call}[{place}]"))
            return Attempt(probes, probes.whole_answers())
        except InputError:
            return None

    def _instances(self, options: Options) -> list[Any]:
        """A spread, from the largest: the smallest tell least, and some programs refuse them."""
        budget, problem = Budget(options.budget), self.oracle.problem
        plan = Plan(problem, self.family, options, budget, lambda _: True)
        small = plan.required or [trial.instance for trial in islice(plan.probes(), _MOST_TRIALS)]
        spread = [*self.failed, *small[::-2], *small[-2::-2]]
        return spread if self.handing.is_subtle else spread[:_MOST_TRIALS]

    def _share_right(self, probes: Probes) -> float:
        examiner = Examiner(probes.caller, self.oracle, probes.inferred()[0])
        return fmean(examiner.judged(trial, reply).passed for trial, reply in probes.replies)

    def _command(self, attempt: Attempt) -> str:
        words: Sequence[str] = attempt.probes.caller.program.command(attempt.probes.options.words())
        return shlex.join(["twofold", "check", self.problem_word, *words])

    def _suggesting(self, cause: str, attempt: Attempt) -> InputError:
        name = attempt.probes.caller.program.name
        return InputError(f"{cause}; try: {self._command(attempt)}", source=name)
