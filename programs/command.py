"""A program in any language, given as the words of a command."""

import hashlib
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..core.check_options import CheckOptions
from ..core.commands import shell_words
from ..core.errors import InputError
from ..core.input_habits import Hints
from ..core.problem import AnyProblem
from ..core.program import Entry, Guess
from .call.at_hand import INPUT_FILE, names_in
from .call.recipes import Recipe, command_recipe, program_bytes
from .guess.forms import input_texts
from .program import UserProgram


class CommandProgram(UserProgram):
    def __init__(self, problem: AnyProblem, words: Sequence[str]) -> None:
        super().__init__(problem)
        # Before Python 3.12, `which` does not find `./mine.exe` by the name `./mine`.
        found = shutil.which(words[0]) or (os.name == "nt" and shutil.which(f"{words[0]}.exe"))
        if not found:
            raise InputError(_why_not_runnable(words[0]), source=words[0])
        self._words = list(words)
        # It runs in a scratch folder, from which relative paths would lead nowhere.
        others = [os.path.abspath(word) if os.path.exists(word) else word for word in words[1:]]
        self._absolute = [os.path.abspath(found), *others]
        # A stored timing must not outlive a new build of the program.
        built = [os.stat(word).st_mtime_ns for word in self._absolute if os.path.isfile(word)]
        identity = f"{self._absolute}{built}".encode() + program_bytes(self._absolute)
        self.fingerprint = hashlib.sha256(identity).hexdigest()[:16]

    def name(self, options: CheckOptions) -> str:
        return shell_words([*self._words, *options.more_words])

    def command(self, options: CheckOptions, flags: Sequence[str]) -> list[str]:
        return [*flags, "--", *self._words, *options.more_words]

    def recipe(self, options: CheckOptions) -> Recipe:
        return command_recipe(self._absolute, options)

    def hints(self, options: CheckOptions) -> Hints:
        handed = names_in(options.stdin) & self.roles(options).names.keys()
        return Hints(call=options.stdin or "", handed=frozenset(["text", *handed]))

    def entries(self, options: CheckOptions) -> Sequence[Entry]:
        if options.call or options.sets:
            raise InputError("--call and --set are for Python files; a command takes --stdin")
        return [Entry(lambda: self._guesses(options))]

    def guess(self, options: CheckOptions) -> Guess:
        opens_files = re.search(rb"f(re)?open|[oi]?fstream|File", program_bytes(self._absolute))
        return replace(
            super().guess(options),
            is_certain=self.problem.numbered,
            is_opaque=True,
            opens_files=bool(opens_files),
        )

    def _guesses(self, options: CheckOptions) -> Iterator[Guess]:
        texts = list(input_texts(options, self.input_habits(options), self.hints(options)))
        has_argument = any(re.search(r"\{\w+\}", word) for word in self._words)
        words = () if has_argument or options.stdin else ("{text}", f"{{{INPUT_FILE}}}")
        as_arguments = [replace(options, more_words=(word,)) for word in words]
        in_files = [replace(each, more_words=words[1:]) for each in texts[1:7] if words]
        for each in (*texts, *as_arguments, *in_files):
            yield from map(self.guess, self.within_limits(each))


def _why_not_runnable(word: str) -> str:
    if not os.path.isfile(word):
        return "no such command"
    if os.name == "posix" and os.access(word, os.X_OK):
        return f"no such command; for the file here, write ./{word}"
    return "it is not executable; compile it, or name its interpreter first"
