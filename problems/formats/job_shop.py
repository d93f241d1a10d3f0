"""Job shops in the layouts of the OR-Library and of Taillard, or as a Python list."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from ...core import text
from ...core.errors import InputError, quoted
from ...core.text import Line
from .json_grids import parsed

MOST_STEPS, MOST_MACHINES, LONGEST_STEP = 10_000, 1000, 10**9

Jobs = tuple[tuple[tuple[int, int], ...], ...]
Row = tuple[int, list[str]]  # A line's number and its words.

_OPENS_AN_INSTANCE = re.compile(r"(?i)[\s#]*(instance\s+\S+\s*$|nb of jobs)")
_RULE = re.compile(r"[\s+=*-]*")


def separate(rows: Iterator[str]) -> Iterator[tuple[int, str]]:
    """The OR-Library's and Taillard's own files hold many, each under a heading. What stands above
    the first heading is dropped if it is only words."""
    first, kept = 1, []
    for number, row in enumerate(chain(rows, [None]), 1):
        if row is None or _OPENS_AN_INSTANCE.match(row):
            if any(_is_numbers(each) or "[" in each for each in kept) or (row is None and kept):
                yield first, "\n".join(kept)
            first, kept = number, []
        kept += [] if row is None else [row]


def read(source: str) -> Jobs:
    lines = [line for line in text.lines(source, slashes=True) if not _RULE.fullmatch(line.text)]
    if lines and re.match(r"(\w+ *= *)?\[", lines[0].text):
        return _jobs(_literal(lines), MOST_MACHINES)
    first = next((at for at, line in enumerate(lines) if _is_numbers(line.text)), None)
    if first is None:
        raise InputError(
            "expected `jobs machines`, then a line of `machine time` pairs for each job"
        )
    for title in lines[:first]:
        if not text.is_prose(title.text):
            raise title.error("expected the numbers of jobs and of machines, as in `6 6`")
    (line, head), *rows = [(each.number, text.words(each.text)) for each in lines[first:]]
    rows = [row for row in rows if "EOF" not in row[1]]
    if len(head) not in (2, 6):  # Taillard adds two seeds and two bounds.
        raise InputError("expected the numbers of jobs and of machines, as in `6 6`", line)
    jobs = text.whole(head[0], "the number of jobs", 1, MOST_STEPS, line)
    machines = text.whole(head[1], "the number of machines", 1, MOST_MACHINES, line)
    headings = [" ".join(words).lower() for _, words in rows[:: jobs + 1]]
    if headings == ["times", "machines"]:
        return _taillard(
            [row for at, row in enumerate(rows) if at % (jobs + 1)], jobs, machines, line
        )
    if len(rows) == 2 * jobs and all(_is_route(words, machines) for _, words in rows[jobs:]):
        return _taillard(rows, jobs, machines, line)
    if len(rows) != jobs:
        for stray in (each for each in lines[first:] if text.is_prose(each.text)):
            if not re.fullmatch(r"(?i)\W*(times|machines|eof)\W*", stray.text):
                raise stray.error(f"expected the steps of a job, not {quoted(stray.text)}")
        cause = (
            f"it promises {text.counted(jobs, 'job')}, but has {text.counted(len(rows), 'line')}"
        )
        raise InputError(cause, line)
    return _jobs(rows, machines)


def _is_numbers(row: str) -> bool:
    words = text.words(text.without_remark(row).replace("/", " "))
    return bool(words) and all(map(text.is_whole, words))


def _is_route(words: Sequence[str], machines: int) -> bool:
    return sorted(words) == sorted(map(str, range(1, machines + 1)))


def _literal(lines: Sequence[Line]) -> list[Row]:
    jobs = parsed(" ".join(line.text for line in lines))
    try:
        return [(lines[0].number, [str(x) for m, time in job for x in (m, time)]) for job in jobs]
    except (ValueError, TypeError):
        raise lines[0].error("expected a list of jobs, each a list of (machine, time)") from None


def _taillard(rows: Sequence[Row], jobs: int, machines: int, line: int) -> Jobs:
    """A table of times, and then one of machines, which count from 1."""
    if len(rows) != 2 * jobs:
        raise InputError(f"expected {jobs} lines of times, and {jobs} of machines", line)
    paired = []
    for (at, times), (below, route) in zip(rows[:jobs], rows[jobs:], strict=True):
        if len(times) != len(route):
            raise InputError(f"this job has {len(times)} times, and {len(route)} machines", at)
        numbers = (str(text.whole(word, "a machine", 1, machines, below) - 1) for word in route)
        paired.append((at, [word for pair in zip(numbers, times, strict=True) for word in pair]))
    return _jobs(paired, machines)


def _jobs(rows: Sequence[Row], machines: int) -> Jobs:
    """Machines count from 0, unless the highest number shows that they count from 1."""
    if not 0 < sum(len(words) for _, words in rows) <= 2 * MOST_STEPS:
        raise InputError(f"a job shop has from 1 to {MOST_STEPS:,} steps")
    named = {word for _, words in rows for word in words[::2]}
    base = int("0" not in named and str(machines) in named)
    jobs = []
    for line, words in rows:
        if len(words) % 2 or not words:
            raise InputError("expected pairs of a machine and a time, as in `0 3 1 2`", line)
        route = (
            text.whole(word, "a machine", base, machines - 1 + base, line) for word in words[::2]
        )
        times = (text.whole(word, "a time", 0, LONGEST_STEP, line) for word in words[1::2])
        jobs.append(
            tuple((machine - base, time) for machine, time in zip(route, times, strict=True))
        )
    return tuple(jobs)
