"""What the jobs share: timing, outside programs and data, and a row of the table.

A job is a module in `bench/jobs/` with a function `rows(peers)`, which yields a `Row` for each
measurement and a `Skipped` for each that it cannot take. Times are CPU seconds, which other work on
the machine disturbs least. A job checks every answer that it times, with `expect`.
"""

import os
import shlex
import subprocess
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from twofold.core.solver import Found, Progress, Request, Search

ROOT = Path(__file__).parent.parent
DATA = Path(os.environ.get("TWOFOLD_DATA", ROOT.parent / "shared" / "data"))
TWOFOLD = str(Path(sysconfig.get_path("scripts"), "twofold"))

Peers = Mapping[str, str]  # The command for each name given with --peer.


@dataclass(frozen=True)
class Row:
    """With a `ratio`, the targets are least ratios. Without one, they are most seconds."""

    job: str
    ours: float  # Seconds.
    peer: str = ""  # Its name.
    ratio: float | None = None  # The peer's time over ours, so more is better.
    must: float | None = None
    aim: float | None = None

    def reaches(self, target: float) -> bool:
        return self.ours <= target if self.ratio is None else self.ratio >= target


class Skipped(NamedTuple):
    job: str
    why: str


Rows = Iterator[Row | Skipped]


class Timed(NamedTuple):
    seconds: float
    result: Any


class WrongAnswer(Exception):
    pass


def expect(what: str, got: object, right: object) -> None:
    if got != right:
        raise WrongAnswer(f"{what} gave {got!r:.200}, not {right!r:.200}")


def timed(work: Callable[[], Any], repeats: int = 3) -> Timed:
    """The quickest of some runs, child processes included. Compile first, or repeat."""
    runs = []
    for _ in range(repeats):
        start = _cpu_seconds()
        result = work()
        runs.append(Timed(_cpu_seconds() - start, result))
    return min(runs, key=lambda run: run.seconds)


def in_turns(repeats: int, *jobs: Callable[[], Timed]) -> list[Timed]:
    """The quickest run of each. They take turns, so that a slow spell falls on all of them."""
    rounds = [[job() for job in jobs] for _ in range(repeats)]
    return [min(runs) for runs in zip(*rounds, strict=True)]


def waited(
    words: str,
    repeats: int = 5,
    check: bool = True,
    program: str = shlex.quote(TWOFOLD),
    stdin: str | Path = os.devnull,
) -> Timed:
    """A command's quickest run by the wall clock. Its output goes to a file, for speed."""

    def once() -> Timed:
        with open(stdin) as source, tempfile.TemporaryFile("w+") as output:
            streams = {"stdin": source, "stdout": output, "stderr": subprocess.DEVNULL}
            began = time.perf_counter()
            subprocess.run(shlex.split(f"{program} {words}"), check=check, **streams)
            seconds = time.perf_counter() - began
            output.seek(0)
            return Timed(seconds, output.read())

    return in_turns(repeats, once)[0]


def _cpu_seconds() -> float:
    import resource  # Windows lacks it, and tests import this file.

    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def output_of(command: str, *arguments: object, stdin: str = "") -> str:
    """Run a peer's command, without a shell, with these arguments added."""
    words = [*shlex.split(command), *map(str, arguments)]
    return subprocess.run(words, input=stdin, capture_output=True, text=True, check=True).stdout


def no_peer(job: str, name: str) -> Skipped:
    return Skipped(job, f"needs --peer {name}=COMMAND")


def no_data(job: str, path: Path) -> Skipped:
    return Skipped(job, f"needs {path.relative_to(DATA)} in TWOFOLD_DATA")


def count(search: Search, instance: Any) -> int:
    events = search(instance, Request("count"))
    return sum(e.counted if isinstance(e, Progress) else isinstance(e, Found) for e in events)


def answers(search: Search, instance: Any, request: Request) -> list[Any]:
    """As many as the request wants."""
    found = []
    for event in search(instance, request):
        if isinstance(event, Found):
            found.append(event.solution)
            if len(found) == request.wanted:
                break
    return found
