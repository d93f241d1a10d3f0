"""Turns a search's events into a run: times the search, and checks each solution by the rules."""

import platform
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from time import perf_counter, process_time
from typing import Any

from ..core.costs import Cost, Costs, as_cost, as_number, beats, same_cost, surely_tied
from ..core.errors import CannotAnswer, InputError, InvalidSolution, ProgramFault, Unanswered
from ..core.problem import AnyProblem
from ..core.run import Interrupted, Run, Status
from ..core.solver import (
    Asked,
    Audit,
    Bound,
    Built,
    Claim,
    Event,
    Explained,
    Found,
    Heuristic,
    Improved,
    Maximising,
    Names,
    Node,
    Note,
    Progress,
    Request,
    Search,
    Solver,
    Tolerance,
    Uncounted,
    pausing_with,
)
from ..core.transcript import Transcript
from ..core.user_errors import as_input_error
from .messages import Message
from .own_time import OwnTime
from .peak_memory import PeakMemory

Answer = tuple[str, Any]  # A solution's text and its value.
# Works through a batch inside the worker. For each item it gives a run, or a line of output.
Handler = Callable[["Recorder", Sequence[Any]], Iterator[Run | str]]
NO_PROOF = "it is a heuristic, and proves nothing"
MOST_IMPROVEMENTS = 2000  # Past this, every second one is dropped.
MOST_UNSENT = 1000  # Solutions or nodes. Sending waits for the parent, so memory stays constant.


