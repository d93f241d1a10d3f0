"""Measure `twofold check` on the corpus: python -m bench.check [right] [broken] [mutants]

Prints the share of wrong programs that it caught, its false alarms and its time to a verdict, and
then each program on which it was mistaken. Exits with 1 if there is one.
"""

import argparse
import json
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median

from typer.testing import CliRunner

from twofold.api import check
from twofold.cli.main import app
from twofold.core.check_options import DEFAULT_BUDGET
from twofold.core.commands import split_words
from twofold.core.errors import InputError

from .corpus.broken import BROKEN
from .corpus.difference import Original
from .corpus.mutants import mutants
from .corpus.right import RIGHT, Program
from .speed import print_line

PARTS = ("right", "broken", "mutants")


@dataclass(frozen=True)
class Case:
    group: str
    program: Program
    wrong: str | None  # How it is known to be wrong, if it is.


@dataclass(frozen=True)
class Result:
    case: Case
    verdict: str
    kind: str | None
    seconds: float  # By the clock, with shrinking and confirming.
    report: str
    replays: bool = False

    @property
    def mistake(self) -> str | None:
        if self.verdict != "fail":
            return "survivor" if self.case.wrong else "no pass" if self.verdict != "pass" else None
        return "false alarm" if not self.case.wrong else None if self.replays else "bad replay"


def main() -> int:
    arguments, results = _arguments(), []
    for case in list(_cases(arguments)):
        results.append(result := judged(case, arguments.budget, arguments.seed))
        outcome = result.kind or result.verdict
        line = f"{result.seconds:5.1f} s  {outcome:12} {result.mistake or '':12}"
        print(line, case.program.name, file=sys.stderr, flush=True)
    _print_table(results)
    for result in (each for each in results if each.mistake):
        case = result.case
        print(f"\n{result.mistake}: {case.program.name} ({case.wrong or case.group})")
        print(result.report)
    return int(any(result.mistake for result in results))


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.check", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"by default: {' '.join(PARTS)}")
    parser.add_argument("--budget", type=float, default=DEFAULT_BUDGET, metavar="SEC")
    parser.add_argument("--mutants", type=int, default=100, metavar="N", help="how many to draw")
    parser.add_argument("--seed", type=int, default=0, help="for that draw, and for check")
    parser.add_argument("--only", default="", metavar="TEXT", help="those whose name holds this")
    arguments = parser.parse_args()
    if set(arguments.parts) - set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    return arguments


def _cases(arguments: argparse.Namespace) -> Iterator[Case]:
    parts, only = arguments.parts or PARTS, arguments.only
    if "right" in parts:
        yield from (Case("right", each, None) for name, each in RIGHT.items() if only in name)
    if "broken" in parts:
        for program in (each for name, each in BROKEN.items() if only in name):
            yield Case("broken on purpose", program, "by its edit")
    if "mutants" in parts:
        yield from _mutant_cases(only, arguments.mutants, Random(arguments.seed))


def _mutant_cases(only: str, count: int, random: Random) -> Iterator[Case]:
    every = [m for each in RIGHT.values() if each.gives for m in mutants(each) if only in m.name]
    drawn = random.sample(every, min(count, len(every)))
    print(f"{len(drawn):,} of {len(every):,} mutants drawn\n")
    for file in sorted({mutant.file for mutant in drawn}):
        original = Original(RIGHT[file])
        for mutant in (each for each in drawn if each.file == file):
            wrong = original.difference(mutant)
            yield Case("mutants that differ" if wrong else "mutants that do not", mutant, wrong)


def judged(case: Case, budget: float, seed: int = 0) -> Result:
    program = case.program
    with tempfile.TemporaryDirectory() as folder:
        target, began = program.built(Path(folder)), time.monotonic()
        try:
            checked = check(program.problem, target, budget=budget, seed=seed, **program.options)
        except InputError as error:
            return Result(case, "not checked", None, time.monotonic() - began, str(error))
        seconds, failure = time.monotonic() - began, checked.failure
        replays = failure is not None and _replayed(failure.replay) == failure.kind
    kind = failure and failure.kind
    return Result(case, checked.verdict, kind, seconds, str(checked), replays)


def _replayed(command: str) -> str | None:
    """The kind of failure that a replay command shows. It runs here, where the workers are warm."""
    _, name, *words = split_words(command)
    printed = CliRunner().invoke(app, [name, "--json", *words]).stdout
    failure = json.loads(printed or "{}").get("failure")
    return failure and failure["kind"]


def _print_table(results: list[Result]) -> None:
    headings = "programs", "number", "failed", "passed", "neither", "replayed", "median", "longest"
    print_line(*headings)
    print_line(*["---"] * len(headings))
    for group in sorted({result.case.group for result in results}):
        print_line(group, *_figures([each for each in results if each.case.group == group]))
    print_line("all", *_figures(results))
    caught = [result.verdict == "fail" for result in results if result.case.wrong]
    alarms = [result.verdict == "fail" for result in results if not result.case.wrong]
    share = f" ({sum(caught) / len(caught):.1%})" if caught else ""
    print(f"\ncaught: {sum(caught)} of {len(caught)}{share}")
    print(f"false alarms: {sum(alarms)} of {len(alarms)}")


def _figures(results: list[Result]) -> list[str]:
    verdicts, seconds = [each.verdict for each in results], [each.seconds for each in results]
    failed, passed = verdicts.count("fail"), verdicts.count("pass")
    replayed = sum(result.replays for result in results)
    counts = len(results), failed, passed, len(results) - failed - passed, replayed
    return [*map(str, counts), f"{median(seconds):.1f} s", f"{max(seconds):.1f} s"]


if __name__ == "__main__":
    sys.exit(main())
