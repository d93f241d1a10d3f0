"""Dispatching: run the step that can start soonest, from the job with the most work left."""

from collections import defaultdict

from ...problems.job_shop import JobShop, Starts


def greedy(shop: JobShop) -> Starts:
    jobs = shop.jobs
    starts: list[list[int]] = [[] for _ in jobs]
    work_left = [sum(duration for _, duration in job) for job in jobs]
    job_free, machine_free = [0] * len(jobs), defaultdict[int, int](int)

    def earliest(job: int) -> int:
        machine, _ = jobs[job][len(starts[job])]
        return max(job_free[job], machine_free[machine])

    while waiting := [job for job, steps in enumerate(jobs) if len(starts[job]) < len(steps)]:
        job = min(waiting, key=lambda job: (earliest(job), -work_left[job]))
        (machine, duration), start = jobs[job][len(starts[job])], earliest(job)
        starts[job].append(start)
        job_free[job] = machine_free[machine] = start + duration
        work_left[job] -= duration
    return tuple(start for job in starts for start in job)
