"""A program in any language: started afresh for each instance, which it reads as text."""

import os
import re
import shlex
import shutil
from collections.abc import Sequence
from contextlib import nullcontext
from time import perf_counter

from ...check.options import Options
from ...core.errors import InputError
from .process import Process
from .program import Aside, Output, Program, Question, filled_in, with_names

_INPUT_FILE = re.compile(rb"""(?<=[\0"'])([\w-]{1,40}\.in|input\.txt)(?=[\0"'])""")
_MOST_SEARCHED = 2**21


class Command(Program):
    reads_text = True

    def __init__(self, words: Sequence[str], options: Options) -> None:
        if options.call or options.sets:
            raise InputError("--call and --set are for Python files; a command takes --stdin")
        self._words, self._stdin = list(words), options.stdin
        self.name = shlex.join(words)
        found = shutil.which(words[0])
        if found is None:
            raise InputError(_why_not_runnable(words[0]), source=words[0])
        # It runs in a scratch folder, from which relative paths would lead nowhere.
        files = {word: os.path.abspath(word) for word in words[1:] if os.path.exists(word)}
        self._absolute = [os.path.abspath(found), *(files.get(word, word) for word in words[1:])]
        self._input_files = {name for path in (found, *files) for name in _files_named_in(path)}

    def call(
        self, question: Question, limit: float, most: int | None, aside: Aside = nullcontext
    ) -> Output:
        with aside():
            process = Process(self.is_timed)
        try:
            with aside():
                process.hand(filled_in(self._stdin or "{text}", question), self._input_files)
                words = [with_names(word, question.names) for word in self._absolute]
            began = perf_counter()
            try:
                process.start(words, piped=False)
            except OSError as error:
                raise InputError(f"cannot be run: {error.strerror}", source=self.name) from None
            output = Output(process.watch(process.has_ended, limit))
            output.seconds = perf_counter() - began
            with aside():
                process.stop()
                process.collect(output)
            return output
        finally:
            with aside():
                process.close()

    def command(self, options: Sequence[str]) -> list[str]:
        return [*options, "--", *self._words]

    def rebuilt(self, options: Options) -> Program:
        return Command(self._words, options)

    def close(self) -> None:
        """Nothing outlives a call."""


def _why_not_runnable(word: str) -> str:
    if not os.path.isfile(word):
        return "no such command"
    if os.access(word, os.X_OK):
        return f"no such command; for the file here, write ./{word}"
    return "it is not executable; compile it, or name its interpreter first"


def _files_named_in(path: str) -> list[str]:
    """Contest programs read `x.in`, and the name shows in a source or a compiled file alike."""
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return []
    with open(path, "rb") as stream:
        return [name.decode() for name in _INPUT_FILE.findall(stream.read(_MOST_SEARCHED))]
