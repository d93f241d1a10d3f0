"""Schedule the steps of some jobs on machines, so that the last one ends as early as possible.

Each job's steps run in their order, and a machine runs one step at a time. Any whole start times
from 0 count, whether or not a step could start earlier. A step of no length may not fall strictly
inside another on its machine.

Instance: `jobs machines`, then a line of `machine duration` pairs for each job, with machines from
0, as in `2 2/0 3 1 3/1 1 0 1`. Taillard's layout is read too.
Solution: the start times, with `/` between jobs, as in `0 3/0 3`. Its cost is the makespan.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise
from random import Random
from typing import Any, NamedTuple

from ..core import text, tokens
from ..core.answers import Answers, Form, Misfit, Read
from ..core.errors import InputError
from ..core.input_habits import InputHabits
from ..core.lazy import Lazy, general_searches
from ..core.picture import Cell, Picture
from ..core.problem import Family, Partial
from .formats import job_shop
from .generators.lists import nearer_zero, shorter

_WIDEST_CHART = 60


@dataclass(frozen=True)
class JobShop:
    jobs: job_shop.Jobs  # Each is at least one step: its machine, from 0, and its duration.


Starts = tuple[int, ...]  # Of every step, job by job. Partial: positions.


class Placed(NamedTuple):
    machine: int
    start: int
    end: int
    job: int  # From 1, as is the step.
    step: int

    def __str__(self) -> str:
        return f"step {self.step} of job {self.job}"


def read(source: str) -> JobShop:
    return JobShop(job_shop.read(source))


def _machines(shop: JobShop) -> int:
    return 1 + max(machine for job in shop.jobs for machine, _ in job)


def write(shop: JobShop) -> str:
    rows = (text.write_numbers(number for step in job for number in step) for job in shop.jobs)
    return "\n".join([f"{len(shop.jobs)} {_machines(shop)}", *rows])


def read_solution(shop: JobShop, source: str) -> Starts:
    rows = [text.read_numbers(row, "a start time") for row in source.split("/")]
    if any(len(row) != len(job) for row, job in zip(rows[:-1], shop.jobs, strict=False)):
        raise InputError("expected a start time for each step, with / between jobs")
    return tuple(start for row in rows for start in row)


def write_solution(shop: JobShop, starts: Partial) -> str:
    left = iter(starts)
    rows = [" ".join(map(str, islice(left, len(job)))) for job in shop.jobs]
    return "/".join(filter(None, [*rows, " ".join(map(str, left))])) or text.EMPTY


def _placed(shop: JobShop, starts: Partial) -> list[Placed]:
    steps = [(j, s, *step) for j, job in enumerate(shop.jobs, 1) for s, step in enumerate(job, 1)]
    known = (pair for pair in zip(steps, starts, strict=False) if pair[1] is not None)
    return [Placed(machine, at, at + time, j, s) for (j, s, machine, time), at in known]


def rules(shop: JobShop, starts: Starts) -> str | None:
    if len(starts) != instance_size(shop):
        return f"it has {text.counted(len(starts), 'start time')}, not {instance_size(shop)}"
    placed = _placed(shop, starts)
    if (first := min(placed, key=lambda each: each.start)).start < 0:
        return f"{first} starts before 0"
    for a, b in pairwise(placed):
        if a.job == b.job and b.start < a.end:
            return f"{b} starts at {b.start}, before step {a.step} ends at {a.end}"
    for a, b in pairwise(sorted(placed)):
        if a.machine == b.machine and b.start < a.end:
            return f"{a} and {b} are both on machine {a.machine} at {b.start}"
    return None


def cost(shop: JobShop, starts: Starts) -> int:
    return max(each.end for each in _placed(shop, starts))


def draw(shop: JobShop, starts: Partial) -> Picture:
    """A Gantt chart, with a row for each machine. A long one lists each machine's jobs."""
    placed = sorted(each for each in _placed(shop, starts) if each.start >= 0)
    rows = [[each for each in placed if each.machine == m] for m in range(_machines(shop))]
    if (width := max([1, *(each.end for each in placed)])) > _WIDEST_CHART:
        jobs = (", ".join(f"job {each.job} at {each.start}" for each in row) for row in rows)
        return Picture(lines=tuple(f"machine {m}: {line}" for m, line in enumerate(jobs)))
    busy = [{t: each.job for each in row for t in range(each.start, each.end)} for row in rows]
    cells = (
        tuple(Cell(str(row.get(t, "")), group=row.get(t)) for t in range(width)) for row in busy
    )
    return Picture(tuple(cells), ("the job on each machine, at each time from 0",))


def instance_size(shop: JobShop) -> int:
    return sum(map(len, shop.jobs))


