"""The ways in which a Python file may be meant to be started, the likeliest first."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Protocol

from ...core.check_options import SCRIPT, CheckOptions
from ...core.errors import InputError, unknown
from ...core.handing import Handing, Hints, Method
from ...core.program import Entry, Guess
from ..call.at_hand import INPUT_FILE, names_in
from ..call.recipes import parsed_call
from ..source.outline import Outline, assigned_in, literal
from ..source.routines import Routine, all_routines, routine_named, run_by
from ..source.slices import sliced, unset_globals
from .calls import calls_to, sets_for
from .entry_points import is_named_for_solving, may_solve, searches
from .forms import argument_forms, input_texts
from .roles import Roles

_MOST_ROUTINES = 6
_MOST_CALLS = 6  # To one routine.


class Guesser(Protocol):
    """What the file's program can tell about any options."""

    def guess(self, options: CheckOptions) -> Guess: ...
    def within_limits(self, options: CheckOptions) -> Iterator[CheckOptions]: ...
    def method(self, options: CheckOptions) -> Method | None: ...
    def hints(self, options: CheckOptions) -> Hints: ...
    def handing(self, options: CheckOptions) -> Handing: ...
    def roles(self, options: CheckOptions) -> Roles: ...


class FileEntries:
    def __init__(self, program: Guesser, outline: Outline, given: CheckOptions) -> None:
        self._program, self._outline, self._given = program, outline, given
        self._handing, self._roles = program.handing(given), program.roles(given)
        self._arguments = self._handing.signatures[0].split(", ")
        self._reads_input = outline.reads_input(outline.tree)

    def entries(self) -> list[Entry]:
        given, outline = self._given, self._outline
        if given.call:
            return [Entry(partial(self._guesses, None, [given.call]))]
        if given.entry == SCRIPT or (given.stdin and not given.entry and self._reads_input):
            return [self._script()]
        if name := given.entry or self._assigned_solve():
            return self._named(name)
        methods = [each for each in all_routines(outline) if self._is_method(each)]
        routines = [*dict.fromkeys([*methods, *may_solve(outline)])][:_MOST_ROUTINES]
        calls = {
            each: found for each in routines if (found := self._calls(each)) or each in methods
        }
        # These take the whole instance as arguments. The others need start values or globals.
        whole = [
            each for each in calls if each in methods or self._takes_whole(each, calls[each][0])
        ]
        named = [each for each in whole if each in methods or is_named_for_solving(each)]
        first = named if self._reads_input or (given.sets and outline.has_demo) else whole
        if any(isinstance(each, ast.While) for each in outline.statements) and not any(
            map(partial(searches, outline), first)
        ):
            first = []  # The search is the script's own loop.
        peers = [
            r for r in first if not any(r in run_by(outline, o)[1:] for o in first) and r in named
        ]
        entries = {
            each: Entry(partial(self._guesses, each, calls[each]), each in peers and len(peers) > 1)
            for each in calls
        }
        later = [entry for routine, entry in entries.items() if routine not in first]
        script = [self._script()]
        is_script_likely = self._reads_input or given.sets or bool(whole and not first)
        return [
            *map(entries.__getitem__, first),
            *(script + later if is_script_likely else later + script),
        ]

    def _named(self, name: str) -> list[Entry]:
        outline = self._outline
        routines = [each for each in may_solve(outline) if each.root == name and each.owner]
        if routine := routine_named(outline, name):
            routines = [routine]
        routines.sort(key=lambda each: not self._is_method(each))
        if routines:
            return [Entry(partial(self._guesses, each, self._calls(each))) for each in routines]
        if name not in outline.bound:
            known = [each.name for each in all_routines(outline)] or [SCRIPT]
            raise InputError(unknown("function", name, known).cause, source=outline.path)
        return [Entry(lambda: iter([self._program.guess(replace(self._given, entry=name))]))]

    def _assigned_solve(self) -> str | None:
        """As in `solve = lambda n: ...` or `solve = cache(search)`, which no `def` shows."""
        value = self._outline.value_of("solve")
        while isinstance(value, ast.Call) and value.args:
            value = value.args[0]
        is_function = (
            isinstance(value, ast.Lambda) or getattr(value, "id", None) in self._outline.definitions
        )
        return "solve" if is_function else None

    def _is_method(self, routine: Routine) -> bool:
        return bool(self._program.method(replace(self._given, entry=routine.name)))

    def _calls(self, routine: Routine) -> list[str]:
        return calls_to(self._outline, routine, self._roles, self._handing.signatures)[:_MOST_CALLS]

    def _takes_whole(self, routine: Routine, call: str) -> bool:
        outline, sets = self._outline, self._given.sets
        handed = re.sub(r"^it = |; it\.", "", call)
        has_start_values = bool(re.search(r" = |[(,] ?(\d|\[|board\b)", handed))
        is_handed = bool(names_in(call) & {*self._roles.names, INPUT_FILE})
        uses_sets = set(sets) <= sliced(outline, [routine.root], sets).needed
        return (
            is_handed
            and uses_sets
            and not (has_start_values or unset_globals(outline, [routine.root], sets))
        )

    def _script(self) -> Entry:
        return Entry(partial(self._guesses, None, [None]))

    def _guesses(self, routine: Routine | None, calls: Sequence[str | None]) -> Iterator[Guess]:
        """Each call in its likeliest form, and only then in the others."""
        program, given = self._program, self._given
        if routine and (method := program.method(options := replace(given, entry=routine.name))):
            yield program.guess(replace(options, family=given.family or method.family))
            if method.value and routine.root == "Solution":
                return  # The judge's convention is then no guess.
        forms = [self._forms(routine, call) for call in calls]
        firsts = (each for form in forms if (each := next(form, None)))
        for options in chain(firsts, *forms):
            handed = program.hints(options).handed
            is_one_size = options.only or len(given.sizes or ()) == 1
            if program.roles(options).hold_instance(handed) or is_one_size:
                yield program.guess(options)

    def _forms(self, routine: Routine | None, call: str | None) -> Iterator[CheckOptions]:
        program, outline, given = self._program, self._outline, self._given
        start = replace(
            given, call=call, entry=routine.name if routine else None if call else SCRIPT
        )
        start = replace(start, sets=self._sets(start, routine))
        families = dict.fromkeys(each.family for each in program.within_limits(start))
        is_corner_case = len(families) == 1 and "rows" in self._roles.names
        for family in [given.family] if is_corner_case else families:
            options = replace(start, family=family)
            options = replace(options, sets=self._sets(options, routine))
            hints, roles = program.hints(options), program.roles(options)
            roots = names_in(call) & outline.definitions.keys()
            if not given.call and unset_globals(outline, roots, options.sets):
                continue
            if "text" in hints.handed - names_in(hints.call) or INPUT_FILE in names_in(call):
                forms = input_texts(options, self._handing, hints)
            else:
                numpy = next((name for name in ("np", "numpy") if name in outline.imported), None)
                forms = argument_forms(options, self._handing, hints, roles, numpy)
                forms = chain([options], forms) if given.call or given.sets else forms
            for form in forms:
                yield from program.within_limits(self._plain(form, routine))

    def _sets(self, options: CheckOptions, routine: Routine | None) -> dict[str, str]:
        outline = self._outline
        if options.call is None and self._reads_input:
            return dict(self._given.sets)
        if routine:
            routines = run_by(outline, routine) + (
                [routine.constructor] if routine.constructor else []
            )
        elif options.call:
            parsed_call(options.call)
            words = set(re.findall(r"\w+", options.call))
            routines = [
                r
                for each in all_routines(outline)
                if {each.root, each.function.name} & words
                for r in run_by(outline, each)
            ]
        else:
            routines = all_routines(outline)
        found = sets_for(outline, options.call, routines, self._program.roles(options))
        return found | dict(self._given.sets)

    def _plain(self, options: CheckOptions, routine: Routine | None) -> CheckOptions:
        """Without `--call`, where naming the function says the same."""
        if routine is None or not routine.takes(len(self._arguments)):
            return options
        call = re.sub(r"^it = (\w+\(\)); it\.", r"\1.", options.call or "")
        if call != routine.plain_call(self._arguments) or self._is_method(routine):
            return options
        keeps_state = routine.owner and not routine.returns_value()
        return (
            options if keeps_state or self._fills_globals(routine) else replace(options, call=None)
        )

    def _fills_globals(self, routine: Routine) -> bool:
        """A script that runs its search once need not reset what the search adds to."""
        outline = self._outline
        changed = outline.changes(routine.function)
        starts = assigned_in(outline.statements)
        tallies = [
            n
            for n in changed & starts.keys()
            if literal(starts[n]) is not None
            or isinstance(starts[n], ast.BinOp | ast.Call | ast.ListComp)
        ]
        return bool(tallies) and (outline.has_demo or not routine.returns_value())
