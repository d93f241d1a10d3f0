"""Exact covers, beside xcover, which lists them. Neither side's time includes reading or compiling.

Our count uses any symmetry that it finds; our listing visits every solution.

--peer xcover=COMMAND is a Python interpreter in which the PyPI package xcover is installed.
"""

import json
from functools import partial

from twofold.backtrack.exact_cover import search
from twofold.catalogue.built_in import built_in
from twofold.core.solver import Request
from twofold.problems.exact_cover import ExactCover

from ..measure import (
    DATA,
    Peers,
    Row,
    Rows,
    answers,
    count,
    expect,
    no_data,
    no_peer,
    output_of,
    timed,
)

PROBLEM = built_in("exact-cover").problem

FILES = {  # The file, its solutions, and the ratios that must be and should be reached.
    "pentominoes 6×10": ("pentominoes_6x10.dlx", 9356, 5, 20),
    "word search with colours": ("gen_wordsearch_numbers_6x6.dlx", 352, 1.5, None),
}

XCOVER = """
import json, sys, time, xcover
problem = json.load(sys.stdin)
next(xcover.covers(**problem))
start = time.process_time()
print(sum(1 for _ in xcover.covers(**problem)), time.process_time() - start)
"""


def rows(peers: Peers) -> Rows:
    for name, (file, *figures) in FILES.items():
        path = DATA / "exact-cover" / file
        if path.exists():
            yield from _measured(peers, name, PROBLEM.read(path.read_text()), *figures)
        else:
            yield no_data(f"exact cover, {name}", path)
    yield from _measured(peers, "Langford 11", _langford(11), 2 * 17792, 1.5, None)


def _measured(
    peers: Peers, name: str, cover: ExactCover, solutions: int, must: float, aim: float | None
) -> Rows:
    job = f"exact cover, {name}"
    counting = timed(partial(count, search, cover))
    listing = timed(lambda: len(answers(search, cover, Request("all"))))
    expect(job, (counting.result, listing.result), (solutions, solutions))
    ours = {f"{job}, count": counting.seconds, f"{job}, list": listing.seconds}
    if "xcover" not in peers:
        yield from (Row(*row) for row in ours.items())
        yield no_peer(job, "xcover")
        return
    counted, seconds = output_of(peers["xcover"], "-c", XCOVER, stdin=_for_xcover(cover)).split()
    expect("xcover", int(counted), solutions)
    for way, taken in ours.items():
        yield Row(way, taken, "xcover", float(seconds) / taken, must, aim)


def _langford(n: int) -> ExactCover:
    """Two of each number k up to n in a row, with k others between them."""
    numbers, places = [f"n{k}" for k in range(1, n + 1)], [f"p{at}" for at in range(2 * n)]
    options = [
        (number, left, right)
        for k, number in enumerate(numbers, 1)
        for left, right in zip(places, places[k + 1 :], strict=False)
    ]
    return PROBLEM.read("\n".join(map(" ".join, [numbers + places, *options])))


def _for_xcover(cover: ExactCover) -> str:
    options = [[":".join(filter(None, use)) for use in option] for option in cover.options]
    items = {"primary": cover.primary, "secondary": cover.secondary or None}
    return json.dumps({"options": options, **items, "colored": bool(cover.secondary)})
