"""Puts one instance to a program, and says what came of it."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any

from ..core.problem import AnyProblem, Family
from ..programs.call.program import Aside, Program, Question
from ..programs.read.convention import Reply, Unreadable
from ..programs.read.own import answers_of
from ..programs.read.reading import Reading
from .audit import Audit
from .judge import Fault, Judge, Unjudged
from .oracle import Oracle
from .plan import Trial

MOST_ANSWERS = 50_000  # Each is held against the rules, which takes time.
MOST_PRINTED = 3 * 2**20  # Characters, where the answer is read from them.
_STOPS = {
    "timeout": "ran out of time",
    "memory": "ran out of memory",
    "flood": "gave more output than can be read",
}


def question_for(problem: AnyProblem, arguments: dict[str, Any], instance: Any) -> Question:
    board, n = answers_of(problem).board, arguments.get("n")
    shape = board(instance) if board else (n, n) if isinstance(n, int) else None
    return Question(arguments, problem.write(instance), shape, answers_of(problem).handing)


class Caller:
    """A program, and what it is handed for each instance."""

    def __init__(self, problem: AnyProblem, family: Family[Any, Any], program: Program) -> None:
        self.problem, self.program = problem, program
        self._arguments = (program.method or family).arguments
        self.most: int | None = MOST_ANSWERS + 1

    def question(self, instance: Any) -> Question:
        return question_for(self.problem, self._arguments(instance), instance)

    def reply(self, instance: Any, limit: float, aside: Aside = nullcontext) -> Reply:
        output = self.program.call(self.question(instance), limit, self.most, aside)
        if self.program.method:
            output.value = self.program.method.value(output.value)
        if output.exited and not (output.printed.strip() or output.changed):
            output.ending = "crash"
        return Reply(self.problem, instance, output)


@dataclass
class Outcome:
    trial: Trial
    reply: Reply
    fault: Fault | None = None
    stopped: str | None = None  # Why it was not judged, if it was not.
    listed: Sequence[Any] = ()
    after: Any = None  # The instance that the same process had answered just before.

    @property
    def passed(self) -> bool:
        return not (self.fault or self.stopped)


@dataclass
class Examiner:
    caller: Caller
    oracle: Oracle
    reading: Reading
    audit: Audit | None = None

    def attempt(self, trial: Trial) -> Outcome:
        return self.judged(trial, self.caller.reply(trial.instance, trial.limit))

    def afresh(self, trial: Trial, after: Any = None) -> Outcome:
        """In a new process, which first answers `after` if there is one."""
        self.caller.program.close()
        if after is not None:
            self.caller.reply(after, trial.limit)
        return replace(self.attempt(trial), after=after)

    def judged(self, trial: Trial, reply: Reply) -> Outcome:
        outcome, output = Outcome(trial, reply), reply.output
        ask = self.reading.ask
        if output.ending == "crash":
            lines = output.error.splitlines()
            outcome.fault = Fault("crash", _cause(lines), details=lines if len(lines) > 1 else [])
            return outcome
        too_long = self.reading.from_print and len(output.printed) > MOST_PRINTED
        if output.ending != "ended" or too_long:
            return _stopped(outcome, "flood" if too_long else output.ending)
        too_many = isinstance(output.value, list) and len(output.value) > MOST_ANSWERS
        if too_many:
            reply = Reply(reply.problem, reply.instance, replace(output, value=output.value[:1000]))
        try:
            answer = self.reading.answer(reply.instance, reply.output)
            judge = Judge(self.oracle, trial.instance, answer, trial.planted)
            if too_many:
                outcome.fault = judge.own_fault(repeats_matter=True)
                return outcome if outcome.fault else _stopped(outcome, "flood")
            outcome.listed, outcome.fault = judge.solutions, judge.fault(ask)
            if self.audit:
                outcome.fault = self.audit.fault(reply, ask, outcome.listed, outcome.fault)
        except Unreadable as error:
            outcome.fault = Fault("unreadable", str(error))
        except Unjudged:
            outcome.stopped = "answered, but no solver of ours could in time"
        return outcome


def _stopped(outcome: Outcome, ending: str) -> Outcome:
    """Slow is not wrong, except on an instance that any right program finishes."""
    if not outcome.trial.required:
        outcome.stopped = _STOPS[ending]
    elif ending == "timeout":
        outcome.fault = Fault("timeout", f"no answer after {outcome.trial.limit:g} s")
    elif ending == "flood":
        outcome.fault = Fault(
            "timeout", "it keeps printing, prompting or yielding, and was stopped"
        )
    else:
        outcome.fault = Fault("crash", "it takes ever more memory, and was stopped")
    return outcome


def _cause(traceback: list[str]) -> str:
    """The line of a traceback that names the error."""
    plain = [line for line in traceback if line and not line[0].isspace()]
    named = [line for line in plain if "Error" in line or "Exception" in line or "SIG" in line]
    return (named or plain or ["it crashed"])[-1][:200]
