"""Counting queens, beside the C baseline, which is built here with `cc`.

--peer kluev=COMMAND is EvgenyKluev/N-Queens-Count-Sol on one thread. The command gets the side as
its last argument, and prints the count somewhere in its output.
"""

import shlex
import shutil
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from twofold.backtrack.kernels.numba_internals import has_feature
from twofold.backtrack.queens import search
from twofold.problems.queens import Queens

from ..measure import ROOT, Peers, Row, Rows, Skipped, count, expect, no_peer, output_of, timed

SIDES = 15, 16, 17


def rows(peers: Peers) -> Rows:
    if has_feature("avx512f"):
        vectors, must, aim = "AVX-512", 10, 25
    elif has_feature("avx2"):
        vectors, must, aim = "AVX2", 3, 8
    else:
        vectors, must, aim = "neither AVX2 nor AVX-512", 3, None
    with TemporaryDirectory() as folder:
        baseline = _built_baseline(Path(folder))
        for n in SIDES:
            job = f"count {n} queens, {vectors}"
            ours = timed(partial(count, search, Queens(n)))
            if baseline:
                ratio = _seconds(baseline, n, ours.result, repeats=1) / ours.seconds
                targets = (must, aim) if n > 15 else (1, None)
                yield Row(job, ours.seconds, "C baseline", ratio, *targets)
            else:
                yield Skipped(job, "the C baseline needs cc")
            if n > 15 and "kluev" in peers:
                ratio = _seconds(peers["kluev"], n, ours.result, repeats=2) / ours.seconds
                yield Row(job, ours.seconds, "Kluev", ratio, aim=1)
            elif n > 15:
                yield no_peer(job, "kluev")


def _built_baseline(folder: Path) -> str | None:
    if not shutil.which("cc"):
        return None
    program = folder / "baseline"
    output_of("cc -O3 -march=native -o", program, ROOT / "bench" / "queens_baseline.c")
    return shlex.quote(str(program))


def _seconds(command: str, n: int, our_count: int, repeats: int) -> float:
    seconds, output = timed(partial(output_of, command, n), repeats)
    if str(our_count) not in output.split():
        expect(f"counting {n} queens", our_count, output)
    return seconds
