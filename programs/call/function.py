"""Calls a Python function, or evaluates `--call`, in the worker's own process."""

import ast
import builtins
import errno
import io
import marshal
import os
import pickle
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from itertools import islice
from time import perf_counter, process_time
from types import CodeType
from typing import Any, NamedTuple

from ...core.program_text import ProgramText
from ...core.solver import off_the_clock
from ...run.user_file import ProgramModule
from ..cell_functions import loads_edited
from .abandon import MOST_CUTS, WANTED
from .at_hand import INPUT_FILE, AtHand, input_text
from .command import ENVIRONMENT
from .crashes import describe
from .keyboard import Keyboard, TooManyPrompts
from .output import Output
from .read_option import ReadOption
from .streams import Streams, cannot_write, empty
from .values import attributes, parts, plain

CALLABLE = "function"  # What `--call` calls a function that was handed over from Python.
_SLOW_LOAD = 0.01  # Seconds.


class Step(NamedTuple):
    """One statement of `--call`."""

    code: bytes  # Marshalled, like all the code here.
    assigns: Collection[str]
    is_ours: bool  # It only prepares the arguments, so it is not timed.


@dataclass(frozen=True)
class Function:
    """All that the worker needs in order to make the call."""

    path: str
    steps: Sequence[Step]
    wanted: Collection[str]  # The names at hand that the options use.
    afresh: bool  # The file is loaded again for each call, which resets its globals.
    read: str | None = None
    statements: Sequence[tuple[bytes, bool]] = ()  # Of the file, and whether each is needed.
    pickled: bytes | None = None  # A function from the caller's process, in place of a file.
    sets: dict[str, bytes] = field(default_factory=dict)
    theirs: Collection[str] = ()  # The file's names that hide ours.
    variables: Collection[str] = ()  # The names in which it may leave its answer.
    stdin: str | None = None  # None if it reads no input.
    input_files: Collection[str] = ()
    expects_end: bool = False
    is_script: bool = False  # Its last step is a whole script, which is then the call.
    trees: Sequence[ast.Module] = ()  # Of its statements or its script, if it is to be edited.
    cells: ProgramText | None = None  # The source of `pickled`, if its `trees` are from a notebook.
    edited: Sequence[CodeType] = ()  # The code of those trees.

    def with_code(self, codes: Sequence[CodeType]) -> "Function":
        """With other code for each of its `trees`."""
        if self.cells:
            return replace(self, edited=codes)
        if self.is_script:
            return replace(self, steps=[*self.steps[:-1], Step(marshal.dumps(codes[0]), (), False)])
        needed = (needed for _, needed in self.statements)
        return replace(self, statements=list(zip(map(marshal.dumps, codes), needed, strict=True)))

    def caller(self, at_hand: AtHand, source: str | None) -> "FunctionCaller":
        return FunctionCaller(self, at_hand, source)


