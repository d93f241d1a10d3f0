"""The first calls to a program, on a few small instances, before it is known how to read it."""

from collections.abc import Sequence
from dataclasses import replace

from ..core.check_options import CheckOptions
from ..core.problem import AnyProblem
from ..core.program import Program
from ..core.run import Run
from ..core.transcript import Transcript
from ..run.supervisor import Workers
from .examiner import run_batch
from .plan import REQUIRED_SHARE, Batch, Trial, hang_seconds

_SLOW = 0.25  # Seconds. After a call this long, larger samples would cost more than they tell.


class Probes:
    """Every limit here is on the program's own time, so a busy machine changes no result."""

    def __init__(
        self, problem: AnyProblem, program: Program, budget: float, workers: Workers
    ) -> None:
        self._problem, self._program = problem, program
        self._budget, self._workers = budget, workers
        self._made: dict[tuple[str, str], Run] = {}
        self._slowest = 0.0
        self.hangs = 0

    def runs(self, options: CheckOptions, trials: Sequence[Trial], is_glance: bool) -> list[Run]:
        """The raw runs, up to the first one after which there is no point in going on."""
        solver, request = self._program.probe(options)
        call = repr(replace(options, family=None, sizes=None, only=None, convention=None))
        limit = hang_seconds(self._budget)
        if is_glance and self.hangs:  # One long wait has shown that its start-up is not the cause.
            limit = min(limit, 0.5 + 3 * self._slowest)
        runs, worked = [], 0.0
        for trial in trials:
            allowed = limit if trial.required or not runs else limit / 5
            run = self._made.get((call, trial.text))
            if run is None or (run.status == "timeout" and run.seconds < allowed):
                batch = Batch([trial], allowed)
                [run] = run_batch(self._problem, solver, request, batch, self._workers)
                self._made[call, trial.text] = run
                self.hangs += run.status in ("timeout", "memory")
            runs.append(run)
            transcript = run.transcript or Transcript()
            self._slowest = max(self._slowest, transcript.own_seconds)
            worked += transcript.own_seconds
            is_stuck = run.status in ("timeout", "memory") or (is_glance and transcript.misfed)
            is_slow = transcript.own_seconds > _SLOW and not trial.required
            # It takes three answers to see that a program ignores its input, and is not to blame.
            is_spent = worked > REQUIRED_SHARE * self._budget and len(runs) >= 3
            if (is_stuck and not transcript.refusal) or is_slow or is_spent:
                break
        return runs
