"""How much memory a run takes, measured from inside its worker."""

import contextlib
import ctypes
import functools
import sys


class PeakMemory:
    """How far this process's resident memory has risen since the object was made.

    Linux keeps the true peak. Elsewhere, memory that has been freed again is missed.
    """

    def __init__(self) -> None:
        self._exact = sys.platform == "linux" and _reset_peak()
        self._start = self._peak()

    def risen(self) -> int:
        return max(0, self._peak() - self._start)

    def _peak(self) -> int:
        if self._exact:
            with open("/proc/self/status", "rb") as status:
                return int(status.read().partition(b"VmHWM:")[2].split()[0]) * 1024
        import psutil

        return psutil.Process().memory_info().rss


def _reset_peak() -> bool:
    # Memory that an earlier run freed would otherwise be used again without showing.
    with contextlib.suppress(AttributeError):  # Not every C library has this function.
        _c_library().malloc_trim(0)
    try:
        with open("/proc/self/clear_refs", "wb") as control:
            control.write(b"5")
    except OSError:
        return False
    return True


@functools.cache
def _c_library() -> ctypes.CDLL:
    return ctypes.CDLL(None)
