"""How much of `check`'s budget goes to the checked function. The ratio is its share of the time."""

import tempfile
from pathlib import Path

from twofold.api import check

from ..corpus.right import RIGHT
from ..measure import Peers, Row, Rows, expect

# The others have one instance of each size, so their time goes to one that is not finished.
_DRAWN_AT_RANDOM = "sudoku exact-cover nurikabe udder desert doublets maze fifteen"


def rows(peers: Peers) -> Rows:
    for problem in _DRAWN_AT_RANDOM.split():
        program = next(each for each in RIGHT.values() if each.problem == problem and each.gives)
        with tempfile.TemporaryDirectory() as folder:
            result = check(problem, program.built(Path(folder)), **program.options)
        expect(program.name, result.verdict, "pass")
        job = f"check {program.name}, {result.tried:,} instances"
        share = result.program_seconds / result.seconds
        yield Row(job, result.seconds, "the function itself", share, must=0.7)
