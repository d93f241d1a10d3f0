"""Measure how often `check` names the faulty line: python -m bench.suspects [--public LIST]

Each wrong program is an edit of a right one. A line counts if the edit changed it or, where it
only took lines out, if it is next to the gap. LIST is as for `bench.public_programs`.
"""

import argparse
import difflib
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

from twofold.api import InputError, check

from .corpus.broken import BROKEN
from .corpus.mutants import mutants
from .corpus.right import RIGHT, Program

Case = tuple[str, Program, str]  # Its group, the wrong program, and the source of the right one.


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.suspects", description=__doc__)
    parser.add_argument("--public", type=Path, metavar="LIST", help="in place of the corpus")
    parser.add_argument("--most", type=int, default=100, metavar="N", help="of each group")
    parser.add_argument("--seed", type=int, default=0)
    arguments, ranks = parser.parse_args(), dict[str, list[int | None]]()
    random = Random(arguments.seed)
    for cases in [_twins(arguments.public)] if arguments.public else [_broken(), _mutants()]:
        listed = list(cases)
        for group, program, right in random.sample(listed, min(arguments.most, len(listed))):
            if (lines := _suspects(program)) is not None:
                faulty = faulty_lines(right, program.source)
                rank = next((at for at, line in enumerate(lines, 1) if line in faulty), None)
                ranks.setdefault(group, []).append(rank)
                print(rank, lines, sorted(faulty), program.name, file=sys.stderr, flush=True)
    for group, found in ranks.items():
        among, first = (sum(rank is not None and rank <= top for rank in found) for top in (3, 1))
        shares = f"among the three {among / len(found):.0%}, first {first / len(found):.0%}"
        print(f"{group}: {len(found)} fail; the faulty line is {shares}")


def faulty_lines(right: str, wrong: str) -> set[int]:
    lines, faulty = wrong.splitlines(), set[int]()
    filled = [number for number, line in enumerate(lines, 1) if line.strip()]
    for kind, *_, start, end in difflib.SequenceMatcher(
        None, right.splitlines(), lines
    ).get_opcodes():
        changed = set() if kind == "equal" else set(range(start + 1, end + 1))
        faulty |= changed
        if kind != "equal" and all(lines[number - 1].strip() == "pass" for number in changed):
            faulty |= {*[n for n in filled if n <= start][-1:], *[n for n in filled if n > end][:1]}
    return faulty


def _suspects(program: Program) -> list[int] | None:
    """None unless it fails."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            result = check(
                program.problem, program.built(Path(folder)), budget=1, **program.options
            )
        except InputError:
            return None
    return [each.line for each in result.failure.lines] if result.failure else None


def _broken() -> Iterator[Case]:
    for program in (each for each in BROKEN.values() if each.file.endswith(".py")):
        yield "broken on purpose", program, RIGHT[program.file].source


def _mutants() -> Iterator[Case]:
    for right in (each for each in RIGHT.values() if each.gives):
        yield from (("mutants", each, right.source) for each in mutants(right))


def _twins(path: Path) -> Iterator[Case]:
    for entry in json.loads(path.read_text()):
        if entry.get("twin", "").endswith(".py"):
            right, twin = ((path.parent / entry[key]).read_text() for key in ("file", "twin"))
            yield (
                "broken twins",
                Program(entry["name"], entry["problem"], Path(entry["twin"]).name, twin),
                right,
            )


if __name__ == "__main__":
    main()
