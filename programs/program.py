"""What all programs share: from options to a guess, to a probe, and to a solver."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from typing import Any

from ..core.check_options import CheckOptions
from ..core.errors import InputError
from ..core.input_habits import Hints, InputHabits, Method
from ..core.problem import AnyProblem
from ..core.program import Entry, Guess, Interpretation
from ..core.program_text import ProgramText
from ..core.run import Run
from ..core.solver import Request, Solver
from ..core.tokens import is_list
from ..run.recorder import run_here
from .call.at_hand import AtHand, compiled, names_in
from .call.output import Output
from .call.recipes import Recipe
from .guess.roles import Roles
from .guess.usual_input_habits import completed
from .read.inference import infer_readings
from .read.reading import Reading, Unreadable
from .solver import MOST_ANSWERS, ProgramSolver

Samples = Sequence[tuple[Any, Run]]
_MOST_SAMPLE_ANSWERS = 5000  # From a generator.
_ANSWER_NAME = re.compile(
    "(?i)sol|res|ans|out|count|cnt|total|found|ways|best|min|short|len|cost|dist|path|route|moves"
    "|ladder|chain|steps|cover|board|grid|queens|primes"
)
_COUNTER = re.compile(r"(?i)\b(count|total)(?!\w*(node|call|step|move))\w*(\([^;]*)?$")
_RETURNS_A_STATISTIC = re.compile(
    r"(?i)return \(?(\S+, [\w.]*NAME\S*$|[\w.]*NAME\S*, \S+$)".replace(
        "NAME", "(node|call|explor|expand|iter|backtrack|time|elapsed|count|steps|tries|weight|wt)"
    ),
    re.MULTILINE,
)


class UserProgram(ABC):
    """A `core.program.Program`. Its subclasses are a Python file, a function and a command."""

    fingerprint: str
    guarded_lines: Collection[int] = ()
    global_names: Collection[str] = ()

    def __init__(self, problem: AnyProblem) -> None:
        self.problem = problem
        self._habits = cache(self._habits_of)
        self.typical_instance = cache(self._typical_instance)

    @abstractmethod
    def name(self, options: CheckOptions) -> str: ...

    @abstractmethod
    def entries(self, options: CheckOptions) -> Sequence[Entry]: ...

    @abstractmethod
    def recipe(self, options: CheckOptions) -> Recipe: ...

    @abstractmethod
    def hints(self, options: CheckOptions) -> Hints: ...

    @property
    def source(self) -> ProgramText | None:
        return None

    def editable(self, options: CheckOptions) -> Recipe:
        raise InputError("only Python can be edited")

    def method(self, options: CheckOptions) -> Method | None:
        return None

    @cached_property
    def constants(self) -> dict[str, Any]:
        """The program's own names that `--only` may use."""
        return {}

    def at_hand(self, options: CheckOptions) -> AtHand:
        family = self.problem.families[self.problem.family_name(options.family)]
        return AtHand(self.problem, (self.method(options) or family).arguments)

    def _typical_instance(self, family: str | None) -> Any:
        problem = self.problem
        return problem.typical_instances(problem.families[problem.family_name(family)])[0]

    def input_habits(self, options: CheckOptions) -> InputHabits:
        return self._habits(options.family)[0]

    def roles(self, options: CheckOptions) -> Roles:
        return self._habits(options.family)[1]

    def _habits_of(self, family_name: str | None) -> tuple[InputHabits, Roles]:
        problem = self.problem
        family = problem.families[problem.family_name(family_name)]
        arguments = family.arguments(self.typical_instance(family_name))
        own = problem.answers.input_habits if problem.answers else InputHabits()
        # What a problem declares is for its usual arguments, and another family may have others.
        usual = next(iter(problem.families.values())).arguments(self.typical_instance(None))
        is_usual = arguments.keys() == usual.keys()
        habits = completed(own if is_usual else InputHabits(), arguments)
        samples = map(AtHand(problem, family.arguments).names, problem.typical_instances(family))
        return habits, Roles(habits, list(samples))

    def guess(self, options: CheckOptions) -> Guess:
        if options.read:
            compiled(options.read, "--read")  # A mistake in it is told before any run.
        method, hints = self.method(options), self.hints(options)
        limits = [] if method else self.input_habits(options).limits
        signs = [(limit, limit.sign(hints)) for limit in limits]
        return Guess(
            options,
            accepts_only(self.problem, options, method, self.constants),
            method.rules_out if method else lambda _: None,
            shown_limits=[limit for limit, sign in signs if sign == "shown"],
            possible_limits=[limit for limit, sign in signs if sign == "possible"],
            notes=[method.summary] if method else [],
        )

    def within_limits(self, options: CheckOptions) -> Iterator[CheckOptions]:
        """Kept to the limits and families that the program shows, in each way that they allow."""
        limits = self.guess(options).shown_limits
        for limit in limits:
            if limit.only and not limit.family and limit.only not in (options.only or ""):
                options = options.within(limit.only)
        families = [] if options.family else [each.family for each in limits if each.family]
        if (meant := self.input_habits(options).families) and not (options.family or families):
            families = meant(self.hints(options))
        yield from [replace(options, family=name) for name in families] or [options]

    def probe(self, options: CheckOptions) -> tuple[Solver, Request]:
        most = {"one": 1, "first": 1, "unique": 2}.get(options.ask or "", _MOST_SAMPLE_ANSWERS)
        return self._solver(self._program_solver(options)), Request("all", most)

    def interpretations(
        self, options: CheckOptions, samples: Samples
    ) -> Iterator[list[Interpretation]]:
        """First as the program gives its answer, and then by each part of what it gives."""
        outputs = [output for _, run in samples if (output := _output_of(run))]
        values = [output.value for output in outputs]
        is_record = any(isinstance(v, tuple) and len({*map(type, v)}) > 1 for v in values)
        has_cost = self.problem.answers and self.problem.answers.come_with_cost
        if is_record and has_cost and not _RETURNS_A_STATISTIC.search(self.hints(options).code):
            yield [each for each in self._read(options, samples, None) if each.convention]
        if not is_record:
            yield self._read(options, samples, None)
        places = [place for output in outputs for place in output.places if _may_answer(place)]
        # It may return a statistic, and print its answer.
        places += ["printed" for o in outputs if o.printed and o.value and not is_list(o.value)]
        places = [] if options.read else list(dict.fromkeys(places))
        found = [each for place in places for each in self._read(options, samples, place)]
        yield [each for each in found if each.lists]
        yield [each for each in found if not each.lists and each.options.read != "printed"]
        if is_record:
            yield self._read(options, samples, None)

    def _read(
        self, options: CheckOptions, samples: Samples, place: str | None
    ) -> list[Interpretation]:
        """`place` is a `--read`. The samples' outputs are read again, with no new call."""
        options, method = replace(options, read=place or options.read), self.method(options)
        outputs = [_at_place(_output_of(run), place) for _, run in samples]
        seen = [(i, output) for (i, _), output in zip(samples, outputs, strict=True) if output]
        if method and method.value:
            seen = [(i, replace(output, value=method.value(output.value))) for i, output in seen]
        ask: Any = options.ask
        may_print = not (method or options.read)
        readings = infer_readings(
            self.problem, seen, ask=ask, form_name=options.convention, may_print=may_print
        )
        if place and not readings[0].shown:
            return []
        caller = self._program_solver(options)
        return [
            self._interpretation(options, replace(caller, reading=each), samples, outputs)
            for each in readings
        ]

    def _interpretation(
        self,
        options: CheckOptions,
        solver: ProgramSolver,
        samples: Samples,
        outputs: Sequence[Output | None],
    ) -> Interpretation:
        reading = solver.reading
        assert isinstance(reading, Reading)
        may_be_trail = not options.convention and _may_be_trail(reading, options.read)
        if not reading.is_default:
            options = replace(
                options, ask=reading.ask, convention=reading.name if reading.lists else None
            )
        # A list with no total beside it is all the solutions, even when only their number is asked.
        is_list_alone = (
            reading.ask == "count"
            and reading.lists
            and not any(
                output and _states_total(reading, instance, output)
                for (instance, _), output in zip(samples, outputs, strict=True)
            )
        )
        asked = "all" if is_list_alone else reading.ask
        request = Request(asked, None if asked == "count" else MOST_ANSWERS)
        runs = [
            self._replayed(solver, instance, output, request) if output else run
            for (instance, run), output in zip(samples, outputs, strict=True)
        ]
        unusual = "" if reading.is_default else reading.only_if
        return Interpretation(
            options,
            self._solver(solver),
            reading.ask,
            request,
            runs,
            convention=str(reading) if reading.shown else None,
            lists=reading.lists,
            from_print=reading.from_print,
            may_be_trail=may_be_trail,
            is_plainly_wrong=reading.is_plainly_wrong,
            note=unusual and f"assumed that {unusual}",
            needs_consent=unusual if reading.form and reading.form.alters else "",
        )

    def _replayed(
        self, solver: ProgramSolver, instance: Any, output: Output, request: Request
    ) -> Run:
        def search(instance: Any, request: Request) -> Any:
            return solver.events(instance, output, request.ask)

        return run_here(self.problem, Solver(solver.name, lambda: search), instance, request)

    def _program_solver(self, options: CheckOptions) -> ProgramSolver:
        recipe, at_hand = self.recipe(options), self.at_hand(options)
        return ProgramSolver(
            self.problem,
            self.name(options),
            recipe,
            at_hand,
            os.getcwd(),
            self.method(options),
            self.guarded_lines,
            self.global_names,
            not self.problem.cost and bool(_COUNTER.search(options.call or options.entry or "")),
        )

    def _solver(self, solver: ProgramSolver) -> Solver:
        load = partial(ProgramSolver.load, solver)
        return Solver(
            self.name(CheckOptions()),
            load,
            "your program",
            fingerprint=self.fingerprint,
            is_program=True,
            only_ask=solver.reading.ask if solver.reading and not solver.reading.lists else None,
        )


