"""Calls a program that is a process of its own for each instance: a command, or a Python script."""

import os
import pickle
import re
import subprocess
import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from ...core.errors import InputError
from ...run.pickling import dumps
from ...run.process_group import start_group
from ...run.system import ending, is_crash
from . import visit
from .abandon import MOST_CUTS, WANTED
from .at_hand import INPUT_FILE, AtHand, command_word, input_text
from .crashes import Crash
from .output import Output
from .read_option import ReadOption
from .streams import Streams, cannot_write

ENVIRONMENT = {
    "PYTHONIOENCODING": "utf-8",
    "PYTHONDONTWRITEBYTECODE": "1",
    "MPLBACKEND": "agg",
    WANTED: str(MOST_CUTS),
}
_TRACEBACK = re.compile(
    r"^(Traceback \(most recent|Exception in thread|panic:|Unhandled exception|\s+at .*:\d+\)?$)"
    r"|panicked at|AddressSanitizer",
    re.MULTILINE,
)
_ABORT = re.compile(r"Assertion failed|terminate called|requested the Runtime to terminate")
_AT_INPUT = re.compile(r"Scanner|NumberFormat|FileNotFound|No such file|EOFError|ENOENT")
_SHELLS_SIGNALS = (132, 134, 135, 136, 137, 139)  # A shell reports its child's signal as 128 + it.


@dataclass(frozen=True)
class Script:
    path: str
    code: bytes  # Marshalled, like each of `sets`.
    sets: dict[str, bytes]
    wanted: Collection[str]  # The names at hand that `sets` use.
    argv_is_file: bool  # Its argument is the name of a file, and not the instance itself.
    expects_end: bool


@dataclass(frozen=True)
class Command:
    words: Sequence[str]  # With absolute paths, since it runs in a scratch folder.
    folder: str  # Where the check was started.
    stdin: str
    read: str | None
    input_files: Collection[str]
    script: Script | None = None

    def caller(self, at_hand: AtHand, source: str | None) -> "CommandCaller":
        return CommandCaller(self, at_hand)


def script_command() -> list[str]:
    return [sys.executable, "-P", "-m", f"{__package__}.script_main"]


class CommandCaller:
    def __init__(self, command: Command, at_hand: AtHand) -> None:
        self._command, self._at_hand = command, at_hand
        self._streams = Streams(command.input_files)
        self._read = ReadOption(command.read) if command.read else None
        self._job = self._streams.scratch.root / "job"
        # Java looks for classes in the current folder, which is no longer the user's.
        self._environment = {"CLASSPATH": command.folder, **os.environ, **ENVIRONMENT}

    def call(self, instance: Any, most: int | None, afresh: bool) -> Output:
        """Every call is afresh, and gives all that the program prints."""
        command, streams = self._command, self._streams
        names = self._at_hand.names(instance) | {INPUT_FILE: str(streams.scratch.input)}
        streams.hand(text := input_text(command.stdin, names))
        if command.script:
            words = [*command.words, self._job_for(command.script, text, names)]
        else:
            words = [command_word(word, names) for word in command.words]
        output = Output()
        status = self._run(words, output)
        complaints = streams.collect(output, with_files=True)
        if not (command.script and self._take_report(output)):
            _take_status(output, status, complaints)
        if self._read:
            error = RuntimeError(output.crash.cause) if output.crash else None
            self._read.apply(output, names, None, error)
        return output

    def _run(self, words: Sequence[str], output: Output) -> int:
        streams = self._streams
        with streams.scratch.input.open("rb") as given:
            try:
                group = start_group(
                    words,
                    stdin=given,
                    stdout=streams.output,
                    stderr=streams.errors,
                    env=self._environment | {visit.WANTED: os.environ.get(visit.WANTED, "")},
                )
            except (OSError, subprocess.SubprocessError) as error:
                raise InputError(f"cannot be run: {error}", source=words[0]) from None
        output.seconds, output.processor_seconds = group.wait()
        return group.kill()  # Whatever it left running ends with it.

    def _job_for(self, script: Script, text: str, names: dict[str, Any]) -> str:
        job = {
            "argv": [script.path, *([names[INPUT_FILE]] if script.argv_is_file else text.split())],
            "at_hand": {name: names[name] for name in script.wanted if name in names},
            "input_file": names[INPUT_FILE],
            "code": script.code,
            "sets": script.sets,
            "expects_end": script.expects_end,
        }
        try:
            self._job.write_bytes(dumps(job))
        except OSError as error:
            raise cannot_write(error) from None
        return str(self._job)

    def _take_report(self, output: Output) -> bool:
        """A script that raised an exception has left a report. False if there is none."""
        file = self._job.with_suffix(".report")
        if not file.exists():
            return False
        report = pickle.loads(file.read_bytes())
        file.unlink()
        output.crash, output.asks_again = report["crash"], report["asks_again"]
        if report["crash"].error_type == "SystemExit":
            output.printed += report["crash"].farewell
            status = "1" if report["crash"].farewell else report["crash"].cause.split()[-1]
            output.notes.append(f"it exited with status {status}")
        else:
            output.ending = "flood" if report["flooded"] else "crash"
        return True


def _take_status(output: Output, status: int, complaints: str) -> None:
    """A signal or a traceback is a crash. An exit status alone is not: `return 1` is a habit."""
    if status in _SHELLS_SIGNALS:
        status = 128 - status
    in_thread = "Exception in thread" in complaints
    # On Windows, `abort` may only exit with the status 3.
    is_abort = status == 3 and _ABORT.search(complaints)
    if is_crash(status) or is_abort or ((status or in_thread) and _TRACEBACK.search(complaints)):
        text = f"{complaints}\nit {ending(status)}".strip() if is_crash(status) else complaints
        lines = [line for line in text.splitlines() if line and not line[0].isspace()]
        named = [line for line in lines if re.search("Error|Exception|killed by|Assertion", line)]
        cause = (named or lines or ["it crashed"])[-1][:200]
        output.ending = "crash"
        output.crash = Crash(text, cause, at_input=bool(_AT_INPUT.search(text)))
    elif status:
        said = f", saying {complaints.splitlines()[-1][:200]!r}" if complaints.strip() else ""
        output.notes.append(f"it {ending(status)}{said}")
