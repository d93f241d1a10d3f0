"""Job shop: an interval for each step, and no overlap on a machine."""

from collections import defaultdict

from ortools.sat.python.cp_model import CpModel, LinearExprT

from ..core.problem import Partial
from ..problems.job_shop import JobShop
from .cpsat.model import Growing, Model
from .cpsat.pieces.givens import at_positions


def model(shop: JobShop) -> Growing:
    return Growing(lambda given: [_with_enough_time(shop, given)])


def _with_enough_time(shop: JobShop, given: Partial) -> Model:
    cp, starts, ends, on_machine = CpModel(), [], [], defaultdict(list)
    # After the last step that is given, the others can run one at a time.
    horizon = max([0, *filter(None, given)]) + sum(time for job in shop.jobs for _, time in job)
    for number, job in enumerate(shop.jobs, 1):
        ready: LinearExprT = 0
        for step, (machine, time) in enumerate(job, 1):
            starts.append(start := cp.new_int_var(0, horizon - time, f"start[{number},{step}]"))
            on_machine[machine].append(cp.new_fixed_size_interval_var(start, time, ""))
            cp.add(start >= ready)
            ready = start + time
        ends.append(ready)
    for intervals in on_machine.values():
        cp.add_no_overlap(intervals)
    makespan = cp.new_int_var(0, horizon, "makespan")
    cp.add_max_equality(makespan, ends)
    cp.minimize(makespan)
    at_positions(starts)(cp, given)
    return Model(cp, starts, determined=True, parameters={"linearization_level": 0})
