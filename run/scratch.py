"""The folder in which a user's program works, and the files that catch what it prints."""

import contextlib
import os
import shutil
import tempfile
from pathlib import Path

import psutil

VARIABLE = "TWOFOLD_SCRATCH"  # Tells a worker where its folder is.


class Scratch:
    """The files for the standard streams lie outside the folder that the program sees."""

    def __init__(self, root: str) -> None:
        self.root = Path(root)
        self.work = self.root / "work"
        self.input, self.output, self.errors = (self.root / name for name in ("in", "out", "err"))

    @classmethod
    def create(cls) -> "Scratch":
        scratch = cls(os.path.realpath(tempfile.mkdtemp(prefix="twofold-program-")))
        scratch.work.mkdir()
        for file in (scratch.input, scratch.output, scratch.errors):
            file.touch()
        return scratch

    @classmethod
    def of_this_worker(cls) -> "Scratch":
        return cls(os.environ[VARIABLE])

    def bytes_written(self) -> int:
        total = 0
        with contextlib.suppress(OSError):  # The program may delete a file at any moment.
            for file in (self.output, self.errors, *self.work.iterdir()):
                total += file.stat().st_size
        return total

    def remove(self, first_pid: int) -> None:
        """Delete the folder, and kill any process that left its group and still works in it."""
        for pid in psutil.pids() if os.name == "posix" else ():  # On Windows none can leave.
            with contextlib.suppress(psutil.Error):
                if pid > first_pid and psutil.Process(pid).cwd() == str(self.work):
                    psutil.Process(pid).kill()
        shutil.rmtree(self.root, ignore_errors=True)


def read_text(file: Path, most_bytes: int) -> str:
    """The start of what a program wrote, whatever its encoding and its line ends."""
    try:
        with file.open("rb") as stream:
            data = stream.read(min(most_bytes, os.fstat(stream.fileno()).st_size))
    except OSError:
        return ""
    return data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").decode("utf-8", "replace")
