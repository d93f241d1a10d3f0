"""A program as a search: it is called, its output is read, and its answer is yielded as events."""

import os
import re
from collections.abc import Collection, Generator, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from types import CodeType
from typing import Any

from ..core.costs import same_cost, surely_tied
from ..core.errors import CannotAnswer, InputError, InvalidSolution, ProgramFault
from ..core.input_habits import Method
from ..core.problem import AnyProblem, partial_text
from ..core.solver import Ask, Claim, Event, Events, Found, Improved, Request, Search, Tolerance
from ..core.suspects import Experiment
from ..core.transcript import Transcript
from .call.abandon import MOST_CUTS
from .call.at_hand import AtHand
from .call.command import Command, CommandCaller
from .call.crashes import Crash
from .call.function import Function, FunctionCaller
from .call.output import Output
from .call.recipes import Recipe, in_this_process
from .read.reading import Answer, Given, Reading, Unreadable, says_no_solution, shown

MOST_ANSWERS = 50_000  # For one instance of a check. Each is held against the rules.
MOST_PRINTED = 3 * 2**20  # Characters, where the answer is read from them.
_REFUSAL = re.compile(
    r"(?im)^.*(?:(?:must|should|has to|needs? to) be|at (?:least|most)|between|only|minimum|maximum"
    r"|(?:greater|larger|more|less|smaller|bigger) than|Assertion [`'\"]?\w+ *[<>])\D{0,30}\d.*"
    r"|^.*(?:too (?:small|large|big|few|many)|not supported|invalid (?:size|input|n\b)).*"
)
_REFUSING = ("ValueError", "AssertionError", "Exception")
_WRONG_TYPE = ("TypeError", "AttributeError")
_CRASHES_ALWAYS = ("NameError", "NotImplementedError", "ImportError")


