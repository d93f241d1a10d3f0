"""Counting Betsy's tours. Side 9 takes a minute or two."""

from functools import partial

from twofold.backtrack.betsy import search
from twofold.problems.betsy import Betsy

from ..measure import Peers, Row, Rows, count, expect, timed

# The side, its tours (OEIS A000532), the repeats, and the most seconds that it must or should take.
BOARDS = (8, 8_934_966, 3, 10, None), (9, 2_087_813_834, 1, None, 180)


def rows(peers: Peers) -> Rows:
    for side, tours, repeats, must, aim in BOARDS:
        job = f"Betsy's tour, count side {side}"
        ours = timed(partial(count, search, Betsy(side, side)), repeats)
        expect(job, ours.result, tours)
        yield Row(job, ours.seconds, must=must, aim=aim)
