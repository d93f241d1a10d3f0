"""A program's process: its own group and scratch folder, with limits on time, memory and output."""

import contextlib
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from time import monotonic
from typing import Any

import psutil

from ...check.abandon import MARK, WANTED
from ...run.system import Group, default_memory_limit, ending
from .program import Ending, Output

MOST_OUTPUT = 64 * 2**20
MOST_MEMORY = 2 * 2**30
MOST_CUTS = 5000
_POLL = 0.02
_MOST_STRETCH = 4
_CENSUS_EVERY = 0.25  # Finding a process's descendants means looking at every process there is.
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONIOENCODING": "utf-8",
    "PYTHONDONTWRITEBYTECODE": "1",
    "MPLBACKEND": "agg",
    "OPENBLAS_NUM_THREADS": "1",
    WANTED: str(MOST_CUTS),
}
_TRACEBACK = re.compile(
    r"^(Traceback \(most recent|Exception in thread|panic:|Unhandled exception|\s+at .*:\d+\)?$)"
    r"|panicked at|AddressSanitizer",
    re.MULTILINE,
)
_SHELLS_SIGNALS = (132, 134, 135, 136, 137, 139)  # A shell reports its child's signal as 128 + it.


class Process:
    """The files `input`, `output` and `errors` lie beside the folder that the program works in."""

    def __init__(self, by_the_clock: bool) -> None:
        self._stretch = 1 if by_the_clock else _MOST_STRETCH
        self._root = Path(tempfile.mkdtemp(prefix="twofold-check-")).resolve()
        self.folder = self._root / "work"
        self.input, self.output, self.errors = (self._root / name for name in ("in", "out", "err"))
        self.folder.mkdir()
        for file in (self.input, self.output, self.errors):
            file.touch()
        self._handed: set[Path] = set()
        self._group: Group | None = None

    @property
    def popen(self) -> subprocess.Popen[Any]:
        assert self._group is not None
        return self._group.process

    def start(self, command: Sequence[str], *, piped: bool) -> None:
        """If `piped`, the process talks to us through its own input and output."""
        # Java looks for classes in the current folder, which is about to change.
        environment = {"CLASSPATH": os.getcwd(), **os.environ, **_ENVIRONMENT}
        with self.input.open("rb") as given, self.output.open("ab") as output:
            ends: dict[str, Any] = {"stdin": given, "stdout": output}
            with self.errors.open("ab") as errors:
                self._group = Group(
                    command,
                    cwd=self.folder,
                    env=environment,
                    stderr=errors,
                    **(dict.fromkeys(ends, subprocess.PIPE) if piped else ends),
                )

    def hand(self, text: str, files: Iterable[str]) -> None:
        """Put the input on standard input, and in the files that the program is seen to open."""
        self._handed = {self.folder / name for name in files}
        for file in (self.input, *self._handed):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, "utf-8")

    def watch(self, is_done: Callable[[float], bool], limit: float) -> Ending:
        """Wait until `is_done`, which may block for the time it is given, or a limit is passed."""
        began = census = monotonic()
        worked = None
        while not is_done(_POLL):
            now, worked = monotonic(), self._worked() if worked is None else worked
            if now - began > limit and not self._is_starved(now - began, worked, limit):
                return "timeout"
            with_descendants = now - census > _CENSUS_EVERY
            census = now if with_descendants else census
            if self._resident(with_descendants) > min(MOST_MEMORY, default_memory_limit()):
                return "memory"
            if sum(map(_size, (self.output, self.errors, *self._written()))) > MOST_OUTPUT:
                return "flood"
        return "ended"

    def has_ended(self, patience: float) -> bool:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.popen.wait(patience)
        return self.popen.returncode is not None

    def collect(self, output: Output) -> None:
        """Add what the program wrote, and how its process ended if it has. Then forget both."""
        written = self._written()
        if output.ending == "ended":
            output.printed = "\n".join(map(_text, written)).strip("\n") or _text(self.output)
        complaints = []
        for line in _text(self.errors).splitlines():
            _, marked, partial = line.partition(MARK)
            (output.cuts if marked else complaints).append(partial.strip() if marked else line)
        del output.cuts[MOST_CUTS:]
        if output.ending == "ended" and (status := self.popen.returncode) is not None:
            _note_status(output, status, "\n".join(complaints[-25:]))
        for file in (self.output, self.errors):
            if _size(file):
                os.truncate(file, 0)
        for file in written:
            file.unlink(missing_ok=True)

    def stop(self) -> None:
        if self._group is not None:
            self._group.kill()

    def close(self) -> None:
        self.stop()
        if self._group is not None:
            self._end_strays()
        shutil.rmtree(self._root, ignore_errors=True)

    def _end_strays(self) -> None:
        """A child that left the group and outlived its parent still works in the scratch folder."""
        for pid in psutil.pids():
            with contextlib.suppress(psutil.Error):
                if pid > self.popen.pid and psutil.Process(pid).cwd() == str(self.folder):
                    psutil.Process(pid).kill()

    def _written(self) -> list[Path]:
        """The files in which a program may leave its answer, such as `x.out`."""
        names = (name for name in os.listdir(self.folder) if "out" in name.lower())
        return sorted({self.folder / name for name in names} - self._handed)

    def _worked(self) -> float:
        with contextlib.suppress(psutil.Error):
            return sum(psutil.Process(self.popen.pid).cpu_times()[:2])
        return 0.0

    def _is_starved(self, waited: float, worked_before: float, limit: float) -> bool:
        """On a busy machine a program has not had its time until it has had the processor."""
        with contextlib.suppress(psutil.Error):
            is_ready = psutil.Process(self.popen.pid).status() == psutil.STATUS_RUNNING
            had = self._worked() - worked_before
            return is_ready and had < 0.7 * limit and waited < self._stretch * limit
        return False

    def _resident(self, with_descendants: bool) -> int:
        total = 0
        with contextlib.suppress(psutil.Error):
            leader = psutil.Process(self.popen.pid)
            for each in (leader, *(leader.children(recursive=True) if with_descendants else ())):
                total += each.memory_info().rss
        return total


def _note_status(output: Output, status: int, complaints: str) -> None:
    """A signal or a traceback is a crash. An exit status alone is not: `return 1` is a habit."""
    if status in _SHELLS_SIGNALS:
        status = 128 - status
    in_thread = "Exception in thread" in complaints
    if status < 0 or ((status or in_thread) and _TRACEBACK.search(complaints)):
        output.ending = "crash"
        output.error = f"{complaints}\nit {ending(status)}".strip() if status < 0 else complaints
    elif status:
        said = f", saying {complaints.splitlines()[-1][:200]!r}" if complaints.strip() else ""
        output.notes.append(f"it {ending(status)}{said}")


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except OSError:
        return 0


def _text(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            return stream.read(min(_size(file), MOST_OUTPUT)).decode("utf-8", "replace")
    except OSError:
        return ""