class Recorder:
    """Records one run after another, all for the same search and request.

    Only `send_update` may be called from another thread.
    """

    def __init__(
        self,
        problem: AnyProblem,
        solver: str,
        search: Search,
        request: Request,
        send: Callable[[Message], None],
    ) -> None:
        self.problem, self.solver, self.search, self.request = problem, solver, search, request
        self.memory: PeakMemory | None = None  # If set, it gives the run's `peak_bytes`.
        self.run = Run(problem.name, "", solver, request.ask)
        self.sent_update = False  # The parent has a part of the latest run.
        self._send, self._lock = send, threading.RLock()
        self._machine, self._wanted = platform.node(), request.wanted
        # Only the supervisor can keep a fair clock.
        self._timeout = (None if request.fair_clock else request.timeout) or float("inf")
        self._instance: Any = None
        self._nodes: list[Node] = []
        self._best: Answer | None = None  # It stands in for an answer until there is one.
        self._costs: Counter[Cost] = Counter()  # Of the answers that are claimed to be optimal.
        self._has_news = False
        self._paused_seconds = 0.0
        self._pause_depth = 0
        self._own: OwnTime | None = None  # It costs a system call an event, so few runs have one.

    def keeping_time(self) -> AbstractContextManager[None]:
        """Record inside this context, so that `off_the_clock` stops this recorder's clock."""
        return pausing_with(self._pause)

    def record(self, instance: Any) -> Run:
        """The run, without its instance's text and without the solutions that updates took."""
        request = self.request
        self.run = run = Run(self.problem.name, "", self.solver, request.ask)
        run.seed, run.machine, run.maximise = request.seed, self._machine, self.problem.maximise
        run.solutions = None if request.ask == "count" else []
        self._instance, self._best, self.sent_update = instance, None, False
        if self._costs:
            self._costs.clear()
        try:
            run.status = self._follow_search()
        except InvalidSolution as invalid:
            solution, rule = run.invalid = invalid.args[0], invalid.args[1]
            run.fault, run.error = "invalid", f"its solution {solution} breaks a rule: {rule}"
        except ProgramFault as fault:
            run.fault, run.error = fault.fault, str(fault)
        except Unanswered as unanswered:
            run.status, run.error = unanswered.status, str(unanswered)
        except MemoryError:
            run.status = "memory"
        except KeyboardInterrupt:
            run.status = "interrupted"
        except BaseException as error:  # A user's sys.exit() must not end the worker either.
            describe_crash(run, error)
        with self._lock:
            self._has_news = False
        run.complete = run.status == "finished"
        if self._best:
            fall_back_on(self._best, run)
        if self.memory:
            run.peak_bytes = self.memory.risen()
        return run

    def ending(self, run: Run) -> Message:
        """The last message about a run."""
        nodes, self._nodes = self._nodes, []
        return "end", tuple(vars(run).values()), nodes

    def send_update(self) -> None:
        with self._lock:
            if self._has_news:
                run = self.run
                self._send(("update", tuple(vars(run).values()), self._nodes, self._best))
                run.solutions, run.values = None if run.solutions is None else [], []
                self._nodes, self._has_news, self.sent_update = [], False, True

    def _follow_search(self) -> Status:
        run, wanted, events = self.run, self._wanted, None
        # Only the time inside the search counts, not that in the rules or in a slow listener.
        own = self._own = OwnTime() if self.request.fresh else None
        if own:
            own.start()
        began = perf_counter() - self._paused_seconds
        deadline = began + self._timeout
        try:
            while True:
                try:
                    if events is None:  # A search may work before it returns its generator.
                        events = iter(self.search(self._instance, self.request))
                    event = next(events)
                except StopIteration as end:
                    return self._status_at_end(finished=end.value is True)
                finally:
                    now = perf_counter() - self._paused_seconds
                    run.seconds += now - began
                    if own:
                        own.stop()
                with self._lock:
                    self._take(event, now - began)
                    self._has_news = True
                if run.claim:
                    return self._status_at_end(False) if run.heuristic else "finished"
                if wanted is not None and run.count >= wanted:
                    run.count = wanted
                    return "limit" if run.ask in ("all", "count") else "finished"
                if now > deadline:
                    return "timeout"
                if len(run.values) + len(self._nodes) >= MOST_UNSENT:
                    self.send_update()
                if own:
                    own.start()
                began = perf_counter() - self._paused_seconds
        finally:
            if close := getattr(events, "close", None):
                close()
            if run.transcript:  # Reading a program's output is our work, not the program's.
                run.seconds = run.transcript.seconds
                # Its answers are read only when it has ended.
                run.improvements = [(run.seconds, cost) for _, cost in run.improvements[-1:]]
            if own:
                program = run.transcript and run.transcript.own_seconds
                run.own_seconds, run.pace = own.total(run.seconds, program), own.pace

    def _status_at_end(self, finished: bool) -> Status:
        if not finished:
            self.run.error = NO_PROOF if self.run.heuristic else "the solver gave up"
            return "limit"
        if self.run.count == 0 and self._best is not None:
            raise RuntimeError("the solver had a solution, and then said there is none")
        if self.run.count == 0:
            self.run.bound = None
        elif self.problem.cost and (self.run.cost is None or self.run.cost != self.run.bound):
            raise RuntimeError("the solver counted, but showed no solution at the optimal cost")
        return "finished"

    def _take(self, event: Event, seconds: float) -> None:
        """`match` is slow, so the two events that every search yields are tested first."""
        run = self.run
        if isinstance(event, Progress):
            nodes, counted, depth, held = event
            if nodes:
                run.nodes = (run.nodes or 0) + int(nodes)
            if counted:
                self._count(int(counted))
            if depth is not None:
                run.depth = max(run.depth or 0, int(depth))
            if held is not None:
                run.held = max(run.held or 0, int(held))
        elif isinstance(event, Found):
            self._answer(event)
        else:
            self._take_other(event, seconds)

    def _take_other(self, event: Event, seconds: float) -> None:
        run = self.run
        match event:
            case Improved():
                self._take_improvement(event)
            case Heuristic():
                run.heuristic = True
            case Claim():
                self._best, run.count = None, event.solutions
                run.claim = "not one" if event.or_none else "figure"
                run.set_cost(as_cost(event.cost))
                self._note_cost()
            case Transcript():
                run.transcript, run.nodes = event, run.nodes or None
            case Uncounted():
                run.nodes = None
            case Bound():
                run.bound = self._in_problems_terms(event.cost)
            case Tolerance():
                run.tolerance = max(run.tolerance, event.amount)
            case Maximising():
                run.maximise = True
            case Built():
                run.build_seconds += seconds
            case Names():
                run.names, run.model_digest = list(event.names), event.digest
            case Asked():
                run.ask = event.ask
            case Explained():
                run.reason = event.reason
            case Audit():
                self._take_audit(event)
            case Node():
                self._nodes.append(event)
            case Note():
                if event.text not in run.notes:
                    run.notes.append(event.text)
            case _:
                raise TypeError(f"a solver yields events such as Found(solution), not {event!r}")

    def _take_improvement(self, event: Improved) -> None:
        """A solver may offer a solution that is worse than one it had, which changes nothing."""
        run, (answer, cost) = self.run, self._checked(event)
        before = run.precise_cost
        if cost is None or before is None or not beats(before, cost, run.maximise):
            self._best = answer
            run.set_cost(cost)
            self._note_cost()

    def _note_cost(self) -> None:
        run = self.run
        noted = run.improvements
        if run.cost is not None and (not noted or beats(run.cost, noted[-1][1], run.maximise)):
            if len(noted) == MOST_IMPROVEMENTS:
                del noted[1::2]
            noted.append((run.seconds, run.cost))

    def _take_audit(self, audit: Audit) -> None:
        differences = [
            each._asdict()
            | {"solution": self.problem.write_solution(self._instance, each.solution)}
            for each in audit.differences
        ]
        self.run.audit = audit._asdict() | {"differences": differences}
        self.run.values += [each.solution for each in audit.differences]
        self.run.solutions = [each["solution"] for each in differences]

    def _count(self, answers: int) -> None:
        if self.request.ask != "count":
            raise RuntimeError(f"the solver only counted, when asked for {self.request.ask}")
        self.run.count += answers

    def _answer(self, event: Found) -> None:
        run = self.run
        answer, cost = self._checked(event)
        if cost is None:
            run.cost = run.exact_cost = None
        elif run.ask == "one":
            run.set_cost(cost)
            self._note_cost()
        else:
            self._take_optimum(answer[0], cost, event.objective)
        run.count += 1
        if run.solutions is not None:
            run.solutions.append(answer[0])
            run.values.append(answer[1])

    def _take_optimum(self, solution: str, cost: Cost, objective: Cost | None) -> None:
        """The run's cost is the best among its answers, which must all cost the same."""
        run, costs = self.run, self._costs
        if objective is not None:
            objective = self._in_problems_terms(objective)
            if not same_cost(_as_held(objective), cost, run.tolerance):
                raise InvalidSolution(solution, f"its objective is {objective}, its cost {cost}")
        before = run.precise_cost if costs else None
        if before is not None and not same_cost(cost, before, run.tolerance):
            both = f"it costs {cost}, and an earlier answer cost {before}"
            raise InvalidSolution(solution, f"{both}: both cannot be optimal")
        costs[cost] += 1
        if before is None or (cost > before if run.maximise else cost < before):
            run.set_cost(cost)
            run.bound = run.cost
            self._note_cost()
            run.near_ties = sum(n for each, n in costs.items() if not surely_tied(each, cost))
        elif not surely_tied(cost, before):
            run.near_ties += 1

    def _checked(self, event: Found | Improved) -> tuple[Answer, Cost | None]:
        problem, solution = self.problem, event.solution
        text = problem.write_solution(self._instance, solution)
        if problem.rules and (broken := problem.rules(self._instance, solution)):
            raise InvalidSolution(text, str(broken))
        if self.request.given and not problem.extends(solution, self.request.given):
            raise InvalidSolution(text, "it does not extend the partial solution that was given")
        if problem.cost:
            cost = problem.cost(self._instance, solution)
            return (text, solution), Costs(cost) if type(cost) is tuple else cost
        if event.objective is None:
            return (text, solution), None
        return (text, solution), self._in_problems_terms(event.objective)

    def _in_problems_terms(self, said: Cost) -> Any:
        """Solvers minimise, so they see what is maximised as negated."""
        cost = as_cost(said) or said
        return as_number(-cost if self.run.maximise else cost)

    @contextmanager
    def _pause(self, message: str) -> Iterator[None]:
        began, worked = perf_counter(), process_time()
        self._pause_depth += 1
        if message or self._pause_depth == 1:
            self._send(("pause", message))
        try:
            yield
        finally:
            self._pause_depth -= 1
            if self._pause_depth == 0:
                self._paused_seconds += (seconds := perf_counter() - began)
                if self._own:
                    self._own.leave_out(seconds, process_time() - worked)
                self._send(("resume",))


