"""A process and all that it starts, which can be measured and ended as one."""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from time import perf_counter
from typing import Any, NamedTuple

import psutil

from . import system

# The shell reads a group's id, waits until its input ends, and then kills that group.
_WATCHDOG = 'read group && { read _; kill -s KILL -- "-$group"; }'


class Usage(NamedTuple):
    resident_bytes: int
    processor_seconds: float
    is_running: bool  # It is on a processor, or waits for one.


class ProcessGroup:
    """Ctrl-C does not reach the group, and it dies with us, however we die.

    Each system has its own way to do that. `start_group` picks the subclass.
    """

    process: subprocess.Popen[Any]

    def usage(self, with_descendants: bool) -> Usage:
        resident, seconds, running = 0, 0.0, False
        for member in self._members(with_descendants):
            with contextlib.suppress(psutil.Error), member.oneshot():
                resident += member.memory_info().rss
                seconds += sum(member.cpu_times()[:4])  # On Linux, finished children count too.
                # Other systems call a sleeping process "running" too.
                running |= system.LINUX and member.status() == psutil.STATUS_RUNNING
        return Usage(resident, seconds, running)

    def wait(self) -> tuple[float, float]:
        """Wait for the first process to end. Returns the seconds and processor seconds it took."""
        before = sum(os.times()[2:4])
        self.process.wait()
        return perf_counter() - self._began, sum(os.times()[2:4]) - before

    def kill(self) -> int:
        """End the process and all it started, and return its exit status."""
        members = self._members(with_descendants=True)
        with contextlib.suppress(OSError):
            self._kill_group()
        for member in (self.process, *members):  # Some may have left the group.
            with contextlib.suppress(OSError, psutil.Error):
                member.kill()
        self._release()
        return self.process.wait()

    def _start(self, command: Sequence[str], **popen: Any) -> None:
        self._began = perf_counter()
        try:
            self.process = subprocess.Popen(command, **popen)
        except BaseException:
            self._release()
            raise

    def _members(self, with_descendants: bool) -> list[psutil.Process]:
        members = []
        if self.process.returncode is None:  # Otherwise its id may be another process's by now.
            with contextlib.suppress(psutil.Error):
                members = [leader := psutil.Process(self.process.pid)]
                members += leader.children(recursive=True) if with_descendants else ()
        return members

    def _kill_group(self) -> None:
        os.killpg(self.process.pid, signal.SIGKILL)

    def _release(self) -> None:
        """Give up whatever would kill the group when we die. It may be called twice."""
        raise NotImplementedError


class _LinuxGroup(ProcessGroup):
    """We hold the writing end of a pipe, and Linux is told to kill the group when that closes.

    PR_SET_PDEATHSIG would miss grandchildren, and would also fire when the thread that started the
    process ends.
    """

    def __init__(self, command: Sequence[str], **popen: Any) -> None:
        import fcntl

        theirs, ours = os.pipe()
        self._pipe = os.fdopen(ours, "wb")
        try:
            self._start(command, start_new_session=True, pass_fds=[theirs], **popen)
            with contextlib.suppress(OSError):  # It may have ended already.
                fcntl.fcntl(theirs, fcntl.F_SETOWN, -self.process.pid)
                fcntl.fcntl(theirs, fcntl.F_SETSIG, signal.SIGKILL)
                fcntl.fcntl(theirs, fcntl.F_SETFL, os.O_ASYNC)
        finally:
            os.close(theirs)

    def _release(self) -> None:
        self._pipe.close()


class _WatchedGroup(ProcessGroup):
    """For macOS, which cannot choose a pipe's signal. A small shell watches the pipe instead."""

    def __init__(self, command: Sequence[str], **popen: Any) -> None:
        self._watchdog = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHDOG],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._start(command, start_new_session=True, **popen)
        assert self._watchdog.stdin is not None
        self._watchdog.stdin.write(b"%d\n" % self.process.pid)

    def _release(self) -> None:
        with self._watchdog:  # This closes the pipe and waits.
            self._watchdog.kill()


class _WindowsGroup(ProcessGroup):
    """A job object holds the processes, and Windows kills them when our handle to it closes."""

    def __init__(self, command: Sequence[str], **popen: Any) -> None:
        from . import windows

        self._job = windows.Job()
        # It starts suspended, so that it cannot start a child before it is in the job.
        self._start(command, creationflags=windows.flags_for_a_suspended_start(), **popen)
        try:
            self._job.adopt_and_resume(self.process.pid)
        except BaseException:
            self.kill()
            raise

    def usage(self, with_descendants: bool) -> Usage:
        """A venv's python.exe is only a launcher, so even a worker is always a whole job."""
        usage = super().usage(with_descendants=True)
        seconds = max(usage.processor_seconds, self._job.processor_seconds())
        return usage._replace(processor_seconds=seconds)

    def wait(self) -> tuple[float, float]:
        return super().wait()[0], self._job.processor_seconds()

    def _members(self, with_descendants: bool) -> list[psutil.Process]:
        members = []
        for pid in self._job.pids():
            with contextlib.suppress(psutil.Error):
                members.append(psutil.Process(pid))
        return members

    def kill(self) -> int:
        self._job.end()
        with contextlib.suppress(OSError):
            self.process.kill()  # In case it never got into the job.
        return self.process.wait()

    def _release(self) -> None:
        self._job.end()


def start_group(command: Sequence[str], **popen: Any) -> ProcessGroup:
    """The keywords are those of `subprocess.Popen`."""
    if sys.platform == "win32":
        return _WindowsGroup(command, **popen)
    return (_LinuxGroup if system.LINUX else _WatchedGroup)(command, **popen)
