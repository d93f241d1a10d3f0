"""The limits on one run, which the supervisor enforces from outside the worker."""

from ..core.run import Status
from ..core.solver import Request
from .process_group import ProcessGroup, Usage

GRACE = 0.5  # Seconds for a search to stop by itself, so that its worker need not be killed.
# These three limits apply to users' programs.
LOAD_SECONDS = 20.0
MOST_MEMORY = 2 * 2**30
MOST_OUTPUT = 64 * 2**20

_MEASURE_EVERY = 0.1  # Finding a process's descendants means looking at every process there is.
_SLOWEST_CLOCK = 1 / 10  # However busy the machine is, a fair clock runs at least this fast.


class Meter:
    """Measures the time and the memory of one run.

    The fair clock leaves out the time that the worker waits for a processor. Sleeping counts.
    """

    def __init__(
        self, group: ProcessGroup, request: Request, is_program: bool, started: bool
    ) -> None:
        self._group, self._request, self._is_program = group, request, is_program
        self.clock_runs = started  # False while the worker loads, imports or compiles.
        self.seconds = 0.0
        self._fair_seconds = self._loading_seconds = self._unmeasured = 0.0
        self._usage: Usage | None = None
        self._first_resident = self._most_resident = 0

    @property
    def risen_bytes(self) -> int:
        return self._most_resident - self._first_resident

    def waited(self, seconds: float) -> None:
        self._unmeasured += seconds
        if self.clock_runs:
            self.seconds += seconds

    def broken_limit(self) -> Status | None:
        request = self._request
        if self._usage is None or self._unmeasured >= _MEASURE_EVERY:
            self._measure()
        assert self._usage is not None
        if request.memory and self._usage.resident_bytes > request.memory:
            return "memory"
        seconds = self._fair_seconds if request.fair_clock else self.seconds - GRACE
        if request.timeout and seconds > request.timeout:
            return "timeout"
        return "timeout" if self._is_program and self._loading_seconds > LOAD_SECONDS else None

    def _measure(self) -> None:
        before = self._usage
        usage = self._usage = self._group.usage(with_descendants=self._is_program)
        elapsed, self._unmeasured = self._unmeasured, 0.0
        worked = usage.processor_seconds - (before or usage).processor_seconds
        is_asleep = before is not None and worked <= 0 and not usage.is_running
        fair = elapsed if is_asleep else min(elapsed, max(worked, _SLOWEST_CLOCK * elapsed))
        if self.clock_runs:
            self._fair_seconds += fair
            self._first_resident = self._first_resident or usage.resident_bytes
            self._most_resident = max(self._most_resident, usage.resident_bytes)
        else:
            self._loading_seconds += fair
