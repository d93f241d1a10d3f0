"""Our side of a Python program's process."""

import contextlib
import inspect
import marshal
import os
import pickle
import queue
import re
import sys
import threading
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import IO, Any

from ...core.blame import short_path
from ...core.commands import path_argument
from ...core.errors import InputError
from ...core.tokens import Unordered
from .process import Process
from .program import Aside, Ending, Output, Program, Question, filled_in
from .sending import pickled

LOAD_SECONDS = 20.0  # Heavy imports are not the search's time.
_HOST = str(Path(__file__).with_name("host.py"))
_READING = re.compile(r"input\(|stdin|argv|\.read|open\(")
_FRAME = re.compile(r'File "(.*)", line \d+.*\n(.*)')


@dataclass
class Setup:
    """What the host needs to know. Code is marshalled."""

    path: str = ""
    folders: list[str] = field(default_factory=list)  # Where its own imports are found.
    statements: list[tuple[bytes, bool]] = field(default_factory=list)  # And if each is needed.
    supplied: dict[str, list[str]] = field(default_factory=dict)  # Names by module, put in scope.
    function: bytes | None = None  # Pickled, in place of a file.
    sets: dict[str, bytes] = field(default_factory=dict)
    steps: list[tuple[bytes, list[str]]] = field(default_factory=list)  # And the names each binds.
    takes_arguments: bool = False  # The last step's value is a function of the instance.
    by_name: bool = False
    script: bool = False
    afresh: bool = False  # Load the file again for each call.
    theirs: list[str] = field(default_factory=list)  # Names of the file that ours do not hide.
    watched: list[str] = field(default_factory=list)  # Globals that it may fill.
    expects_end: bool = False  # It reads until EOFError.


class PythonProgram(Program):
    stdin: str | None = None
    input_files: Sequence[str] = ()
    argv_is_file = False
    wanted: Collection[str] = ()  # The names that the options use.

    def __init__(self, name: str, setup: Setup) -> None:
        self.name, self.setup = name, setup
        self._process: Process | None = None
        self._replies: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def command(self, options: Sequence[str]) -> list[str]:
        return [path_argument(self.name), *options]

    def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.close()
            with contextlib.suppress(OSError, AssertionError):
                assert process.popen.stdin is not None
                process.popen.stdin.close()

    def call(
        self, question: Question, limit: float, most: int | None, aside: Aside = nullcontext
    ) -> Output:
        report: dict[str, Any] = {}
        with aside():
            process = self._process or self._start()
            self._ask(process, question, most)
            ending = self._await(process, "loaded", report, max(limit, LOAD_SECONDS))
        began = perf_counter()
        if ending == "ended" and report.pop("loaded", False):
            ending = self._await(process, "stopped", report, limit)
        seconds = perf_counter() - began
        with aside():
            if ending == "ended" and "left" not in report:
                ending = self._await(process, "left", report, max(limit, LOAD_SECONDS))
            if ending == "ended" and (self.setup.script or "left" not in report):
                ending = process.watch(process.has_ended, limit)
            return self._output(process, ending, seconds, report)

    def _start(self) -> Process:
        self._process = process = Process(self.is_timed)
        words = [sys.executable, "-P", _HOST, str(process.input), str(process.output)]
        process.start(words, piped=True)
        self._replies = queue.SimpleQueue()
        streams = (process.popen.stdout, self._replies)
        threading.Thread(target=_read_replies, args=streams, daemon=True).start()
        _send(process, vars(self.setup))
        return process

    def _ask(self, process: Process, question: Question, most: int | None) -> None:
        argv = [self.setup.path]
        if self.reads_text:
            text = filled_in(self.stdin or "{text}", question)
            process.hand(text, self.input_files)
            argv += [str(process.input)] if self.argv_is_file else text.split()
        names = question.names
        if self.wanted:
            names |= {name: each for name, each in question.at_hand.items() if name in self.wanted}
        arguments = list(question.arguments)
        message = {"names": names, "arguments": arguments, "argv": argv, "most": most}
        _send(process, message, map(type, names.values()))

    def _await(self, process: Process, word: str, report: dict[str, Any], limit: float) -> Ending:
        """Gather replies into `report` until it holds `word`, is whole, or the host has gone."""

        def is_done(patience: float) -> bool:
            ended = process.popen.poll() is not None
            try:
                reply = self._replies.get(timeout=patience)
            except queue.Empty:
                return ended  # A child that it forked may still hold the pipe.
            if reply is None:
                self._replies.put(None)
                return True
            report.update({reply: True} if isinstance(reply, str) else reply)
            return word in report or "left" in report

        return process.watch(is_done, limit)

    def _output(
        self, process: Process, ending: Ending, seconds: float, report: dict[str, Any]
    ) -> Output:
        known = {name: report[name] for name in vars(Output()) if name in report}
        output = Output(**{"ending": ending, "seconds": seconds} | known)
        if ending != "ended":
            output.ending = ending
        alive = process.popen.returncode is None
        process.collect(output)
        if not (alive or self.setup.script or output.error):
            output.exited, output.error = True, "it ended its process instead of returning"
        if not alive or output.ending != "ended" or output.exited or report.get("has_children"):
            self.close()
        if output.ending == "crash":
            self._examine_crash(output, report.get("stage"))
        return output

    def _examine_crash(self, output: Output, stage: str | None) -> None:
        frames, cause = _FRAME.findall(output.error), output.error.splitlines()[-1]
        if cause.startswith("ModuleNotFoundError"):
            raise InputError(f"{cause}; install it where twofold runs", source=self.name)
        if stage == "load" and self.setup.function:
            raise InputError(f"cannot be sent to another process ({cause}); name its file instead")
        last = output.error[output.error.rfind('  File "') :]
        if options := re.match(r'  File "<(--call|--set)>"', last):
            raise InputError(f"{options[1]} failed: {cause}", source=self.name)
        output.at_input |= any(_READING.search(line) for _, line in frames[-1:])
        output.error = output.error.replace(os.getcwd() + os.sep, "")


def function_program(
    function: Callable[..., Any], arguments: Iterable[str] = (), call: str | None = None
) -> PythonProgram:
    """A function as it stands in this process, closure and all. `call` names it `function`."""
    file = getattr(inspect.getmodule(function), "__file__", None) or ""
    name = getattr(function, "__qualname__", type(function).__name__)
    try:
        sent = pickled(function, [function])
    except Exception as error:
        raise InputError(f"{name} cannot be sent to another process: {error}") from None
    steps = [(marshal.dumps(compile(call or "function", "<entry>", "eval")), [])]
    folders = [os.path.abspath(folder) for folder in sys.path]
    setup = Setup(file, folders, function=sent, steps=steps, takes_arguments=not call)
    program = PythonProgram(f"{short_path(file)}:{name}" if file else name, setup)
    program.self_contained = True
    program.has_command = os.path.isfile(file) and name.isidentifier()
    if program.has_command:
        program.implied_call = f"{name}({', '.join(arguments)})"
    return program


def _send(process: Process, message: Any, parts: Iterable[Any] = ()) -> None:
    assert process.popen.stdin is not None
    with contextlib.suppress(OSError):  # Its death is reported with the call.
        process.popen.stdin.write(pickled(message, parts))
        process.popen.stdin.flush()


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        return Unordered if name == "frozenset" else super().find_class(module, name)


def _read_replies(stream: IO[bytes], replies: "queue.SimpleQueue[Any]") -> None:
    with stream, contextlib.suppress(Exception):  # The pipe may end anywhere in a message.
        while True:
            replies.put(_Unpickler(stream).load())
    replies.put(None)