@dataclass(frozen=True)
class ProgramSolver:
    problem: AnyProblem
    name: str
    recipe: Recipe
    at_hand: AtHand
    folder: str  # Where the check was started. Tracebacks name files from there.
    method: Method | None = None
    guarded_lines: Collection[int] = ()  # An exception from one of these turns down a size.
    global_names: Collection[str] = ()  # One of these may be unset only for want of other input.
    is_named_counter: bool = False  # Then a number that it returns is its count of solutions.
    reading: Reading | None = None  # Without one it only probes, and keeps the raw output.

    def load(self) -> Search:
        """This runs in the worker."""
        caller = self.recipe.caller(self.at_hand, self.reading and self.reading.source)

        def search(instance: Any, request: Request) -> Events:
            if self.reading is None:
                output = caller.call(instance, request.limit, afresh=True)
                yield replace(self._transcript(output), output=output)
                return False
            if experiment := request.options.get("experiment"):
                return (yield from self._with_edits(experiment))
            self._refuse_unserved(self.reading, request)
            if request.trace or request.options.get("count_nodes"):
                output = yield from self._watched(watchable(), instance, request)
            else:
                output = caller.call(instance, self._most(request), request.fresh)
            return bool(output) and (yield from self.events(instance, output, request.ask))

        @cache
        def watchable() -> FunctionCaller | CommandCaller:
            if isinstance(recipe := self.recipe, Command) and recipe.script:
                return in_this_process(recipe, recipe.script).caller(self.at_hand, "printed")
            return caller

        return search

    def _most(self, request: Request) -> int | None:
        """How many answers to take from a generator. With a cost, only the last may be the best."""
        return request.limit if self.problem.cost and request.ask != "one" else request.wanted

    def _watched(
        self, caller: FunctionCaller | CommandCaller, instance: Any, request: Request
    ) -> Generator[Event, None, Output | None]:
        from .watch.nodes import watched
        from .watch.watcher import Watcher

        def run(watcher: Watcher) -> Output | None:
            output = None
            with watcher.watching():
                output = caller.call(instance, self._most(request), afresh=True)
                for text in output.visits:
                    watcher.on_visit(text)
            return output

        form = self.reading and self.reading.form
        return watched(run, self.name, self.problem, instance, request, form)

    def _with_edits(self, experiment: Experiment) -> Events:
        from .suspects.experiment import suspects

        recipe: Function = experiment.recipe
        caller = recipe.caller(self.at_hand, self.reading and self.reading.source)

        def search(instance: Any, request: Request) -> Events:
            return self.events(
                instance, caller.call(instance, self._most(request), True), request.ask
            )

        def load(codes: Sequence[CodeType]) -> Search:
            caller.take_code_of(recipe.with_code(codes))
            return search

        return suspects(self.problem, experiment, recipe.path, recipe.trees, load)

    def events(self, instance: Any, output: Output, ask: Ask) -> Events:
        """What one output says, under this solver's reading."""
        assert self.reading is not None
        yield (transcript := self._transcript(output))
        too_long = self.reading.from_print and len(output.printed) > MOST_PRINTED
        if output.ending == "flood" or too_long:
            return False
        if output.crash and output.ending == "crash":
            if not _raises_for_none(output.crash):
                raise self._crash_error(output.crash)
            return True
        if self.method and self.method.value:
            output = replace(output, value=self.method.value(output.value))
        try:
            answer = self.reading.answer(instance, output)
        except Unreadable as error:
            if output.value is True and ask == "one" and self._is_solved_already(instance):
                yield Claim(1)
                return True
            transcript.unread = True
            raise ProgramFault("unreadable", str(error)) from None
        returns_total = self.is_named_counter and type(output.value) is int and output.value > 0
        if returns_total and ask == "all" and answer.listed and answer.total is None:
            answer.total = output.value
        is_unknown = output.changed or (output.printed.strip() and not answer.says_none)
        transcript.unread = answer.unread or bool(is_unknown and not self.reading.shown)
        if output.cuts:
            transcript.cuts = self.reading.partials(instance, output.cuts)
            transcript.cuts_read_as = self.reading.cuts_name or "nothing"
            transcript.has_more_cuts = len(output.cuts) >= MOST_CUTS
        if answer.listed is None:
            if answer.rounding:
                yield Tolerance(answer.rounding)
            yield from _figure(answer.figure, ask)
        else:
            yield from _Listing(self.problem, instance, answer, transcript).events(ask)
        return True

    def _is_solved_already(self, instance: Any) -> bool:
        """A search that returns the grid that it has filled may return True for a full one."""
        problem = self.problem
        try:
            solution = problem.read_solution(instance, problem.write(instance))
        except InputError:
            return False
        return problem.rules is not None and not problem.rules(instance, solution)

    def _transcript(self, output: Output) -> Transcript:
        worked, crash = output.processor_seconds, output.crash
        transcript = Transcript(
            seconds=output.seconds,
            # One that hardly used the processor was asleep, and did not wait for it.
            own_seconds=min(worked, output.seconds)
            if worked > output.seconds / 10
            else output.seconds,
            printed=output.printed[:2000],
            notes=output.notes,
        )
        if not (self.reading and self.reading.shown and self.reading.lists):
            transcript.returned = "" if output.value is None else shown(output.value)
        if len(output.printed) < 1000 and (said := _REFUSAL.search(output.printed)):
            transcript.refusal = said[0].strip()[:100]
        if output.asks_again:
            transcript.refusal = transcript.refusal or "it asks again"
        if crash:
            is_guarded = crash.is_deliberate and crash.line in self.guarded_lines
            if is_guarded or (not crash.error_type and _REFUSAL.search(crash.traceback)):
                transcript.refusal = transcript.refusal or crash.cause
            if crash.is_deliberate and crash.error_type in _REFUSING:
                transcript.raised = crash.cause
            transcript.traceback = crash.traceback.replace(self.folder + os.sep, "")
            transcript.misfed = crash.at_input or crash.error_type in _WRONG_TYPE
            is_unset = any(f"name '{name}'" in crash.cause for name in self.global_names)
            transcript.always_crashes = crash.error_type in _CRASHES_ALWAYS and not is_unset
        return transcript

    def _crash_error(self, crash: Crash) -> Exception:
        if crash.error_type == "ModuleNotFoundError":
            return InputError(f"{crash.cause}; install it where twofold runs", source=self.name)
        if crash.file in ("<--call>", "<--set>"):
            return InputError(f"{crash.file[1:-1]} failed: {crash.cause}", source=self.name)
        return ProgramFault("program", crash.cause)

    def _refuse_unserved(self, reading: Reading, request: Request) -> None:
        """In a timing table, a program is never taken for more than it gives."""
        if request.given or request.part:
            raise CannotAnswer(f"{self.name} cannot be asked for a part of the solutions")
        if not reading.lists:
            served = (reading.ask,)
            does = "only counts" if reading.ask == "count" else "gives a figure and no solution"
        elif reading.ask in ("all", "count"):
            served, does = ("one", "all", "count", "unique", "best"), "lists in an order of its own"
        else:
            served, does = ("one", reading.ask), "gives one solution"
        if request.ask not in served:
            advice = f"use --ask {served[-1]}"
            raise CannotAnswer(
                f"{self.name} {does}, so it cannot answer --ask {request.ask}; {advice}"
            )


