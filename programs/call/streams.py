"""A program's input and output, which are files in its worker's scratch folder."""

import os
import re
from collections.abc import Collection
from pathlib import Path

from ...core.errors import InputError
from ...run.limits import MOST_OUTPUT
from ...run.scratch import Scratch, read_text
from . import visit
from .abandon import MARK, MOST_CUTS
from .output import Output

ANSWER_FILE = re.compile(
    r"(?i).*\.(out|ans)|(.*[_.-])?(out|output|result|answer|solution)s?\d*(\.txt)?"
)


class Streams:
    def __init__(self, input_files: Collection[str]) -> None:
        """`input_files` names the files that the program is seen to open."""
        self.scratch = Scratch.of_this_worker()
        self._handed = [self.scratch.work / name for name in input_files]
        self.output, self.errors = (
            os.open(file, os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0))
            for file in (self.scratch.output, self.scratch.errors)
        )
        os.dup2(self.errors, 2)  # So that `empty` rewinds the worker's own standard error too.
        os.chdir(self.scratch.work)

    def hand(self, text: str) -> None:
        try:
            for file in (self.scratch.input, *self._handed):
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(text.encode())
        except OSError as error:
            raise cannot_write(error) from None

    def collect(self, output: Output, with_files: bool) -> str:
        """Move what the program wrote into `output`, and return its standard error."""
        output.printed = self._drained(self.output, self.scratch.output)
        if with_files:
            output.printed = self._answer_files(bool(output.printed.strip())) or output.printed
        complaints = []
        for line in self._drained(self.errors, self.scratch.errors).splitlines():
            if visit.MARK in line:
                output.visits.append(line.partition(visit.MARK)[2].strip())
                continue
            _, marked, partial = line.partition(MARK)
            (output.cuts if marked else complaints).append(partial.strip() if marked else line)
        del output.cuts[MOST_CUTS:]
        return "\n".join(complaints[-25:])

    def _drained(self, descriptor: int, file: Path) -> str:
        if not os.lseek(descriptor, 0, os.SEEK_END):
            return ""
        text = _whole_text(file)
        empty(descriptor)
        return text

    def _answer_files(self, has_printed: bool) -> str:
        """What it wrote to a file such as `x.out`. If it printed nothing, any new file will do."""
        written = [each for each in sorted(self.scratch.work.iterdir()) if each not in self._handed]
        written = [each for each in written if each.is_file()]
        answers = [each for each in written if ANSWER_FILE.fullmatch(each.name)]
        if not (answers or has_printed):
            answers = [each for each in written if each.suffix != ".log"]
        text = "\n".join(map(_whole_text, answers)).strip("\n")
        for file in answers:
            try:
                file.unlink()
            except PermissionError:  # On Windows, the program has not closed it.
                os.truncate(file, 0)
        return text


def empty(descriptor: int) -> None:
    """On Windows a child does not append, but writes wherever the descriptor last was."""
    os.ftruncate(descriptor, 0)
    os.lseek(descriptor, 0, os.SEEK_SET)


def _whole_text(file: Path) -> str:
    """If the file can take no more, the output was cut short through no fault of the program."""
    text = read_text(file, MOST_OUTPUT)
    try:
        with file.open("ab", buffering=0) as stream:
            stream.write(b"\n")
    except OSError as error:
        raise cannot_write(error) from None
    return text


def cannot_write(error: OSError) -> InputError:
    limit = "raise `ulimit -f`, " if os.name == "posix" else ""
    return InputError(
        f"twofold cannot write the temporary files for the program's input and output "
        f"({error.strerror}); make room, {limit}or point TMPDIR at another folder"
    )