def shrink(shop: JobShop) -> Iterator[JobShop]:
    """Drop jobs, then the last machine, and then shorten a step."""
    jobs, last = shop.jobs, _machines(shop) - 1
    yield from (JobShop(fewer) for fewer in shorter(jobs) if fewer)
    if all(kept := tuple(tuple(step for step in job if step[0] != last) for job in jobs)):
        yield JobShop(kept)
    for j, job in enumerate(jobs):
        for s, (machine, time) in enumerate(job):
            for less in nearer_zero(time):
                yield JobShop(
                    (*jobs[:j], (*job[:s], (machine, less), *job[s + 1 :]), *jobs[j + 1 :])
                )


def _random(random: Random, steps: int) -> JobShop:
    shapes = [(jobs, steps // jobs) for jobs in range(1, 5) if steps % jobs == 0]
    jobs, machines = random.choice([each for each in shapes if min(each) > 1] or shapes)
    routes = [random.sample(range(machines), machines) for _ in range(jobs)]
    return JobShop(tuple(tuple((m, random.randint(1, 6)) for m in route) for route in routes))


def _visits_each_machine_once(shop: JobShop) -> bool:
    machines = [*range(_machines(shop))]
    return all(
        sorted(m for m, time in job if time) == machines == sorted(m for m, _ in job)
        for job in shop.jobs
    )


def _read_starts(shop: JobShop, value: Any) -> Read:
    """In rows or in one list, or by `(job, step)`."""
    items = (
        [value[key] for key in sorted(value)] if isinstance(value, dict) else tokens.items_of(value)
    )
    rows = [
        tokens.numbers(each) if tokens.is_list(each) else [tokens.number(each)] for each in items
    ]
    if any(map(tokens.is_list, items)) and [*map(len, rows)] != [*map(len, shop.jobs)]:
        raise Misfit
    starts = tuple(start for row in rows for start in row)
    return Read(starts, len(starts) == instance_size(shop), len(starts) <= instance_size(shop))


def _read_records(shop: JobShop, value: Any) -> Read:
    """Each is `(job, step, machine, start, end)`, perhaps without the machine or the end."""
    rows = sorted(tokens.numbers(row) for row in tokens.items_of(value) if tokens.is_list(row))
    steps = [[j, s, *step] for j, job in enumerate(shop.jobs) for s, step in enumerate(job)]
    if [row[:2] for row in rows] != [step[:2] for step in steps] or min(map(len, rows)) < 3:
        raise Misfit
    pairs = zip(rows, steps, strict=True)
    has_machine = all(len(row) > 3 and row[2] == step[2] for row, step in pairs)
    return Read(tuple(row[2 + has_machine] for row in rows))


ANSWERS = Answers(
    lambda _: [Form("start times", _read_starts), Form("records of the steps", _read_records)],
    come_with_cost=True,
    input_habits=InputHabits(
        lambda jobs, **_: {"machines": len(jobs[0])},
        roles={
            "jobs": r"\w*jobs\w*|data|instance|tasks",
            "[[m for m, _ in job] for job in jobs]": "machines?(matrix|order|table)|routes?",
            "[[t for _, t in job] for job in jobs]": r"\w*(times?|durations?)(matrix|table)?",
            "machines": r"m|(n|num|numberof)machines|machines?count",
            "len(jobs)": r"n|(n|num|numberof)jobs|jobs?count",
        },
        signatures=("jobs, machines",),
        inputs=lambda _: ("{text}",),
    ),
)

separate_instances = job_shop.separate

POSITION = 30
KIND = "packing, routing and scheduling"
OTHER_NAMES = ("job-shop scheduling", "JSSP", "jobshop")
CALL_DIRECTLY = True
LIMITS = f"{job_shop.MOST_STEPS:,} steps on {job_shop.MOST_MACHINES:,} machines"
EXAMPLES = ("2 2\n0 3 1 3\n1 1 0 1", "3 3\n0 3 1 2 2 2\n0 2 2 1 1 4\n1 4 2 3")
COST_NAME = "makespan"
FAMILIES = {
    "shops": Family(
        "shops in which each job visits every machine once",
        lambda shop: {"jobs": [list(job) for job in shop.jobs]},
        (1, 2, 4, 6, 8, 9, 12),
        _random,
        required=(
            *("1 1/0 2", "2 1/0 2/0 1", "1 2/1 1 0 2", "2 2/0 1 1 2/0 2 1 1"),
            *("2 2/0 3 1 1/0 1 1 2", "2 2/0 2 1 1/1 1 0 1"),
        ),
        chosen=("2 3/0 4 1 1 2 1/1 1 0 1 2 5",),  # A machine has to wait, though it has work.
        holds=_visits_each_machine_once,
    )
}
SEARCHES = general_searches("dfs")
HEURISTICS = {
    "greedy": Lazy(
        "twofold.backtrack.greedy.job_shop:greedy", "a heuristic: the most work left first"
    )
}
