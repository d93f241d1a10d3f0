"""Reach a number from 1 in as few additions as possible.

Find a shortest rising sequence from 1 to n in which each term is the sum of two earlier ones. The
same one may be used twice, and neither need be the term just before.

Instance: the number, as in `5`.
Solution: the terms, as in `1 2 3 5`. Its cost is the number of additions, here 3.
"""

from ..core import text
from ..core.answers import Answers
from ..core.lazy import general_searches
from ..core.picture import Cell, Picture
from ..core.problem import Broken, Partial
from .answers import paths
from .formats import solutions
from .generators.sized import number_family, smaller_numbers

# An instance is the number to reach.
Chain = tuple[int, ...]  # From 1 to that number. Partial: prefix.

LARGEST = 10**9


CHOSEN = (
    13,  # The first with a shortest chain in which some step does not use the term before it.
    15,  # Doubling and adding 1, as for binary powers, is first too long here.
    23,  # And always adding the largest term that fits.
    33,  # Joining the chains of the factors is first too long.
    77,  # And extending one stored chain for each smaller number.
    127,
    191,
    379,
    12509,  # Every shortest chain has a step that does not use the term before it.
)


def read(source: str) -> int:
    line = text.only_line(source, "the number to reach")
    return text.whole(line.text, "the number to reach", 1, LARGEST, line.number)


def rules(n: int, chain: Chain) -> str | None:
    if not chain or chain[0] != 1:
        return Broken("it does not start at 1", [(1, 1)])
    earlier = {1}
    for place, term in enumerate(chain[1:], 2):
        before = chain[place - 2]
        if term <= before:
            return Broken(f"it does not rise from {before} to {term}", [(1, place - 1), (1, place)])
        if not any(term - part in earlier for part in earlier):
            return Broken(f"{term} is not the sum of two earlier terms", [(1, place)])
        earlier.add(term)
    if chain[-1] != n:
        return Broken(f"it ends at {chain[-1]}, not at {n}", [(1, len(chain))])
    return None


def cost(_: int, chain: Chain) -> int:
    return len(chain) - 1


def draw(n: int, chain: Partial) -> Picture:
    """The terms in a row, and under them how each is made."""
    cells = [Cell(str(term), "given" if term in (1, n) else "plain") for term in chain or (1,)]
    sums, earlier = [], {}  # A dict keeps the terms in order, so the latest is tried first.
    for term in chain:
        if part := next((part for part in reversed(earlier) if term - part in earlier), None):
            sums.append(f"{term} = {part} + {term - part}")
        earlier[term] = None
    if n not in (chain or (1,)):
        sums.append(f"to reach: {n}")
    return Picture((tuple(cells),), lines=tuple(sums))


ANSWERS = Answers(lambda _: paths.terms(lambda n: (1, n)))

read_solution = solutions.number_reader("each term")
write_solution = solutions.write_numbers
separate_instances = text.one_per_line
write = str
shrink = smaller_numbers

POSITION = 10
KIND = "sums and numbers"
OTHER_NAMES = ("addition chains",)
CALL_DIRECTLY = True
LIMITS = f"numbers up to {LARGEST:,}"
EXAMPLES = ("5", "15", "23")
NUMBERED = True
COST_NAME = "additions"
PARTIAL = "prefix"
FAMILIES = {"sizes": number_family(range(1, 201), required=range(1, 9), chosen=CHOSEN)}
SEARCHES = general_searches("iddfs", "bfs")
