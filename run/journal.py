"""An append-only file of JSON lines that survives `kill -9`, in a folder that only we write to."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import Any, Self

from ..core.errors import InputError
from ..core.run import Run

FORMAT = 1
_OPENING = b'{"format": '
_JOURNALS = ("runs.jsonl", "parts.jsonl")
_RUN_TYPES: dict[str, Any] = {
    **dict.fromkeys(("problem", "instance", "solver", "ask", "status"), str),
    **dict.fromkeys(("count", "peak_bytes", "seed", "repeat"), int),
    "nodes": int | None,
    **dict.fromkeys(("seconds", "build_seconds"), int | float),
}

Record = dict[str, Any]
Warn = Callable[[str], None]


class Journal:
    """Opening it takes a lock, so two processes never write to one."""

    def __init__(self, path: Path) -> None:
        import filelock  # It is slow to import.

        self.path = path
        # The lock is on a file of its own, since on Windows a locked file cannot be read.
        lock = filelock.FileLock(path.with_name(f".{path.name}.lock"), thread_local=False)
        try:
            refuse_foreign(path.parent)
            path.parent.mkdir(parents=True, exist_ok=True)
            with ExitStack() as stack:
                self._file = stack.enter_context(path.open("a+b", buffering=0))
                stack.enter_context(lock.acquire(blocking=False))
                self._end_last_line()
                self._held = stack.pop_all()
        except filelock.Timeout:
            raise InputError("another twofold is writing here", source=str(path.parent)) from None
        except OSError as error:
            raise cannot_write(path, error) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._held.close()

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
        for last in _lines(self.path):  # noqa: B007
            pass
        if last.endswith(b"\n"):
            return
        if _parsed(last) is None and _starts_a_record(last):
            self._file.truncate(self._file.seek(0, os.SEEK_END) - len(last))
        else:
            self._file.write(b"\n")


def records(path: Path, warn: Warn) -> Iterator[tuple[int, Record]]:
    """Each whole record with its line number. A damaged line is reported and skipped."""
    try:
        for number, line in enumerate(_lines(path), 1):
            if (record := _parsed(line)) is None:
                cause = "damaged" if line.endswith((b"\n", b"\r")) else "cut off"
            elif (found := record["format"]) == FORMAT:
                yield number, record
                continue
            elif isinstance(found, int) and found > FORMAT:
                raise InputError(f"format {found} needs a newer twofold", number, str(path))
            else:
                cause = f"not a run (format is {found!r:.40})"
            if line.strip():
                warn(str(InputError(f"{cause}, and left out", number, str(path))))
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", source=str(path)) from None


def run_in(record: Record, **more_types: Any) -> Run:
    """Raises TypeError, with the field's name, if one is missing or of the wrong type."""
    for name, kind in (_RUN_TYPES | more_types).items():
        if not isinstance(record.get(name, ...), kind):
            found = f"{record[name]!r:.40}" if name in record else "missing"
            raise TypeError(f"{name} is {found}")
    if not isinstance(record.get("inputs", {}), dict):
        raise TypeError(f"inputs is {record['inputs']!r:.40}")
    return Run.from_json(record)


def _lines(path: Path) -> Iterator[bytes]:
    """With their ends, which an editor may have changed."""
    with path.open("rb") as lines:
        for line in lines:
            yield from line.splitlines(keepends=True)


def cannot_write(path: Path, error: OSError) -> InputError:
    # Windows lets no one replace a file that a spreadsheet has open.
    may_be_open = os.name == "nt" and isinstance(error, PermissionError) and os.path.isfile(path)
    advice = "; if another program has it open, close it there" if may_be_open else ""
    return InputError(f"cannot be written: {error.strerror or error}{advice}", source=str(path))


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
    foreign = next((journal.name for journal in journals if not _is_ours(journal)), None)
    if foreign or (names and not journals):
        reason = f" (the lines of {foreign} are not its records)" if foreign else ""
        cause = f"holds files that twofold did not write{reason}; choose a new or empty folder"
        raise InputError(cause, source=str(folder))


def _is_ours(journal: Path) -> bool:
    """An editor may have put a line above the first record, or damaged that one."""
    top = [*islice(_lines(journal), 3)]
    if found := [record for line in top if (record := _parsed(line)) is not None]:
        return any({"problem", "solver"} <= record.keys() for record in found)
    return not top or _starts_a_record(top[0])


def _starts_a_record(line: bytes) -> bool:
    return _OPENING.startswith(line[: len(_OPENING)])
