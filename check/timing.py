"""A checked program as a search, so that it can join a timing table."""

from collections.abc import Callable
from typing import Any

from ..core.errors import CannotAnswer, InputError
from ..core.problem import AnyProblem
from ..core.solver import Ask, Events, Found, Progress, Request, off_the_clock
from ..programs.call.program import Program, Question
from ..programs.read.convention import Reply
from ..programs.read.reading import Answer, Reading, Unreadable
from .budget import Budget
from .examiner import Caller, question_for
from .options import Options
from .plan import Plan, family_name
from .probing import Probes

_A_DAY = 86_400.0


class TimedProgram:
    """Only the call itself is on the clock: not loading the program, nor reading its answer."""

    def __init__(self, problem: AnyProblem, load: Callable[[Question], Program]) -> None:
        self._problem, self._load = problem, load
        self._readings: dict[str, Reading] = {}

    def __call__(self, instance: Any, request: Request) -> Events:
        with off_the_clock():
            caller, reading = self._prepared(instance)
        with caller.program as program:
            _refuse_unserved(program.name, reading.ask, reading.lists, request)
            program.is_timed, caller.most = True, 1 if request.ask == "one" else None
            reply = caller.reply(instance, request.timeout or _A_DAY, off_the_clock)
            with off_the_clock():
                program.close()
                output = reply.output
                if output.ending == "memory":
                    raise MemoryError
                if output.ending == "crash":
                    raise RuntimeError(f"{program.name}: {output.error.splitlines()[-1]}")
                answer = _read(reading, reply) if output.ending == "ended" else None
        if answer is None:
            yield Progress()  # The caller sees from its clock that the time is up.
            return False
        if answer.listed is None:
            yield Progress(counted=int(answer.figure or 0))
        yield from (Found(given.solution) for given in answer.listed or ())
        return True

    def _prepared(self, instance: Any) -> tuple[Caller, Reading]:
        problem = self._problem
        name = family_name(problem, None, instance)
        family = problem.families[name]
        program = self._load(question_for(problem, family.arguments(instance), instance))
        caller = Caller(problem, family, program)
        if excuse := program.excuse(caller.question(instance)):
            raise excuse
        if name not in self._readings:
            method, budget = program.method, Budget(Options().budget)
            probed = problem.families[method.family] if method and method.family else family
            plan = Plan(
                problem, probed, Options(), budget, method.promises if method else lambda _: True
            )
            probes = Probes(caller, Options())
            with program:
                probes.take(plan.probes(), budget)
            readings, shown_any = probes.readings(problem.name)
            if not shown_any:
                raise InputError(
                    "its answers have no one reading; see what `twofold check` says",
                    source=program.name,
                )
            self._readings[name] = readings[0]
        return caller, self._readings[name]


def _refuse_unserved(name: str, own: Ask, lists: bool, request: Request) -> None:
    if request.given or request.part:
        raise CannotAnswer(f"{name} cannot be asked for a part of the solutions")
    if not lists:
        served, does = (
            (("count",), "only counts") if own == "count" else ((), "gives a cost and no solution")
        )
    elif own == "all":
        served, does = ("one", "all", "count", "unique", "best"), "lists in an order of its own"
    else:
        served, does = ("one", own), "gives one solution"
    if request.ask not in served:
        advice = f"; use --ask {served[-1]}" if served else ""
        raise CannotAnswer(f"{name} {does}, so it cannot answer --ask {request.ask}{advice}")


def _read(reading: Reading, reply: Reply) -> Answer:
    try:
        answer: Answer = reading.answer(reply.instance, reply.output)
    except Unreadable as error:
        raise RuntimeError(str(error)) from None
    for given in answer.listed or ():
        if given.flaw:
            raise RuntimeError(f"it gave what is no solution: {given.flaw}")
    if answer.listed is not None and answer.total not in (None, len(answer.listed)):
        raise RuntimeError(f"it prints a total of {answer.total} and lists {len(answer.listed)}")
    return answer
