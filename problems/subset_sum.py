"""Choose numbers from a list that add up to a target.

Each is used at most as often as it is listed, and equal ones are not told apart. They may be zero
or negative. To choose none is a solution for the target 0.

Instance: the target, then the numbers, as in `8/10 1 2 7 6 1 5`.
Solution: the chosen numbers in ascending order, as in `1 2 5`; `-` for none.
"""

from collections.abc import Iterator
from dataclasses import dataclass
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
from .rules.selections import out_of_order, overused, wrong_sum


@dataclass(frozen=True)
class SubsetSum:
    target: int  # Of any sign.
    numbers: tuple[int, ...]  # As listed: in any order, of any sign, with repeats, or none at all.


Subset = tuple[int, ...]  # Some of `numbers`, ascending; () for none. Partial: prefix.

_TARGETS = range(-lists.MOST_ITEMS * lists.LARGEST, lists.MOST_ITEMS * lists.LARGEST + 1)
_REQUIRED = ("2/2", "3/2", "3/1 2 3", "3/1 1 2", "1/3 -2 1", "5/1 2 3 4", "9/3 34 4 12 5 2")
_CHOSEN = (
    *("0/[]", "3/[]", "0/1 2", "6/1 2 3"),
    "4/2 3",  # A number that is used twice would do.
    *("3/5 1 2", "5/4 6 1"),  # To stop at one that is too large needs a sorted list.
    *("2/1 1", "3/1 2 1", "5/2 5 2 1 2", "8/10 1 2 7 6 1 5"),
    *("2/2 0", "0/1 -1", "2/2 3 -3"),  # A sum that has reached the target can reach it again.
    *("2/5 -3", "-3/-1 -2 4", "0/0 0", "-2/-1 1 -1 -1"),
)


def read(source: str) -> SubsetSum:
    return SubsetSum(*sums.read(source, "each number", -lists.LARGEST, _TARGETS))


def write(puzzle: SubsetSum) -> str:
    return sums.write(puzzle.target, puzzle.numbers)


def rules(puzzle: SubsetSum, subset: Subset) -> str | None:
    fault = overused(subset, puzzle.numbers)
    return fault or wrong_sum(subset, puzzle.target) or out_of_order(subset)


def why_no_solution(puzzle: SubsetSum) -> str | None:
    low, high = (sum(side(number, 0) for number in puzzle.numbers) for side in (min, max))
    return None if low <= puzzle.target <= high else f"every sum is from {low} to {high}"


def instance_size(puzzle: SubsetSum) -> int:
    return len(puzzle.numbers)


def shrink(puzzle: SubsetSum) -> Iterator[SubsetSum]:
    return (SubsetSum(*each) for each in simpler_sums(puzzle.target, puzzle.numbers))


def _arguments(puzzle: SubsetSum) -> dict[str, Any]:
    return {"nums": list(puzzle.numbers), "target": puzzle.target}


def _family(kind: Kind) -> Family[SubsetSum, Subset]:
    def draw(random: Random, length: int) -> SubsetSum:
        """The target is the sum of some of the numbers, or just misses it."""
        numbers = kind.draw(random, length, 6 + 2 * length)
        some = random.sample(numbers, random.randint(1, length))
        return SubsetSum(sum(some) + (random.random() < 0.3), numbers)

    def holds(puzzle: SubsetSum) -> bool:
        return kind.holds(puzzle.numbers) and (kind.signed or puzzle.target >= 0)

    required, chosen = ([t for t in texts if holds(read(t))] for texts in (_REQUIRED, _CHOSEN))
    return Family(kind.summary, _arguments, range(1, 13), draw, required, chosen, holds)


_LEETCODE = Method(
    _arguments,
    "as on LeetCode: positive numbers, some of them equal, and a target from 1 to 30",
    family="repeats",
    promises=lambda puzzle: 1 <= puzzle.target <= 30 and bool(puzzle.numbers),
    even_outside_a_class=True,
)
ANSWERS = Answers(
    lambda _: [
        form(lambda puzzle: puzzle.numbers) for form in (selections.numbers, selections.flags)
    ],
    input_habits=sum_habits("nums", {"combinationSum2": _LEETCODE}, may_be_signed=True),
    may_be_yes_or_no=True,
)

read_solution = lists.read_ascending
write_solution = solutions.write_numbers

POSITION = 18
KIND = "sums and numbers"
OTHER_NAMES = ("sum of subsets", "combination sum II", "LeetCode 40")
CALL_DIRECTLY = True
LIMITS = f"{lists.MOST_ITEMS:,} numbers, each up to {lists.LARGEST:,} and of either sign"
EXAMPLES = ("8\n10 1 2 7 6 1 5", "0\n3 -1 -2 0", "30\n5 10 12 13 15 18")
PARTIAL = "prefix"
FAMILIES = {name: _family(kind) for name, kind in KINDS.items()}
SEARCHES = general_searches("dfs")