def _raises_for_none(crash: Crash) -> bool:
    """As in `raise Exception("no solution")`, or `raise NoPathError`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", crash.cause)
    return crash.is_deliberate and crash.error_type != "AssertionError" and says_no_solution(words)


def _figure(figure: Any, ask: Ask) -> Iterator[Claim]:
    """None says that there is no solution or, for `unique`, that there is not just one."""
    if ask == "unique" and figure is None:
        yield Claim(2, or_none=True)
    elif figure is None:
        yield Claim(0)
    elif ask == "best":
        yield Claim(cost=figure)
    else:
        yield Claim(int(figure))


@dataclass
class _Listing:
    """The solutions that a program gave for one instance, and the figures beside them."""

    problem: AnyProblem
    instance: Any
    answer: Answer
    transcript: Transcript

    def events(self, ask: Ask) -> Iterator[Event]:
        listed, total = self.answer.listed or [], self.answer.total
        if (
            ask in ("all", "count", "unique")
            and not self.problem.cost
            and total in (None, len(listed))
        ):
            yield from self._each(Found, listed)
            return
        # Sent as `Improved`, a solution is held against the rules and does not count as an answer.
        if len(listed) > 1 or self.answer.cost is not None or ask == "count":
            yield from self._each(Improved, listed)
        self._check_figures(listed, ask)
        if ask == "count" and total not in (None, len(listed)):
            yield Claim(total or 0)
        else:
            yield from self._each(Found, self._answers(listed, ask))

    def _each(self, event: type[Found | Improved], listed: Sequence[Given]) -> Iterator[Event]:
        transcript = self.transcript
        for given in listed:
            transcript.solution, transcript.raw, transcript.is_neat = (
                given.solution,
                given.raw,
                given.neat,
            )
            if given.flaw:
                text = partial_text(self.problem, self.instance, given.solution)
                raise InvalidSolution(text, given.flaw)
            yield event(given.solution)

    def _check_figures(self, listed: Sequence[Given], ask: Ask) -> None:
        total, stated, cost = self.answer.total, self.answer.cost, self.problem.cost
        different = len({given.solution for given in listed})
        if total not in (None, len(listed)) and ask in ("all", "count"):
            if ask == "all" or (total or 0) < len(listed):
                raise ProgramFault(
                    "inconsistent", f"it states a total of {total:,} and lists {len(listed):,}"
                )
            if different < len(listed):
                raise ProgramFault("inconsistent", "it prints one of its solutions twice")
        if stated is not None and cost and listed:
            best = self._by_cost(listed)[0][0]
            if not same_cost(best, stated, self.answer.rounding):
                cause = f"it states {self.problem.costing(stated)} for a solution of {best}"
                raise ProgramFault("inconsistent", cause)

    def _answers(self, listed: Sequence[Given], ask: Ask) -> Sequence[Given]:
        """For `best`, worse solutions on the way are allowed. Otherwise the worst one is judged."""
        if len(listed) < 2 or not self.problem.cost or ask == "one":
            return listed
        ranked = self._by_cost(listed)
        cost = ranked[0 if ask == "best" else -1][0]
        return [given for its_cost, given in ranked if surely_tied(its_cost, cost)]

    def _by_cost(self, listed: Sequence[Given]) -> list[tuple[Any, Given]]:
        """The best first."""
        assert self.problem.cost is not None
        costed = [(self.problem.cost(self.instance, given.solution), given) for given in listed]
        return sorted(costed, key=lambda pair: pair[0], reverse=self.problem.maximise)
