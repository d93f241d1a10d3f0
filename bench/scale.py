"""Print how time and memory grow, as Markdown: python -m bench.scale [WORD...]

Each job should be near linear, and is measured at a usual size and at ten times that. Words pick
the jobs whose names hold them. Exits with 1 if anything grows more than thirtyfold.
"""

import argparse
import gc
import sys
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from math import isqrt
from typing import Any, NamedTuple

from twofold.catalogue.built_in import built_in
from twofold.core.solver import Request
from twofold.core.subject import Subject
from twofold.models.cpsat.model import Growing
from twofold.render.svg import picture_svg
from twofold.render.terminal import picture_text

from . import instances
from .measure import answers, count, timed
from .speed import duration, print_line

TIMES = 10
TOO_FAST = 30  # Caches and hash tables can make linear work look like 25; quadratic work gives 100.
HEADINGS = "job", "size", "time", "at ten times", "ratio", "memory", "at ten times", "ratio"

Work = Callable[[], object]


class Input(NamedTuple):
    problem: str
    unit: str  # What the size counts: the thing in which its jobs should be linear.
    usual: int
    text: Callable[[int], str]
    jobs: str


def _odd_side(area: int) -> int:
    return isqrt(area) | 1


def _islands(area: int) -> str:
    lines = range(_odd_side(area))
    return "\n".join(" ".join("." if r % 2 or c % 2 else "1" for c in lines) for r in lines)


_EVERY_JOB = "reading rules drawing model search"
INPUTS = (
    Input(
        "maze",
        "cells, a quarter walled",
        10_000,
        lambda area: instances.scattered_maze(_odd_side(area)),
        _EVERY_JOB,
    ),
    Input(
        "maze",
        "cells, one corridor",
        10_000,
        lambda area: instances.winding_maze(_odd_side(area)),
        "rules search count",
    ),
    Input("doublets", "words", 5_000, lambda n: instances.doublets(n, 7), "reading model search"),
    Input(
        "exact-cover",
        "items",
        2_000,
        lambda n: instances.dominoes(2, n // 2),
        "reading rules drawing model",
    ),
    Input(
        "queens",
        "squares",
        4_900,
        lambda area: instances.nearly_full_queens(isqrt(area) // 6 * 6 + 4, 4),
        "reading rules model",
    ),
    Input("nurikabe", "cells", 900, _islands, "reading rules drawing model"),
    Input("knight-cover", "squares", 900, lambda area: str(isqrt(area)), "model"),
    Input("betsy", "squares", 900, lambda area: str(isqrt(area)), "rules drawing model"),
    Input("udder", "pairs of orders", 10_000, lambda n: instances.udder(isqrt(n), 26), "model"),
    Input("desert", "nomads", 10, lambda n: instances.desert(n, 30), "model"),
)


def _work(subject: Subject, text: str, job: str) -> Work:
    """The job alone, with all that it needs made ready."""
    problem, search = subject.problem, subject.solver("backtrack").load()
    instance = problem.read(text)
    if job in ("rules", "drawing"):
        [solution] = answers(search, instance, Request("one"))
        assert problem.rules and problem.draw
        if job == "rules":
            return partial(problem.rules, instance, solution)
        return partial(_drawn, problem.draw, instance, solution)
    return {
        "reading": partial(problem.read, text),
        "model": partial(_built, subject.models["cpsat"](), instance),
        "search": partial(answers, search, instance, Request("best")),
        "count": partial(count, search, instance),
    }[job]


def _drawn(draw: Callable[..., Any], instance: Any, solution: Any) -> object:
    picture = draw(instance, solution)
    return picture_text(picture, colour=True, unicode=True), picture_svg(picture)


def _built(model: Callable[[Any], Any], instance: Any) -> object:
    built = model(instance)
    return next(iter(built.rounds(()))) if isinstance(built, Growing) else built


def _seconds_and_bytes(work: Work) -> tuple[float, int]:
    """The bytes are Python's own at their peak, so they leave out what CP-SAT holds."""
    gc.collect()
    seconds = timed(lambda: bool(work())).seconds
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return seconds, peak


def _rows(words: list[str]) -> Iterator[tuple[list[str], float]]:
    """A row's cells, and the greater of its two ratios."""
    for problem, unit, usual, text, jobs in INPUTS:
        for job in jobs.split():
            name = f"{problem}, {job}"
            if words and not any(word in name for word in words):
                continue
            works = (_work(built_in(problem), text(n), job) for n in (usual, TIMES * usual))
            times, peaks = zip(*map(_seconds_and_bytes, works), strict=True)
            slower, larger = times[1] / times[0], peaks[1] / peaks[0]
            cells = [name, f"{usual:,} {unit}", *map(duration, times), _ratio(slower)]
            cells += [*(f"{peak / 1e6:.2f} MB" for peak in peaks), _ratio(larger)]
            yield cells, max(slower, larger)


def _ratio(ratio: float) -> str:
    return f"**{ratio:.0f}×**" if ratio > TOO_FAST else f"{ratio:.0f}×"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.scale", description=__doc__)
    parser.add_argument("words", nargs="*", metavar="WORD", help="such as maze or reading")
    words = parser.parse_args().words
    print_line(*HEADINGS)
    print_line(*["---"] * len(HEADINGS))
    failed = False
    for cells, ratio in _rows(words):
        print_line(*cells)
        failed |= ratio > TOO_FAST
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
