"""From `mine.py[:NAME]` and the options, or from a function, to a program that can be called."""

import ast
import marshal
import os
import re
import shlex
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace

from ...check.options import Options
from ...core.answers import Method
from ...core.errors import InputError, unknown
from ...problems.answers.vocabulary import BOARD_WORDS, SUPPLIED
from .entry import (
    Entry,
    all_entries,
    candidates,
    gives_answer,
    has_assigned_solve,
    literal,
    mute_solver,
    tallies,
    unset_globals,
)
from .entry import takes_instance as fits
from .naming import instance_globals, own_size
from .outline import Definition, Outline, assigned_in, bound_by, calls_in, mentions, opened_by
from .program import Program, Question, Uncallable
from .python import PythonProgram, Setup
from .slicing import derived_from, does_something, sliced, with_sets
from .suggesting import suggestions

SCRIPT = "__main__"
_DATA_FILE = re.compile(r"(?!.*out)[\w/-]+\.(txt|in|csv|dat)")


def split_target(target: str) -> tuple[str, str | None]:
    path, colon, name = target.rpartition(":")
    named = colon and re.fullmatch(r"[\w.]+", name) and not os.path.exists(target)
    return (path, name) if named else (target, None)


class FileProgram(PythonProgram):
    """A Python file: one of its functions, an expression among its names, or all of it."""

    def __init__(
        self,
        target: str,
        options: Options,
        problem: str,
        sample: Question,
        methods: Mapping[str, Method],
    ) -> None:
        path, name = split_target(target)
        if os.path.isfile(path) and not path.endswith(".py"):
            raise InputError(
                "not a Python file; for any other program, write -- COMMAND", None, path
            )
        full = os.path.abspath(path)
        super().__init__(target, Setup(full, [os.path.dirname(full)]))
        self._outline, self._options = Outline(path), options
        self._problem, self._sample, self._methods = problem, sample, methods
        self._size_globals: dict[str, str] = {}
        self.stdin, self.notes = options.stdin, []
        self.wanted = re.findall(r"\w+", " ".join([options.call or "", *options.sets.values()]))
        self._target, self._entry, self.global_names = target, None, self._outline.bound
        # The only size that is asked for is the one written into the file.
        self._has_one_instance = list((options.sizes or ())[:2]) == [
            own_size(self._outline, sample)
        ]
        self._prepare_names()
        if not (name or options.call or self.stdin) and has_assigned_solve(self._outline):
            name, self.name = "solve", f"{path}:solve"
        if options.call:
            self._prepare_call(options.call)
        elif entry := self._named(name) if name else self._found():
            self._prepare_function(entry)
        elif name and name != SCRIPT:
            self._prepare_alias(name)
        else:
            self._prepare_script()

    def excuse(self, question: Question) -> InputError | None:
        """A size that the call leaves as the file has it, and that is not this instance's."""
        for name, ours in self._size_globals.items():
            theirs = literal(self._outline.value_of(name))
            may_be_instance = (
                isinstance(theirs, int)
                or name == ours
                or re.search(f"(?i){BOARD_WORDS}|words", name)
            )
            if may_be_instance and theirs != question.arguments.get(ours):
                shown = f"{name} = {theirs}" if isinstance(theirs, int) else name
                words = [self.name, "--set", f"{name}={ours}", *self._options.words()]
                cause = f"the search reads the global {shown}, which the call does not set"
                return self._needs(cause, *words)
        return None

    def rebuilt(self, options: Options) -> Program:
        target = self._outline.path if options.call else self._target
        return FileProgram(target, options, self._problem, self._sample, self._methods)

    def other_calls(self, of_any_function: bool) -> list[Options]:
        is_named = bool(split_target(self._target)[1] or self._options.call or self.stdin)
        calls = self._calls(self._entry) if self._entry else []
        return calls + self._calls(None) if of_any_function and not is_named else calls

    def _calls(self, entry: Entry | None) -> list[Options]:
        found = suggestions(self._outline, self._sample, entry)
        calls = [replace(self._options, sets=sets, call=call) for sets, call in found]
        if not (entry or self._options.sizes) and (size := own_size(self._outline, self._sample)):
            calls.append(replace(self._options, sizes=range(size, size + 1)))
        return calls

    def _cannot(self, cause: str, entry: Entry | None = None) -> InputError:
        if calls := self._calls(entry):
            plain = self._needs(cause, self._outline.path, *calls[0].words())
            error = Uncallable(plain.cause, source=plain.source)
            error.reason, error.calls, error.build = cause, calls, self.rebuilt
            return error
        call = f"solve({', '.join(self._sample.arguments)})"
        advice = f"say how to call it, as in --call '{call}'"
        return InputError(f"{cause}; {advice}", source=self._outline.path)

    def _needs(self, cause: str, *words: str) -> InputError:
        command = shlex.join(["twofold", "check", self._problem, *words])
        return InputError(f"{cause}; try: {command}", source=self._outline.path)

    def _named(self, name: str) -> Entry | None:
        entries = all_entries(self._outline)
        named = [each for each in entries if name in (each.name, each.function.name)]
        if named:
            return min(named, key=lambda each: each.name != name)
        if isinstance(self._outline.definitions.get(name), ast.ClassDef):
            own = [each for each in entries if each.root == name]
            known = [each for each in own if each.function.name in self._methods]
            if known:
                return known[0]
            raise self._cannot(f"{name} is a class")
        if name != SCRIPT and name not in self._outline.bound:
            cause = unknown("function", name, [each.name for each in entries] or [SCRIPT]).cause
            raise InputError(cause, source=self._outline.path)
        return None

    def _found(self) -> Entry | None:
        """The function to check, or None for the file as a script."""
        outline, sets = self._outline, self._options.sets
        if self.stdin:
            return None
        for entry in all_entries(outline):
            if self._is_method(entry):
                return entry
        found = candidates(outline, self._sample.arguments, sets)
        has_demo = any(
            any(calls_in(s)) for s in outline.statements if not isinstance(s, Definition)
        )
        if len(found) == 1 and (
            not has_demo or set(sets) <= sliced(outline, [found[0].root], sets).needed
        ):
            return found[0]
        if has_demo and (sets or self._has_one_instance or outline.reads_input(outline.tree)):
            return None
        if len(found) > 1:
            cause = f"it has several functions that fit: {', '.join(each.name for each in found)}"
            raise self._needs(cause, f"{outline.path}:{found[0].name}", *self._options.words())
        if not found and (mute := mute_solver(outline, self._sample.arguments, sets)):
            return mute
        handed = ", ".join(self._sample.arguments)
        raise self._cannot(f"found no function that takes ({handed}) and gives an answer")

    def _is_method(self, entry: Entry) -> bool:
        method = self._methods.get(entry.function.name)
        is_known = method is not None and bool(entry.owner or method.even_outside_a_class)
        return is_known and entry.takes(len(self._sample.arguments))

    def _prepare_names(self) -> None:
        outline, setup = self._outline, self.setup
        missing = mentions(outline.tree) - outline.bound
        for module, names in SUPPLIED.items():
            wanted = [name for name in names.split() if name in missing]
            if wanted or module in missing:
                setup.supplied[module] = wanted
        setup.sets = {
            name: _compiled(_expression(text, "--set"), "<--set>", "eval")
            for name, text in self._options.sets.items()
        }
        setup.theirs = setup.watched = sorted(derived_from(outline, setup.sets))
        setup.afresh = bool(setup.sets or self._options.call)
        setup.expects_end = "EOFError" in outline.source

    def _prepare_function(self, entry: Entry) -> None:
        outline, arguments = self._outline, self._sample.arguments
        self.name, self._entry = f"{outline.path}:{entry.name}", entry
        if self._is_method(entry):
            self.method = self._methods.get(entry.function.name)
        if entry.takes(0) and not entry.takes(len(arguments)):
            if not (self.setup.sets or outline.reads_input(entry.function)):
                raise self._cannot(f"{entry.name} takes no instance", entry)
            return self._prepare_call(f"{entry.expression}()")
        is_plain = (
            self.method or fits(outline, entry, arguments) or entry.parameters == list(arguments)
        )
        if not is_plain:
            raise self._cannot(f"{entry.name} does not take ({', '.join(arguments)})", entry)
        if not gives_answer(outline, entry, arguments) and tallies(outline, entry):
            raise self._cannot(f"{entry.name} neither returns nor prints its answer", entry)
        self.setup.by_name = set(entry.parameters[: len(arguments)]) == set(arguments)
        self._prepare_alias(entry.expression)
        if self.setup.by_name:
            self.implied_call = (
                f"{entry.expression}({', '.join(entry.parameters[: len(arguments)])})"
            )
        return None

    def _prepare_alias(self, expression: str) -> None:
        """Call the value of an expression with the problem's arguments."""
        tree = _expression(expression, "the name")
        self.setup.steps, self.setup.takes_arguments = (
            [(_compiled(tree, "<entry>", "eval"), [])],
            True,
        )
        self.setup.theirs = [*self.setup.theirs, *mentions(tree)]
        self.self_contained = not self.setup.sets
        self.implied_call = f"{expression}({', '.join(self._sample.arguments)})"
        self._keep_for(mentions(tree))

    def _prepare_call(self, call: str) -> None:
        outline, setup = self._outline, self.setup
        try:
            tree = ast.parse(call.strip())
        except SyntaxError as error:
            raise InputError(f"--call is not Python: {error.msg}") from None
        for step in tree.body:
            if isinstance(step, ast.Expr):
                setup.steps.append((_compiled(ast.Expression(step.value), "<--call>", "eval"), []))
            else:
                code = _compiled(ast.Module([step], []), "<--call>", "exec")
                setup.steps.append((code, sorted(bound_by(step))))
        setup.afresh = True
        ours = mentions(tree) & self._sample.at_hand.keys() - set(setup.theirs)
        roots = mentions(tree) - ours - bound_by(tree)
        needed = self._keep_for(roots)
        setup.watched = sorted({*setup.watched, *needed & outline.bound & outline.changes(tree)})
        self.reads_text = outline.reads_input(tree)
        if not (ours or setup.sets or self.reads_text or self._has_one_instance):
            raise self._cannot("the call is the same for every instance")
        self._find_input_files()

    def _keep_for(self, roots: Iterable[str]) -> set[str]:
        outline, sets = self._outline, self._options.sets
        roots = list(roots)
        part = sliced(outline, roots, sets)
        if unset := unset_globals(outline, roots, sets):
            raise self._cannot(f"the search reads {unset[0]}, which only the file's demo sets")
        statements = with_sets(outline, (statement for statement, _ in part.kept), sets)
        future = [s for s in statements if getattr(s, "module", None) == "__future__"]
        self.setup.statements = [
            (_compiled(ast.Module([*future, statement], []), self.setup.path, "exec"), needed)
            for statement, (_, needed) in zip(statements, part.kept, strict=True)
        ]
        # Where the size is handed over, a global that only sizes arrays is a bound, not the size.
        used = outline.reach(roots) if self.setup.takes_arguments else part.needed
        self._size_globals = instance_globals(outline, self._sample, used, sets)
        if demo := [statement for statement in part.skipped if does_something(outline, statement)]:
            self.notes = [f"skipped the demo from line {demo[0].lineno}"]
            if any(map(outline.reads_input, demo)):
                self.notes[0] += (
                    f"; to check its reading and printing too, name {outline.path}:{SCRIPT}"
                )
        return part.needed

    def _prepare_script(self) -> None:
        outline = self._outline
        body = with_sets(outline, outline.tree.body, self._options.sets)
        self.setup.statements = [(_compiled(ast.Module(body, []), self.setup.path, "exec"), True)]
        self.setup.script = True
        self.reads_text = outline.reads_input(outline.tree)
        if not (self.reads_text or self.setup.sets or self._has_one_instance):
            raise self._cannot("it reads no input")
        self._find_input_files()

    def _find_input_files(self) -> None:
        known = assigned_in(ast.walk(self._outline.tree))
        opened = [
            known.get(getattr(node, "id", ""), node) for node in opened_by(self._outline.tree)
        ]
        self.argv_is_file = any("argv" in ast.unparse(node) for node in opened)
        names = list(map(literal, opened))
        if None in names:  # The name reaches `open` by way of a parameter.
            texts = (getattr(node, "value", None) for node in ast.walk(self._outline.tree))
            names += [text for text in texts if _DATA_FILE.fullmatch(str(text))]
        self.input_files = [
            name
            for name in names
            if isinstance(name, str) and name and not os.path.isabs(name) and ".." not in name
        ]


def _expression(text: str, what: str) -> ast.Expression:
    try:
        return ast.parse(text.strip(), mode="eval")
    except SyntaxError as error:
        raise InputError(f"{what} is not a Python expression: {error.msg}") from None


def _compiled(tree: ast.Module | ast.Expression, file: str, mode: str) -> bytes:
    with warnings.catch_warnings(action="ignore"):
        return marshal.dumps(
            compile(ast.fix_missing_locations(tree), file, mode, dont_inherit=True)
        )
