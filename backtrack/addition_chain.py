"""Shortest addition chains, by iterative deepening on their length."""

from bisect import bisect_right
from collections.abc import Generator, Iterator
from itertools import count

import numpy as np

from ..core.solver import Bound, Event, Events, Found, Improved, Progress, Request
from ..problems.addition_chain import Chain
from .kernels.addition_chain import chains
from .strategies import ida_star
from .strategies.captions import as_stand_in
from .strategies.tree import Tree

BUDGET = 30_000_000  # Steps between pauses; a step takes a nanosecond or two.
BATCH = 256  # The most chains that the kernel returns at one pause.


def search(n: int, request: Request) -> Events:
    if request.trace:
        return (yield from as_stand_in(ida_star.search(tree, n, request), "plain IDA*"))
    prefix = tuple(request.given) or (1,)
    if not _is_chain(prefix) or prefix[-1] > n:
        return True
    greedy = _finish_greedily(n, prefix)
    if request.ask == "one" or greedy == prefix:
        yield Found(greedy)
        return True
    yield Improved(greedy)
    for additions in count(len(prefix) - 1 + _doublings(prefix[-1], n)):
        yield Bound(additions)
        if request.ask == "best" and additions == len(greedy) - 1:
            yield Found(greedy)
            break
        if (yield from _chains(n, prefix, additions, request)):
            break
    return True


def _chains(
    n: int, prefix: Chain, additions: int, request: Request
) -> Generator[Event, None, bool]:
    """Yield every chain with exactly this many additions, and return whether there was one."""
    state = chains.begin(n, prefix, additions)
    out, solved = np.zeros((BATCH, additions + 1), np.int64), False
    while state.at[0] >= len(prefix):
        if solved and request.ask == "count":  # The first chain has shown the cost.
            yield Progress(*chains.advance(state, out[:0], BUDGET, BUDGET))
            continue
        nodes, found = chains.advance(state, out, BATCH if request.ask == "all" else 1, BUDGET)
        solved |= found > 0
        yield Progress(nodes)
        yield from (Found(tuple(row)) for row in out[:found].tolist())
    return solved


def _is_chain(terms: Chain) -> bool:
    sums = {1}  # The numbers that may come next.
    for length, term in enumerate(terms, 1):
        if term not in sums:
            return False
        sums = {each for each in sums if each > term} | {term + other for other in terms[:length]}
    return True


def _finish_greedily(n: int, prefix: Chain) -> Chain:
    """Keep adding to the last term the largest term that does not take it past n."""
    chain = list(prefix)
    while chain[-1] < n:
        chain.append(chain[-1] + chain[bisect_right(chain, n - chain[-1]) - 1])
    return tuple(chain)


def _doublings(top: int, n: int) -> int:
    """How often `top` must be doubled to reach n or pass it. No other step gains more."""
    return ((n - 1) // top).bit_length()


def tree(n: int) -> Tree[Chain]:
    def children(chain: Chain) -> Iterator[Chain]:
        sums = {a + b for a in chain for b in chain}
        return ((*chain, term) for term in sorted(sums) if chain[-1] < term <= n)

    return Tree(
        root=(1,),
        children=children,
        partial=lambda chain: chain,
        is_solution=lambda chain: chain[-1] == n,
        cost=lambda chain: len(chain) - 1,
        estimate=lambda chain: _doublings(chain[-1], n),
    )
