"""A Python file as a program: a function in it, an expression among its names, or all of it."""

import ast
import hashlib
import os
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from itertools import chain
from typing import Any

from ..core.check_options import SCRIPT, CheckOptions
from ..core.commands import path_argument
from ..core.errors import InputError
from ..core.input_habits import Hints, Method
from ..core.problem import AnyProblem
from ..core.program import Entry, Guess
from ..core.program_text import ProgramText
from .call.at_hand import INPUT_FILE, names_in
from .call.function import Function
from .call.recipes import Recipe, editable_script, function_recipe, parsed_call, script_recipe
from .guess.forms import argument_forms, input_texts
from .guess.hints import source_hints
from .guess.sets import sets_for
from .guess.starts import Start, starts
from .program import UserProgram
from .source.guards import guards
from .source.outline import (
    Definition,
    Outline,
    assigned_in,
    called_name,
    calls_in,
    literal,
    mentions,
)
from .source.routines import Routine, all_routines, routine_named, routines_run_by
from .source.slices import does_something, sliced, unset_globals

_LARGEST_LEAST_SIZE = 5


def split_target(target: str) -> tuple[str, str | None]:
    """`FILE.py[:NAME]` as its two parts."""
    path, colon, name = target.rpartition(":")
    named = colon and re.fullmatch(r"[\w.]+", name) and not os.path.exists(target)
    return (path, name) if named else (target, None)


