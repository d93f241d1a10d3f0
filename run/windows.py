"""The few calls of Windows that Python does not wrap: job objects, pipes and the console."""

import ctypes
import functools
import threading
import time
from ctypes import c_int64, c_size_t, c_uint32, c_void_p
from typing import Any

import psutil

# The names are those of Microsoft's documentation.
_CREATE_SUSPENDED, _CREATE_NEW_PROCESS_GROUP, _CREATE_NO_WINDOW = 0x4, 0x200, 0x8000000
_DIE_ON_UNHANDLED_EXCEPTION, _KILL_ON_JOB_CLOSE = 0x400, 0x2000
_PROCESS_TERMINATE, _PROCESS_SET_QUOTA, _SYNCHRONIZE = 0x1, 0x100, 0x100000
_BASIC_ACCOUNTING, _BASIC_PROCESS_ID_LIST, _EXTENDED_LIMITS = 1, 3, 9
_STD_INPUT_HANDLE, _FILE_TYPE_CHAR, _FILE_TYPE_PIPE = -10, 2, 3

_MOST_PROCESSES = 1024  # That are measured. All are killed.
_SECONDS_TO_DIE = 5
_ctypes: Any = ctypes  # Type checkers on other systems do not see its Windows names.


class _Accounting(ctypes.Structure):
    _fields_ = (("user", c_int64), ("kernel", c_int64), ("unused", c_int64 * 4))


class _ProcessIds(ctypes.Structure):
    _fields_ = (("assigned", c_uint32), ("listed", c_uint32), ("ids", c_size_t * _MOST_PROCESSES))


class _Limits(ctypes.Structure):
    """As laid out on 64-bit Windows, the only one that OR-Tools runs on."""

    _fields_ = (("times", c_int64 * 2), ("flags", c_uint32), ("unused", c_int64 * 15))


@functools.cache
def _kernel() -> Any:
    kernel = _ctypes.WinDLL("kernel32", use_last_error=True)
    for name in ("CreateJobObjectW", "OpenProcess", "GetStdHandle"):
        getattr(kernel, name).restype = c_void_p  # A handle does not fit the default, an int.
    return kernel


def _checked(result: Any) -> Any:
    if not result:
        raise _ctypes.WinError(_ctypes.get_last_error())
    return result


class Job:
    """A job object. What its processes start is in it too."""

    def __init__(self) -> None:
        self._lock = threading.RLock()  # One thread may end it while another measures it.
        self._handle: c_void_p | None = c_void_p(_checked(_kernel().CreateJobObjectW(None, None)))
        # Without the second flag, a program that crashes waits behind a dialog.
        limits = _Limits(flags=_KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION)
        pointer, size = ctypes.byref(limits), ctypes.sizeof(limits)
        _checked(_kernel().SetInformationJobObject(self._handle, _EXTENDED_LIMITS, pointer, size))

    def adopt_and_resume(self, pid: int) -> None:
        access = _PROCESS_TERMINATE | _PROCESS_SET_QUOTA
        process = c_void_p(_checked(_kernel().OpenProcess(access, False, pid)))
        try:
            _checked(_kernel().AssignProcessToJobObject(self._handle, process))
        finally:
            _kernel().CloseHandle(process)
        psutil.Process(pid).resume()

    def pids(self) -> list[int]:
        found = self._query(_BASIC_PROCESS_ID_LIST, _ProcessIds())
        return found.ids[: found.listed]

    def processor_seconds(self) -> float:
        """Those of processes that have ended count too."""
        used = self._query(_BASIC_ACCOUNTING, _Accounting())
        return (used.user + used.kernel) / 10**7

    def end(self) -> None:
        """Kill its processes, and wait, since their files cannot be deleted until they are gone."""
        kernel = _kernel()
        with self._lock:
            if self._handle is None:
                return
            opened = [kernel.OpenProcess(_SYNCHRONIZE, False, pid) for pid in self.pids()]
            kernel.TerminateJobObject(self._handle, 1)
            deadline = time.monotonic() + _SECONDS_TO_DIE
            for process in map(c_void_p, filter(None, opened)):
                milliseconds = max(0, int(1000 * (deadline - time.monotonic())))
                kernel.WaitForSingleObject(process, milliseconds)
                kernel.CloseHandle(process)
            kernel.CloseHandle(self._handle)
            self._handle = None

    def _query(self, kind: int, answer: Any) -> Any:
        """The answer stays zero once the job has ended."""
        with self._lock:
            if self._handle is not None:
                pointer, size = ctypes.byref(answer), ctypes.sizeof(answer)
                _kernel().QueryInformationJobObject(self._handle, kind, pointer, size, None)
        return answer


def flags_for_a_suspended_start() -> int:
    """A new group ignores Ctrl-C. If we have no console, as in IDLE, it would open a window."""
    hidden = 0 if _kernel().GetConsoleCP() else _CREATE_NO_WINDOW
    return _CREATE_SUSPENDED | _CREATE_NEW_PROCESS_GROUP | hidden


def input_has_arrived() -> bool:
    """A console cannot say whether a whole line is typed, so it never counts as ready."""
    handle, waiting = c_void_p(_kernel().GetStdHandle(_STD_INPUT_HANDLE)), c_uint32()
    kind = _kernel().GetFileType(handle)
    if kind != _FILE_TYPE_PIPE:
        return kind != _FILE_TYPE_CHAR
    is_open = _kernel().PeekNamedPipe(handle, None, 0, None, ctypes.byref(waiting), None)
    return not is_open or waiting.value > 0
