"""A Python file as a program: one of its functions, an expression among its names, or all of it."""

import ast
import hashlib
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..core.check_options import SCRIPT, CheckOptions
from ..core.commands import path_argument
from ..core.errors import InputError
from ..core.handing import Hints, Method
from ..core.problem import AnyProblem
from ..core.program import Entry, Guess
from .call.at_hand import names_in
from .call.recipes import Recipe, function_recipe, parsed_call, script_recipe
from .guess.file_entries import FileEntries
from .guess.hints import source_hints
from .program import UserProgram
from .source.guards import guards
from .source.outline import Definition, Outline, assigned_in, literal, mentions
from .source.routines import all_routines, routine_named, run_by
from .source.slices import does_something, sliced


def split_target(target: str) -> tuple[str, str | None]:
    """`FILE.py[:NAME]` as its two parts."""
    path, colon, name = target.rpartition(":")
    named = colon and re.fullmatch(r"[\w.]+", name) and not os.path.exists(target)
    return (path, name) if named else (target, None)


class FileProgram(UserProgram):
    def __init__(self, problem: AnyProblem, path: str) -> None:
        super().__init__(problem)
        if os.path.isfile(path) and not path.endswith(".py"):
            raise InputError(
                "not a Python file; for any other program, write -- COMMAND", None, path
            )
        self.outline = outline = Outline(path)
        self.fingerprint = hashlib.sha256(outline.source.encode()).hexdigest()[:16]
        self._guards = list(guards(outline))
        self.guarded_lines = {line for guard in self._guards for line in guard.lines}
        self._hints: dict[Any, Hints] = {}

    def name(self, options: CheckOptions) -> str:
        is_named = options.entry and not options.call and options.entry != SCRIPT
        return f"{self.outline.path}:{options.entry}" if is_named else self.outline.path

    def command(self, options: CheckOptions, flags: Sequence[str]) -> list[str]:
        entry = "" if options.call or not options.entry else f":{options.entry}"
        return [path_argument(self.outline.path) + entry, *flags]

    @cached_property
    def constants(self) -> dict[str, Any]:
        values = {n: literal(node) for n, node in assigned_in(self.outline.statements).items()}
        return {name: value for name, value in values.items() if value is not None}

    def method(self, options: CheckOptions) -> Method | None:
        routine = routine_named(self.outline, options.entry or "")
        if options.call or routine is None or self.problem.answers is None:
            return None
        name = routine.function.name.replace("_", "").lower()
        methods = self.problem.answers.handing.methods.items()
        method = next((each for key, each in methods if key.lower() == name), None)
        if method is None or not (routine.owner or method.even_outside_a_class):
            return None
        arguments = method.arguments(
            self.problem.typical_instances(
                self.problem.families[self.problem.family_name(method.family)]
            )[0]
        )
        if not routine.takes(len(arguments)):
            return None
        # Outside the judge's own class, it may not be written to the judge's whole statement.
        is_judges = routine.root == "Solution" or not method.even_outside_a_class
        return method if is_judges else replace(method, family=None, rules_out=lambda _: None)

    def call_text(self, options: CheckOptions) -> str | None:
        """None for the whole file as a script."""
        if options.call or options.entry in (None, SCRIPT):
            return options.call
        family = self.problem.families[self.problem.family_name(options.family)]
        arguments = list(self.at_hand(options).arguments(self.problem.typical_instances(family)[0]))
        routine = routine_named(self.outline, options.entry or "")
        return (
            routine.plain_call(arguments) if routine else f"{options.entry}({', '.join(arguments)})"
        )

    def recipe(self, options: CheckOptions) -> Recipe:
        if (call := self.call_text(options)) is None:
            return script_recipe(self.outline, options)
        names = {*self.roles(options).names, *names_in(call) & {"board", "input_file"}}
        return function_recipe(self.outline, options, call, names)

    def hints(self, options: CheckOptions) -> Hints:
        call, roles = self.call_text(options), self.roles(options)
        roots = frozenset(names_in(call) & self.outline.definitions.keys())
        key = (roots, call is None, options.family)
        if key not in self._hints:
            self._hints[key] = source_hints(self.outline, self._search_code(call), roles)
        text = " ".join([call or "", *options.sets.values(), options.stdin or ""])
        handed = names_in(text) & roles.names.keys()
        reads = self.outline.reads_input(self.outline.tree if call is None else parsed_call(call))
        return replace(self._hints[key], call=text, handed=handed | ({"text"} if reads else set()))

    def _search_code(self, call: str | None) -> list[ast.AST]:
        outline = self.outline
        if call is None:
            return [outline.tree]
        words = set(re.findall(r"\w+", call))
        called = [
            r
            for r in all_routines(outline)
            if (r.root if r == r.constructor else r.function.name) in words
        ]
        functions = {each.function for routine in called for each in run_by(outline, routine)}
        kept = sliced(outline, words & outline.definitions.keys(), ()).kept
        return [*functions, *(s for s, needed in kept if needed and not isinstance(s, Definition))]

    def entries(self, options: CheckOptions) -> Sequence[Entry]:
        return FileEntries(self, self.outline, options).entries()

    def guess(self, options: CheckOptions) -> Guess:
        guess, call = super().guess(options), self.call_text(options)
        routine = None if options.call else routine_named(self.outline, options.entry or "")
        return replace(
            guess,
            is_certain=self._is_certain(options, call),
            is_function=call is not None,
            implied_call=None if options.call or self.method(options) else call,
            needs_no_evidence=bool(routine and routine.is_stub()),
            stays_loaded=call is not None and not (options.call or options.sets),
            least_size=max(
                (max(g.numbers) for g in self._guards if g.leaves and max(g.numbers) <= 5),
                default=0,
            ),
            notes=[*guess.notes, *self._demo_notes(options, call)],
        )

    def _is_certain(self, options: CheckOptions, call: str | None) -> bool:
        """A number has only one form, and so has a judge's instance or a user's own."""
        if self.problem.numbered:  # Only a demo says how a board or a start value is meant.
            return not options.call or self.outline.has_demo or "board" not in names_in(call)
        is_plain = call is not None and not options.call
        return is_plain and bool(self.method(options) or "instance" in self.roles(options).names)

    def _demo_notes(self, options: CheckOptions, call: str | None) -> list[str]:
        outline = self.outline
        if call is None:
            return []
        roots = mentions(parsed_call(call)) & outline.definitions.keys()
        skipped = sliced(
            outline, roots or mentions(parsed_call(call)) & outline.bound, options.sets
        ).skipped
        if not (demo := [each for each in skipped if does_something(outline, each)]):
            return []
        advice = f"; to check its reading and printing too, name {outline.path}:{SCRIPT}"
        return [
            f"skipped the demo from line {demo[0].lineno}"
            + advice * any(map(outline.reads_input, demo))
        ]
