"""Measure the bare `twofold check` on other people's programs: python -m bench.public_programs LIST

LIST is a JSON file, kept with the programs outside this project. Each entry has `name`, `problem`,
`label` ("right" or "wrong") and either `file` or, for another language, `command`. A right one may
have a broken `twin` or `twin_command`. One that finds any path on purpose has `"ask": "one"`: its
right verdict is a failure that offers `--ask one`.
"""

import argparse
import json
import re
import sys
import time
import traceback
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from twofold.api import InputError, check


class Case(NamedTuple):
    name: str
    problem: str
    group: str  # "right", "wrong" or "twin".
    target: str | list[str]
    finds_any: bool


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.public_programs", description=__doc__)
    parser.add_argument("list", type=Path)
    parser.add_argument("--budget", type=float, default=10.0, metavar="SEC")
    parser.add_argument("--only", default="", metavar="PATTERN", help="on the name and the group")
    parser.add_argument("--reports", type=Path, metavar="FOLDER", help="write each report there")
    arguments, tally = parser.parse_args(), Counter[tuple[str, str]]()
    for case in _cases(arguments.list):
        if re.search(arguments.only, f"{case.name} {case.group}"):
            began = time.monotonic()
            verdict, report = _verdict(case, arguments.budget)
            tally[case.group, verdict] += 1
            line = f"{time.monotonic() - began:5.1f} s  {case.group:6} {verdict:12} {case.name}"
            print(line, file=sys.stderr, flush=True)
            if arguments.reports:
                arguments.reports.mkdir(parents=True, exist_ok=True)
                (arguments.reports / f"{case.name}.{case.group}.txt").write_text(report + "\n")
    _print_figures(tally)


def _cases(path: Path) -> Iterator[Case]:
    entries: list[dict[str, Any]] = json.loads(path.read_text())
    for entry in entries:
        sides = ((entry["label"], "file", "command"), ("twin", "twin", "twin_command"))
        for group, file, command in sides:
            if entry.get(file) or entry.get(command):
                target = entry.get(command) or str(path.parent / entry[file])
                yield Case(
                    entry["name"], entry["problem"], group, target, entry.get("ask") == "one"
                )


def _verdict(case: Case, budget: float) -> tuple[str, str]:
    try:
        result = check(case.problem, case.target, budget=budget)
    except InputError as error:
        return "not checked", str(error)
    except Exception:  # A fault of ours must not lose the other programs' results.
        return "error", traceback.format_exc()
    if case.finds_any and case.group == "right" and "add --ask one" in str(result):
        return "pass", str(result)
    return result.verdict, str(result)


def _print_figures(tally: Counter[tuple[str, str]]) -> None:
    totals = Counter(group for group, _ in tally.elements())
    rows = {
        "right verdict": (
            tally["right", "pass"] + tally["wrong", "fail"],
            totals["right"] + totals["wrong"],
        ),
        "right programs that get FAIL": (tally["right", "fail"], totals["right"]),
        "wrong programs that pass": (tally["wrong", "pass"], totals["wrong"]),
        "broken twins that get FAIL": (tally["twin", "fail"], totals["twin"]),
        "broken twins that pass": (tally["twin", "pass"], totals["twin"]),
    }
    for name, (part, whole) in rows.items():
        print(f"{name}: {part} of {whole}" + (f" ({part / whole:.0%})" if whole else ""))


if __name__ == "__main__":
    main()
