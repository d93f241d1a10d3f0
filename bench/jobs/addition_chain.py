"""A shortest addition chain for each n below 20,000, from nothing each time: a minute or two."""

import json
from functools import partial

from twofold.backtrack.addition_chain import search
from twofold.core.solver import Request

from ..measure import DATA, Peers, Row, Rows, answers, expect, no_data, timed

NUMBERS = range(1, 20_000)
PUBLISHED = DATA / "sequences.json"


def rows(peers: Peers) -> Rows:
    job = f"shortest addition chain, n below {NUMBERS.stop:,}"
    if not PUBLISHED.exists():
        yield no_data(job, PUBLISHED)
        return
    expect("the chain for 12509", _additions(12509), 17)
    runs = {n: timed(partial(_additions, n), repeats=1) for n in NUMBERS}

    sequences = json.loads(PUBLISHED.read_text())
    for n, additions in zip(NUMBERS, sequences["A003313"]["values"], strict=False):
        expect(f"the chain for {n}", runs[n].result, additions)
    for additions, least in enumerate(sequences["A003064"]["values"]):
        if least in NUMBERS:
            ours = next((n for n in NUMBERS if runs[n].result >= additions), None)
            expect(f"the least number to need {additions} additions", ours, least)

    slowest = max(NUMBERS, key=lambda n: runs[n].seconds)
    yield Row(f"{job}: the slowest, {slowest}", runs[slowest].seconds, must=5, aim=1)
    yield Row(f"{job}: the mean", sum(run.seconds for run in runs.values()) / len(runs))


def _additions(n: int) -> int:
    return len(answers(search, n, Request("best"))[0]) - 1
