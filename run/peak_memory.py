"""How much memory a run takes, measured from inside its worker."""

import contextlib
import ctypes
import functools
import sys


class PeakMemory:
    """How far this process's resident memory has risen since the object was made.

    Only Linux can reset a process's peak. Elsewhere a run that stays below an earlier peak is
    measured at its end, so memory that it has freed again is missed.
    """

    def __init__(self) -> None:
        self._exact = sys.platform == "linux" and _reset_peak()
        self._start, self._earlier_peak = self._now_and_peak()

    def risen(self) -> int:
        now, peak = self._now_and_peak()
        return max(0, (peak if peak > self._earlier_peak else now) - self._start)

    def _now_and_peak(self) -> tuple[int, int]:
        if self._exact:
            with open("/proc/self/status", "rb") as status:
                peak = int(status.read().partition(b"VmHWM:")[2].split()[0]) * 1024
            return peak, peak
        import psutil

        memory = psutil.Process().memory_info()
        if sys.platform == "darwin":
            import resource

            # Here it is in bytes, and not in kilobytes as on other systems.
            return memory.rss, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return memory.rss, getattr(memory, "peak_wset", 0)  # Only Windows has this.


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
