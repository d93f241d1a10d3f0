"""Reads instances from an argument: standard input, a range, a file, or the text itself."""

import ast
import io
import os
import re
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from importlib.util import decode_source
from itertools import chain, islice
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from .decoding import decoded, line_batches
from .errors import InputError, quoted
from .notes import collect_notes, noting_in
from .problem import AnyProblem
from .spreadsheets import tidied
from .text import LARGEST_NUMBER, whole

LONGEST_TEXT = 64_000_000  # Characters in one instance. A file may hold any number of instances.
LONGEST_RANGE = 100_000
NO_ARGUMENTS = "(no arguments)"
_LABEL_WIDTH = 24
_SHORT_TEXT = 2000  # Characters. Reading this many is too quick to matter to a time limit.

_NUMBER = re.compile(r"[+-]?[0-9]+")
_RANGE = re.compile(r"([+-]?[0-9]+)?\.\.([+-]?[0-9]+)?")
# Grids are full of dots and slashes too, so only a name with an extension is surely a path.
_FILE_NAME = re.compile(r"(?!.*://|.* / ).{0,240}[\w)]\.([a-z][a-z0-9]{1,4}|TXT|CSV)")
_MAYBE_PATH = re.compile(r"(?=.*[g-z]{2})[\w~./\\-]{1,240}")

Options = Mapping[str, Any]


class Entry(NamedTuple):
    instance: Any
    label: str  # Short, for a table: "8", "top95.txt:3".
    notes: tuple[str, ...] = ()  # What the reader took the text to mean. Show them to the person.


class Unread(NamedTuple):
    """The short text of one of a file's many instances, left for a worker to read."""

    text: str
    label: str
    source: str | None
    line: int

    def read(self, problem: AnyProblem) -> Entry | InputError:
        notes: list[str] = []
        try:
            instance = noting_in(notes).run(problem.read, self.text)
        except InputError as error:
            return _placed(error, self.source, self.line)
        return Entry(instance, self.label, (*dict.fromkeys(notes),))


Entries = Iterator[Entry | Unread | InputError]


def read_instances(
    problem: AnyProblem, arguments: Iterable[str], options: Options = MappingProxyType({})
) -> Iterator[Entry | InputError]:
    """Each instance in turn, or in its place the error that says what is wrong with it."""
    for entry in scan_instances(problem, arguments, options):
        yield entry.read(problem) if isinstance(entry, Unread) else entry


def scan_instances(problem: AnyProblem, arguments: Iterable[str], options: Options) -> Entries:
    """As `read_instances`, but the short texts in a file of many are not read yet."""
    for name in options:
        if name not in problem.options:
            yield InputError(f"{problem.name} takes no --{name.replace('_', '-')}")
            return
    for argument in arguments:
        try:
            yield from _from_argument(problem, argument, options)
        except InputError as error:
            yield error


def read_text(path: str | os.PathLike[str]) -> str:
    """A whole file, however it was encoded, with each line ended by a newline."""
    try:
        return "".join(f"{line}\n" for line in _LimitedLines(_file_text(path)).lines)
    except InputError as error:
        raise _placed(error, os.fspath(path)) from None