class FileProgram(UserProgram):
    def __init__(self, problem: AnyProblem, path: str) -> None:
        super().__init__(problem)
        if os.path.isfile(path) and not path.lower().endswith(".py"):
            cause = "not a Python file; for any other program, write -- COMMAND"
            raise InputError(cause, source=path)
        self._outline = outline = Outline(path)
        self.fingerprint = hashlib.sha256(outline.source.encode()).hexdigest()[:16]
        found = list(guards(outline))
        self.guarded_lines = {line for guard in found for line in guard.lines}
        self.global_names = outline.global_names
        bounds = [max(guard.numbers) for guard in found if guard.leaves]
        self._least_size = max((each for each in bounds if each <= _LARGEST_LEAST_SIZE), default=0)
        self._search_hints = cache(self._hints_of_search)

    def name(self, options: CheckOptions) -> str:
        is_named = options.entry not in (None, SCRIPT) and not options.call
        return f"{self._outline.path}:{options.entry}" if is_named else self._outline.path

    def command(self, options: CheckOptions, flags: Sequence[str]) -> list[str]:
        entry = f":{options.entry}" if options.entry and not options.call else ""
        return [path_argument(self._outline.path) + entry, *flags]

    @cached_property
    def constants(self) -> dict[str, Any]:
        values = {n: literal(node) for n, node in assigned_in(self._outline.statements).items()}
        return {name: value for name, value in values.items() if value is not None}

    def method(self, options: CheckOptions) -> Method | None:
        routine = self._routine(options)
        return routine and self._method_of(routine)

    def recipe(self, options: CheckOptions) -> Recipe:
        if (call := self._call(options)) is None:
            return script_recipe(self._outline, options)
        names = {*self.roles(options).names, "board", INPUT_FILE}
        return function_recipe(self._outline, options, call, names)

    @property
    def source(self) -> ProgramText:
        return ProgramText.of_file(self._outline.path)

    def editable(self, options: CheckOptions) -> Function:
        if (call := self._call(options)) is None:
            return editable_script(self._outline, options)
        names = {*self.roles(options).names, "board", INPUT_FILE}
        return function_recipe(self._outline, options, call, names, with_trees=True)

    def hints(self, options: CheckOptions) -> Hints:
        call, outline = self._call(options), self._outline
        text = " ".join([call or "", *options.sets.values(), options.stdin or ""])
        handed = names_in(text) & self.roles(options).names.keys()
        handed |= {"text"} if self._reads_input(call) else set()
        routines = None if call is None else tuple(routines_run_by(outline, parsed_call(call)))
        hints = self._search_hints(routines, options.family)
        return replace(hints, call=text, handed=frozenset(handed))

    def entries(self, options: CheckOptions) -> Sequence[Entry]:
        judged = list(filter(self._method_of, all_routines(self._outline)))
        meant = self.input_habits(options).families
        likeliest = options.family or next(iter(meant(self.hints(options)) if meant else ()), None)
        found = starts(
            self._outline, options, self.roles(replace(options, family=likeliest)), judged
        )
        return [Entry(partial(self._guesses, options, start), start.is_peer) for start in found]

    def guess(self, options: CheckOptions) -> Guess:
        guess, call, routine = super().guess(options), self._call(options), self._routine(options)
        return replace(
            guess,
            is_certain=self._is_certain(options, call),
            has_our_parameters=self._has_our_parameters(options, routine),
            is_function=call is not None,
            needs_no_evidence=bool(routine and routine.is_stub()),
            stays_loaded=call is not None and not (options.call or options.sets),
            least_size=self._least_size,
            implied_call=None if options.call or self.method(options) else call,
            notes=[*guess.notes, *self._demo_notes(options, call)],
        )

    def _guesses(self, given: CheckOptions, start: Start) -> Iterator[Guess]:
        """Each call in its likeliest form, and only then in the others."""
        options = replace(given, entry=start.entry)
        if start.routine and (method := self._method_of(start.routine)):
            yield self.guess(replace(options, family=given.family or method.family))
            if method.value and start.routine.root == "Solution":
                return  # The judge's way of counting is then no guess.
        forms = [self._forms(replace(options, call=call), start.routine) for call in start.calls]
        firsts = (first for each in forms if (first := next(each, None)))
        for each in chain(firsts, *forms):
            is_handed = self.roles(each).hold_instance(self.hints(each).handed)
            is_handed &= bool(given.call or given.sets) or not self._lacks_a_number(each)
            family = self.problem.families[self.problem.family_name(each.family)]
            is_one_size = each.only or len(each.sizes or family.sizes) == 1
            if is_handed or is_one_size:
                yield self.guess(each)

    def _lacks_a_number(self, options: CheckOptions) -> bool:
        """Whether a target or a capacity stays the demo's. The program would be blamed for that."""
        ours = self.at_hand(options).arguments(self.typical_instance(options.family))
        handed, roles = self.hints(options).handed, self.roles(options)
        numbers = {name for name, value in ours.items() if type(value) is int}
        needed = numbers - {"n"} if numbers < ours.keys() else numbers  # A list shows its length.
        varying = {name for name in needed if len(set(roles.values(name))) > 1}
        return handed <= ours.keys() and bool(varying - handed)

    def _forms(self, given: CheckOptions, routine: Routine | None) -> Iterator[CheckOptions]:
        """One call, with the instance in each form, within the limits that it then shows."""
        outline, call = self._outline, self._call(given)
        families = dict.fromkeys(each.family for each in self.within_limits(self._with_sets(given)))
        for family in families:
            # What must be set depends on the family, and a form may show further limits.
            options = self._with_sets(replace(given, family=family))
            hints, roles, habits = (
                self.hints(options),
                self.roles(options),
                self.input_habits(options),
            )
            roots = names_in(call) & outline.definitions.keys()
            if routine and unset_globals(outline, roots, options.sets):
                continue
            if self._reads_input(call):
                forms = input_texts(options, habits, hints)
            else:
                numpy = next((name for name in ("np", "numpy") if name in outline.imported), None)
                as_typed = [options] if given.sets or (given.call and not routine) else []
                forms = chain(as_typed, argument_forms(options, habits, hints, roles, numpy))
            for form in forms:
                # A form may hand it more, and so show that it is meant for another family.
                is_meant = not habits.families or family in habits.families(self.hints(form))
                form = replace(
                    form, family=family if len(families) > 1 and is_meant else given.family
                )
                yield from self.within_limits(self._without_needless_call(form, routine))

    def _with_sets(self, options: CheckOptions) -> CheckOptions:
        call = self._call(options)
        if call is None and self._reads_input(call):
            return options
        tree = None if call is None else parsed_call(call)
        found = sets_for(self._outline, tree, self.roles(options))
        return replace(options, sets=found | dict(options.sets))

    def _without_needless_call(
        self, options: CheckOptions, routine: Routine | None
    ) -> CheckOptions:
        """Naming the function may say the same. It is then loaded once, and must keep no state."""
        plain = replace(options, call=None)
        call = re.sub(r"^it = (\w+\(\)); it\.", r"\1.", options.call or "")
        if not routine or self._method_of(routine) or call != self._call(plain):
            return options
        outline, returns = self._outline, routine.returns_value()
        fills_globals = outline.changes(routine.function) & assigned_in(outline.statements).keys()
        # A script that runs its search once need not reset what the search adds to.
        runs_once = fills_globals and (outline.has_demo or not returns)
        return options if runs_once or (routine.owner and not returns) else plain

    def _routine(self, options: CheckOptions) -> Routine | None:
        return None if options.call else routine_named(self._outline, options.entry or "")

    def _method_of(self, routine: Routine) -> Method | None:
        """The judge's signature that it has."""
        methods = {
            key.lower(): each for key, each in self.input_habits(CheckOptions()).methods.items()
        }
        words = (routine.function.name, *routine.parameters)
        name, *parameters = (each.replace("_", "").lower() for each in words)
        alike = (each for each in methods.values() if each.parameters == tuple(parameters))
        method = methods.get(name) or (None if routine.owner else next(alike, None))
        if method is None or not (routine.owner or method.even_outside_a_class):
            return None
        method = method.variants.get(tuple(parameters), method)
        if not routine.takes(len(method.arguments(self.typical_instance(method.family)))):
            return None
        # Outside the judge's own class, it may not be written to the judge's whole statement.
        is_judges = routine.root == "Solution" or not method.even_outside_a_class
        return method if is_judges else replace(method, family=None, rules_out=lambda _: None)

    def _call(self, options: CheckOptions) -> str | None:
        """The call that these options make. None for the whole file as a script."""
        if options.call or options.entry in (None, SCRIPT):
            return options.call
        arguments = list(self.at_hand(options).arguments(self.typical_instance(options.family)))
        if routine := self._routine(options):
            return routine.plain_call(arguments)
        return f"{options.entry}({', '.join(arguments)})"

    def _reads_input(self, call: str | None) -> bool:
        code = self._outline.tree if call is None else parsed_call(call)
        return self._outline.reads_input(code) or INPUT_FILE in names_in(call)

    def _hints_of_search(self, routines: Sequence[Routine] | None, family: str | None) -> Hints:
        """The search is these routines and the tables that they use, or else the whole file."""
        outline, code = self._outline, list[ast.AST]([self._outline.tree])
        if routines is not None:
            kept = sliced(outline, {each.root for each in routines}, ()).kept
            tables = [s for s, is_needed in kept if is_needed and not isinstance(s, Definition)]
            code = [*(each.function for each in routines), *tables]
        return source_hints(outline, code, self.roles(CheckOptions(family=family)))

    def _is_certain(self, options: CheckOptions, call: str | None) -> bool:
        """A number has only one form, and so has a judge's instance or a user's own."""
        if (
            self.problem.numbered and not self.input_habits(options).families
        ):  # Only a demo says how a board is meant.
            return not options.call or self._outline.has_demo or "board" not in names_in(call)
        is_plain = call is not None and not options.call
        return is_plain and bool(self.method(options) or "instance" in self.roles(options).names)

    def _has_our_parameters(self, options: CheckOptions, routine: Routine | None) -> bool:
        ours = self.at_hand(options).arguments(self.typical_instance(options.family))
        if self.input_habits(options).takes_usual_form(self.hints(options)):
            return self._hands_each_by_name(options, ours)
        return bool(routine and routine.required == [*ours]) and not self._outline.has_demo

    def _hands_each_by_name(self, options: CheckOptions, ours: Collection[str]) -> bool:
        """Whether the call hands over our arguments as they are, to parameters named for them."""
        roles, named = self.roles(options), set[str]()
        for call in calls_in(parsed_call(self._call(options) or "")):
            routine = routine_named(self._outline, called_name(call))
            for name, argument in zip(
                routine.parameters if routine else (), call.args, strict=False
            ):
                if (text := ast.unparse(argument)) in (roles.of(name), roles.of(name, 2)):
                    named.add(text)
        is_changed = any(re.search(rf"(?<![.\w]){name} = ", options.call or "") for name in ours)
        return named >= set(ours) and not is_changed

    def _demo_notes(self, options: CheckOptions, call: str | None) -> list[str]:
        outline = self._outline
        used = outline.bound & mentions(parsed_call(call or ""))
        roots = used & outline.definitions.keys() or used
        skipped = sliced(outline, roots, options.sets).skipped if call else []
        if not (demo := [each for each in skipped if does_something(outline, each)]):
            return []
        note = f"skipped the demo from line {demo[0].lineno}"
        advice = f"to check its reading and printing too, name {outline.path}:{SCRIPT}"
        return [f"{note}; {advice}" if any(map(outline.reads_input, demo)) else note]
