"""The parent's side of one worker: sends it batches, collects its runs, and enforces limits."""

import contextlib
import os
import pickle
import platform
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any, NamedTuple

from ..core.problem import AnyProblem
from ..core.run import Interrupted, Run, Status
from ..core.solver import Node, Request, Solver
from ..core.transcript import Transcript
from . import limits, scratch
from .launch import launch, take_spare
from .messages import Inbox
from .pickling import dumps
from .recorder import Answer, Handler, fall_back_on
from .system import default_memory_limit, ending

POLL = 0.05  # Seconds between checks of the limits.


@dataclass(frozen=True)
class Listener:
    """What to call while a run is under way. Any of them may raise to end it."""

    solution: Callable[[str, Any], None] | None = None  # If set, the run does not keep them.
    names: Callable[[list[str]], None] | None = None  # It is called before `solution`.
    node: Callable[[Node], None] | None = None
    progress: Callable[[Run], None] | None = None  # Several times a second.
    message: Callable[[str], None] | None = None


class Job(NamedTuple):
    """What a worker is to do with each item of a batch."""

    problem: AnyProblem
    solver: Solver
    request: Request
    listener: Listener
    # Without a handler, an item is an instance. With one, the caller fills in each `Run.instance`.
    handler: Handler | None = None


class Worker:
    def __init__(self, solver: Solver) -> None:
        self._scratch = scratch.Scratch.create() if solver.is_program else None
        if self._scratch:
            with self._scratch.errors.open("ab") as errors:
                variables = {scratch.VARIABLE: str(self._scratch.root)}
                self._group = launch(variables=variables, errors=errors)
        else:
            self._group = (not solver.fingerprint and take_spare()) or launch()
        assert self._group.process.stdout is not None
        self._inbox = Inbox(self._group.process.stdout)
        self._loaded: tuple[AnyProblem, Solver, str] | None = None
        self._inputs: dict[str, str] | None = None  # The user's files that it has read.
        self._memory_limit = 0
        self._killed = self._over_memory = False
        self.uncollected = 0  # Results that have been asked for and not yet taken.

    @property
    def alive(self) -> bool:
        return not self._killed and self._group.process.poll() is None

    def has_loaded(self, problem: AnyProblem, solver: Solver) -> bool:
        if self._loaded is None:
            return False
        its_problem, its_solver, folder = self._loaded
        return its_problem is problem and its_solver is solver and folder == os.getcwd()

    def start(self, job: Job, items: Sequence[Any]) -> Iterator[Run | str]:
        """Send the batch now. The results come in order, and stop early if the worker is lost."""
        problem, solver, request = job.problem, job.solver, job.request
        memory = default_memory_limit()
        memory = request.memory or (min(memory, limits.MOST_MEMORY) if self._scratch else memory)
        request = replace(request, options={**solver.options, **request.options}, memory=memory)
        setup = None
        if not self.has_loaded(problem, solver):
            setup = (os.getcwd(), sys.path, dumps((problem, solver)), bool(solver.fingerprint))
        message = (setup, dumps((items, request, job.handler)))
        self._loaded, self._memory_limit = (problem, solver, os.getcwd()), memory
        self.uncollected, self._inbox.expects_many = len(items), len(items) > 1
        stdin = self._group.process.stdin
        assert stdin is not None
        with contextlib.suppress(OSError, ValueError):  # If it has died, the run will say so.
            pickle.dump(message, stdin)
            stdin.flush()
        return self._collect(job._replace(request=request), items)

    def enforce_memory_limit(self) -> None:
        """For a worker whose results are not being collected yet. Its finished runs are kept."""
        if self._group.usage(bool(self._scratch)).resident_bytes > self._memory_limit:
            self._over_memory = True
            self._group.kill()

    def kill(self) -> None:
        if self._killed:
            return
        self._killed = self._inbox.closed = True
        self._group.kill()
        assert self._group.process.stdin is not None
        with contextlib.suppress(OSError):
            self._group.process.stdin.close()
        if self._scratch:
            self._scratch.remove(self._group.process.pid)

    def _collect(self, job: Job, items: Sequence[Any]) -> Iterator[Run | str]:
        arrived, is_program = self._inbox.messages, bool(self._scratch)
        for number, item in enumerate(items):
            if arrived and arrived[0][0] == "line":  # The usual case in a long batch.
                result = arrived.popleft()[1]
            else:
                meter = limits.Meter(self._group, job.request, is_program, started=number > 0)
                pending = _PendingRun(job, "" if job.handler else job.problem.write(item), meter)
                try:
                    result = self._wait(pending)
                except KeyboardInterrupt:
                    raise Interrupted(self._cut_short(pending, "interrupted")) from None
                if isinstance(result, Run):
                    result.inputs = self._inputs
            self.uncollected -= 1
            yield result
            if self._killed:
                return

    def _wait(self, pending: "_PendingRun") -> Run | str:
        meter, listener = pending.meter, pending.listener
        next_check = monotonic() + POLL
        while True:
            began = monotonic()
            message = self._inbox.get(POLL)
            now = monotonic()
            meter.waited(now - began)  # Time that our own listener takes is not the solver's.
            match message:
                case ("end", fields, nodes):
                    pending.update(fields, nodes, None)
                    return pending.result()
                case ("line", text):
                    return text
                case ("update", fields, nodes, best):
                    pending.update(fields, nodes, best)
                case ("inputs", inputs):
                    self._inputs = inputs
                case ("ready" | "resume",):
                    meter.clock_runs = True
                case ("pause", text):
                    meter.clock_runs = False
                    if text and listener.message:
                        listener.message(text)
                case ("failed", error, fault):
                    pending.run.error, pending.run.fault = error, fault
                    return self._cut_short(pending, "crash")
                case ("gone",) if self._over_memory:
                    return self._cut_short(pending, "memory")
                case ("gone",):
                    run = self._cut_short(pending, "crash")
                    run.error = f"the solver's process {ending(self._group.process.wait())}"
                    return run
                case _:
                    pass
            if now >= next_check:
                next_check = now + POLL
                if listener.progress:
                    listener.progress(pending.run)
                if broken_limit := meter.broken_limit():
                    return self._cut_short(pending, broken_limit)
                if self._scratch and self._scratch.bytes_written() > limits.MOST_OUTPUT:
                    pending.run.error = "it gave more output than can be read"
                    return self._cut_short(pending, "limit")

    def _cut_short(self, pending: "_PendingRun", status: Status) -> Run:
        run = pending.run
        if self._scratch:
            printed, sent = scratch.read_text(self._scratch.output, 2000), run.transcript
            run.transcript = Transcript(printed=printed, output=sent and sent.output)
        self.kill()
        run.status, run.complete, run.machine = status, False, platform.node()
        run.seconds = max(run.seconds, pending.meter.seconds)
        run.peak_bytes = pending.meter.risen_bytes
        fall_back_on(pending.best, run)
        pending.take_solutions()
        return pending.result()


