"""Print the table of speeds as Markdown: python -m bench.speed [JOB...] [--peer NAME=COMMAND]...

Each ratio compares two times from this one run. Each job's module says which peers it takes.
Exits with 1 if a required speed is not reached or a job fails.
"""

import argparse
import importlib
import pkgutil
import subprocess
import sys
from pathlib import Path

from .measure import Peers, Row, Rows, Skipped, WrongAnswer

JOBS = [module.name for module in pkgutil.iter_modules([str(Path(__file__).with_name("jobs"))])]
HEADINGS = "job", "ours", "peer", "ratio", "must", "aim"


def main() -> int:
    jobs, peers = _arguments()
    print_line(*HEADINGS)
    print_line(*["---"] * len(HEADINGS))
    failed = False
    for job in jobs:
        try:
            for row in _rows(job, peers):
                print_line(*_cells(row))
                failed |= isinstance(row, Row) and not (row.must is None or row.reaches(row.must))
        except (WrongAnswer, OSError, subprocess.CalledProcessError) as error:
            print(f"{job} failed: {error}", file=sys.stderr)
            failed = True
    return int(failed)


def _arguments() -> tuple[list[str], Peers]:
    parser = argparse.ArgumentParser(prog="python -m bench.speed", description=__doc__)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"by default: {' '.join(JOBS)}")
    parser.add_argument("--peer", action="append", default=[], metavar="NAME=COMMAND")
    arguments = parser.parse_args()
    for job in arguments.jobs:
        if job not in JOBS:
            parser.error(f"no job {job!r}; there are {', '.join(JOBS)}")
    peers = dict(peer.partition("=")[::2] for peer in arguments.peer)
    if not all(command.strip() for command in peers.values()):
        parser.error("--peer takes NAME=COMMAND")
    return arguments.jobs or JOBS, peers


def _rows(job: str, peers: Peers) -> Rows:
    return importlib.import_module(f".jobs.{job}", __package__).rows(peers)


def _cells(row: Row | Skipped) -> list[str]:
    if isinstance(row, Skipped):
        return [row.job, "", f"skipped: {row.why}", "", "", ""]
    targets = [_target(row, row.must), _target(row, row.aim)]
    if row.ratio is None:
        return [row.job, duration(row.ours), row.peer, "", *targets]
    peer = f"{row.peer}, {duration(row.ours * row.ratio)}"
    return [row.job, duration(row.ours), peer, f"{row.ratio:.3g}×", *targets]


def _target(row: Row, target: float | None) -> str:
    if target is None:
        return ""
    unit = " s" if row.ratio is None else "×"
    return f"{target:.3g}{unit}: {'met' if row.reaches(target) else '**missed**'}"


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 0.1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{float(f'{seconds * scale:.3g}'):g} {unit}"


def print_line(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    sys.exit(main())