def read_python(path: str) -> str:
    """A program as Python itself reads it. If Python cannot, it is read as any other text."""
    text = read_text(path)
    with suppress(OSError, SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
        if (exact := decode_source(Path(path).read_bytes())) != text:
            ast.parse(exact)
        return exact
    return text


def label_of(text: str) -> str:
    """An instance's text on one short line."""
    label = " ".join("/".join(text[:200].strip().splitlines()).split())
    return label if len(label) <= _LABEL_WIDTH else label[: _LABEL_WIDTH - 3] + "..."


def _from_argument(problem: AnyProblem, argument: str, options: Options) -> Entries:
    if problem.command_lines and not _RANGE.fullmatch(argument.strip()):
        return iter([Entry(problem.read(argument, **options), label_of(argument) or NO_ARGUMENTS)])
    if argument == "-":
        return _from_source(problem, _input_text(), options, "standard input", "stdin")
    if problem.numbered and argument != ".." and (ends := _RANGE.fullmatch(argument.strip())):
        return _from_range(problem, ends, options)
    if _is_path(argument):
        name = os.path.basename(argument)
        entries = _from_source(problem, _file_text(argument), options, argument, name)
        return _named_if_alone(entries, name)
    if _FILE_NAME.fullmatch(argument):
        raise InputError("no such file", source=argument)
    return _from_text(problem, argument, options)


def _is_path(argument: str) -> bool:
    """Whether the argument names something on disk, and is not an instance that looks so."""
    # `../..` is an empty board. Windows also finds `#./..`, without looking for a folder `#.`.
    if _NUMBER.fullmatch(argument) or not argument.rstrip("/").rpartition("/")[2].strip("."):
        return False
    if os.name == "nt":
        # There a name's last dots and spaces are dropped, and `con` and `nul` name devices.
        is_on_disk = os.path.isfile(argument) or os.path.isdir(argument)
        return is_on_disk and not argument.endswith((".", " "))
    return os.path.exists(argument)


def _from_range(problem: AnyProblem, ends: re.Match[str], options: Options) -> Entries:
    name = f"the range {quoted(ends[0])}"
    if not (ends[1] and ends[2]):
        raise InputError(f"{name} needs both its ends, as in 4..12")
    low, high = (whole(end, "the end of a range", -LARGEST_NUMBER) for end in ends.groups())
    if low > high:
        raise InputError(f"{name} runs backward; write {high}..{low}")
    for end in (low, high):
        try:
            problem.read(str(end), **options)
        except InputError as error:
            raise InputError(error.cause, source=name) from None
    if high - low >= LONGEST_RANGE:
        raise InputError(f"{name} holds more than {LONGEST_RANGE:,} instances")
    for number in range(low, high + 1):
        yield from _from_text(problem, str(number), options)


def _from_text(problem: AnyProblem, text: str, options: Options) -> Entries:
    label = label_of(text)
    entries = _from_source(problem, [text], options, None, label)
    for entry in _named_if_alone(entries, label):
        entry = entry.read(problem) if isinstance(entry, Unread) else entry
        if isinstance(entry, Entry) or entry.source or "\n" in text.strip():
            yield entry
        elif not _MAYBE_PATH.fullmatch(text):
            yield InputError(entry.cause)
        elif "/" in text or "\\" in text:
            yield InputError("no such file", source=text)
        else:
            yield InputError(f"{entry.cause} (and there is no such file)")


def _from_source(
    problem: AnyProblem, pieces: Iterable[str], options: Options, source: str | None, name: str
) -> Entries:
    """The instances in a text that arrives in pieces. Errors name `source`, and labels `name`."""
    limited, notes = _LimitedLines(pieces, tidy=problem.is_built_in), []
    read = partial(problem.read, **options) if options else problem.read

    def entries() -> Entries:
        first, may_defer = None, False
        try:
            for first, text in (problem.separate or _all_as_one)(limited.lines):
                limited.taken = 0
                if may_defer and len(text) <= _SHORT_TEXT and not notes:
                    yield Unread(text, f"{name}:{first}", source, first)
                    continue
                may_defer = not options  # The first is always read, since it may be the only one.
                try:
                    instance = read(text)
                    yield Entry(
                        instance, f"{name}:{first}", (*dict.fromkeys(notes),) if notes else ()
                    )
                except InputError as error:
                    yield _placed(error, source, first if problem.separate else None)
                notes.clear()
        except InputError as error:
            yield _placed(error, source)
        else:
            if first is None:
                yield InputError(f"there is no {problem.name} instance in it", source=source)

    return collect_notes(entries(), notes)


def _all_as_one(lines: Iterator[str]) -> Iterator[tuple[int, str]]:
    text = "\n".join(lines)
    if text.strip():
        yield 1, text


def _named_if_alone(entries: Entries, name: str) -> Entries:
    """The only instance of a source needs no line number in its label."""
    head = list(islice(entries, 2))
    if len(head) == 1 and isinstance(head[0], Entry):
        head = [head[0]._replace(label=name)]
    return chain(head, entries)


def _placed(error: InputError, source: str | None, first: int | None = None) -> InputError:
    """The error with its place in `source`, for a text that starts there at line `first`."""
    if error.source:  # It is about another file, such as a word list.
        return error
    line = error.line if first is None else first + (error.line or 1) - 1
    return InputError(error.cause, line, source)


class _LimitedLines:
    """The lines of a text, refused once too much has been read since `taken` was set to 0."""

    def __init__(self, pieces: Iterable[str], tidy: bool = False) -> None:
        self.taken = 0
        batches = map(self._counted, line_batches(pieces))
        self.lines = chain.from_iterable(tidied(batches) if tidy else batches)

    def _counted(self, batch: list[str]) -> list[str]:
        self.taken += sum(map(len, batch)) + 16 * len(batch)  # An empty line costs memory too.
        if self.taken > LONGEST_TEXT:
            raise InputError(f"too long: the limit is about {LONGEST_TEXT // 10**6} MB")
        return batch


def _file_text(path: str | os.PathLike[str]) -> Iterator[str]:
    if os.path.isdir(path):
        raise InputError("this is a folder; name the files in it")
    try:
        with open(path, "rb") as stream:
            yield from decoded(stream)
    except FileNotFoundError:
        raise InputError("no such file") from None
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None


def _input_text() -> Iterator[str]:
    stream = getattr(sys.stdin, "buffer", None)
    try:
        if isinstance(stream, io.BufferedIOBase):
            yield from decoded(stream)
        else:  # Closed, or replaced by a notebook with something that holds only text.
            yield from sys.stdin or ()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror or error}") from None