def accepts_only(
    problem: AnyProblem,
    options: CheckOptions,
    method: Method | None = None,
    constants: Mapping[str, Any] = {},
) -> Callable[[Any], bool]:
    """The test of `--only`, and of a judge's promises. `constants` are the program's own names."""
    promises = method.promises if method else lambda _: True
    if not options.only:
        return promises
    family = problem.families[problem.family_name(options.family)]
    at_hand = AtHand(problem, (method or family).arguments)
    code = compiled(options.only, "--only")
    wanted = names_in(options.only) & at_hand.names(problem.typical_instances(family)[0]).keys()

    def accepts(instance: Any) -> bool:
        try:
            return promises(instance) and bool(
                eval(code, {**constants, **at_hand.names(instance, wanted)})
            )
        except Exception as error:
            known = ", ".join(at_hand.names(instance))
            raise InputError(f"--only failed with {error!r}; it may use {known}") from None

    return accepts


def _may_answer(place: str) -> bool:
    """Any part of what it returns may be the answer. A variable has to be named like one."""
    return place.startswith("result and") or bool(_ANSWER_NAME.search(place.split(" and ")[-1]))


def _may_be_trail(reading: Reading, read: str | None) -> bool:
    """Whether it reads marks that the program left in a grid, and did not give as its answer."""
    is_variable = read is not None and not read.startswith(("result", "printed"))
    is_left = is_variable or reading.source == "left"
    return is_left and reading.form is not None and reading.form.may_be_trail


def _output_of(run: Run) -> Output | None:
    """None if the call was cut short."""
    return run.transcript and run.transcript.output


def _states_total(reading: Reading, instance: Any, output: Output) -> bool:
    try:
        return reading.answer(instance, output).total is not None
    except Unreadable:
        return False


def _at_place(output: Output | None, place: str | None) -> Output | None:
    """As it would have been with `--read place`."""
    if output is None or place is None or output.ending != "ended":
        return output
    value = output.printed if place == "printed" else output.places.get(place, output.value or None)
    return replace(output, value=value, yielded=False, left={}, changed=frozenset())
