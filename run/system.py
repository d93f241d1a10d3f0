"""What differs between operating systems, apart from processes; see process_group.py for those."""

import contextlib
import functools
import os
import select
import signal
import subprocess
import sys

import psutil

LINUX = sys.platform == "linux"

# Where other systems send a signal, Windows ends the process with one of these statuses.
_WINDOWS_FAULTS = {
    0x80000003: "a breakpoint or a failed assertion",
    0xC0000005: "an access violation",
    0xC000001D: "an illegal instruction",
    0xC0000094: "a division by zero",
    0xC00000FD: "a stack overflow",
    0xC0000135: "a missing DLL",
    0xC0000374: "a damaged heap",
    0xC0000409: "abort() or a buffer overrun",
    0xE0434352: "an uncaught .NET exception",
    0xE06D7363: "an uncaught C++ exception",
}
_WINDOWS_ERRORS = range(0xC0000000, 0xC0010000)  # `return -1` gives 0xFFFFFFFF, which is not one.


def is_crash(exit_status: int) -> bool:
    """Whether the system ended the process, as opposed to the process exiting."""
    return exit_status < 0 or exit_status in _WINDOWS_FAULTS or exit_status in _WINDOWS_ERRORS


def ending(exit_status: int) -> str:
    """How a process ended, in words."""
    if not is_crash(exit_status):
        signed = exit_status - 2**32 if exit_status >= 2**31 else exit_status
        return f"exited with status {signed}"
    if exit_status > 0:
        return f"was killed by {_WINDOWS_FAULTS.get(exit_status, 'a fault')} (0x{exit_status:08X})"
    try:
        return f"was killed by {signal.Signals(-exit_status).name}"
    except ValueError:
        return f"was killed by signal {-exit_status}"


def input_has_arrived() -> bool:
    """Whether reading standard input would not wait. True where that cannot be told."""
    if sys.platform == "win32" and sys.stdin is sys.__stdin__:
        from . import windows

        return windows.input_has_arrived()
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
    if LINUX:
        with contextlib.suppress(OSError, ValueError), open("/sys/fs/cgroup/memory.max") as limit:
            total = min(total, int(limit.read()))
    return total // 2


def processor_name() -> str:
    import platform

    with contextlib.suppress(OSError, subprocess.SubprocessError):
        if name := _processor_brand().strip():
            return name
    return platform.processor() or platform.machine()


def _processor_brand() -> str:
    if sys.platform == "win32":
        import winreg

        place = r"HARDWARE\DESCRIPTION\System\CentralProcessor\0"
        with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, place) as key:
            return winreg.QueryValueEx(key, "ProcessorNameString")[0]
    if sys.platform == "darwin":  # There `platform.processor` says only "arm" or "i386".
        command = ["/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string"]
        return subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL)
    with open("/proc/cpuinfo") as info:
        return next((line.partition(":")[2] for line in info if line.startswith("model name")), "")