class FunctionCaller:
    def __init__(self, function: Function, at_hand: AtHand, source: str | None) -> None:
        """`source` says where the answer is. With None it looks everywhere, which is slower."""
        self._function, self._at_hand = function, at_hand
        self._source, self._explores = source, source is None
        self._streams = Streams(function.input_files)
        self._read = ReadOption(function.read) if function.read else None
        self.take_code_of(function)
        self._sets = {name: marshal.loads(code) for name, code in function.sets.items()}
        self._file = ProgramModule(function.path)
        self._globals: dict[str, Any] = {}
        self._names: dict[str, Any] = {}
        self._loads_slowly = True
        os.environ.update(ENVIRONMENT)
        os.dup2(self._streams.output, 1)
        self._stdout = _text_stream(1, "w")

    def take_code_of(self, function: Function) -> None:
        self._steps = [(marshal.loads(s.code), s.assigns, s.is_ours) for s in function.steps]
        self._statements = [(marshal.loads(code), needed) for code, needed in function.statements]
        self._edited = function.edited

    def call(self, instance: Any, most: int | None, afresh: bool) -> Output:
        """Take at most `most` answers from a generator."""
        function, output = self._function, Output()
        wanted = None if self._read or function.stdin else function.wanted
        self._names = self._at_hand.names(instance, wanted)
        keyboard = self._connect(self._names)
        before, result, error = {}, None, None
        try:
            if afresh or function.afresh or not self._globals:
                self._load()
            for code, assigns, is_ours in self._steps:
                if self._explores and not is_ours:
                    before = self._fillable() | before
                scope = self._scope()
                result = eval(code, scope) if is_ours else _timed(output, eval, code, scope)
                self._names |= {name: scope[name] for name in assigns if name in scope}
            if isinstance(result, Iterator):
                result = _timed(output, _drained, result, most, output)
        except MemoryError:
            raise
        except BaseException as raised:
            error = raised
            output.crash = describe(error, os.path.dirname(function.path), keyboard.empty_lines > 0)
            output.ending = "flood" if isinstance(error, TooManyPrompts) else "crash"
            output.asks_again = keyboard.asks_again
        self._collect(output, before, result)
        if output.crash:
            output.printed += output.crash.farewell
        if isinstance(error, SystemExit) and (output.printed.strip() or output.changed):
            output.ending = "ended"  # It is a habit to exit once the answer is given.
        if self._read:
            self._read.apply(output, self._scope(), result, error)
        return output

    def _connect(self, names: dict[str, Any]) -> Keyboard:
        """Fresh streams, whatever the last call did to its own."""
        function, input_file = self._function, str(self._streams.scratch.input)
        names[INPUT_FILE] = input_file
        if function.stdin:
            self._streams.hand(text := input_text(function.stdin, names))
            with open(input_file, "rb") as given:
                os.dup2(given.fileno(), 0)
            sys.stdin, sys.argv = _text_stream(0, "r"), [function.path, *text.split()]
        if self._stdout.closed:
            os.dup2(self._streams.output, 1)
            self._stdout = _text_stream(1, "w")
        sys.stdout = self._stdout
        if os.environ[WANTED] != ENVIRONMENT[WANTED]:
            os.environ[WANTED] = str(MOST_CUTS)
        builtins.input = keyboard = Keyboard(input_file, function.expects_end)
        return keyboard

    def _load(self) -> None:
        """Run the file's statements. Only those that the search needs may fail the load."""
        self._globals, began = {}, perf_counter()
        # Stopping the supervisor's clock takes longer than loading most files does.
        with off_the_clock() if self._loads_slowly else nullcontext():
            pickled, cells = self._function.pickled, self._function.cells
            if pickled and cells:
                names = {CALLABLE: loads_edited(pickled, cells, self._edited)}
            elif pickled:
                names = {CALLABLE: pickle.loads(pickled)}
            else:
                names = self._file.restart()
                names["__twofold_set__"] = lambda name: eval(self._sets[name], names | self._names)
            for code, needed in self._statements:
                try:
                    exec(code, names)
                except (Exception, SystemExit):
                    if needed:
                        raise
        self._globals, self._loads_slowly = names, perf_counter() - began > _SLOW_LOAD
        self._flush()
        empty(self._streams.output)  # What it prints while loading is no answer.

    def _scope(self) -> dict[str, Any]:
        theirs = {n: self._globals[n] for n in self._function.theirs if n in self._globals}
        return self._globals | self._names | theirs

    def _variables(self) -> dict[str, Any]:
        """Where it may leave its answer: in these variables, or in an attribute of one."""
        scope = self._scope()
        found = {name: scope[name] for name in self._function.variables if name in scope}
        return found | {f"{n}.{a}": v for n in found for a, v in attributes(found[n]).items()}

    def _fillable(self) -> dict[str, Any]:
        variables = self._variables().items()
        return {n: plain(v) for n, v in variables if isinstance(v, list | dict) or _is_array(v)}

    def _collect(self, output: Output, before: dict[str, Any], result: Any) -> None:
        self._flush()
        self._streams.collect(output, with_files=self._explores or self._source != "returned")
        output.value = result if output.yielded else plain(result)
        if self._explores or self._source == "left":
            output.left = self._fillable()
            output.changed = frozenset(n for n, v in output.left.items() if v != before.get(n))
        if self._explores:
            others = {n: v for n, v in self._variables().items() if n not in self._function.wanted}
            inner = (each for name, value in others.items() for each in parts(name, value))
            found = [*parts("result", result), *others.items(), *inner]
            output.places = {expression: plain(value) for expression, value in found}

    def _flush(self) -> None:
        for stream in (sys.stdout, self._stdout, sys.__stdout__):
            if stream and not getattr(stream, "closed", True):
                try:
                    stream.flush()
                except OSError as error:
                    if error.errno != errno.EBADF:  # The program has closed the descriptor.
                        raise cannot_write(error) from None


def _timed(output: Output, work: Any, *arguments: Any) -> Any:
    began, worked = perf_counter(), process_time()
    try:
        return work(*arguments)
    finally:
        output.seconds += perf_counter() - began
        output.processor_seconds += process_time() - worked


def _drained(answers: Iterator[Any], most: int | None, output: Output) -> list[Any]:
    """Each item as it was when it was yielded, as a loop over the generator would see it."""
    found, last, is_reused = [], None, False
    for item in islice(answers, most):
        found.append(plain(item))
        is_reused = is_reused or (item is last and found[-1] != found[-2:][0])
        last = item
    if is_reused:
        output.notes.append(
            "it yields one list and goes on changing it: right in a loop, wrong in list(...)"
        )
    output.yielded = True
    return found


def _is_array(value: Any) -> bool:
    return hasattr(value, "tolist") and bool(getattr(value, "ndim", 0))


def _text_stream(descriptor: int, mode: str) -> io.TextIOWrapper:
    raw = io.FileIO(descriptor, mode, closefd=False)
    buffered = io.BufferedReader(raw) if mode == "r" else io.BufferedWriter(raw)
    return io.TextIOWrapper(buffered, "utf-8", newline=None if mode == "r" else "\n")  # pyright: ignore
