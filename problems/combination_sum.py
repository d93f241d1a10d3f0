"""Add up to a target, using each candidate any number of times.

The candidates are positive, and one that is listed twice is one candidate. The order of the terms
does not matter. The target 0 has one solution, the empty one.

Instance: the target, then the candidates, as in `7/2 3 6 7`.
Solution: the terms in ascending order, as in `2 2 3`; `-` for none.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import gcd
from random import Random
from typing import Any

from ..core.answers import Answers
from ..core.input_habits import Method
from ..core.lazy import general_searches
from ..core.problem import Family
from .answers import selections
from .formats import lists, solutions, sums
from .generators.lists import KINDS, Kind, simpler_sums
from .input_habits.lists import sum_habits
from .rules.selections import out_of_order, wrong_sum

LARGEST_TARGET = 100_000


@dataclass(frozen=True)
class CombinationSum:
    target: int  # From 0.
    candidates: tuple[int, ...]  # Positive, as listed: in any order, with repeats, or none at all.


Terms = tuple[int, ...]  # Ascending, with each candidate as often as it is used. Partial: prefix.

_REQUIRED = ("2/2", "3/2", "3/1 2", "4/2 2", "7/2 3 6 7", "8/2 3 5", "5/2 3 2")
_CHOSEN = (
    *("0/2 3", "3/[]", "1/2", "6/1"),
    *("4/5 2", "7/7 3 2", "11/8 7 4 3"),  # To stop at one that is too large needs a sorted list.
    *("6/3 2 3 2", "12/10 2 12"),
)


def read(source: str) -> CombinationSum:
    return CombinationSum(*sums.read(source, "each candidate", 1, range(LARGEST_TARGET + 1)))


def write(puzzle: CombinationSum) -> str:
    return sums.write(puzzle.target, puzzle.candidates)


def rules(puzzle: CombinationSum, terms: Terms) -> str | None:
    if strays := set(terms).difference(puzzle.candidates):
        return f"{min(strays)} is not a candidate"
    return wrong_sum(terms, puzzle.target) or out_of_order(terms)


def why_no_solution(puzzle: CombinationSum) -> str | None:
    if (divisor := gcd(*puzzle.candidates)) and puzzle.target % divisor:
        return f"every candidate is a multiple of {divisor}, and the target is not"
    return None


def instance_size(puzzle: CombinationSum) -> int:
    return len(puzzle.candidates)


def shrink(puzzle: CombinationSum) -> Iterator[CombinationSum]:
    return (CombinationSum(*each) for each in simpler_sums(puzzle.target, puzzle.candidates))


def _arguments(puzzle: CombinationSum) -> dict[str, Any]:
    return {"candidates": list(puzzle.candidates), "target": puzzle.target}


def _family(kind: Kind) -> Family[CombinationSum, Terms]:
    def draw(random: Random, length: int) -> CombinationSum:
        candidates = kind.draw(random, length, 8 + 2 * length)
        return CombinationSum(random.randint(1, min(40, 12 * min(candidates))), candidates)

    def holds(puzzle: CombinationSum) -> bool:
        return kind.holds(puzzle.candidates)

    required, chosen = ([t for t in texts if holds(read(t))] for texts in (_REQUIRED, _CHOSEN))
    return Family(kind.summary, _arguments, range(1, 9), draw, required, chosen, holds)


_LEETCODE = Method(
    _arguments,
    "as on LeetCode: different candidates from 2 to 40, and a target from 1 to 40",
    promises=lambda puzzle: 1 <= puzzle.target <= 40 and min(puzzle.candidates, default=0) >= 2,
)
ANSWERS = Answers(
    lambda _: [selections.numbers(lambda puzzle: puzzle.candidates)],
    input_habits=sum_habits("candidates", {"combinationSum": _LEETCODE}, may_be_signed=False),
    may_be_yes_or_no=True,
    are_all_listed=True,
)

read_solution = lists.read_ascending
write_solution = solutions.write_numbers

POSITION = 17
KIND = "sums and numbers"
OTHER_NAMES = ("coin change", "LeetCode 39")
CALL_DIRECTLY = True
LIMITS = f"{lists.MOST_ITEMS:,} candidates, and a target up to {LARGEST_TARGET:,}"
EXAMPLES = ("7\n2 3 6 7", "8\n2 3 5", "20\n7 3 10 4")
PARTIAL = "prefix"
FAMILIES = {name: _family(KINDS[name]) for name in ("distinct", "repeats")}
SEARCHES = general_searches("dfs")
