"""What differs between operating systems. Where Linux has an exact way, others get a fallback."""

import contextlib
import functools
import os
import select
import signal
import subprocess
import sys
from collections.abc import Sequence
from typing import IO, Any, NamedTuple

import psutil

LINUX = sys.platform == "linux"
POSIX = os.name == "posix"


class Usage(NamedTuple):
    resident_bytes: int
    processor_seconds: float
    is_running: bool  # It is on a processor, or waits for one.


class ProcessGroup:
    """A process in a group of its own, which Ctrl-C does not reach and which dies with us."""

    def __init__(self, command: Sequence[str], **popen: Any) -> None:
        self._kill_pipe: int | None = None
        if not LINUX:
            self.process = subprocess.Popen(command, start_new_session=POSIX, **popen)
            return
        import fcntl

        # We hold the writing end of a pipe, which closes however we die. Linux is told to answer
        # that by killing the group. PR_SET_PDEATHSIG would miss grandchildren, and would also fire
        # when the thread that started the process ends.
        theirs, self._kill_pipe = os.pipe()
        try:
            inherited = (theirs, *popen.pop("pass_fds", ()))
            self.process = subprocess.Popen(
                command, start_new_session=True, pass_fds=inherited, **popen
            )
            with contextlib.suppress(OSError):  # It may have ended already.
                fcntl.fcntl(theirs, fcntl.F_SETOWN, -self.process.pid)
                fcntl.fcntl(theirs, fcntl.F_SETSIG, signal.SIGKILL)
                fcntl.fcntl(theirs, fcntl.F_SETFL, os.O_ASYNC)
        except BaseException:
            os.close(self._kill_pipe)
            raise
        finally:
            os.close(theirs)

    def usage(self, with_descendants: bool) -> Usage:
        members, resident, seconds, running = [], 0, 0.0, False
        with contextlib.suppress(psutil.Error):
            members = [leader := psutil.Process(self.process.pid)]
            members += leader.children(recursive=True) if with_descendants else ()
        for member in members:
            with contextlib.suppress(psutil.Error), member.oneshot():
                resident += member.memory_info().rss
                seconds += sum(member.cpu_times()[:4])  # Its finished children count too.
                # Other systems call a sleeping process "running" too.
                running |= LINUX and member.status() == psutil.STATUS_RUNNING
        return Usage(resident, seconds, running)

    def kill(self) -> int:
        """End the process and all it started, and return its exit status."""
        descendants = []
        if self.process.returncode is None:
            with contextlib.suppress(psutil.Error):
                descendants = psutil.Process(self.process.pid).children(recursive=True)
        if POSIX:
            with contextlib.suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)
        for member in (self.process, *descendants):
            with contextlib.suppress(OSError, psutil.Error):
                member.kill()
        kill_pipe, self._kill_pipe = self._kill_pipe, None
        if kill_pipe is not None:
            os.close(kill_pipe)
        return self.process.wait()


def ending(exit_status: int) -> str:
    """How a process ended, in words."""
    if exit_status >= 0:
        return f"exited with status {exit_status}"
    try:
        return f"was killed by {signal.Signals(-exit_status).name}"
    except ValueError:
        return f"was killed by signal {-exit_status}"


def try_lock(file: IO[Any]) -> bool:
    """Lock a file until it is closed or we die. False if another process holds it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def input_has_arrived() -> bool:
    """Whether reading standard input would not wait. True where that cannot be told."""
    try:
        return bool(select.select([sys.stdin], [], [], 0)[0])
    except (OSError, ValueError, TypeError):
        return True


def cores() -> int:
    return len(os.sched_getaffinity(0)) if LINUX else os.cpu_count() or 1


@functools.cache
def default_memory_limit() -> int:
    """Half of what this machine, or the container we are in, has."""
    total = psutil.virtual_memory().total
    with contextlib.suppress(OSError, ValueError), open("/sys/fs/cgroup/memory.max") as limit:
        total = min(total, int(limit.read()))
    return total // 2


def processor_name() -> str:
    import platform

    with contextlib.suppress(OSError), open("/proc/cpuinfo") as info:
        for line in info:
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