def _as_held(objective: Any) -> Cost:
    """CP-SAT holds an objective's constant as a float, so a huge one is not exact."""
    if isinstance(objective, Costs):
        return Costs(map(_as_held, objective))  # pyright: ignore[reportArgumentType]
    return float(objective) if 2**53 < abs(objective) < 1e308 else objective


def fall_back_on(best: Answer | None, run: Run) -> None:
    """Give a run that has no answer the best solution that its search had found."""
    if best is not None and run.count == 0 and run.ask != "count":
        run.count, run.solutions, run.values = 1, [best[0]], [best[1]]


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
    """Run a search in this process. Nothing can stop one that yields no events."""
    solutions: list[str] = []
    values: list[Any] = []

    def take_solutions(part: Run) -> None:
        if on_solution:
            for value in part.values:
                on_solution(value)
        else:
            solutions.extend(part.solutions or ())
            values.extend(part.values)

    def receive(message: Message) -> None:
        if message[0] == "update":
            take_solutions(Run(*message[1]))

    request = replace(request, options={**solver.options, **request.options})
    recorder = Recorder(problem, solver.name, solver.load(), request, receive)
    with recorder.keeping_time():
        run = recorder.record(instance)
    take_solutions(run)
    run.instance, run.values = problem.write(instance), values
    run.solutions = None if run.ask == "count" else solutions
    if run.status == "interrupted":
        raise Interrupted(run)
    if run.fault == "input":
        raise InputError(str(run.error))
    return run