class _PendingRun:
    """A run under way, as far as the parent has heard of it."""

    def __init__(self, job: Job, instance: str, meter: limits.Meter) -> None:
        request = job.request
        self.run = Run(job.problem.name, instance, job.solver.name, request.ask, seed=request.seed)
        self.meter, self.listener = meter, job.listener
        self.best: Answer | None = None
        self._solutions: list[str] = []
        self._values: list[Any] = []

    def update(self, fields: tuple[Any, ...], nodes: list[Node], best: Answer | None) -> None:
        instance = self.run.instance
        self.run, self.best = Run(*fields), best
        self.run.instance = instance
        if self.listener.names and self.run.names is not None:
            self.listener.names(self.run.names)
        if self.listener.node:
            for node in nodes:
                self.listener.node(node)
        self.take_solutions()

    def take_solutions(self) -> None:
        """Move the solutions of the latest update out of the run."""
        run = self.run
        solutions, values, run.solutions, run.values = run.solutions or [], run.values, [], []
        if self.listener.solution:
            for text, value in zip(solutions, values, strict=True):
                self.listener.solution(text, value)
        else:
            self._solutions += solutions
            self._values += values

    def result(self) -> Run:
        run = self.run
        run.solutions, run.values = None if run.ask == "count" else self._solutions, self._values
        return run
