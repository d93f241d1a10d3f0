"""Korf's 100 positions of the fifteen puzzle, solved optimally. Tables are not timed.

--peer 15puzzle=COMMAND is LenKagamine/15puzzle with its 6-6-3 database chosen, and run in its own
folder, where it keeps its tables: "env -C FOLDER bin/puzzle -d databases/663-reg".
"""

import re
from functools import partial

from twofold.backtrack.fifteen import search
from twofold.core.solver import Request
from twofold.problems.fifteen import Fifteen

from ..measure import (
    DATA,
    Peers,
    Row,
    Rows,
    answers,
    expect,
    no_data,
    no_peer,
    output_of,
    timed,
)

POSITIONS = DATA / "fifteen" / "korf100.txt"
LENGTHS = DATA / "fifteen" / "korf100_optimal_lengths.txt"
ONE_MOVE = Fifteen(4, 4, (1, 0, *range(2, 16)), blank_first=True)


def rows(peers: Peers) -> Rows:
    job = "Korf's 100, optimally"
    if not POSITIONS.exists():
        yield no_data(job, POSITIONS)
        return
    lines = [line.split() for line in POSITIONS.read_text().splitlines() if line.strip()]
    boards = [Fifteen(4, 4, tuple(map(int, line[1:])), blank_first=True) for line in lines]
    lengths = [int(length) for length in LENGTHS.read_text().split()]

    ours = timed(partial(_our_lengths, boards), repeats=2)
    expect(job, ours.result, lengths)
    yield Row(job, ours.seconds, must=120)
    if "15puzzle" not in peers:
        yield no_peer(job, "15puzzle")
        return
    loading = timed(partial(_peers_lengths, peers["15puzzle"], [ONE_MOVE]), repeats=2)
    peer = timed(partial(_peers_lengths, peers["15puzzle"], boards), repeats=1)
    expect("15puzzle", peer.result, lengths)
    ratio = (peer.seconds - loading.seconds) / ours.seconds
    yield Row(job, ours.seconds, "15puzzle", ratio, aim=10)


def _our_lengths(boards: list[Fifteen]) -> list[int]:
    return [len(answers(search, board, Request("best"))[0]) for board in boards]


def _peers_lengths(command: str, boards: list[Fifteen]) -> list[int]:
    """Its goal has the blank last, so it gets each board turned half round and renumbered."""
    turned = [" ".join(str(-tile % 16) for tile in reversed(board.tiles)) for board in boards]
    output = output_of(command, stdin="\n".join([f"4 4 {len(boards)}", *turned, ""]))
    return [int(moves) for moves in re.findall(r"Solution: (\d+) moves", output)]
