"""Every addition chain of one length, in lexicographic order.

The state is the chain itself. The next term to try is the least sum of two terms that is above the
one tried last, so no list of candidates is kept and a sum of two different pairs is tried once.

The main pruning is a lower bound on each term. Call a term a *neck* if no later step uses a term
below it; n itself is one. The terms after a neck d are d times a chain for n / d, so d divides n,
and `_necks` lists how small d can be with a given number of steps to go.

Lemma. Let b < a be neighbouring terms, and let the first neck from a on come k >= 1 steps after a.
Then that neck is at most 2**(k-1) * a + b.

Proof. As a is no neck, some later step uses a term below it, which is at most b. No step past the
neck can, so it is the j-th for some j <= k. Steps at most double, so the term before it is at most
v * a, where v = 2**(j-1), and its own is at most v * a + b. If j = k, that is the claim. If not, by
induction on those two terms the neck is at most u * (v * a + b) + v * a, where u = 2**(k-j-1). This
is short of the claimed 2 * u * v * a + b by (u - 1) * (v * a - b), which is not negative.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..jit import Integer, inlined_subroutine, no_alloc_kernel

LOW_BITS = 0xFFFF
TRIAL_STEPS = 16  # Cofactors that take more steps than this are not worth looking for.


def _necks(n: int) -> np.ndarray:
    """Rows (steps, d), d falling: a neck with that many steps to go, or fewer, is at least d.

    In s steps a chain gets to 2**s by doublings alone. Otherwise it gets to at most 3 * 2**(s-2),
    since a step that is not a doubling and the step before it at most treble the top term.
    """
    rows = [(0, n)]
    for steps in range(1, n.bit_length() + 1):
        most = 1 << steps
        if n % most and steps <= TRIAL_STEPS:
            cofactors = np.arange(1, min(3 * most // 4, n) + 1)
            most = int(cofactors[n % cofactors == 0].max())
        if (least := -(-n // most)) < rows[-1][1]:
            rows.append((steps, least))
    return np.array(rows, np.int64)


class Chains(NamedTuple):
    necks: np.ndarray
    chain: np.ndarray  # chain[:at] is a chain, and chain[at] was tried last: 0 for nothing yet.
    held: np.ndarray  # How many of the terms have each value of their low bits.
    fixed: int  # The number of given terms, which never change.
    at: np.ndarray  # A single number. It is below `fixed` when the search is over.


def begin(n: int, prefix: Sequence[int], additions: int) -> Chains:
    """Start on the chains of this length. No shorter one may extend the prefix."""
    chain, held = np.zeros(additions + 1, np.int64), np.zeros(LOW_BITS + 1, np.uint8)
    chain[: len(prefix)] = prefix
    held[chain[: len(prefix)] & LOW_BITS] = 1
    return Chains(_necks(n), chain, held, len(prefix), np.array([len(prefix)]))


@no_alloc_kernel
def advance(state: Chains, out: np.ndarray, most: int, budget: int) -> tuple[int, int]:
    """Run for `most` chains or `budget` steps. Return the numbers of nodes and of chains.

    As many chains as fit go into the rows of `out`.
    """
    necks, chain, held, fixed, resume = state
    n, at, nodes, found = necks[0, 1], resume[0], 0, 0
    while at >= fixed and found < most and budget > 0:
        budget -= at
        left, top = len(chain) - 1 - at, chain[at - 1]
        if chain[at]:
            held[chain[at] & LOW_BITS] -= 1
            term = _least_sum(chain, at, chain[at] + 1)
        else:
            term = _least_sum(chain, at, max(top + 1, _floor(necks, top, left)))
        if term > n:
            chain[at] = 0
            at -= 1
            continue
        chain[at] = term
        held[term & LOW_BITS] += 1
        nodes += 1
        if left == 0:
            if found < len(out):
                for place in range(len(chain)):
                    out[found, place] = chain[place]
            found += 1
        elif left != 3 or _may_finish_in_three(n, chain, held, at, _floor(necks, term, 2)):
            at += 1
    resume[0] = at
    return nodes, found


@inlined_subroutine
def _may_finish_in_three(
    n: int, chain: np.ndarray, held: np.ndarray, at: Integer, floor: Integer
) -> bool:
    """False only if no shortest chain reaches n three steps after chain[at].

    A shortest chain uses every term that it adds. So with a for the next term, n is (a + u) + v,
    (u + v) + a or 2 * (a + u), where u and v are a or earlier terms. Most of the tree lies in its
    last three levels, and these look-ups replace them.
    """
    floor, hits = max(floor, chain[at] + 1), 0
    for large in range(at, -1, -1):
        if hits or 2 * chain[large] < floor:
            break
        for small in range(large, -1, -1):
            a = chain[large] + chain[small]
            if a < floor:
                break
            hits |= held[(n - 2 * a) & LOW_BITS] | (n == 3 * a) | (n == 4 * a)
            if n % 2 == 0:
                hits |= held[(n // 2 - a) & LOW_BITS]
            for u in range(at, -1, -1):
                if 2 * chain[u] < n - a:
                    break
                hits |= held[(n - a - chain[u]) & LOW_BITS]
    return hits != 0


@inlined_subroutine
def _floor(necks: np.ndarray, top: Integer, left: Integer) -> int:
    """A term that follows `top`, and from which n is `left` steps away, is at least this."""
    floor = necks[0, 1]
    for row in range(len(necks)):
        k, neck = left - necks[row, 0], necks[row, 1]
        if k < 0:
            break
        floor = min(floor, ((neck - top - 1) >> min(k - 1, 63)) + 1 if k else neck)
    return floor


@inlined_subroutine
def _least_sum(chain: np.ndarray, length: int, floor: Integer) -> int:
    """The least sum of two of the first `length` terms that is at least `floor`."""
    least, small, large = np.iinfo(np.int64).max, 0, length - 1
    while large >= 0 and 2 * chain[large] >= floor:
        while chain[small] + chain[large] < floor:
            small += 1
        least = min(least, chain[small] + chain[large])
        large -= 1
    return least
