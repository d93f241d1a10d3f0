"""Run the committed suites and write results/: python -m bench.claims [--out DIR] [--resume]

Run it on a quiet machine. Exits with 1 unless the solvers agree on every instance. In the study
at a time limit, they must only never disagree.
"""

import argparse
import os
import sys
from dataclasses import replace
from pathlib import Path

from twofold.api.comparisons import sweep_of
from twofold.compare.comparison import Comparison
from twofold.compare.job import Job
from twofold.compare.report.folder import write_files
from twofold.compare.store import RUNS, load
from twofold.compare.suite import read_suite
from twofold.core.errors import InputError
from twofold.run.journal import refuse_foreign

from ..measure import ROOT
from . import branching, deepening, first, readme, representations, time_limit
from .evidence import Evidence

RESULTS = ROOT / "results"
COMMAND = "python -m bench.claims"


def main() -> int:
    parser = argparse.ArgumentParser(prog=COMMAND, description=__doc__)
    parser.add_argument("--out", type=Path, default=RESULTS, metavar="DIR")
    parser.add_argument("--resume", action="store_true", help="keep the runs that are there")
    parser.add_argument("--timeout", type=float, metavar="SEC", help="for a quick trial")
    options = parser.parse_args()
    if options.out.resolve() != RESULTS.resolve():
        refuse_foreign(options.out)
    problems = _run(read_suite(RESULTS / "suite.toml"), options.out, options)
    jobs = [*read_suite(RESULTS / "claims" / "suite.toml"), first.prefix_job()]
    behind_claims = _run(jobs, options.out / "claims", options)

    folder = options.out / time_limit.FOLDER
    folder.mkdir(exist_ok=True)
    write_files(folder, time_limit.instance_files())
    study = _run(time_limit.jobs(os.path.relpath(folder)), folder, options)

    evidence = Evidence(behind_claims)
    judges = [representations.claim, first.even_and_odd, deepening.claim, branching.claim]
    claims = [judge(evidence) for judge in (*judges, first.prefixes)]
    plots = [readme.headline_plot(Evidence(problems)), *(p for c in claims for p in c.plots)]
    plots += time_limit.plots(study)
    files = {f"{readme.FIGURES}/{plot.name}.svg": plot.svg for plot in plots}
    write_files(
        options.out, files | {"README.md": readme.page(problems, behind_claims, claims, study)}
    )
    for claim in claims:
        print(f"{claim.title}: {claim.verdict}")
    is_sound = all(each.verdict == "agree" for each in (*problems, *behind_claims))
    return int(not is_sound or any(each.findings for each in study))


def _run(jobs: list[Job], folder: Path, options: argparse.Namespace) -> list[Comparison]:
    if options.timeout:
        jobs = [replace(job, timeout=options.timeout) for job in jobs]
    sweep = sweep_of(jobs, COMMAND, folder)
    for error in sweep.results.errors:
        raise error
    # An empty journal also marks the folder as one that twofold may write to.
    folder.mkdir(parents=True, exist_ok=True)
    (folder / RUNS).open("a" if options.resume else "w").close()
    sweep.run(_say, on_end=lambda c: _say(f"{c.problem} {c.label}, {c.ask}: {c.verdict}"))
    # Two jobs may share an instance, and the folder holds their runs together.
    return list(load(folder, _say).values())


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except InputError as error:
        _say(str(error))
        sys.exit(2)
