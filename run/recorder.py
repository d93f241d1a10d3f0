"""Inside a worker: listens to one search, times it, checks each solution and keeps the run."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any

from ..core.blame import as_input_error
from ..core.costs import Cost, as_cost, as_number, same_cost, surely_tied
from ..core.errors import CannotAnswer, InputError, InvalidSolution, ProgramFault
from ..core.problem import AnyProblem
from ..core.run import Interrupted, Run, Status
from ..core.solver import (
    Bound,
    Built,
    Claim,
    Event,
    Events,
    Found,
    Improved,
    Maximising,
    Node,
    Note,
    Progress,
    Request,
    Search,
    Solver,
    Tolerance,
    pausing_with,
)
from ..core.transcript import Transcript

Send = Callable[..., None]
BATCH = 1000  # Sending blocks while the listener is behind, so memory stays constant.


class Recorder:
    """`record` runs on the main thread; `report` may be called from another at any time."""

    def __init__(
        self, problem: AnyProblem, instance: Any, request: Request, run: Run, send: Send
    ) -> None:
        self.problem, self.instance, self.request, self.run = problem, instance, request, run
        self._send = send
        self._lock = threading.RLock()
        self._answers: list[tuple[str, Any]] = []
        self._nodes: list[Node] = []
        self._best: tuple[str, Any] | None = None  # Stands in for an answer until there is one.
        self._costs: Counter[Cost] = Counter()  # Of the answers that are claimed to be optimal.
        self._unreported = self._ended = False
        self._paused_seconds = 0.0
        self._pause_depth = 0

    def record(self, search: Search) -> None:
        run = self.run
        run.maximise = self.problem.maximise
        try:
            with pausing_with(self._pause):
                run.status = self._listen(search)
        except InvalidSolution as invalid:
            solution, rule = run.invalid = invalid.args[0], invalid.args[1]
            run.fault, run.error = "invalid", f"its solution {solution} breaks a rule: {rule}"
        except ProgramFault as fault:
            run.fault, run.error = fault.fault, str(fault)
        except MemoryError:
            run.status = "memory"
        except KeyboardInterrupt:
            run.status = "interrupted"
        except BaseException as error:  # A user's sys.exit() must not end the worker either.
            describe_crash(run, error)
        run.complete = run.status == "finished"

    def report(self, ended: bool = False) -> None:
        with self._lock:
            if not self._ended and (ended or self._unreported):
                kind = "end" if ended else "update"
                self._send(kind, vars(self.run), self._answers, self._nodes, self._best)
                self._answers, self._nodes = [], []
                self._unreported, self._ended = False, ended

    def _listen(self, search: Search) -> Status:
        run, request, wanted = self.run, self.request, self.request.wanted
        # Only the supervisor can keep a fair clock.
        patience = None if request.fair_clock else request.timeout
        deadline = perf_counter() + (patience or float("inf"))

        def from_its_start() -> Events:
            """A search may do its set-up before it returns a generator, and that is timed too."""
            return (yield from search(self.instance, request))

        events = from_its_start()
        try:
            while True:
                # Only the time inside the search counts: not the rules, nor a slow listener.
                began = perf_counter() - self._paused_seconds
                try:
                    event = next(events)
                except StopIteration as end:
                    return self._ending(finished=end.value is True)
                finally:
                    now = perf_counter() - self._paused_seconds
                    run.seconds += now - began
                with self._lock:
                    self._take(event, now - began)
                    self._unreported = True
                if len(self._answers) + len(self._nodes) >= BATCH:
                    self.report()
                if run.claim:
                    return "finished"
                if wanted is not None and run.count >= wanted:
                    run.count = wanted
                    return "limit" if request.ask in ("all", "count") else "finished"
                if now > deadline:
                    return "timeout"
        finally:
            events.close()
            if run.transcript:  # Reading a program's output is our work, not the program's.
                run.seconds = run.transcript.seconds

    def _ending(self, finished: bool) -> Status:
        if not finished:
            self.run.error = "the solver gave up"
            return "limit"
        if self.run.count == 0 and self._best is not None:
            raise RuntimeError("the solver had a solution, and then said there is none")
        if self.run.count == 0:
            self.run.bound = None
        elif self.problem.cost and (self.run.cost is None or self.run.cost != self.run.bound):
            raise RuntimeError("the solver counted, but showed no solution at the optimal cost")
        return "finished"

    def _take(self, event: Event, seconds: float) -> None:
        run = self.run
        match event:
            case Progress():
                run.nodes += int(event.nodes)
                if event.counted:
                    self._count(int(event.counted))
                if event.depth is not None:
                    run.depth = max(run.depth or 0, int(event.depth))
                if event.held is not None:
                    run.held = max(run.held or 0, int(event.held))
            case Found():
                self._answer(event)
            case Improved():
                self._best, cost = self._checked(event)
                run.set_cost(cost)
            case Claim():
                self._best, run.count = None, event.count
                run.claim = "not one" if event.or_none else "figure"
                run.set_cost(as_cost(event.cost))
            case Transcript():
                run.transcript = event
            case Bound():
                run.bound = self._in_problems_terms(event.cost)
            case Tolerance():
                run.tolerance = event.amount
            case Maximising():
                run.maximise = True
            case Built():
                run.build_seconds += seconds
            case Node():
                self._nodes.append(event)
            case Note():
                if event.text not in run.notes:
                    run.notes.append(event.text)
            case _:
                raise TypeError(f"a solver yields events such as Found(solution), not {event!r}")

    def _count(self, answers: int) -> None:
        if self.request.ask != "count":
            raise RuntimeError(f"the solver only counted, when asked for {self.request.ask}")
        self.run.count += answers

    def _answer(self, event: Found) -> None:
        run = self.run
        answer, cost = self._checked(event)
        if self.request.ask == "one" or cost is None:
            run.set_cost(cost)
        else:
            self._take_optimum(answer[0], cost, event.objective)
        run.count += 1
        if self.request.ask != "count":
            self._answers.append(answer)

    def _take_optimum(self, solution: str, cost: Cost, objective: float | None) -> None:
        """The run's cost is the best among its answers, which must all cost the same."""
        run, costs = self.run, self._costs
        if objective is not None:
            objective = self._in_problems_terms(objective)
            # CP-SAT holds an objective's constant as a float, so a huge one is not exact.
            held = float(objective) if 2**53 < abs(objective) < 1e308 else objective
            if not same_cost(held, cost, run.tolerance):
                raise InvalidSolution(solution, f"its objective is {objective}, its cost {cost}")
        before = run.precise_cost if costs else None
        if before is not None and not same_cost(cost, before, run.tolerance):
            both = f"it costs {cost}, and an earlier answer cost {before}"
            raise InvalidSolution(solution, f"{both}: both cannot be optimal")
        costs[cost] += 1
        if before is None or (cost > before if run.maximise else cost < before):
            run.set_cost(cost)
            run.bound = run.cost
            run.near_ties = sum(n for each, n in costs.items() if not surely_tied(each, cost))
        elif not surely_tied(cost, before):
            run.near_ties += 1

    def _checked(self, event: Found | Improved) -> tuple[tuple[str, Any], Cost | None]:
        problem, solution = self.problem, event.solution
        text = problem.write_solution(self.instance, solution)
        if problem.rules and (broken := problem.rules(self.instance, solution)):
            raise InvalidSolution(text, str(broken))
        if self.request.given and not problem.extends(solution, self.request.given):
            raise InvalidSolution(text, "it does not extend the partial solution that was given")
        if problem.cost:
            return (text, solution), problem.cost(self.instance, solution)
        if event.objective is None:
            return (text, solution), None
        return (text, solution), self._in_problems_terms(event.objective)

    def _in_problems_terms(self, cost: float) -> float:
        """Solvers minimise, so they see what is maximised as negated."""
        cost = -cost if self.run.maximise else cost
        return as_number(as_cost(cost) or cost)

    @contextmanager
    def _pause(self, message: str) -> Iterator[None]:
        began = perf_counter()
        self._pause_depth += 1
        if message or self._pause_depth == 1:
            self._send("pause", message)
        try:
            yield
        finally:
            self._pause_depth -= 1
            if self._pause_depth == 0:
                self._paused_seconds += perf_counter() - began
                self._send("resume")


