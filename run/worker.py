"""The parent's side of one worker: sends it jobs, collects its runs, and ends it past a limit."""

import contextlib
import os
import pickle
import platform
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from time import monotonic
from typing import Any

from ..core.problem import AnyProblem
from ..core.run import Interrupted, Run, Status
from ..core.solver import Node, Request, Solver
from ..core.transcript import Transcript
from . import limits, scratch
from .inbox import Inbox
from .pickling import dumps
from .system import Group, default_memory_limit, ending

POLL = 0.05
# Equal threads for all, and the same order of sets in a replay.
ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}


@dataclass(frozen=True)
class Listener:
    """What to call while a run is under way. Any of them may raise to end it."""

    solution: Callable[[str, Any], None] | None = None  # If set, the run does not keep them.
    node: Callable[[Node], None] | None = None
    progress: Callable[[Run], None] | None = None  # Several times a second.
    message: Callable[[str], None] | None = None


class Worker:
    def __init__(self, for_program: bool) -> None:
        self._scratch = scratch.Scratch.create() if for_program else None
        environment = os.environ | ENVIRONMENT
        if self._scratch:
            environment[scratch.VARIABLE] = str(self._scratch.root)
        with self._scratch.errors.open("ab") if self._scratch else nullcontext() as errors:
            self._group = Group(
                [sys.executable, "-P", "-m", f"{__package__}.worker_main"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                env=environment,
            )
        assert self._group.process.stdout is not None
        self._inbox = Inbox(self._group.process.stdout)
        self._loaded: tuple[AnyProblem, Solver, str] | None = None
        self._killed = False
        self.owed = 0  # Runs sent and not yet collected.

    @property
    def alive(self) -> bool:
        return not self._killed and self._group.process.poll() is None

    def has_loaded(self, problem: AnyProblem, solver: Solver) -> bool:
        if self._loaded is None:
            return False
        its_problem, its_solver, folder = self._loaded
        return its_problem is problem and its_solver is solver and folder == os.getcwd()

    def start(
        self,
        problem: AnyProblem,
        solver: Solver,
        instances: Sequence[Any],
        request: Request,
        listener: Listener,
    ) -> Iterator[Run]:
        """Send the jobs now. The runs come in order, and stop early if the worker is lost."""
        memory = default_memory_limit()
        request = replace(
            request,
            options={**solver.options, **request.options},
            memory=request.memory or (min(memory, limits.MOST_MEMORY) if self._scratch else memory),
        )
        setup = None
        if not self.has_loaded(problem, solver):
            setup = (os.getcwd(), sys.path, dumps((problem, solver)))
        message = (setup, dumps((instances, request)))
        self._loaded, self.owed = (problem, solver, os.getcwd()), len(instances)
        self._inbox.expects_many = len(instances) > 1
        stdin = self._group.process.stdin
        assert stdin is not None
        with contextlib.suppress(OSError, ValueError):  # Its death is reported with the run.
            pickle.dump(message, stdin)
            stdin.flush()
        return self._collect(problem, solver.name, instances, request, listener)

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

    def _collect(
        self,
        problem: AnyProblem,
        solver: str,
        instances: Sequence[Any],
        request: Request,
        listener: Listener,
    ) -> Iterator[Run]:
        for number, instance in enumerate(instances):
            run = Run(problem.name, problem.write(instance), solver, request.ask, seed=request.seed)
            watch = limits.Watch(self._group, request, bool(self._scratch), started=number > 0)
            job = _Job(run, watch, listener)
            try:
                self._wait(job)
            except KeyboardInterrupt:
                self._cut_short(job, "interrupted")
                raise Interrupted(job.result()) from None
            self.owed -= 1
            yield job.result()
            if self._killed:
                return

    def _wait(self, job: "_Job") -> None:
        next_look = monotonic() + POLL
        while True:
            began = monotonic()
            message = self._inbox.get(POLL)
            now = monotonic()
            job.watch.waited(now - began)  # Time that our own listener takes is not the solver's.
            match message:
                case ("end", *report):
                    return job.take(*report)
                case ("update", *report):
                    job.take(*report)
                case ("ready" | "resume",):
                    job.watch.clock_runs = True
                case ("pause", text):
                    job.pause(text)
                case ("failed", error, fault):
                    job.run.error, job.run.fault = error, fault
                    return self._cut_short(job, "crash")
                case ("gone",):
                    self._cut_short(job, "crash")
                    job.run.error = f"the solver's process {ending(self._group.process.wait())}"
                    return None
                case _:
                    pass
            if now >= next_look:
                next_look = now + POLL
                if job.listener.progress:
                    job.listener.progress(job.run)
                if broken_limit := job.watch.broken_limit():
                    return self._cut_short(job, broken_limit)
                if self._scratch and self._scratch.bytes_written() > limits.MOST_OUTPUT:
                    job.run.error = "it gave more output than can be read"
                    return self._cut_short(job, "limit")

    def _cut_short(self, job: "_Job", status: Status) -> None:
        run = job.run
        if self._scratch:
            run.transcript = Transcript(printed=scratch.read_text(self._scratch.output, 2000))
        self.kill()
        run.status, run.complete, run.machine = status, False, platform.node()
        run.seconds = max(run.seconds, job.watch.seconds)
        run.peak_bytes = job.watch.risen_bytes


class _Job:
    """A run under way, as far as the parent has heard of it."""

    def __init__(self, run: Run, watch: limits.Watch, listener: Listener) -> None:
        self.run, self.watch, self.listener = run, watch, listener
        self._answers: list[tuple[str, Any]] = []
        self._best: tuple[str, Any] | None = None

    def pause(self, message: str) -> None:
        self.watch.clock_runs = False
        if message and self.listener.message:
            self.listener.message(message)

    def take(
        self,
        fields: dict[str, Any],
        answers: list[tuple[str, Any]],
        nodes: list[Node],
        best: tuple[str, Any] | None,
    ) -> None:
        run, listener = self.run, self.listener
        vars(run).update(fields, problem=run.problem, instance=run.instance, solver=run.solver)
        self._best = best
        if listener.node:
            for node in nodes:
                listener.node(node)
        self._pass_on(answers)

    def result(self) -> Run:
        run = self.run
        if run.ask != "count":
            if run.count == 0 and self._best is not None:
                run.count = 1
                self._pass_on([self._best])
            run.solutions = [text for text, _ in self._answers]
            run.values = [value for _, value in self._answers]
        return run

    def _pass_on(self, answers: list[tuple[str, Any]]) -> None:
        if self.listener.solution:
            for text, value in answers:
                self.listener.solution(text, value)
        else:
            self._answers += answers
