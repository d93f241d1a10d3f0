"""An append-only file of JSON lines that survives `kill -9`, in a folder that only we write to."""

import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self

from ..core.errors import InputError
from .system import try_lock

FORMAT = 1
_OPENING = b'{"format": '
_JOURNALS = ("runs.jsonl", "parts.jsonl")

Record = dict[str, Any]
Warn = Callable[[str], None]


class Journal:
    """Opening it takes a lock, so two processes never write to one."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            refuse_foreign(path.parent)
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("a+b", buffering=0)
            if not try_lock(self._file):
                self._file.close()
                raise InputError("another twofold is writing here", source=str(path.parent))
            self._end_last_line()
        except OSError as error:
            raise cannot_write(path, error) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def append(self, record: Record) -> None:
        unwritten = memoryview((json.dumps({"format": FORMAT} | record) + "\n").encode())
        try:
            while unwritten:
                unwritten = unwritten[self._file.write(unwritten) :]
        except OSError as error:
            raise cannot_write(self.path, error) from None

    def _end_last_line(self) -> None:
        """Drop half a record that a killed run left, so that the next has a line of its own."""
        last = b"\n"
        with self.path.open("rb") as lines:
            for last in lines:  # noqa: B007
                pass
        if last.endswith(b"\n"):
            return
        if _parsed(last) is None:
            self._file.truncate(self._file.seek(0, os.SEEK_END) - len(last))
        else:
            self._file.write(b"\n")


def records(path: Path, warn: Warn) -> Iterator[tuple[int, Record]]:
    """Each whole record with its line number. A damaged line is reported and skipped."""
    try:
        with path.open("rb") as lines:
            for number, line in enumerate(lines, 1):
                record = _parsed(line)
                if record is None and line.strip():
                    cause = "damaged" if line.endswith(b"\n") else "cut off"
                    warn(str(InputError(f"{cause}, and left out", number, str(path))))
                elif record is not None and record["format"] != FORMAT:
                    cause = f"format {record['format']!r} needs a newer twofold"
                    raise InputError(cause, number, str(path))
                elif record is not None:
                    yield number, record
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", source=str(path)) from None


def cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(f"cannot be written: {error.strerror or error}", source=str(path))


def _parsed(line: bytes) -> Record | None:
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) and "format" in record else None


def refuse_foreign(folder: Path) -> None:
    """Raise unless the folder is new, empty, or holds a journal that twofold wrote."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise InputError("is a file, where a folder is needed", source=str(folder))
    names = [entry.name for entry in folder.iterdir() if not entry.name.startswith(".")]
    journals = [folder / name for name in _JOURNALS if name in names]
    if names and not (journals and all(map(_is_ours, journals))):
        cause = "holds files that twofold did not write; choose a new or empty folder"
        raise InputError(cause, source=str(folder))


def _is_ours(journal: Path) -> bool:
    with journal.open("rb") as file:
        first = file.readline()
    if (record := _parsed(first)) is not None:
        return {"problem", "solver"} <= record.keys()
    return _OPENING.startswith(first[: len(_OPENING)])