def describe_crash(run: Run, error: BaseException) -> None:
    run.status = "crash"
    blamed: InputError | None = as_input_error(error)
    if blamed is None:
        run.error = f"{type(error).__name__}: {error}"
    else:
        run.error = str(blamed)
        run.fault = "unsupported" if isinstance(blamed, CannotAnswer) else "input"


def run_here(
    problem: AnyProblem,
    solver: Solver,
    instance: Any,
    request: Request,
    on_solution: Callable[[Any], None] | None = None,
) -> Run:
    """Run a search that heeds the clock, in this very process."""
    run = Run(problem.name, problem.write(instance), solver.name, request.ask, seed=request.seed)
    answers: list[tuple[str, Any]] = []

    def take(kind: str, *report: Any) -> None:
        if kind in ("update", "end"):
            _, found, _, best = report
            if kind == "end" and run.count == 0 and best and run.ask != "count":
                run.count, found = 1, [best]
            for answer in found:
                on_solution(answer[1]) if on_solution else answers.append(answer)

    recorder = Recorder(problem, instance, request, run, take)
    recorder.record(solver.load())
    recorder.report(ended=True)
    if run.ask != "count":
        run.solutions, run.values = [text for text, _ in answers], [v for _, v in answers]
    if run.status == "interrupted":
        raise Interrupted(run)
    if run.fault == "input":
        raise InputError(str(run.error))
    return run
