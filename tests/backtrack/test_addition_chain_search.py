import json
from collections import defaultdict
from functools import cache, partial
from itertools import islice
from random import Random

import pytest
from support import DATA, answers, count, events_of, needs_data

from twofold.backtrack import addition_chain
from twofold.backtrack.addition_chain import search, tree
from twofold.backtrack.strategies import bfs, iddfs
from twofold.catalogue.built_in import built_in
from twofold.core.solver import Bound, Found, Improved, Request

PROBLEM = built_in("addition-chain").problem


@cache
def naive(prefix, steps):
    """For each number within so many steps of the prefix, its shortest chains in order."""
    shortest, level = {}, [prefix]
    for _ in range(steps + 1):
        ends = defaultdict(list)
        for chain in level:
            ends[chain[-1]].append(chain)
        shortest = ends | shortest
        if len(level[0]) < len(prefix) + steps:
            level = [(*chain, term) for chain in level for term in next_terms(chain)]
    return shortest


def next_terms(chain):
    return sorted({a + b for a in chain for b in chain if a + b > chain[-1]})


def additions(n):
    return len(answers(search, n, "best")[0]) - 1


def test_pruning_loses_no_shortest_chain_and_keeps_their_order(monkeypatch):
    monkeypatch.setattr(addition_chain, "BUDGET", 200)
    for n, chains in naive((1,), 9).items():
        assert answers(search, n) == chains
        assert answers(search, n, "first") == chains[:1]
        assert answers(search, n, "best")[0] in chains
        assert count(search, n) == len(chains)


def test_answers_are_the_shortest_of_those_that_extend_a_given():
    rng = Random(1)
    for _ in range(12):
        given = (1,)
        for _ in range(rng.randint(1, 6)):
            given += (rng.choice(next_terms(given)),)
        for n, chains in naive(given, 4).items():
            assert answers(search, n, given=given) == chains
            assert answers(search, n, "one", given=given)[0][: len(given)] == given


@pytest.mark.parametrize("given", [(2,), (0,), (1, 1), (1, 3), (1, 2, 4, 3), (1, 2, 4, 8, 16)])
def test_an_impossible_given_has_no_solution(given):
    assert answers(search, 15, given=given) == []


def test_published_counts_and_lengths():
    counts = [1, 1, 1, 1, 2, 2, 5, 1, 3, 4, 15, 3, 10, 14, 4, 1, 2, 7, 33, 6, 29, 40, 4, 4, 14]
    assert [count(search, n) for n in range(1, 26)] == counts
    least = [1, 2, 3, 5, 7, 11, 19, 29, 47, 71, 127, 191, 379, 607, 1087, 1903, 3583, 6271, 11231]
    assert [additions(n) for n in least] == list(range(19))


def test_12509_needs_a_step_that_does_not_use_the_last_term():
    (chain,) = answers(search, 12509, "best")
    assert PROBLEM.rules(12509, chain) is None
    assert len(chain) - 1 == 17


def test_terms_that_share_their_low_bits_are_told_apart():
    assert answers(search, 2**29) == [tuple(2**k for k in range(30))]
    assert additions(2**29 + 2**17 + 1) == 31


def test_a_count_shows_one_chain_so_that_its_cost_is_known():
    shown = [event for event in events_of(search, 191, "count") if isinstance(event, Found)]
    assert [len(event.solution) - 1 for event in shown] == [11]


def test_an_unfinished_run_has_a_chain_and_a_bound():
    n = 994_660_991  # The least that needs 37 additions.
    events = list(islice(search(n, Request("best")), 8))
    (chain,) = [event.solution for event in events if isinstance(event, Improved)]
    assert PROBLEM.rules(n, chain) is None
    assert 30 <= max(event.cost for event in events if isinstance(event, Bound)) <= 37


@pytest.mark.parametrize("strategy", [bfs, iddfs])
def test_the_plain_tree_has_every_shortest_chain(strategy):
    for n in (1, 2, 11, 15, 19):
        assert sorted(answers(partial(strategy.search, tree), n)) == naive((1,), 9)[n]
        assert answers(search, n, trace=True) == naive((1,), 9)[n]


@needs_data
def test_against_the_oeis():
    sequences = json.loads((DATA / "sequences.json").read_text())
    counts, lengths = sequences["A079300"]["values"], sequences["A003313"]["values"]
    assert [count(search, n) for n in range(1, len(counts) + 1)] == counts
    for n in [*range(1, 600), *Random(2).sample(range(600, len(lengths) + 1), 200)]:
        assert additions(n) == lengths[n - 1]
